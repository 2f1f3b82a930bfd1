"""Destroying records so that no byte of them is left.

One quick transaction cuts them off from their owner and deletes a first slice, which is usually
all. `sweep` deletes the rest. The last slice asks `Database` to rewrite the file.
"""

from collections.abc import Callable, Collection

from msgspec.structs import asdict

from storage import groups, people
from storage.book import Book
from storage.connection import Connection
from storage.models import Change, Draft, Person

SLICE_ROWS = 250  # a row may cost a page of each index, and others wait for the slice
_NO_CHAT = 2**62  # where erased books wait. Telegram's ids have at most 52 bits
# The tables that can be long, each with the column to slice it by. The rest go with their book.
_LONG_TABLES = {
    "entries": "id",
    "changes": "id",
    "drafts": "id",
    "sign_outcomes": "id",
    "guesses": "id",
    "chats": "id",
    "people": "id",
    "tallies": "subject",
}


def forget(book: Book, person: Person) -> bool:
    """Destroys a person, and puts a stop in the undo history. True if entries are left to sweep."""
    sql = "DELETE FROM chats WHERE book = ? AND contact IN (SELECT value FROM json_each(?))"
    book.connection.execute(sql, (book.id, person.contacts))
    nameless = Person(person.id, "Forgotten", f" {person.id}", archived=True)  # no name's key
    book.update(person, **{name: new for name, new in asdict(nameless).items() if name != "id"})
    book.connection.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", (book.id, person.id))
    book.insert(Change(0, "barrier"))
    return sweep_person(book.connection, book.id, person.id)


def forget_names(book: Book, keys: Collection[str], key_of: Callable[[str], str]) -> None:
    """Destroys all that may hold a name with one of these keys, outside its own record."""
    for person in people.renamed(book):
        kept = [name for name in person.former_names if key_of(name) not in keys]
        book.update(person, former_names=kept)  # an undo step would hold the very names
    quoting = [change for change, name in _former_names_in_journal(book) if key_of(name) in keys]
    values = {"book": book.id, "user": book.user, "keys": list(keys), "quoting": quoting}
    for sql in (
        """DELETE FROM changes WHERE book = :book AND (kind = 'mistake' OR EXISTS (
            SELECT 1 FROM json_each(mentions) WHERE value IN (SELECT value FROM json_each(:keys))
        ) OR id IN (SELECT value FROM json_each(:quoting)))""",
        "DELETE FROM drafts WHERE book = :book",
        "DELETE FROM outbox WHERE user = :user",  # in any chat: an export holds every book
        "UPDATE books SET prompt = '' WHERE id = :book",
    ):
        book.connection.execute(sql, values)


def clear_remains(book: Book) -> None:
    """Destroys what undone entries left. It costs nothing to ask, so the rewrite is not urgent."""
    _delete_empty_counts(book.connection, book.id)
    ask_for_scrub(book.connection, urgent=False)


def has_traces(book: Book, key: str, key_of: Callable[[str], str]) -> bool:
    """Whether a name with no record may still stand in the undo history, or behind a button."""
    sql = "SELECT 1 FROM changes, json_each(mentions) WHERE book = ? AND value = ?"
    return bool(
        book.connection.execute(sql, (book.id, key)).fetchone()
        or any(key_of(name) == key for _, name in _former_names_in_journal(book))
        or any(key in key_of(str(part)) for draft in book.select(Draft) for part in draft.content)
    )


def _former_names_in_journal(book: Book) -> list[tuple[int, str]]:
    """A change to one person can quote a name that has since passed to another."""
    sql = """SELECT changes.id, atom FROM changes, json_tree(steps) WHERE book = ?
        AND instr(steps, 'former_names') AND type = 'text' AND instr(path, 'former_names')"""
    return book.connection.execute(sql, (book.id,)).fetchall()


def erase_user(private: Book) -> None:
    """Destroys all that is held on the book's owner, in every chat."""
    connection = private.connection
    for book in [private, *groups.books_of(private)]:
        if book.id:  # any stranger can ask, and must not be able to cause a rewrite
            drop(book)
    for table in ("sponsors", "outbox", "connections"):
        connection.execute(f"DELETE FROM {table} WHERE user = ?", (private.user,))


def drop(book: Book) -> None:
    """Takes a book from its owner, who can start a new one at once."""
    sql = "UPDATE books SET chat = ?, user = -id, user_name = '', prompt = '' WHERE id = ?"
    book.connection.execute(sql, (_NO_CHAT, book.id))
    book.connection.execute("DELETE FROM batches WHERE book = ?", (book.id,))  # stops an import
    _sweep_book(book.connection, book.id)
    book.id = 0


def sweep(connection: Connection) -> bool:
    """Deletes a slice of a forgotten person or an erased book. False once there are none."""
    if person := connection.execute("SELECT book, person FROM forgotten LIMIT 1").fetchone():
        sweep_person(connection, *person)
        return True
    sql = "SELECT id FROM books WHERE chat = ? LIMIT 1"
    if book := connection.execute(sql, (_NO_CHAT,)).fetchone():
        _sweep_book(connection, *book)
    return book is not None


def sweep_person(connection: Connection, book: int, person: int) -> bool:
    """Deletes a slice of a forgotten person's entries, or the last of them. True if not done."""
    sql = """DELETE FROM entries WHERE book = ?1 AND id IN (
        SELECT id FROM entries INDEXED BY entries_by_person WHERE book = ?1 AND person = ?2 LIMIT ?3
    )"""
    if connection.execute(sql, (book, person, SLICE_ROWS)).rowcount == SLICE_ROWS:
        return True
    connection.execute("DELETE FROM people WHERE book = ? AND id = ?", (book, person))
    sql = "DELETE FROM forgotten WHERE book = ? AND person = ?"
    if connection.execute(sql, (book, person)).rowcount:  # or else another sweep got there first
        _delete_empty_counts(connection, book)
        ask_for_scrub(connection, urgent=True)
    return False


def _sweep_book(connection: Connection, book: int) -> None:
    room = SLICE_ROWS
    for table, column in _LONG_TABLES.items():
        some = f"SELECT {column} FROM {table} WHERE book = ?1 ORDER BY {column} LIMIT ?2"
        sql = f"DELETE FROM {table} WHERE book = ?1 AND {column} IN ({some})"
        room -= connection.execute(sql, (book, room)).rowcount
        if room <= 0:
            return
    connection.execute("DELETE FROM books WHERE id = ?", (book,))
    ask_for_scrub(connection, urgent=True)


def _delete_empty_counts(connection: Connection, book: int) -> None:
    """They hold the tags of deleted entries."""
    connection.execute("DELETE FROM tallies WHERE book = ? AND n = 0", (book,))


def ask_for_scrub(connection: Connection, *, urgent: bool) -> None:
    flag = "needs_scrub" if urgent else "wants_scrub"
    connection.execute(f"UPDATE meta SET {flag} = true, scrubs_asked = scrubs_asked + 1")
