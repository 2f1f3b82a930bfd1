"""The people in a book."""

from msgspec import json

from storage.book import Book
from storage.entries import live_by
from storage.models import MAX_PEOPLE, Entry, Person

_HAS_SETTINGS = "(coalesce(outlook, base_rate, guess) IS NOT NULL OR signs != '{}')"
_THEIRS = "WHERE e.book = people.book AND e.person = people.id"
_LIVE = f"{live_by('entries_by_person')} e {_THEIRS}"
# Deleting someone's last entry leaves their row, for undo's sake, but not in sight.
_IN_USE = f"({_HAS_SETTINGS} OR EXISTS (SELECT 1 FROM {_LIVE}))"
UNNEEDED = f"""NOT {_HAS_SETTINGS}
    AND NOT EXISTS (SELECT 1 FROM entries e INDEXED BY entries_by_person {_THEIRS})"""


def find(book: Book, key: str) -> Person | None:
    return book.first(Person, "AND key = ?", key)


def of_entry(book: Book, entry: Entry) -> Person:
    person = book.get(Person, entry.person)
    assert person, "entries have a foreign key"
    return person


def is_known(book: Book, key: str) -> bool:
    sql = f"SELECT 1 FROM people WHERE book = ? AND key = ? AND {_IN_USE}"
    if found := bool(book.connection.execute(sql, (book.id, key)).fetchall()):
        book.mentions.add(key)
    return found


def is_unneeded(book: Book, person: Person) -> bool:
    return book.first(Person, f"AND id = ? AND {UNNEEDED}", person.id) is not None


def in_use(book: Book) -> list[Person]:
    return book.select(Person, f"AND {_IN_USE} ORDER BY id")


def renamed(book: Book) -> list[Person]:
    return book.select(Person, "AND former_names != '[]'")


def guessed(book: Book) -> list[Person]:
    return book.select(Person, "AND guess NOTNULL")


def keys_as_long_as(book: Book, key: str) -> list[str]:
    """The other keys within one character of its length. Reads the index alone."""
    sql = """SELECT json_group_array(key) FROM people
        WHERE book = :book AND key != :key AND length(key) - length(:key) BETWEEN -1 AND 1"""
    (keys,) = book.connection.execute(sql, {"book": book.id, "key": key}).fetchone()
    return json.decode(keys, type=list[str])


def keys_holding(book: Book, part: str) -> list[str]:
    """The other keys that have `part` somewhere in them, the newest person's first."""
    sql = "SELECT key FROM people WHERE book = ?1 AND instr(key, ?2) AND key != ?2 ORDER BY id DESC"
    return [key for (key,) in book.connection.execute(sql, (book.id, part))]


def recent(book: Book, skip: int, count: int) -> list[Person]:
    """By latest activity, without the archived."""
    # One text that sorts by time and then by id, since ORDER BY takes one value from a subquery.
    latest = f"""SELECT printf('%012d %012d', coalesce(settled, time), id) FROM {_LIVE}
        ORDER BY time DESC, id DESC LIMIT 1"""
    clauses = f"AND NOT archived AND {_IN_USE} ORDER BY ({latest}) DESC, id DESC LIMIT ? OFFSET ?"
    return book.select(Person, clauses, count, skip)


def is_full(book: Book) -> bool:
    if book.last_id < MAX_PEOPLE:  # it has never had that many rows of any kind
        return False
    sql = "SELECT count(*) FROM people WHERE book = ?"
    (rows,) = book.connection.execute(sql, (book.id,)).fetchone()
    return rows >= MAX_PEOPLE and len(in_use(book)) >= MAX_PEOPLE


def move_entries(book: Book, source: Person, target: Person) -> None:
    sql = "SELECT id FROM entries INDEXED BY entries_by_person WHERE book = ? AND person = ?"
    if ids := [entry for (entry,) in book.connection.execute(sql, (book.id, source.id))]:
        book.change_all(Entry, ids, {"person": source.id}, {"person": target.id})
