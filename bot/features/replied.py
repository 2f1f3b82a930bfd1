"""/replied and /me: logging whether someone answered, and the card that says so."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from bot import counts, tracking
from bot.core import buttons, cards, dispatch, picker, text
from bot.core.buttons import Rows
from bot.core.cards import Logged, estimates, fit, guess_note, outcome, outlook_note
from bot.core.dispatch import Asked, ChoiceError
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, shown, title
from bot.core.turn import Pick, Turn
from bot.counts import Pool
from bot.errors import NoticeError, quoted
from bot.features import bets, chart, history, odds, retag, sent, undo, waiting
from bot.parsing.dates import Now, When
from bot.parsing.statements import Reader, Statement
from bot.parsing.words import Answer
from bot.tracking import Event, Meaning
from storage import journal, people
from storage.models import MAX_NOTE, Change, Entry, News, Person, Side

_QUESTIONS = {"them": "Who replied ✅, or didn't ❌?", "me": "Who did you answer ✅, or not ❌?"}
_ANSWERS = {"them": ("Replied", "No reply"), "me": ("I replied", "I didn't")}
_SUMMARIES = {
    "followed up": "follow-up",
    "backdated": "the date you wrote",
    "repeated": "a repeat",
    "seen": "a repeat",
    "updated": "the news",
    "good stands": "the news",
}
_READ_AS = {
    "followed up": "a follow-up",
    "late": "late",
    "repeated": "as before",
    "seen": "already seen",
}
LISTED = 10


@command(
    "/replied NAME yes|no [WHEN] [#tag]",
    "Log whether someone replied",
    "alice yes",
    "Mary Jane no yesterday",
    "acme no 2 jan #jobs",
    "alice yes, sam no",
    "acme rejected",
    "sam yes on instagram",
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
    return log_all(turn, read(turn, typed, _ANSWERS[side]), side)


@action("log")
def log_picked(turn: Turn, person: Person, side: Side, answer: Answer) -> Reply:
    return log_all(replace(turn, command="replied"), [Statement(person.name, answer)], side)


def read(turn: Turn, text: str, answers: tuple[str, str] | None) -> list[Statement]:
    return Reader(turn.command, turn.now, partial(people.is_known, turn.book), answers).read(text)


def log_all(turn: Turn, statements: list[Statement], side: Side = "them") -> Reply:
    """Logs what a message says, all or none. A statement with no answer opens an attempt."""
    logged = [_log(turn, statements, place, side) for place in range(len(statements))]
    if len(logged) > 1:
        change = turn.record(f"{len(logged)} entries")
        reply = _list_card(turn, logged, change.id)
    else:
        change = turn.record(_summary(logged[0]))
        reply = _one(turn, logged[0], statements[0], change)
    retag.offer(turn, reply, change, statements, side)
    if statements[0].answer is None and logged[0].how == "added":
        sent.offer_zone(turn, reply, len(logged))
    return reply


def _log(turn: Turn, statements: list[Statement], place: int, side: Side) -> Logged:
    book, statement = turn.book, statements[place]
    person, when = picker.named(turn, statement.name), turn.when(statement.when)
    note = statement.note
    if statement.maybe_ahead and tracking.opened_after(book, person, side, when):
        when, note = turn.when(), f"{note} {statement.maybe_ahead}".strip()[-MAX_NOTE:]
    details = (statement.tags, statement.news, note, statement.follow_up)
    event = Event(person, statement.answer or "waiting", side, *details)
    meant = tracking.meaning(book, event, when) if person.id else Meaning([])
    attempts = [each for each in meant.attempts if each.id == statement.attempt] or meant.attempts
    if len(attempts) > 1:
        raise _which(turn, statements, place, side, attempts)
    lookalike = picker.enrol(turn, person)
    entry, how = tracking.track(book, event, when, attempts[0] if attempts else None)
    if attempts:  # settling one may have used up their guess
        person = people.of_entry(book, entry)
    record = counts.of_person(book, person, turn.time, side)
    return Logged(person, entry, record, lookalike, how, meant.runner_up)


def _which(
    turn: Turn, statements: list[Statement], place: int, side: Side, attempts: list[Entry]
) -> ChoiceError:
    def choice(attempt: Entry) -> Button:
        tags = text.shorten(" ".join(f"#{tag}" for tag in attempt.tags) or "No tag", 24)
        answered = [*statements]
        answered[place] = replace(statements[place], attempt=attempt.id)
        label = f"{tags}, {cards.day(attempt, turn.now)}"
        return log_chosen.once(label, Asked.by(turn), answered, side)

    question = f"Several attempts are waiting for {quoted(statements[place].name)}. Which is this?"
    return ChoiceError(question, [choice(each) for each in attempts[:LISTED]])


@action("statements", draft=True)
def log_chosen(turn: Turn, asked: Asked, statements: list[Statement], side: Side) -> Reply:
    work = partial(log_all, statements=statements, side=side)
    return dispatch.explained(dispatch.resumed(turn, asked), work)


def _summary(logged: Logged) -> Markup:
    what = _SUMMARIES.get(logged.how, outcome(logged.entry))
    return html("{}, {}", shown(logged.person.name), what)


def _one(turn: Turn, logged: Logged, statement: Statement, change: Change) -> Reply:
    """The card for one entry, with a button for the other way to read the message."""
    is_sent = statement.answer is None
    if is_sent and logged.how not in ("backdated", "seen"):
        reply = sent.card(turn, logged, change.id)
    else:
        reply = _card(turn, logged, change.id, dated=statement.when is not None)
    if logged.how != "added" or logged.instead:
        label = "Same attempt" if logged.instead else "New attempt" if is_sent else "Separate entry"
        when, tags = turn.when(statement.when), list(statement.tags)
        other = (statement.answer, logged.entry.side, logged.instead.id if logged.instead else 0)
        details = (bool(when.zone), statement.news, statement.note)
        switch = reread.once(label, logged.person, change, when.time, tags, *other, *details)
        reply.add_buttons([switch])
    return reply


@action("new_attempt", draft=True)
def reread(
    turn: Turn,
    person: Person,
    change: Change,
    time: int,
    tags: list[str],
    answer: Answer | None = None,
    side: Side = "them",
    attempt_id: int = 0,
    dated: bool = False,
    news: News | None = None,
    note: str = "",
) -> Reply:
    """Takes a message back, and logs it on the attempt given, or else as a new entry."""
    book = turn.book
    if not journal.undo(book, change):
        raise NoticeError("That entry has changed since, so I left it. See /history.")
    attempt = book.get(Entry, attempt_id)
    if attempt_id and attempt is None:
        raise NoticeError("That attempt is gone, so nothing was changed.")
    person = picker.named(turn, person.name)  # as the undo left them, which may be archived
    picker.enrol(turn, person)
    typed = When(time, time)
    event = Event(person, answer or "waiting", side, tags, news, note)
    entry, how = tracking.track(book, event, turn.when(typed) if dated else typed, attempt)
    logged = replace(standing(turn, entry), how=how)
    if answer is None:
        return sent.card(turn, logged, turn.record(cards.summary(person, entry)).id)
    return recorded(turn, logged, dated=dated)


def standing(turn: Turn, entry: Entry) -> Logged:
    """An entry with its person, and their record as it is now."""
    person = people.of_entry(turn.book, entry)
    return Logged(person, entry, counts.of_person(turn.book, person, turn.time, entry.side))


def recorded(turn: Turn, logged: Logged, *, dated: bool = False) -> Reply:
    """Closes the turn's change, and gives the card for its one entry."""
    change = turn.record(cards.summary(logged.person, logged.entry)).id
    return _card(turn, logged, change, dated=dated)


