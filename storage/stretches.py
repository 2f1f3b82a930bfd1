"""Reading a book of any size without holding it: all of it in order, or a few stretches."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from storage.book import Book, columns
from storage.entries import live_by
from storage.models import Entry, Side

# How far a change of time zone can move a row, and then some. `entries_moved` has this number too.
SLACK = 3 * 86400


class Stretch(NamedTuple):
    """One person's entries from `start` to `end`, both included."""

    person: int
    start: int
    end: int


# CROSS JOIN fixes the order: each stretch is one search of the index.
_WITHIN = f"""FROM (
        SELECT json_extract(value, '$[0]') AS whose, json_extract(value, '$[1]') AS earliest,
        json_extract(value, '$[2]') AS latest FROM json_each(?2)
    ) CROSS JOIN {live_by("entries_by_person")}
    WHERE book = ?1 AND person = whose AND time BETWEEN earliest AND latest"""


def as_logged(book: Book) -> Iterator[Entry]:
    return book.stream(Entry, "ORDER BY id", via="live_entries")


def oldest_first(book: Book) -> Iterator[Entry]:
    """SQLite sorts a large book in a temporary file."""
    return book.stream(Entry, "ORDER BY time, id", via="live_entries")


def at_moments(
    book: Book, stretches: list[Stretch], times: list[int], written: list[int]
) -> Iterator[Entry]:
    """The entries in those stretches that have one of the `times`, or one of the `written`."""
    sql = f"""SELECT {columns(Entry)} {_WITHIN} AND (+time IN (SELECT value FROM json_each(?3))
        OR written IN (SELECT value FROM json_each(?4)))"""
    return starmap(Entry, book.connection.execute(sql, (book.id, stretches, times, written)))


def moved_from(book: Book, written: list[int]) -> Iterator[Entry]:
    """The entries that have one of the `written`, but are now dated more than `SLACK` from it."""
    clauses = f"AND abs(time - written) > {SLACK} AND written IN (SELECT value FROM json_each(?))"
    return book.stream(Entry, clauses, written, via=live_by("entries_moved"))


def latest_seen(book: Book, person: int, time: int) -> Entry | None:
    """That person's last entry from a chat, up to and including `time`."""
    clauses = "AND person = ? AND time <= ? AND seen ORDER BY time DESC"
    return next(
        book.stream(Entry, f"{clauses} LIMIT 1", person, time, via=live_by("entries_by_person")),
        None,
    )


def seen(book: Book, stretch: Stretch) -> Iterator[Entry]:
    clauses = "AND person = ? AND time BETWEEN ? AND ? AND seen"
    return book.stream(Entry, clauses, *stretch, via=live_by("entries_by_person"))


def outline(book: Book, stretches: list[Stretch]) -> Iterator[tuple[int, int, Side, int]]:
    """The id, person, side and time of each entry in those stretches."""
    sql = f"SELECT id, person, side, time {_WITHIN}"
    return book.connection.execute(sql, (book.id, stretches))
