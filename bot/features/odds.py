"""/odds: the answer for a person or a tag first, with the rest behind Why? and More."""

from markupsafe import Markup

from bot import counts, forecasts
from bot.core import cards, picker, text
from bot.core.buttons import Rows
from bot.core.cards import both, estimates, fit, guess_note, outlook_note
from bot.core.messages import Button, Call, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of, title
from bot.core.turn import Pick, Turn
from bot.counts import Pool, Record
from bot.errors import AmbiguousError, UserError, quoted
from bot.features import (
    auto,
    bets,
    chart,
    history,
    hope,
    interest,
    outlook,
    people,
    sent,
    together,
    waiting,
    why,
)
from bot.parsing.names import clean_tag, near_miss
from bot.percent import percent
from storage import entries
from storage.models import Person, Side

ODDS_LINES = 12
NEXT_ATTEMPTS = 10
CROWDS = {"Mostly close friends": 0.75, "A mix": 0.5, "Mostly cold contacts": 0.25}


@command(
    "/odds NAME|#tag",
    "How likely is a reply?",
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
    if turn.incoming.private:
        return show(turn, picker.known_or_stranger(turn, typed))
    return _in_a_group(turn, typed)


def _in_a_group(turn: Turn, typed: str) -> Reply:
    """With no record of their own, a member gets the group's."""
    person = picker.resolve(turn, typed)
    is_own = counts.of_person(turn.book, person, turn.time).tally.tries
    bet = bets.mention(turn, person)
    if not is_own and together.pooled(turn, person):
        reply = together.show(turn, person)
    else:
        reply = show(turn, person if bet else picker.known_or_stranger(turn, typed))
    if bet:
        reply.append(bet)
    return reply


@action("odds")
def show(turn: Turn, person: Person) -> Reply:
    book = turn.book
    record = counts.of_person(book, person, turn.time)
    forecast, tally = forecasts.of_person(book, person, record, turn.time), record.tally
    card = lines(
        _heading(person, record),
        _next_time(forecast.next_time, record),
        both(record.belief),
        cards.optimism(record.belief, person.guess),
        cards.lately(forecast.outcomes),
        cards.good_news(record.good_news) if record.has_news else None,
        cards.speed(forecast),
        cards.still_waiting(forecast, record, turn.now),
        text.unconfirmed(tally.overdue),
    )
    card = fit(card, guess_note(person.guess), outlook_note(record), limit=ODDS_LINES)
    rows: Rows = [sent.settle_buttons(forecast.attempt)] if forecast.attempt else []
    if forecast.still_coming is not None:
        rows[0].append(chart.of_wait.button("When?", person))
    if person.id:
        reasons = explain.button("Why?", person, "them", show.later(person))
        rows.append([reasons, chart.of_person.button("Chart", person), more.button("More", person)])
    if tally.overdue + tally.waiting > 1:
        rows.append(waiting.button(person.id, tally.overdue))
    rows += auto.merge_offers(turn, person)
    remarks = [*(auto.about_chats(turn, person) or "").splitlines(), text.too_few(tally.tries)]
    may_ask = turn.incoming.private and not (record.outlook or book.settings.outlook_offered)
    if may_ask and person.id and not person.contacts and cards.room(card, ODDS_LINES):
        book.update(book.settings, outlook_offered=True)
        rows += [
            [outlook.describe_crowd.button(kind, rate, person)] for kind, rate in CROWDS.items()
        ]
        return Reply(lines(card, "Optional: who do you write to?"), rows)
    return Reply(fit(card, *remarks, limit=ODDS_LINES), rows)


@action("odds_more")
def more(turn: Turn, person: Person) -> Reply:
    record = counts.of_person(turn.book, person, turn.time)
    forecast = forecasts.of_person(turn.book, person, record, turn.time)
    mine = counts.of_person(turn.book, person, turn.time, "me").belief
    interested = interest.of_person(turn, person)
    card = lines(
        _heading(person, record),
        f"Next time: {percent(forecast.next_time)}",
        estimates(record.belief),
        lines(f"You to them: {of(mine.hits, mine.tries)}", both(mine)) if mine.tries else None,
        auto.about_chats(turn, person),
        None if interested is None else f"By their signs: {percent(interested)} interested",
        outlook_note(record),
    )
    rows = [[history.show.button("History", person), hope.show.button("Still hope?", person)]]
    rows.append([chart.of_wait.button("When do replies come?", person)])
    if person.signs:
        rows.append([interest.show_person.button("Their signs", person)])
    reply = waiting.caveat(Reply(card, rows), person.id, record.tally.overdue)
    reply.add_buttons([show.button("Back", person)])
    return reply


def _next_time(chance: float, record: Record) -> Markup:
    """With no tries, the forecast has more to go by than the count under it."""
    words = text.in_words(chance)
    if record.tally.tries or words == text.in_words(record.belief.bayesian):
        return lines(f"Next time: {words}")
    return lines(f"Next time: {words},", "going by people in general.")


def _heading(person: Person, record: Record) -> Markup:
    heading = text.replied(title(person.name), record.tally.yes, record.tally.tries)
    return html("{} (archived)", heading) if person.archived else heading


@action("odds_tag")
def show_tag(turn: Turn, tag: str) -> Reply:
    pool = counts.of_tag(turn.book, tag, turn.time)
    record, belief = pool.record, pool.record.belief
    forecast = forecasts.of_tag(turn.book, pool)
    card = lines(
        text.replied(text.tag(tag), belief.hits, belief.tries),
        f"Next time: {text.in_words(belief.bayesian)}",
        both(belief),
        cards.optimism(belief),
        cards.lately(forecast.outcomes),
        cards.speed(forecast, "answered"),
        cards.good_news(record.good_news) if record.has_news else None,
        f"A reply in the next ten: {why.capped(belief.at_least_one(NEXT_ATTEMPTS))}",
        text.unconfirmed(record.tally.overdue),
        _too_young(pool),
    )
    row = [
        explain_tag.button("Why?", tag),
        chart.of_tag.button("Chart", tag),
        chart.of_tag_wait.button("When?", tag),
        more_of_tag.button("More", tag),
    ]
    return Reply(
        fit(card, outlook_note(record), text.too_few(belief.tries), limit=ODDS_LINES),
        [row, waiting.button(tag, record.tally.overdue)],
    )


@action("odds_tag_more")
def more_of_tag(turn: Turn, tag: str) -> Reply:
    record = counts.of_tag(turn.book, tag, turn.time).record
    card = lines(
        text.replied(text.tag(tag), record.tally.yes, record.tally.tries),
        estimates(record.belief),
        outlook_note(record),
    )
    lists = [history.show_tag.button("History", tag), people.show_tag.button("People", tag)]
    reply = waiting.caveat(Reply(card, [lists]), tag, record.tally.overdue)
    reply.add_buttons([show_tag.button("Back", tag)])
    return reply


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


def _too_young(pool: Pool) -> str | None:
    young = pool.young
    if not young.total:
        return None
    states = {"replied": young.yes, "no reply": young.no, "waiting": young.waiting}
    listed = ", ".join(f"{count:,} {state}" for state, count in states.items() if count)
    return lines("Too new to count yet:", listed)


@action("why")
def explain(turn: Turn, person: Person, side: Side, came_from: Call) -> Reply:
    record = counts.of_person(turn.book, person, turn.time, side)
    from_odds = came_from.action == show.name
    forecast = forecasts.of_person(turn.book, person, record, turn.time) if from_odds else None
    name = person.name if side == "them" else f"You to {person.name}"
    return Reply(why.of_person(name, record, forecast, turn.now), [[Button("Back", came_from)]])


@action("why_tag")
def explain_tag(turn: Turn, tag: str) -> Reply:
    pool = counts.of_tag(turn.book, tag, turn.time)
    any_reply = pool.record.belief.at_least_one(NEXT_ATTEMPTS)
    return Reply(
        why.of_tag(pool, any_reply, forecasts.of_tag(turn.book, pool)),
        [[show_tag.button("Back", tag)]],
    )