@action("logged")
def show_logged(turn: Turn, entry: Entry, change: int) -> Reply:
    if entry.bet and entry.outcome == "waiting":
        return bets.question(turn, turn.book, entry, change)
    dated = entry.time < turn.time - 3600
    return _card(turn, standing(turn, entry), change, dated=dated)


def _pool(turn: Turn, entry: Entry) -> Pool | None:
    if entry.tags and entry.side == "them":
        return counts.of_tag(turn.book, entry.tags[0], turn.time)
    return None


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
    so_far = " so far" if each.entry.outcome == "waiting" else ""
    count = f" ({of(tally.yes, tally.tries)}{so_far})" if tally.tries else ""
    said = "bad news noted" if each.how == "good stands" else outcome(each.entry)
    return html("{}: {}{}", title(each.person.name), said, count)


def _card(turn: Turn, each: Logged, change: int, *, dated: bool) -> Reply:
    person, entry, record = each.person, each.entry, each.record
    guess = entry.guess if person.guess is None or entry.side == "me" else person.guess
    pool = _pool(turn, entry)
    pooled = pool.record.tally.overdue if pool else 0
    overdue = max(record.tally.overdue, pooled)
    card = lines(
        heading(each),
        _date(each, turn.now) if dated or entry.settled or each.how != "added" else None,
        estimates(record.belief, guess),
        text.joined(" · ", [text.waiting(record.tally.waiting), _pool_line(pool)]) or None,
        text.unconfirmed(overdue),
        guess_note(guess),
    )
    here = show_logged.later(entry, change)
    tools = [undo.button(change), odds.explain.button("Why?", person, entry.side, here)]
    rows = [tools, history.late_button(entry), *slip_buttons(turn, [each])]
    if entry.side == "them":
        tools.append(chart.of_person.button("Chart", person))
        rows.append(waiting.button(pool.tag if pool and pooled == overdue else person.id, overdue))
    elif overdue:
        rows.append([history.show.button("Settle", person)])
    if revealed := bets.result(turn, entry):
        return waiting.caveat(Reply(lines(heading(each), revealed), rows[:2]), person.id, overdue)
    return Reply(
        fit(card, history.note_line(entry), outlook_note(record), text.too_few(record.tally.tries)),
        rows,
    )


