"""Which attempts are owed a check-in."""

from storage.book import Book
from storage.connection import Connection
from storage.entries import live_by
from storage.models import DEFAULT_WAIT_HOURS, Entry

DAY = 86400
IGNORED_IN_A_ROW = 3  # after so many, check-ins come weekly instead of daily


def users_to_consider(connection: Connection, now: int) -> list[int]:
    """Those whose shortest wait has run out on something, and who take check-ins."""
    rows = connection.execute(
        """SELECT user
        FROM (SELECT book, min(remind_from) AS oldest FROM entries INDEXED BY entries_to_remind
              WHERE outcome = 'waiting' AND remind_from IS NOT NULL GROUP BY book) owed
        CROSS JOIN books ON books.id = owed.book LEFT JOIN settings USING (book)
        WHERE chat = user AND NOT paused AND checkins IS NOT false
        AND checked_in + :day * iif(ignored < :ignored, 1, 7) <= :now
        AND (oldest + 3600 * coalesce(wait_hours, :wait) <= :now OR EXISTS (
            SELECT 1 FROM tags WHERE book = owed.book AND oldest + 3600 * tags.wait_hours <= :now
        ))""",
        {"now": now, "day": DAY, "ignored": IGNORED_IN_A_ROW, "wait": DEFAULT_WAIT_HOURS},
    )
    return [user for (user,) in rows]


def promised(book: Book) -> list[Entry]:
    """The attempts that a check-in is still to mention, unless their person is archived."""
    clauses = """AND outcome = 'waiting' AND remind_from IS NOT NULL
        AND person NOT IN (SELECT id FROM people WHERE book = ?1 AND archived)"""
    return book.select(Entry, clauses, via=live_by("entries_to_remind"))


def mark_asked(book: Book, attempts: list[Entry], now: int) -> None:
    book.mark(checked_in=now, ignored=book.ignored + 1)
    book.connection.executemany(
        "UPDATE entries SET remind_from = NULL WHERE book = ? AND id = ?",
        [(book.id, attempt.id) for attempt in attempts],
    )


def ask_again(book: Book) -> None:
    """For when a check-in may not have arrived."""
    book.connection.execute(
        """UPDATE entries INDEXED BY entries_waiting SET remind_from = time
        WHERE book = ? AND outcome = 'waiting' AND sent AND remind_from IS NULL""",
        (book.id,),
    )
