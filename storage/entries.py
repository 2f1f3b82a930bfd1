"""Reading a book's entries.

Each query names its index, so that its cost cannot drift with the planner's statistics.
"""

from collections.abc import Iterator
from operator import attrgetter

from storage.book import Book
from storage.models import MAX_ENTRIES, Entry, Person, Side, Tally

END_OF_TIME = 2**62
_NO_LIMIT = -1
_COUNTED = "side = 'them' AND (outcome = 'yes' OR outcome = 'no')"
# A tally's subject is a person's id or a tag, and SQLite sorts every number before any text.
_OF_A_PERSON, _OF_A_TAG = "subject < ''", "subject >= ''"


def live_by(index: str) -> str:
    """The `live_entries` view, spelled out because a view cannot be told which index to use."""
    return f"""(SELECT * FROM entries e INDEXED BY {index} WHERE batch = 0
        OR (SELECT live FROM batches b WHERE b.book = e.book AND b.id = e.batch))"""


def tally(book: Book, subject: int | str, side: Side = "them") -> Tally:
    """The counts for a person's id, or for a tag."""
    rows = book.connection.execute(
        """SELECT outcome, sum(n) FROM live_tallies WHERE book = ? AND subject = ? AND side = ?
        GROUP BY outcome""",
        (book.id, subject, side),
    )
    return Tally(**dict(rows))


def tags(book: Book) -> list[str]:
    """The tags in use, the most used first."""
    rows = book.connection.execute(
        f"""SELECT subject FROM live_tallies WHERE book = ? AND {_OF_A_TAG} AND side = 'them'
        GROUP BY subject ORDER BY sum(n) DESC, subject""",
        (book.id,),
    )
    return [tag for (tag,) in rows]


def count(book: Book) -> int:
    sql = f"SELECT total(n) FROM live_tallies WHERE book = ? AND {_OF_A_PERSON}"
    return int(book.connection.execute(sql, (book.id,)).fetchone()[0])


def is_full(book: Book) -> bool:
    return book.last_id >= MAX_ENTRIES and count(book) >= MAX_ENTRIES


def history(book: Book, person: Person, skip: int, limit: int) -> list[Entry]:
    """Both sides, newest first."""
    clauses = "AND person = ? ORDER BY time DESC, id DESC LIMIT ? OFFSET ?"
    return book.select(Entry, clauses, person.id, limit, skip, via=live_by("entries_by_person"))


def logged_since(book: Book, person_id: int, row_id: int) -> bool:
    clauses = "AND person = ? AND id > ?"
    later = book.first(Entry, clauses, person_id, row_id, via=live_by("entries_by_person"))
    return later is not None


def open_attempt(book: Book, person: Person, side: Side, opened_by: int) -> Entry | None:
    """The latest attempt still waiting, of those opened by then."""
    clauses = """AND person = ? AND outcome = 'waiting' AND side = ? AND time <= ?
        ORDER BY time DESC, id DESC"""
    return book.first(Entry, clauses, person.id, side, opened_by, via=live_by("entries_waiting"))


def waiting(book: Book) -> list[Entry]:
    """The attempts opened with /sent and still waiting on anyone not archived, oldest first."""
    clauses = """AND outcome = 'waiting' AND sent
        AND person NOT IN (SELECT id FROM people WHERE book = ? AND archived) ORDER BY time, id"""
    return book.select(Entry, clauses, book.id, via=live_by("entries_waiting"))


def sent_since(book: Book, time: int, limit: int = _NO_LIMIT) -> list[Entry]:
    """The attempts opened with /sent after `time`."""
    clauses = "AND sent AND time > ? LIMIT ?"
    return book.select(Entry, clauses, time, limit, via=live_by("entries_sent"))


def latest_outcomes(book: Book, limit: int, person: Person | None = None) -> list[bool]:
    """The last few outcomes of one person or of everyone, in the order they became known."""
    if person:
        scope = f"{live_by('outcomes_by_person')} WHERE book = :book AND person = :person"
    else:
        scope = f"{live_by('outcomes_by_book')} WHERE book = :book"
    rows = book.connection.execute(
        f"""SELECT outcome = 'yes' FROM {scope} AND {_COUNTED}
        ORDER BY coalesce(settled, time) DESC, id DESC LIMIT :limit""",
        {"book": book.id, "person": person.id if person else None, "limit": limit},
    )
    return [replied for (replied,) in rows][::-1]


def outcomes(book: Book, person: Person) -> tuple[list[bool], list[int]]:
    """All of a person's outcomes and their times, in the order they happened."""
    rows = book.connection.execute(
        f"""SELECT outcome = 'yes', time FROM {live_by("entries_by_person")}
        WHERE book = ? AND person = ? AND {_COUNTED} ORDER BY time, id""",
        (book.id, person.id),
    ).fetchall()
    return [bool(replied) for replied, _ in rows], [time for _, time in rows]


def latest_counted(book: Book, limit: int) -> list[Entry]:
    """The last outcomes to become known, in the order they were logged."""
    clauses = f"AND {_COUNTED} ORDER BY coalesce(settled, time) DESC, id DESC LIMIT ?"
    latest = book.select(Entry, clauses, limit, via=live_by("outcomes_by_book"))
    return sorted(latest, key=attrgetter("id"))


def between(book: Book, start: int = 0, end: int = END_OF_TIME) -> Iterator[Entry]:
    """In the order they were logged."""
    clauses = "AND time BETWEEN ? AND ? ORDER BY id"
    return book.stream(Entry, clauses, start, end, via="live_entries")
