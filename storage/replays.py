"""A book's history in bulk, for /accuracy to replay."""

from typing import Any

import numpy as np

from storage.book import Book
from storage.entries import live_by

_COUNTED = np.dtype(
    [
        ("id", int),
        ("person", int),
        ("time", int),
        ("known", int),
        ("replied", bool),
        ("seen", bool),
        ("guess", float),  # NaN where there is none
        ("tags", object),  # left as JSON, since the same few lists come again and again
    ]
)


def latest_counted(book: Book, limit: int) -> np.ndarray:
    """The last outcomes to become known, in the order they were logged."""
    found = book.connection.execute(
        f"""SELECT id, person, time, known, outcome = 'yes', +seen, guess, +tags
        FROM {live_by("outcomes_by_book")} WHERE book = ? AND side = 'them' AND known NOTNULL
        ORDER BY known DESC, id DESC LIMIT ?""",  # a + skips the column's conversion
        (book.id, limit),
    )
    rows = np.fromiter(found, _COUNTED)
    return rows[np.argsort(rows["id"])]


def seen_answers(book: Book, limit: int) -> list[tuple[int, bool]]:
    """Of others' latest attempts: when it was known whether the user answered, and whether."""
    return book.connection.execute(
        f"""SELECT known, outcome = 'yes' FROM {live_by("outcomes_of_mine")}
        WHERE book = ? AND side = 'me' AND seen AND known NOTNULL
        ORDER BY known DESC, id DESC LIMIT ?""",
        (book.id, limit),
    ).fetchall()[::-1]


def seen_waiting(book: Book) -> list[int]:
    """When each seen attempt was made that is still within its wait."""
    rows = book.connection.execute(
        f"""SELECT time FROM {live_by("entries_watched")}
        WHERE book = ? AND outcome = 'waiting' AND side = 'them' AND seen AND NOT ended""",
        (book.id,),
    )
    return [time for (time,) in rows]


def timelines(book: Book) -> list[tuple[int, dict[str, Any]]]:
    """Each seen chat's person and timeline."""
    return book.connection.execute(
        "SELECT person, timeline FROM chats JOIN contacts USING (book, contact) WHERE book = ?",
        (book.id,),
    ).fetchall()
