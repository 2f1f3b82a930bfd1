"""Which attempts are owed a check-in."""

from storage.book import Book
from storage.connection import Connection
from storage.models import DEFAULT_WAIT_HOURS, Entry


def users_to_consider(connection: Connection, now: int, not_since: int) -> list[int]:
    """Those whose shortest wait has run out on something, and who take check-ins."""
    rows = connection.execute(
        """SELECT user
        FROM (SELECT book, min(remind_from) AS oldest FROM entries INDEXED BY entries_to_remind
              WHERE outcome = 'waiting' AND remind_from IS NOT NULL GROUP BY book) owed
        CROSS JOIN books ON books.id = owed.book LEFT JOIN settings USING (book)
        WHERE chat = user AND NOT paused AND checked_in <= :not_since AND checkins IS NOT false
        AND (oldest + 3600 * coalesce(wait_hours, :wait) <= :now OR EXISTS (
            SELECT 1 FROM tags WHERE book = owed.book AND oldest + 3600 * tags.wait_hours <= :now
        ))""",
        {"now": now, "not_since": not_since, "wait": DEFAULT_WAIT_HOURS},
    )
    return [user for (user,) in rows]


def mark_asked(book: Book, attempts: list[Entry], now: int) -> None:
    book.mark(checked_in=now)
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
