"""/odds: the estimates for a person or a tag, and the Why? behind them."""

from dataclasses import dataclass

from markupsafe import Markup

from bot import counts
from bot.core import cards, picker, text
from bot.core.buttons import Rows
from bot.core.cards import estimates, fit, guess_note, outlook_note
from bot.core.messages import Button, Call, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, title
from bot.core.turn import Pick, Turn
from bot.counts import Pool, Record
from bot.errors import AmbiguousError, UserError, quoted
from bot.features import chart, history, interest, outlook, sent, waiting
from bot.parsing.dates import Now
from bot.parsing.names import clean_tag, near_miss
from bot.percent import exact_percent, percent, percent_range
from bot.stats.forecast import MEMORY, forecast, still_coming
from bot.stats.rate import NEUTRAL, PRIOR_WEIGHT, Belief
from storage import entries
from storage.models import Entry, Person, Side

ODDS_LINES = 12
NEXT_ATTEMPTS = 10


@dataclass(frozen=True, slots=True)
class Odds:
    person: Person
    record: Record
    forecast: float
    mine: Record
    attempt: Entry | None
    wait_hours: int
    still_coming: float | None
    interest: float | None


@command(
    "/odds NAME|#tag",
    "The odds and a forecast, without logging",
    "sam",
    "#jobs",
    topic="Look",
    menu=3,
)
def odds_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        tags = [show_tag.button(tag_label(tag), tag) for tag in entries.tags(turn.book)[:3]]
        return Pick("Whose odds?", [show.button], below=tags)
    if picker.is_a_tag(turn, typed):
        return show_tag(turn, known_tag(turn, typed))
    return show(turn, picker.known_or_stranger(turn, typed))


@action("odds")
def show(turn: Turn, person: Person) -> Reply:
    book, found = turn.book, _odds(turn, person)
    offer = bool(person.id and not found.record.outlook and not book.settings.outlook_offered)
    if offer:
        book.update(book.settings, outlook_offered=True)
    return _person_card(found, turn.now, offer_outlook=offer)


def _odds(turn: Turn, person: Person) -> Odds:
    book = turn.book
    counts.catch_up(book, turn.time)
    record = counts.of_person(book, person, turn.time)
    theirs = entries.latest_outcomes(book, MEMORY, person)
    everyone = entries.latest_outcomes(book, MEMORY)
    chance = forecast(theirs, everyone, record.outlook)
    attempt = next(iter(entries.open_attempts(book, person, "them", entries.END_OF_TIME, 1)), None)
    wait = counts.wait_hours(book, attempt.tags if attempt else ())
    coming = still_coming(chance, (turn.time - attempt.time) / 60, wait * 60) if attempt else None
    return Odds(
        person,
        record,
        forecast=chance,
        mine=counts.of_person(book, person, turn.time, "me"),
        attempt=attempt,
        wait_hours=wait,
        still_coming=coming,
        interest=interest.of_person(turn, person),
    )


@action("odds_tag")
def show_tag(turn: Turn, tag: str) -> Reply:
    return _tag_card(counts.of_tag(turn.book, tag, turn.time))


def known_tag(turn: Turn, typed: str) -> str:
    tag = clean_tag(typed)
    if entries.tally(turn.book, tag).total or tag in turn.book.tags:
        return tag
    problem = f"Nothing is tagged {quoted('#' + tag)} yet."
    if other := near_miss(tag, entries.tags(turn.book)):
        raise AmbiguousError(problem, typed, {f"I meant {tag_label(other)}": f"#{other}"})
    raise UserError(problem, f"/sent acme #{tag}")


def tag_label(tag: str) -> str:
    return text.shorten(f"#{tag}", 16)


def _person_card(odds: Odds, now: Now, *, offer_outlook: bool) -> Reply:
    who, tally = odds.person, odds.record.tally
    heading = text.replied(title(who.name), tally.yes, tally.tries)
    card = lines(
        html("{} (archived)", heading) if who.archived else heading,
        estimates(odds.record.belief, who.guess),
        f"Forecast for next time: {percent(odds.forecast)}",
        outlook_note(odds.record),
        guess_note(who.guess),
        _waiting(odds, now),
        text.unconfirmed(tally.overdue),
        _my_side(odds.mine.belief),
        None if odds.interest is None else f"By their signs: {percent(odds.interest)} interested",
    )
    rows: Rows = [sent.settle_buttons(odds.attempt)] if odds.attempt else []
    if who.id:
        why = explain.button("Why?", who, "them", show.later(who))
        rows.append(
            [why, chart.of_person.button("Chart", who), history.show.button("History", who)]
        )
    if tally.overdue + tally.waiting > 1:
        rows.append(waiting.button(who.id, tally.overdue))
    if who.signs:
        rows.append([interest.show_person.button("Their signs", who)])
    if not offer_outlook:
        return Reply(fit(card, text.too_few(tally.tries), limit=ODDS_LINES), rows)
    kinds = {"Mostly close friends": 0.75, "A mix": 0.5, "Mostly cold contacts": 0.25}
    rows += [[outlook.describe_crowd.button(kind, chance, who)] for kind, chance in kinds.items()]
    return Reply(lines(card, "Optional: who do you write to? It sharpens early forecasts."), rows)


