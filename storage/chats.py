"""The chats that were seen: who each contact is, and which attempts are being watched."""

from storage.book import Book
from storage.connection import Connection
from storage.entries import live_by
from storage.models import Chat, Contact, Entry, Person, Side

_WATCHED = "seen AND outcome = 'waiting' AND batch = 0"  # an export's was never watched to its end


def find(book: Book, contact: Contact) -> Chat | None:
    return book.first(Chat, "AND contact = ?", contact)


def person_of(book: Book, contact: Contact) -> Person | None:
    whose = "SELECT max(person) FROM contacts WHERE book = ?1 AND contact = ?"
    return book.first(Person, f"AND id = ({whose})", contact)


def with_lookalikes(book: Book) -> list[Chat]:
    return book.select(Chat, "AND lookalike", via="chats INDEXED BY chats_to_merge")


def with_open_turns(book: Book) -> list[Chat]:
    return book.select(Chat, "AND json_extract(timeline, '$.turn') NOTNULL")


def latest_seen(book: Book, person: Person, side: Side, start: int, end: int) -> Entry | None:
    clauses = "AND person = ? AND time BETWEEN ? AND ? AND side = ? AND seen ORDER BY time DESC"
    return book.first(Entry, clauses, person.id, start, end, side, via=live_by("entries_by_person"))


def watched(book: Book) -> list[Entry]:
    return book.select(Entry, f"AND {_WATCHED}", via="entries INDEXED BY entries_watched")


def connected(connection: Connection) -> list[Book]:
    return _connected(connection, "")


def with_waits_ending(connection: Connection, before: int) -> list[Book]:
    """The connected books with a watched attempt whose wait may have ended by then."""
    ending = f"SELECT book FROM entries INDEXED BY entries_watched WHERE {_WATCHED} AND due < ?"
    return _connected(connection, f"AND id IN ({ending})", before)


def _connected(connection: Connection, clauses: str, *values: object) -> list[Book]:
    users = connection.execute(f"SELECT user FROM books WHERE auto = 'on' {clauses}", values)
    return [Book(connection, user, user) for (user,) in users.fetchall()]


def last_listened(connection: Connection) -> int:
    return int(connection.execute("SELECT listened FROM meta").fetchone()[0])


def mark_listened(connection: Connection, time: int) -> None:
    connection.execute("UPDATE meta SET listened = ?", (time,))
