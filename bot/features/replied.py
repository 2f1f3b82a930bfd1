"""/replied and /me: logging whether someone answered, and the card that says so."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from bot import counts, tracking
from bot.core import buttons, cards, picker, text
from bot.core.buttons import Rows
from bot.core.cards import Logged, estimates, fit, guess_note, outcome, outlook_note
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, shown, title
from bot.core.turn import Pick, Turn
from bot.counts import Pool
from bot.errors import NoticeError
from bot.features import chart, history, odds, undo
from bot.parsing.dates import Now, When
from bot.parsing.statements import Reader, Statement
from bot.parsing.words import Answer
from bot.tracking import Event
from storage import people
from storage.models import Entry, Person, Side

_QUESTIONS = {"them": "Who replied ✅, or didn't ❌?", "me": "Who did you answer ✅, or not ❌?"}
_ANSWERS = {"them": ("Replied", "No reply"), "me": ("I replied", "I didn't")}
LISTED = 10


@command(
    "/replied NAME yes|no [WHEN] [#tag]",
    "Log whether someone replied",
    "alice yes",
    "Mary Jane no yesterday",
    "acme no 2 jan #jobs",
    "alice yes, sam no",
    topic="Log",
    menu=1,
    editable=True,
)
def replied_command(turn: Turn, typed: str) -> Reply | Pick:
    return _log_typed(turn, typed, "them")


@command(
    "/me NAME yes|no [WHEN]",
    "Log whether you answered them",
    "alice yes",
    "sam no last friday",
    topic="Log",
    editable=True,
)
def me_command(turn: Turn, typed: str) -> Reply | Pick:
    return _log_typed(turn, typed, "me")


def _log_typed(turn: Turn, typed: str, side: Side) -> Reply | Pick:
    def choice(mark: str, answer: Answer) -> Callable[[str, Person], Button]:
        return lambda label, person: log_picked.once(f"{mark} {label}", person, side, answer)

    if not typed:
        return Pick(_QUESTIONS[side], [choice("✅", "yes"), choice("❌", "no")])
    statements = read(turn, typed, _ANSWERS[side])
    logged = [log_statement(turn, each, side) for each in statements]
    if len(logged) > 1:
        return several(turn, logged)
    return recorded(turn, logged[0], dated=statements[0].when is not None)


@action("log")
def log_picked(turn: Turn, person: Person, side: Side, answer: Answer) -> Reply:
    return recorded(turn, log(turn, Event(person, answer, side)))


def read(turn: Turn, text: str, answers: tuple[str, str] | None) -> list[Statement]:
    return Reader(turn.command, turn.now, partial(people.is_known, turn.book), answers).read(text)


def log_statement(turn: Turn, statement: Statement, side: Side = "them") -> Logged:
    person = picker.named(turn, statement.name)
    return log(
        turn, Event(person, statement.answer or "waiting", side, statement.tags), statement.when
    )


def log(turn: Turn, event: Event, when: When | None = None) -> Logged:
    lookalike = picker.enrol(turn, event.person)
    entry, how = tracking.track(turn.book, event, turn.when(when))
    if how == "settled":  # which may have used up their guess
        return standing(turn, entry)
    record = counts.of_person(turn.book, event.person, event.side)
    return Logged(event.person, entry, record, lookalike, how == "followed up")


def standing(turn: Turn, entry: Entry) -> Logged:
    """An entry with its person, and their record as it is now."""
    person = people.of_entry(turn.book, entry)
    return Logged(person, entry, counts.of_person(turn.book, person, entry.side))


def recorded(turn: Turn, logged: Logged, *, dated: bool = False) -> Reply:
    """Closes the turn's change, and gives the card for its one entry."""
    change = turn.record(cards.summary(logged.person, logged.entry)).id
    return card(logged, change, _pool(turn, logged.entry), turn.now, dated=dated)