def _waiting(odds: Odds, now: Now) -> Markup | None:
    if odds.attempt is None:
        return None
    sent_on = cards.day(odds.attempt, now)
    if odds.still_coming is None:
        return lines(f"Nothing yet since {sent_on}")
    return lines(
        f"{odds.record.tally.waiting:,} waiting, sent {sent_on}",
        f"Reply within {text.wait(odds.wait_hours)}: {percent(odds.still_coming)}",
    )


def stance(turn: Turn, person: Person, headline: str) -> Reply:
    """Where a person stands after a change that logged nothing."""
    record = counts.of_person(turn.book, person, turn.time)
    card = lines(
        headline,
        text.replied(title(person.name), record.tally.yes, record.tally.tries),
        estimates(record.belief, person.guess),
        text.waiting(record.tally.waiting),
        text.unconfirmed(record.tally.overdue),
        guess_note(person.guess),
    )
    return Reply(fit(card, outlook_note(record)), [waiting.button(person.id, record.tally.overdue)])


def _my_side(mine: Belief) -> str | None:
    if not mine.tries:
        return None
    return f"You to them: {of(mine.hits, mine.tries)}, Bayesian {percent(mine.bayesian)}"


def _tag_card(pool: Pool) -> Reply:
    record = pool.record
    card = lines(
        text.replied(text.tag(pool.tag), record.tally.yes, record.tally.tries),
        estimates(record.belief),
        f"At least one yes in the next ten: {percent(record.belief.at_least_one(NEXT_ATTEMPTS))}",
        outlook_note(record),
        text.unconfirmed(record.tally.overdue),
        _too_young(pool),
    )
    why = explain_tag.button("Why?", pool.tag)
    return Reply(
        fit(card, text.too_few(record.tally.tries), limit=ODDS_LINES),
        [
            [
                why,
                chart.of_tag.button("Chart", pool.tag),
                *waiting.button(pool.tag, record.tally.overdue),
            ]
        ],
    )


def _too_young(pool: Pool) -> str | None:
    young = pool.young
    if not young.total:
        return None
    states = {"replied": young.yes, "no reply": young.no, "waiting": young.waiting}
    counts = ", ".join(f"{count:,} {state}" for state, count in states.items() if count)
    return f"Under {text.wait(pool.wait_hours)} old, so not counted yet: {counts}"


@action("why")
def explain(turn: Turn, person: Person, side: Side, came_from: Call) -> Reply:
    belief = counts.of_person(turn.book, person, turn.time, side).belief
    found = _odds(turn, person) if came_from.action == show.name else None
    name = person.name if side == "them" else f"You to {person.name}"
    return _why_person(name, belief, found, came_from)


@action("why_tag")
def explain_tag(turn: Turn, tag: str) -> Reply:
    return _why_tag(counts.of_tag(turn.book, tag, turn.time))


def _why_person(name: str, belief: Belief, odds: Odds | None, came_from: Call) -> Reply:
    parts = [html("{}: {}", title(name), of(belief.hits, belief.tries)), _sums(belief)]
    if odds:
        parts.append(
            html(
                "\n<b>The forecast</b>, {}, counts recent replies more than old ones, and leans "
                "on how everyone has answered you lately.",
                percent(odds.forecast),
            )
        )
    if odds and odds.still_coming is not None:
        parts.append(
            html(
                "Most replies come early, so the time that has passed brings it to {} for the "
                "attempt that is waiting.",
                percent(odds.still_coming),
            )
        )
    return Reply(lines(*parts), [[Button("Back", came_from)]])


def _why_tag(pool: Pool) -> Reply:
    belief = pool.record.belief
    any_yes = belief.at_least_one(NEXT_ATTEMPTS)
    return Reply(
        lines(
            html("{}: {}", text.tag(pool.tag), of(belief.hits, belief.tries)),
            _sums(belief),
            html(
                "\n<b>The next ten</b> all miss with chance {}, allowing for every rate that is "
                "still plausible. So at least one yes is {}.",
                percent(max(1 - any_yes, 1e-9)),  # never shown as a certain 0%
                percent(any_yes),
            ),
            f"\nYeses arrive early and noes late, so a /sent attempt counts only once it is "
            f"{text.wait(pool.wait_hours)} old.",
        ),
        [[show_tag.button("Back", pool.tag)]],
    )


def _sums(belief: Belief) -> Markup:
    hits, tries, imagined = belief.hits, belief.tries, f"{PRIOR_WEIGHT * belief.outlook:.6g}"
    start = (
        "one imagined reply and one imagined silence"
        if belief.outlook == NEUTRAL
        else f"two imagined tries at your {exact_percent(belief.outlook)} outlook"
    )
    division = f"{hits:,} ÷ {tries:,} = {percent(belief.frequentist)}"
    return lines(
        html("\n<b>Frequentist (F)</b> just counts."),
        division if tries else "With no tries: no data.",
        html("\n<b>Bayesian (B)</b> starts from {}, so a few tries cannot make it certain.", start),
        f"({hits:,} + {imagined}) ÷ ({tries:,} + {PRIOR_WEIGHT}) = {percent(belief.bayesian)}",
        html(
            "\n<b>The likely range</b>, {}, holds the true rate with an 80% chance. "
            "It narrows as you log. A ◆ on the line is where markers meet.",
            percent_range(*belief.likely_range),
        ),
    )
