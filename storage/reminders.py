"""Which attempts are owed a check-in."""

from collections.abc import Sequence

from storage.book import Book
from storage.connection import Connection
from storage.entries import live_by
from storage.models import DEFAULT_WAIT_HOURS, Entry

DAY = 86400
IGNORED_IN_A_ROW = 3  # after so many, check-ins come weekly instead of daily
QUARTER_HOUR = 900  # in every time zone, waking hours begin on one


def users_to_consider(connection: Connection, now: int, among: Sequence[int] | None) -> list[int]:
    """Those whose shortest wait has run out on something, and who take check-ins.

    It costs two seeks a book, however many attempts are waiting. A time over a day ahead was
    written by a wrong clock, and is not waited for.
    """
    some = "" if among is None else "AND chat IN (SELECT value FROM json_each(:among))"
    owed = """SELECT 1 FROM entries INDEXED BY entries_to_remind
        WHERE book = books.id AND outcome = 'waiting' AND remind_from IS NOT NULL"""
    rows = connection.execute(
        f"""SELECT user FROM books LEFT JOIN settings ON settings.book = books.id
        WHERE chat = user {some} AND NOT paused AND checkins IS NOT false
        AND looked / :quarter != :now / :quarter
        AND checked_in NOT BETWEEN :now - :day * iif(ignored < :ignored, 1, 7) + 1 AND :now + :day
        AND (EXISTS ({owed} AND remind_from > :now + :day) OR EXISTS (
            {owed} AND remind_from <= :now - 3600 * min(
                coalesce(settings.wait_hours, :wait),
                coalesce(
                    (SELECT min(wait_hours) FROM tags WHERE book = books.id),
                    settings.wait_hours, :wait
                )
            )
        ))""",
        {
            "now": now,
            "among": list(among or ()),
            "day": DAY,
            "quarter": QUARTER_HOUR,
            "ignored": IGNORED_IN_A_ROW,
            "wait": DEFAULT_WAIT_HOURS,
        },
    )
    return [user for (user,) in rows]


def rewind(book: Book, now: int) -> None:
    """Waits that a wrong clock began in the future begin now."""
    book.connection.execute(
        """UPDATE entries INDEXED BY entries_to_remind SET remind_from = ?
        WHERE book = ? AND outcome = 'waiting' AND remind_from > ?""",
        (now, book.id, now + DAY),
    )


def look_later(book: Book, now: int) -> None:
    """Leaves a book that was owed nothing after all until the next quarter of an hour."""
    book.mark(looked=now)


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
