"""/sent: opening an attempt, and its card."""

from bot import counts, forecasts, tracking
from bot.core import cards, text
from bot.core.cards import Logged
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, title
from bot.core.turn import Pick, Turn
from bot.errors import NoticeError
from bot.features import bets, history, replied, settings, undo, waiting
from bot.parsing.statements import Statement
from storage import entries
from storage.models import Entry, Outcome, Person


@command(
    "/sent NAME [WHEN] [#tag]",
    "You wrote to someone; I'll ask later",
    "sam",
    "acme yesterday #jobs",
    "acme #jobs note: backend role",
    topic="Log",
    menu=2,
    editable=True,
)
def sent_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who did you write to?", [send.once])
    return replied.log_all(turn, replied.read(turn, typed, None))


@action("sent")
def send(turn: Turn, person: Person) -> Reply:
    return replied.log_all(turn, [Statement(person.name)])


def _promise(turn: Turn, attempt: Entry) -> str | None:
    if attempt.outcome == "yes":
        return "It already counts as replied."
    if attempt.outcome != "waiting":
        return "It counts as no reply until they answer."
    if not checks_in(turn):
        return "Tap below when you know."
    wait = counts.wait_hours(turn.book, attempt.tags)
    left = (attempt.remind_from or attempt.time) + 3600 * wait - turn.time
    if left <= 0:
        return f"That is over {text.wait(wait)} ago, so I'll ask soon."
    if left > 3600 * (wait - 1):
        return f"I'll check in after {text.wait(wait)}."
    return f"I'll check in, {text.span(left)} from now."


def checks_in(turn: Turn) -> bool:
    return turn.incoming.private and turn.book.settings.checkins is not False


def offer_zone(turn: Turn, reply: Reply, opened: int) -> None:
    """Quiet hours need the right zone, so the first check-in to be scheduled asks for it."""
    has_no_zone = checks_in(turn) and not turn.book.settings.timezone
    if has_no_zone and entries.count_sent(turn.book, opened + 1) <= opened:
        reply.append(f"I keep quiet at night, by {turn.now.zone} time for now.")
        reply.add_buttons([settings.ask_zone.button("Set my time zone")])


def card(turn: Turn, each: Logged, change: int) -> Reply:
    if turn.incoming.private or each.entry.outcome != "waiting":
        return _own_card(turn, each, change)
    if each.entry.bet is None:
        bets.start(turn, each)
    reply = bets.question(turn, turn.book, each.entry, change)
    if each.how == "followed up":
        reply.prepend("Follow-up noted.")
    reply.add_buttons(*replied.slip_buttons(turn, [each]))
    return reply


def _own_card(turn: Turn, each: Logged, change: int) -> Reply:
    entry, tally, follow_up = each.entry, each.record.tally, each.how == "followed up"
    state = "follow-up noted" if follow_up else "waiting"
    so_far = f" ({of(tally.yes, tally.tries)} so far)" if tally.tries else ""
    dated = f"{'Same attempt as' if follow_up else 'Sent'} {cards.day(entry, turn.now)}"
    forecast = forecasts.of_person(turn.book, each.person, each.record, turn.time, entry)
    body = lines(
        html("{}: {}{}", title(each.person.name), state, so_far),
        text.joined(" ", [dated, *map(text.tag, entry.tags)]),
        history.note_line(entry),
        f"{tally.waiting} attempts are waiting." if tally.waiting > 1 else None,
        text.unconfirmed(tally.overdue),
        cards.speed(forecast),
        cards.by_deadline(forecast, turn.now) if entry.outcome == "waiting" else None,
        _promise(turn, entry),
    )
    others = tally.overdue - (counts.deadline(turn.book, entry) <= turn.time)
    return Reply(
        body,
        [
            settle_buttons(entry) if entry.outcome == "waiting" else history.late_button(entry),
            [undo.button(change), *waiting.button(each.person.id, max(others, 0))],
            *replied.slip_buttons(turn, [each]),
        ],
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
