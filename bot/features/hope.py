"""/hope: how much of the belief lies above a line that the user draws."""

from bot import counts, forecasts
from bot.core import buttons, cards, picker, text
from bot.core.cards import both, outlook_note
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import counted, lines, title
from bot.core.turn import Pick, Turn
from bot.errors import UserError
from bot.features import chart, sent, waiting
from bot.forecasts import Forecast
from bot.percent import exact_percent, percent
from bot.stats.rate import HOPELESS, Belief
from storage.models import Person

DEFAULT_LINE = 0.3
FEW_SILENCES = 5  # to name more would read as advice to keep writing


@command("/hope NAME [30%]", "When would it be fair to lose hope?", "sam", "sam 50%", topic="Look")
def hope_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who are you hoping to hear from?", [show.button])
    name, line = picker.name_and_chance(turn, typed)
    if line is not None and not 0.001 <= line <= 0.999:
        raise UserError(
            "That reply rate must be between 0.1% and 99.9%.", f"/hope {name or 'sam'} 30%"
        )
    if picker.is_a_tag(turn, name):
        raise picker.not_a_person(name)
    return show(turn, picker.known_or_stranger(turn, name), line or DEFAULT_LINE)


@action("hope")
def show(turn: Turn, person: Person, line: float = DEFAULT_LINE) -> Reply:
    record = counts.of_person(turn.book, person, turn.time)
    forecast = forecasts.of_person(turn.book, person, record, turn.time)
    belief = record.belief
    card = lines(
        text.replied(title(person.name), belief.hits, belief.tries),
        cards.still_waiting(forecast, record, turn.now),
        cards.speed(forecast),
        cards.lately(forecast.outcomes),
        _answer(belief, line, forecast),
        text.unconfirmed(record.tally.overdue),
    )
    rows = [sent.settle_buttons(forecast.attempt)] if forecast.attempt else []
    if forecast.still_coming is not None:
        rows[0].append(chart.of_wait.button("When?", person))
    if belief.tries:
        card = lines(card, outlook_note(record))
        rows.append(
            [
                show.button(buttons.ticked(exact_percent(each), each == line), person, each)
                for each in (0.1, 0.3, 0.5, 0.7)
            ]
        )
    return Reply(card, [*rows, waiting.button(person.id, record.tally.overdue)])


def _answer(belief: Belief, line: float, forecast: Forecast) -> str:
    if not belief.tries:
        return "Too early to say either way."
    return lines(
        both(belief),
        cards.line({"F": belief.frequentist, "B": belief.bayesian, "|": line}),
        f"The | marks a {exact_percent(line)} reply rate.",
        f"Theirs is higher: {percent(belief.chance_above(line))} likely.",
        _verdict(belief, line, forecast),
    )


def _verdict(belief: Belief, line: float, forecast: Forecast) -> str:
    """An outlook alone settles nothing, so the count must say the same without it."""
    views = (belief, Belief(belief.hits, belief.tries))
    latest = forecast.outcomes[-cards.LATELY :]
    recent, bar = Belief(sum(latest), len(latest)), line * len(latest)
    lately = f"But lately it is {text.of(recent.hits, recent.tries)}."
    if all(view.chance_above(line) > 1 - HOPELESS for view in views):
        return lines("Over the whole record, yes.", lately if recent.hits <= bar else None)
    if forecast.is_overdue and (forecast.still_coming or 0) > HOPELESS:
        return "Too early: replies come late."
    more = max(view.silences_until_hopeless(line) for view in views)
    if not more:
        return lines(
            "Probably not. A count cannot say why, and it says nothing about you.",
            lately if recent.hits > bar else None,
        )
    if more <= FEW_SILENCES:
        return f"{counted(more, 'more silence')} would settle it."
    return "The count doesn't settle it."
