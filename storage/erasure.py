"""Destroying records so that no byte of them is left.

These delete rows and set `needs_scrub`; `Database.scrub` then rewrites the file.
"""

from collections.abc import Callable, Collection

from storage import groups, people
from storage.book import Book
from storage.connection import Connection
from storage.models import Change, Draft, Person


def forget(book: Book, person: Person) -> None:
    """Destroys a person and their entries, and puts a stop in the undo history."""
    sql = "DELETE FROM entries INDEXED BY entries_by_person WHERE book = ? AND person = ?"
    book.connection.execute(sql, (book.id, person.id))
    book.delete(person)
    book.insert(Change(0, "barrier"))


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
    clear_remains(book)


def clear_remains(book: Book) -> None:
    """Destroys what deleted entries leave: their tags' empty counts, and unused bytes."""
    book.connection.execute("DELETE FROM tallies WHERE book = ? AND n = 0", (book.id,))
    _ask_for_scrub(book.connection)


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
    books = [book for book in [private, *groups.books_of(private)] if book.id]
    for book in books:
        drop(book)
    for table in ("sponsors", "outbox"):
        connection.execute(f"DELETE FROM {table} WHERE user = ?", (private.user,))
    if books:  # any stranger can ask, and must not be able to cause a rewrite
        _ask_for_scrub(connection)


def drop(book: Book) -> None:
    book.connection.execute("DELETE FROM entries WHERE book = ?", (book.id,))
    book.connection.execute("DELETE FROM books WHERE id = ?", (book.id,))
    book.id = 0


def _ask_for_scrub(connection: Connection) -> None:
    connection.execute("UPDATE meta SET needs_scrub = true")
