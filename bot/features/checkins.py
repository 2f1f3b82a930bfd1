"""Check-ins: asking, once the wait is over, whether a reply came."""

from datetime import datetime, time
from typing import NamedTuple

from bot import tracking
from bot.core import buttons, cards, seals, text
from bot.core.messages import Reply
from bot.core.registry import action
from bot.core.text import html, lines, shown, title
from bot.core.turn import Turn
from bot.features import history, replied, sent, undo
from bot.parsing.dates import Now
from storage import people, reminders
from storage.book import Book
from storage.models import Entry, Outcome, Person

WAKING_FROM, WAKING_UNTIL = time(9), time(22)
SECONDS_APART = 24 * 3600
UPCOMING_SHOWN = 8


class CheckIn(NamedTuple):
    user: int
    reply: Reply
    expires: int  # when the quiet hours begin


def take(turn: Turn) -> CheckIn | None:
    """The check-in that this book is owed right now, marked as made."""
    local = datetime.fromtimestamp(turn.time, turn.now.zone)
    if not WAKING_FROM <= local.time() < WAKING_UNTIL:
        return None
    owed = [each for each in tracking.due(turn.book, turn.time) if each.remind_from is not None]
    if not owed:
        return None
    reminders.mark_asked(turn.book, owed, turn.time)
    evening = datetime.combine(local.date(), WAKING_UNTIL, local.tzinfo)
    reply = seals.seal(turn.book, nudge(), turn.time)
    return CheckIn(turn.book.user, reply, int(evening.timestamp()))


def owe_again(book: Book, *, blocked: bool) -> None:
    """A check-in that may not have arrived is owed again: later, or when the user returns."""
    if book.id and book.private:
        reminders.ask_again(book)
        if blocked:
            book.mark(paused=True)


def nudge() -> Reply:
    """No name and no number, since it may show on a lock screen."""
    return Reply("A quiet check-in, for whenever suits you.", [[show.button("Open")]])


@action("checkin")
def show(turn: Turn) -> Reply:
    return _next_due(turn) or Reply("Nothing is due just now.")


@action("answer")
def settle_next(turn: Turn, entry: Entry, outcome: Outcome) -> Reply:
    """Settles one attempt of a check-in, and moves on to the next."""
    if entry.outcome != "waiting" and (upcoming := _next_due(turn)):
        upcoming.toast = sent.already_settled(entry)
        return upcoming
    logged = sent.settled(turn, entry, outcome)
    upcoming = _next_due(turn)
    if upcoming is None and outcome in ("yes", "no"):
        return replied.recorded(turn, logged)
    again = " I'll ask again." if outcome == "waiting" and sent.checks_in(turn) else ""
    after = upcoming or Reply("That is all for now.")
    after.prepend(html("{}.{}", replied.heading(logged), again), "")
    return undo.offer(turn, cards.summary(logged.person, entry), after)


def _next_due(turn: Turn) -> Reply | None:
    due = tracking.due(turn.book, turn.time)
    if not due:
        return None
    listed = [(people.of_entry(turn.book, each), each) for each in due[:UPCOMING_SHOWN]]
    return _question(listed, len(due), turn.now)


def _question(attempts: list[tuple[Person, Entry]], total: int, now: Now) -> Reply:
    (person, first), *upcoming = attempts
    names: list[str] = [shown(each.name) for each, _ in upcoming]
    if total > len(attempts):
        names.append(f"{total - len(attempts):,} more")
    choices = [settle_next.button(label, first, state) for state, label in history.CHOICES.items()]
    return Reply(
        lines(
            html("Did {} reply?", title(person.name)),
            text.joined(" ", [f"Sent {text.day(first.time, now)}", *map(text.tag, first.tags[:2])]),
            html("Then: {}", text.joined(", ", names)) if names else None,
        ),
        buttons.grid(choices, 2),
    )
