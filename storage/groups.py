"""Group chats: who admits their members, where they moved, and what their books share."""

from storage import people
from storage.book import Book
from storage.connection import Connection
from storage.models import Person


def current_id(connection: Connection, chat: int) -> int:
    row = connection.execute("SELECT moved_to FROM groups WHERE chat = ?", (chat,)).fetchone()
    return int(row[0]) if row and row[0] else chat


def sponsor(connection: Connection, chat: int, user: int) -> None:
    connection.execute("INSERT OR IGNORE INTO sponsors VALUES (?, ?)", (chat, user))


def sponsors(connection: Connection, chat: int) -> list[int]:
    rows = connection.execute("SELECT user FROM sponsors WHERE chat = ?", (chat,))
    return [user for (user,) in rows]


def greet_once(connection: Connection, chat: int) -> bool:
    """True the first time only."""
    sql = """INSERT INTO groups (chat, greeted) VALUES (?, true)
        ON CONFLICT DO UPDATE SET greeted = true WHERE NOT greeted"""
    return connection.execute(sql, (chat,)).rowcount > 0


def move(connection: Connection, old: int, new: int) -> list[int]:
    """Repeatable. Gives the users whose book stayed behind, as they have one there already."""
    sql = """INSERT INTO groups (chat, moved_to) VALUES (:old, :new)
        ON CONFLICT DO UPDATE SET moved_to = :new"""
    ids = {"old": old, "new": new}
    connection.execute(sql, ids)
    greet_once(connection, new)
    for table in ("sponsors", "books"):
        connection.execute(f"UPDATE OR IGNORE {table} SET chat = :new WHERE chat = :old", ids)
    return [user for (user,) in connection.execute("SELECT user FROM books WHERE chat = ?", (old,))]


def books_of(private: Book) -> list[Book]:
    """A user's books in groups. Only their private book can ask."""
    if private.chat != private.user:
        return []
    sql = "SELECT chat FROM books WHERE user = ? AND chat != user ORDER BY id"
    rows = private.connection.execute(sql, (private.user,))
    return [Book(private.connection, chat, private.user) for (chat,) in rows.fetchall()]


def records_of(book: Book, key: str) -> list[tuple[str, Book, Person]]:
    """The name and book of each member who knows of a person, in this group alone."""
    sql = """SELECT user, user_name FROM books WHERE chat = ? AND chat != user
        ORDER BY user_name, user"""
    members = book.connection.execute(sql, (book.chat,))
    found = []
    for user, name in members.fetchall():
        theirs = Book(book.connection, book.chat, user)
        person = people.find(theirs, key)
        if person and not person.archived:
            found.append((name, theirs, person))
    return found
