"""Check-ins: asking, once the wait is over, whether a reply came."""

from datetime import datetime, time
from typing import NamedTuple

from bot import counts
from bot.core import seals
from bot.core.messages import Reply
from bot.core.turn import Turn
from bot.features import waiting
from storage import reminders
from storage.book import Book
from storage.models import Entry

WAKING_FROM, WAKING_UNTIL = time(9), time(22)


class CheckIn(NamedTuple):
    user: int
    reply: Reply
    expires: int  # when the quiet hours begin


def take(turn: Turn) -> CheckIn | None:
    """The check-in that this book is owed right now, marked as made."""
    reminders.rewind(turn.book, turn.time)
    local = datetime.fromtimestamp(turn.time, turn.now.zone)
    owed = _owed(turn) if WAKING_FROM <= local.time() < WAKING_UNTIL else []
    if not owed:
        reminders.look_later(turn.book, turn.time)
        return None
    reminders.mark_asked(turn.book, owed, turn.time)
    evening = datetime.combine(local.date(), WAKING_UNTIL, local.tzinfo)
    reply = seals.seal(turn.book, nudge(), turn.time)
    return CheckIn(turn.book.user, reply, int(evening.timestamp()))


def _owed(turn: Turn) -> list[Entry]:
    return [
        each
        for each in reminders.promised(turn.book)
        if (each.remind_from or 0) + 3600 * counts.wait_hours(turn.book, each.tags) <= turn.time
    ]


def owe_again(book: Book, *, blocked: bool) -> None:
    """A check-in that may not have arrived is owed again: later, or when the user returns."""
    if book.id and book.private:
        reminders.ask_again(book)
        if blocked:
            book.mark(paused=True)


def nudge() -> Reply:
    """No name and no number, since it may show on a lock screen."""
    return Reply("A quiet check-in, for whenever suits you.", [[waiting.open_all.button("Open")]])