def several(turn: Turn, logged: list[Logged]) -> Reply:
    change = turn.record(f"{len(logged)} entries").id
    return _list_card(logged, change, _pool(turn, logged[-1].entry), turn.now)


@action("logged")
def show_logged(turn: Turn, entry: Entry, change: int) -> Reply:
    dated = entry.time < turn.time - 3600
    return card(standing(turn, entry), change, _pool(turn, entry), turn.now, dated=dated)


def _pool(turn: Turn, entry: Entry) -> Pool | None:
    return (
        counts.of_tag(turn.book, entry.tags[0], turn.time)
        if entry.tags and entry.side == "them"
        else None
    )


@action("meant")
def move_entry(turn: Turn, entry: Entry, person: Person, alone: bool) -> Reply:
    """Moves one entry from a mistyped name to the person it was for."""
    book, slip = turn.book, people.of_entry(turn.book, entry)
    if slip.id == person.id:
        raise NoticeError("That one is already moved.")
    picker.enrol(turn, person)
    entry = tracking.move(book, entry, person)
    if people.is_unneeded(book, slip):
        book.remove(slip)
    change = turn.record(
        html("moving an entry from {} to {}", shown(slip.name), shown(person.name))
    )
    reply = show_logged(turn, entry, change.id)
    reply.apart = not alone  # a list may hold more slips to mend
    return reply


def heading(each: Logged) -> Markup:
    tally = each.record.tally
    count = f" ({of(tally.yes, tally.tries)})" if tally.tries else ""
    return html("{}: {}{}", title(each.person.name), outcome(each.entry), count)


def card(each: Logged, change: int, pool: Pool | None, now: Now, *, dated: bool) -> Reply:
    person, entry, record = each.person, each.entry, each.record
    guess = entry.guess if person.guess is None or entry.side == "me" else person.guess
    card = lines(
        heading(each),
        _date(entry, now) if dated or entry.settled else None,
        estimates(record.belief, guess),
        text.joined(" · ", [text.waiting(record.tally.waiting), _pool_line(pool)]) or None,
        outlook_note(record),
        guess_note(guess),
    )
    here = show_logged.later(entry, change)
    tools = [undo.button(change), odds.explain.button("Why?", person, entry.side, here)]
    if entry.side == "them":
        tools.append(chart.of_person.button("Chart", person))
    rows = [tools, history.late_button(entry), *slip_buttons([each])]
    return Reply(fit(card, text.too_few(record.tally.tries)), rows)


def _list_card(all_logged: list[Logged], change: int, pool: Pool | None, now: Now) -> Reply:
    def row(each: Logged) -> Markup:
        date = text.day(each.entry.time, now)
        is_today = date == text.day(now.time, now)
        return heading(each) if is_today else html("{}, {}", heading(each), date)

    unlisted = len(all_logged) - LISTED
    card = lines(
        f"Logged {len(all_logged)}.",
        *map(row, all_logged[:LISTED]),
        f"And {unlisted} more." if unlisted > 0 else None,
        _pool_line(pool),
    )
    return Reply(card, [[undo.button(change)], *slip_buttons(all_logged)])


def _date(entry: Entry, now: Now) -> str:
    if entry.settled is None or entry.settled <= entry.time:
        return f"Logged for {text.day(entry.time, now)}"
    began, ended = text.day(entry.time, now), text.day(entry.settled, now)
    return f"Your attempt of {began}" if began == ended else f"{began}, settled {ended}"


def _pool_line(pool: Pool | None) -> Markup | None:
    if pool is None:
        return None
    tally, young = pool.record.tally, pool.young.total
    apart = f", {young:,} too new" if young else ""
    return html("{}: {}{}", text.tag(pool.tag), of(tally.yes, tally.tries), apart)


def slip_buttons(all_logged: list[Logged]) -> Rows:
    alone = len(all_logged) == 1
    rows = []
    for each in all_logged:
        if other := each.lookalike:
            rows.append([move_entry.button(buttons.i_meant(other), each.entry, other, alone)])
    return rows[:LISTED]
