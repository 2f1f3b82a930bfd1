"""Reading a book's entries.

Each query names its index, so that its cost cannot drift with the planner's statistics.
"""

from collections import defaultdict

from storage.book import Book
from storage.models import MAX_ENTRIES, Entry, Person, Side, Tally

Subject = int | str | None  # a person's id, a tag, or the whole book

END_OF_TIME = 2**62
_COUNTED = "side = 'them' AND known NOTNULL"
# A tally's subject is a person's id or a tag, and SQLite sorts every number before any text.
_OF_A_PERSON, _OF_A_TAG = "subject < ''", "subject >= ''"


def live_by(index: str) -> str:
    """The `live_entries` view, spelled out because a view cannot be told which index to use."""
    return f"""(SELECT * FROM entries e INDEXED BY {index} WHERE batch = 0
        OR (SELECT live FROM batches b WHERE b.book = e.book AND b.id = e.batch))"""


def _about(subject: Subject) -> tuple[str, int | str]:
    """A condition on entries, and the one value that it takes."""
    if isinstance(subject, str):
        return "side = 'them' AND ? IN (SELECT value FROM json_each(tags))", subject
    return ("side = ?", "them") if subject is None else ("side = 'them' AND person = ?", subject)


def states(book: Book, subject: int | str, side: Side = "them") -> list[tuple[str, int]]:
    """How many entries of a person or a tag are in each state."""
    return book.connection.execute(
        """SELECT outcome, sum(n) FROM live_tallies WHERE book = ? AND subject = ? AND side = ?
        GROUP BY outcome""",
        (book.id, subject, side),
    ).fetchall()


def tally(book: Book, subject: Subject, side: Side = "them") -> Tally:
    """As of the last `counts.catch_up`. The whole book's costs by its number of people."""
    sql = f"""SELECT outcome, sum(n) FROM live_tallies WHERE book = ? AND {_OF_A_PERSON}
        AND side = ? GROUP BY outcome"""
    found = Tally()
    for state, number in (
        book.connection.execute(sql, (book.id, side))
        if subject is None
        else states(book, subject, side)
    ):
        found.add(state, number)
    return found


def tallies_within(book: Book, tag: str) -> dict[int, Tally]:
    """Each person's counts under one tag, by their id and with the most recent first."""
    about, value = _about(tag)
    rows = book.connection.execute(
        f"""SELECT person, state, count(*) FROM live_entries WHERE book = ?1 AND {about}
        AND person NOT IN (SELECT id FROM people WHERE book = ?1 AND archived)
        GROUP BY +person, state ORDER BY max(coalesce(settled, time)) DESC, max(id) DESC""",
        (book.id, value),
    )
    tallies: dict[int, Tally] = defaultdict(Tally)
    for person, state, number in rows:
        tallies[person].add(state, number)
    return tallies


def with_stale_deadlines(book: Book, now: int) -> list[tuple[int, list[str]]]:
    """The id and tags of each attempt whose `due` or `ended` is not right for `now`."""
    select = """SELECT id, tags FROM entries INDEXED BY entries_by_due
        WHERE book = ?1 AND (sent OR outcome = 'waiting')"""
    sql = f"{select} AND ended = 0 AND due <= ?2 UNION ALL {select} AND ended = 1 AND due > ?2"
    return book.connection.execute(sql, (book.id, now)).fetchall()


def moving_from(book: Book) -> int:
    """The id from which deadlines may still be those of an earlier wait, or else 0."""
    sql = "SELECT total(moving_from) FROM books WHERE id = ?"
    return int(book.connection.execute(sql, (book.id,)).fetchone()[0])


def attempts_numbered(book: Book, start: int, end: int) -> list[tuple[int, list[str]]]:
    """The id and tags of each entry with a deadline, from one id up to another."""
    sql = """SELECT id, tags FROM entries
        WHERE book = ? AND id >= ? AND id < ? AND (+sent OR +outcome = 'waiting')"""
    return book.connection.execute(sql, (book.id, start, end)).fetchall()


