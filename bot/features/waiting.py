"""/waiting: what is still open, with one tap to settle each, or all that is overdue."""

from functools import partial

from markupsafe import Markup

from bot import counts, forecasts, tracking
from bot.core import buttons, cards, picker, text
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import counted, html, lines, shown
from bot.core.turn import Job, Turn
from bot.errors import NoticeError
from bot.features import odds, replied, sent, undo
from bot.percent import percent
from bot.transfer import apply
from bot.transfer.plan import Plan
from storage import entries, people
from storage.entries import Subject
from storage.models import Entry, Outcome, Person

PER_PAGE = 6


@command(
    "/waiting [NAME|#tag]",
    "What is still open; settle it in a tap",
    "",
    "#jobs",
    topic="Log",
    menu=5,
)
def waiting_command(turn: Turn, typed: str) -> Reply:
    if picker.is_a_tag(turn, typed):
        return show(turn, odds.known_tag(turn, typed))
    return show(turn, picker.known(turn, typed).id if typed else None)


def button(subject: Subject, overdue: int) -> list[Button]:
    """For a card that leans on unconfirmed attempts."""
    return [show.button("Settle", subject)] if overdue else []


def caveat(reply: Reply, subject: Subject, overdue: int) -> Reply:
    """Ends a reply with how many of its attempts are unconfirmed, and a way to settle them."""
    if line := text.unconfirmed(overdue):
        reply.append(line)
        reply.add_buttons(button(subject, overdue))
    return reply


@action("checkin")
def open_all(turn: Turn) -> Reply:
    return show(turn, None)


@action("waiting")
def show(turn: Turn, subject: Subject, page: int = 0) -> Reply:
    book = turn.book
    counts.catch_up(book, turn.time)
    found = entries.waiting(book, subject, page * PER_PAGE, PER_PAGE + 1)
    if page and not found:
        return show(turn, subject, page - 1)
    tally = entries.tally(book, subject)
    if not (found or tally.overdue):
        return Reply("Nothing is waiting.")
    listed = [(people.of_entry(book, each), each) for each in found[:PER_PAGE]]
    names = [person.id for person, _ in listed]
    rows = []
    for person, attempt in listed:
        label = buttons.label(person)
        if names.count(person.id) > 1:
            label = f"{text.shorten(person.name, 10)}, {cards.day(attempt, turn.now)}"
        rows.append(
            [
                settle_one.button(f"✅ {label}", attempt, "yes", subject, page),
                settle_one.button(f"❌ {label}", attempt, "no", subject, page),
            ]
        )
    rows.append(buttons.pages(partial(show.later, subject), page, len(found) > PER_PAGE))
    if tally.overdue:
        label = f"No reply to all overdue ({tally.overdue:,})"
        rows.append([confirm_all.once(label, subject, turn.time)])
    scope = html(" {}", text.tag(subject)) if isinstance(subject, str) else ""
    body = lines(
        html("<b>Waiting</b>{}, oldest first", scope),
        *(_row(turn, person, attempt) for person, attempt in listed),
        text.unconfirmed(tally.overdue),
    )
    return Reply(body, rows)


def _row(turn: Turn, person: Person, attempt: Entry) -> Markup:
    name = text.joined(" ", [shown(person.name), *map(text.tag, attempt.tags[:2])])
    age = text.span(turn.time - attempt.time)
    if counts.deadline(turn.book, attempt) <= turn.time:
        return html("{}: {}, overdue", name, age)
    record = counts.of_person(turn.book, person, turn.time)
    forecast = forecasts.of_person(turn.book, person, record, turn.time, attempt)
    chance = f"{percent(forecast.still_coming)} by {text.soon(forecast.deadline, turn.now)}"
    return html("{}: {} · {}", name, age, chance)


@action("answer")
def settle_one(
    turn: Turn, attempt: Entry, outcome: Outcome, subject: Subject = None, page: int = 0
) -> Reply:
    """Settles one attempt, and shows what is left."""
    if attempt.outcome != "waiting":
        rest = show(turn, subject, page)
        rest.toast = sent.already_settled(attempt)
        return rest
    logged = sent.settled(turn, attempt, outcome)
    if attempt.bet or not entries.waiting(turn.book, subject, 0, 1):
        return replied.recorded(turn, logged)
    rest = show(turn, subject, page)
    rest.prepend(html("{}.", replied.heading(logged)), "")
    return undo.offer(turn, cards.summary(logged.person, attempt), rest)


@action("all_overdue")
def confirm_all(turn: Turn, subject: Subject, shown_at: int) -> Reply | Job:
    """Only those that were overdue when the list was shown."""
    counts.catch_up(turn.book, turn.time)
    return turn.sized(entries.tally(turn.book, subject).overdue, _confirm_all, subject, shown_at)


def _confirm_all(turn: Turn, subject: Subject, shown_at: int) -> Reply:
    book, clock = turn.book, turn.host.clock
    plan = Plan(book, {}, changes=tracking.confirmations(book, subject, shown_at, turn.time))
    number = sum(isinstance(row, Entry) for row, _ in plan.changes)
    if not number:
        raise NoticeError("Those are already settled.")
    summary = f"no reply to {counted(number, 'attempt')}"
    transaction = apply.transaction_for(book)
    batch = apply.stage(plan, clock, transaction)
    with transaction():
        apply.finish(plan, batch, clock)
        change = turn.record(summary)
    apply.complete(book, turn.time)
    rest = show(turn, subject)
    rest.prepend(f"Noted: {summary}. A late reply can still change any of them.", "")
    rest.add_buttons([undo.button(change.id)])
    return rest
