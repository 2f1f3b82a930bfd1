"""The latest outcomes and delays, oldest first. Each read is bounded, in a book of any size."""

from itertools import starmap
from typing import NamedTuple

from storage.book import Book
from storage.entries import live_by
from storage.models import Person, Side

TAGGED_LOOKED_AT = 1000
OPEN_COUNTED = 200

_FIELDS = "known, outcome = 'yes', known - time, exact, sent, seen"
_COUNTED = "side = 'them' AND known NOTNULL"


class Known(NamedTuple):
    """An outcome, and what is known of how long it took."""

    known: int
    replied: bool
    delay: int
    exact: bool
    sent: bool
    seen: bool


def of_person(book: Book, person: Person, limit: int) -> list[Known]:
    rows = book.connection.execute(
        f"""SELECT {_FIELDS} FROM {live_by("outcomes_by_person")}
        WHERE book = ? AND person = ? AND {_COUNTED} ORDER BY known DESC, id DESC LIMIT ?""",
        (book.id, person.id, limit),
    )
    return [*starmap(Known, rows)][::-1]


def of_tag(book: Book, tag: str, limit: int, *, early: bool = True) -> list[Known]:
    """Of the book's latest tagged outcomes, those with this tag."""
    rows = book.connection.execute(
        f"""SELECT {_FIELDS} FROM (
            SELECT * FROM {live_by("outcomes_tagged")} WHERE book = ? AND {_COUNTED}
            AND tags != '[]' ORDER BY known DESC, id DESC LIMIT {TAGGED_LOOKED_AT}
        ) WHERE ? IN (SELECT value FROM json_each(tags)) AND (? OR state NOT LIKE 'early %')
        LIMIT ?""",
        (book.id, tag, early, limit),
    )
    return [*starmap(Known, rows)][::-1]


def of_everyone(book: Book, limit: int) -> list[bool]:
    return _outcomes(book, "outcomes_by_book", _COUNTED, limit)


def of_mine(book: Book, limit: int) -> list[bool]:
    """Whether the user answered, in the chats that were seen."""
    return _outcomes(book, "outcomes_of_mine", "side = 'me' AND seen AND known NOTNULL", limit)


def _outcomes(book: Book, index: str, condition: str, limit: int) -> list[bool]:
    sql = f"""SELECT outcome = 'yes' FROM {live_by(index)} WHERE book = ? AND {condition}
        ORDER BY known DESC, id DESC LIMIT ?"""
    return [replied for (replied,) in book.connection.execute(sql, (book.id, limit))][::-1]


def delays(book: Book, side: Side, limit: int) -> list[int]:
    """In seconds, of the replies whose time was stated."""
    sql = f"""SELECT settled - time FROM {live_by("replies_timed")} WHERE book = ? AND side = ?
        AND exact AND outcome = 'yes' AND settled NOTNULL ORDER BY settled DESC, id DESC LIMIT ?"""
    return [delay for (delay,) in book.connection.execute(sql, (book.id, side, limit))][::-1]


def open_in_chats(book: Book, now: int) -> int:
    """How many of the user's seen attempts are still within their wait."""
    sql = f"""SELECT count(*) FROM (SELECT 1 FROM {live_by("entries_watched")} WHERE book = ?
        AND seen AND outcome = 'waiting' AND due >= ? AND side = 'them' LIMIT {OPEN_COUNTED})"""
    return int(book.connection.execute(sql, (book.id, now)).fetchone()[0])