def set_deadlines(book: Book, ids: list[int], wait: int, now: int) -> None:
    book.connection.execute(
        """UPDATE entries SET due = time + ?3, ended = time + ?3 <= ?4
        WHERE book = ?1 AND id IN (SELECT value FROM json_each(?2))
        AND (due, ended) != (time + ?3, time + ?3 <= ?4)""",
        (book.id, ids, wait, now),
    )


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


def tagged(book: Book, tag: str, skip: int, limit: int) -> list[Entry]:
    """Newest first. This reads the whole book."""
    about, value = _about(tag)
    clauses = f"AND {about} ORDER BY time DESC, id DESC LIMIT ? OFFSET ?"
    return book.select(Entry, clauses, value, limit, skip, via="live_entries")


def latest_by(book: Book, person: Person, side: Side, time: int, limit: int) -> list[Entry]:
    """Newest first, of those dated by then."""
    clauses = "AND person = ? AND side = ? AND time <= ? ORDER BY time DESC, id DESC LIMIT ?"
    return book.select(
        Entry, clauses, person.id, side, time, limit, via=live_by("entries_by_person")
    )


def first_after(book: Book, person: Person, side: Side, time: int) -> Entry | None:
    clauses = "AND person = ? AND side = ? AND time > ? ORDER BY time, id"
    return book.first(Entry, clauses, person.id, side, time, via=live_by("entries_by_person"))


def logged_since(book: Book, person_id: int, row_id: int) -> bool:
    clauses = "AND person = ? AND id > ?"
    later = book.first(Entry, clauses, person_id, row_id, via=live_by("entries_by_person"))
    return later is not None


def open_attempts(book: Book, person: Person, side: Side, time: int, limit: int) -> list[Entry]:
    """Newest first, of those opened by then and still waiting."""
    clauses = """AND person = ? AND outcome = 'waiting' AND side = ? AND time <= ?
        ORDER BY time DESC, id DESC LIMIT ?"""
    return book.select(Entry, clauses, person.id, side, time, limit, via=live_by("entries_waiting"))


def _waiting_on(subject: Subject) -> str:
    return live_by("entries_waiting" if isinstance(subject, int) else "entries_open")


def waiting(book: Book, subject: Subject, skip: int, limit: int) -> list[Entry]:
    """Oldest first. An archived person's are listed only under that person."""
    about, value = _about(subject)
    clauses = f"""AND outcome = 'waiting' AND {about}
        AND (? OR NOT (SELECT archived FROM people p WHERE p.book = ?1 AND p.id = person))
        ORDER BY time, id LIMIT ? OFFSET ?"""
    values = (value, isinstance(subject, int), limit, skip)
    return book.select(Entry, clauses, *values, via=_waiting_on(subject))


def overdue(book: Book, subject: Subject, due_by: int) -> list[Entry]:
    """The attempts that were past their wait by then, and are still waiting."""
    about, value = _about(subject)
    clauses = f"AND outcome = 'waiting' AND ended AND due <= ? AND {about}"
    return book.select(Entry, clauses, due_by, value, via=_waiting_on(subject))


def count_sent(book: Book, limit: int) -> int:
    """How many attempts were opened with /sent, up to `limit`."""
    sql = f"SELECT 1 FROM {live_by('entries_sent')} WHERE book = ? AND sent LIMIT ?"
    return len(book.connection.execute(sql, (book.id, limit)).fetchall())


def outcomes(book: Book, subject: int | str) -> tuple[list[bool], list[int]]:
    """A person's or a tag's outcomes and their times, in the order they happened."""
    about, value = _about(subject)
    if isinstance(subject, str):  # as in a tag's count
        scope = "live_entries WHERE state NOT LIKE 'early %' AND"
    else:
        scope = f"{live_by('entries_by_person')} WHERE"
    rows = book.connection.execute(
        f"""SELECT outcome = 'yes', time FROM {scope} book = ? AND {about} AND {_COUNTED}
        ORDER BY time, id""",
        (book.id, value),
    ).fetchall()
    return [bool(replied) for replied, _ in rows], [time for _, time in rows]


def first_overdue_since(book: Book, person: Person, time: int) -> Entry | None:
    clauses = f"AND person = ? AND {_COUNTED} AND known >= ? AND state = 'overdue' ORDER BY known"
    return book.first(Entry, clauses, person.id, time, via=live_by("outcomes_by_person"))