def _list_card(turn: Turn, all_logged: list[Logged], change: int) -> Reply:
    def row(each: Logged) -> Markup:
        date = cards.day(each.entry, turn.now)
        is_today = date == text.day(turn.time, turn.now)
        return text.joined(
            ", ", [heading(each), None if is_today else date, _READ_AS.get(each.how)]
        )

    unlisted, pool = len(all_logged) - LISTED, _pool(turn, all_logged[-1].entry)
    theirs = {each.person.id: each.record.tally.overdue for each in all_logged}
    overdue = max(sum(theirs.values()), pool.record.tally.overdue if pool else 0)
    card = lines(
        f"Logged {len(all_logged)}.",
        *map(row, all_logged[:LISTED]),
        f"And {unlisted} more." if unlisted > 0 else None,
        _pool_line(pool),
        text.unconfirmed(overdue),
    )
    rows = [[undo.button(change)], *slip_buttons(turn, all_logged), waiting.button(None, overdue)]
    return Reply(card, rows)


def _date(each: Logged, now: Now) -> str:
    """Says which attempt the message was taken to be about."""
    entry = each.entry
    began, ended = cards.day(entry, now), cards.day(entry, now, entry.settled)
    if each.how == "repeated":
        said = f"Already logged for {began}"
    elif each.how == "updated":
        said = f"News of your attempt of {began}"
    elif each.how == "good stands":
        said = f"Your attempt of {began} keeps its good news"
    elif each.how == "seen":
        said = f"Already seen in your chat, {began}"
    elif each.how == "late":
        said = f"A late reply to {began}"
    elif each.how == "added" and not entry.settled:
        said = f"Logged for {began}"
    else:
        said = f"Your attempt of {began}" if began == ended else f"{began}, settled {ended}"
    return said


def _pool_line(pool: Pool | None) -> Markup | None:
    if pool is None:
        return None
    tally, young = pool.record.tally, pool.young.total
    if young and not tally.tries:
        return html("{}: {} too new to count", text.tag(pool.tag), f"{young:,}")
    apart = f", {young:,} too new" if young else ""
    return html("{}: {}{}", text.tag(pool.tag), of(tally.yes, tally.tries), apart)


def slip_buttons(turn: Turn, all_logged: list[Logged]) -> Rows:
    """For each new name that may be a slip, or part of a name, the people it may have been for."""
    alone = len(all_logged) == 1
    return [
        [move_entry.button(buttons.i_meant(other), each.entry, other, alone)]
        for each in all_logged
        if each.lookalike
        for other in picker.owners(turn, each.person) or [each.lookalike]
    ][:LISTED]
