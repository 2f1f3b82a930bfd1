"""/sent: opening an attempt, and its card."""

from bot import counts, tracking
from bot.core import cards, picker, text
from bot.core.cards import Logged
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, shown, title
from bot.core.turn import Pick, Turn
from bot.errors import NoticeError
from bot.features import replied, settings, undo
from bot.parsing.dates import When
from bot.tracking import Event
from storage import entries, journal
from storage.models import Change, Entry, Outcome, Person


@command(
    "/sent NAME [WHEN] [#tag]",
    "You wrote to someone; I'll ask later",
    "sam",
    "acme yesterday #jobs",
    topic="Log",
    menu=2,
    editable=True,
)
def sent_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who did you write to?", [send.once])
    statements = replied.read(turn, typed, None)
    logged = [replied.log_statement(turn, each) for each in statements]
    if len(logged) > 1:
        return _offering_zone(turn, replied.several(turn, logged), len(logged))
    return _opened(turn, logged[0], statements[0].when, statements[0].tags)


@action("sent")
def send(turn: Turn, person: Person) -> Reply:
    return _opened(turn, replied.log(turn, Event(person, "waiting")), None, ())


def _opened(turn: Turn, logged: Logged, when: When | None, tags: tuple[str, ...]) -> Reply:
    change = _record(turn, logged)
    reply = _card(turn, logged, change)
    if not logged.follow_up:
        return _offering_zone(turn, reply, 1)
    time = turn.when(when).time
    reply.add_buttons([new_attempt.once("New attempt", logged.person, change, time, list(tags))])
    return reply


@action("new_attempt")
def new_attempt(turn: Turn, person: Person, follow_up: Change, time: int, tags: list[str]) -> Reply:
    journal.undo(turn.book, follow_up)
    entry = tracking.add(turn.book, Event(person, "waiting", tags=tags), When(time, time))
    logged = replied.standing(turn, entry)
    picker.enrol(turn, logged.person)  # as the undo left them, which may be archived
    return _card(turn, logged, _record(turn, logged))


def _record(turn: Turn, logged: Logged) -> Change:
    what = "follow-up" if logged.follow_up else "waiting"
    return turn.record(html("{}, {}", shown(logged.person.name), what))


def _promise(turn: Turn, attempt: Entry) -> str:
    if not checks_in(turn):
        return "Tap below when you know."
    wait = text.wait(counts.wait_hours(turn.book, attempt.tags))
    if tracking.is_due(turn.book, attempt, turn.time):
        return f"That is over {wait} ago, so I'll ask soon."
    return f"I'll check in after {wait}."


def checks_in(turn: Turn) -> bool:
    return turn.incoming.private and turn.book.settings.checkins is not False


def _offering_zone(turn: Turn, reply: Reply, opened: int) -> Reply:
    """Quiet hours need the right zone, so the first check-in to be scheduled asks for it."""
    if not checks_in(turn) or turn.book.settings.timezone:
        return reply
    are_the_first = len(entries.sent_since(turn.book, 0, limit=opened + 1)) <= opened
    if are_the_first:
        reply.append(f"I keep quiet at night, by {turn.now.zone} time for now.")
        reply.add_buttons([settings.ask_zone.button("Set my time zone")])
    return reply


def _card(turn: Turn, each: Logged, change: Change) -> Reply:
    follow_up, now = each.follow_up, turn.now
    entry, tally = each.entry, each.record.tally
    state = "follow-up noted" if follow_up else "waiting"
    so_far = f" ({of(tally.yes, tally.tries)} so far)" if tally.tries else ""
    dated = f"{'Same attempt as' if follow_up else 'Sent'} {text.day(entry.time, now)}"
    card = lines(
        html("{}: {}{}", title(each.person.name), state, so_far),
        text.joined(" ", [dated, *map(text.tag, entry.tags)]),
        f"{tally.waiting} attempts are waiting." if tally.waiting > 1 else None,
        _promise(turn, entry),
    )
    return Reply(
        card, [settle_buttons(entry), [undo.button(change.id)], *replied.slip_buttons([each])]
    )


@action("settle")
def settle(turn: Turn, entry: Entry, outcome: Outcome) -> Reply:
    return replied.recorded(turn, settled(turn, entry, outcome))


def settled(turn: Turn, entry: Entry, outcome: Outcome) -> Logged:
    if entry.outcome != "waiting":
        raise NoticeError(already_settled(entry))
    tracking.settle(turn.book, entry, outcome, turn.when())
    return replied.standing(turn, entry)


def already_settled(entry: Entry) -> str:
    return f"That one is already settled: {cards.outcome(entry)}."


def settle_buttons(entry: Entry) -> list[Button]:
    return [
        settle.button("Replied", entry, "yes"),
        settle.button("No reply", entry, "no"),
    ]
