"""Work too large for one transaction, such as an import.

A batch's rows are written unseen in short transactions, shown at once, and swept if it is undone.
Its revisions of older entries follow in slices, in whichever direction it last went.
"""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import astuple

from storage import people
from storage.book import Book, Values
from storage.connection import Connection
from storage.models import Batch, Entry, Outcome, Row

LEASE_SECONDS = 600  # a batch left alone for this long was abandoned in a crash
SWEEP_ROWS = 500


def begin(book: Book, rows: int, now: int) -> Batch:
    first = book.take_ids(1 + rows)
    return book.insert(Batch(first, book.last_id, live=False, busy_until=now + LEASE_SECONDS))


def renew(book: Book, batch: Batch, now: int) -> bool:
    """False if the lease ran out, or if anything else has been written in the book since."""
    sql = """UPDATE batches SET busy_until = ? WHERE book = ? AND id = ? AND busy_until > ?
        AND last_id = (SELECT last_id FROM books WHERE id = book)"""
    return book.connection.execute(sql, (now + LEASE_SECONDS, book.id, batch.id, now)).rowcount > 0


def write(book: Book, rows: Sequence[Row]) -> None:
    """Up to 2,000 rows of one kind, in one statement.

    With triggers, each statement keeps a journal of its own, which doubles what executemany costs.
    """
    kind = type(rows[0])
    by_name = dict(zip(kind.__struct_fields__, zip(*map(astuple, rows), strict=True), strict=True))
    # Most columns hold one value throughout, which is far quicker to bind once.
    shared = {"book": book.id} | {
        name: column[0]
        for name, column in by_name.items()
        if name != "id" and column.count(column[0]) == len(rows)
    }
    own = {name: column for name, column in by_name.items() if name not in shared}
    marks = ", ".join([f"({', '.join('?' * len(own))})"] * len(rows))
    book.connection.execute(
        f"""INSERT INTO {kind.table} ({", ".join(shared | own)})
        SELECT {"?, " * len(shared)}* FROM (VALUES {marks})""",
        [*shared.values(), *chain(*zip(*own.values(), strict=True))],
    )


def note_spellings(book: Book, spellings: Sequence[tuple[int, int | None, Outcome]]) -> None:
    """Notes how a file has entries that were here before it: their id, `written` and outcome."""
    sql = "UPDATE entries SET written = ?3, imported_as = ?4 WHERE book = ?1 AND id = ?2"
    book.connection.executemany(sql, ((book.id, *each) for each in spellings))


def write_revisions(book: Book, batch: Batch, revisions: Sequence[tuple[Entry, Values]]) -> None:
    book.connection.executemany(
        "INSERT INTO revisions (book, entry, batch, old, new) VALUES (?, ?, ?, ?, ?)",
        (
            (book.id, entry.id, batch.id, {name: getattr(entry, name) for name in new}, new)
            for entry, new in revisions
        ),
    )


def is_revising(book: Book) -> bool:
    return _lagging(book.connection, book.id) is not None


def revise(connection: Connection, book: int | None = None) -> bool:
    """Applies or takes back a slice of revisions, in one book or any. False if none was left.

    An entry that has been changed since is left alone.
    """
    if not (lagging := _lagging(connection, book)):
        return False
    book, batch, live = lagging
    rows = connection.execute(
        f"""SELECT entry, old, new FROM revisions INDEXED BY revisions_by_batch
        WHERE book = ? AND batch = ? AND applied = ? LIMIT {SWEEP_ROWS}""",
        (book, batch, not live),
    ).fetchall()
    for entry, old, new in rows:
        before, after = (old, new) if live else (new, old)
        connection.execute(
            f"""UPDATE entries SET {", ".join(f"{name} = ?" for name in after)}
            WHERE book = ? AND id = ? AND {" AND ".join(f"+{name} IS ?" for name in before)}""",
            (*after.values(), book, entry, *before.values()),
        )
    connection.executemany(
        "UPDATE revisions SET applied = ? WHERE book = ? AND entry = ? AND batch = ?",
        ((live, book, entry, batch) for entry, _, _ in rows),
    )
    return True


def _lagging(connection: Connection, book: int | None) -> tuple[int, int, bool] | None:
    """The newest batch whose revisions do not yet agree with it."""
    scope, values = ("", ()) if book is None else ("book = ? AND", (book,))
    rows = connection.execute(
        f"""SELECT book, id, live FROM batches b WHERE {scope} EXISTS (
            SELECT 1 FROM revisions r INDEXED BY revisions_by_batch
            WHERE r.book = b.book AND r.batch = b.id AND applied = (NOT live)
        ) ORDER BY id DESC LIMIT 1""",
        values,
    ).fetchall()
    return rows[0] if rows else None


def finish(book: Book, batch: Batch) -> None:
    """Shows the rows. Undoing this step hides them again, for `sweep` to find."""
    _end_leases(book)
    book.change(batch, live=True)
    revise(book.connection, book.id)


def has_leftovers(book: Book) -> bool:
    return book.first(Batch, "AND NOT live") is not None or is_revising(book)


def sweep_book(book: Book) -> None:
    """`sweep`, for a book that is starting on another file: any import under way gives way."""
    _end_leases(book)
    if revise(book.connection, book.id):
        return
    if dead := book.first(Batch, "AND NOT live ORDER BY id DESC"):
        _delete_some(book.connection, book.id, dead.id, dead.last_id)


def sweep(connection: Connection, now: int) -> bool:
    """Deletes a few rows of an undone or abandoned import. False once there are none."""
    if revise(connection):  # which a crash may have interrupted
        return True
    dead = connection.execute(
        """SELECT book, id, last_id FROM batches WHERE NOT live
        AND book NOT IN (SELECT book FROM batches WHERE busy_until > ?) ORDER BY id DESC LIMIT 1""",
        (now,),
    ).fetchone()
    if dead:
        _delete_some(connection, *dead)
    return dead is not None


def _end_leases(book: Book) -> None:
    sql = "UPDATE batches SET busy_until = 0 WHERE book = ? AND busy_until"
    book.connection.execute(sql, (book.id,))


def _delete_some(connection: Connection, book: int, batch: int, last_id: int) -> None:
    """Callers take the newest batch first, since it may use the people of an older one."""
    values, within = (book, batch, last_id), "book = ?1 AND id BETWEEN ?2 AND ?3"
    revised = f"""DELETE FROM revisions WHERE book = ?1 AND batch = ?2 AND entry IN (
        SELECT entry FROM revisions INDEXED BY revisions_by_batch WHERE book = ?1 AND batch = ?2
        LIMIT {SWEEP_ROWS})"""
    if connection.execute(revised, (book, batch)).rowcount:
        return
    some = f"SELECT id FROM entries WHERE {within} LIMIT {SWEEP_ROWS}"
    sql = f"DELETE FROM entries WHERE book = ?1 AND id IN ({some})"
    if not connection.execute(sql, values).rowcount:
        connection.execute(f"DELETE FROM people WHERE {within} AND {people.UNNEEDED}", values)
        connection.execute("DELETE FROM tallies WHERE book = ? AND batch = ?", (book, batch))
        connection.execute("DELETE FROM batches WHERE book = ? AND id = ?", (book, batch))
