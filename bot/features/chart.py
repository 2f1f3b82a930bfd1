"""/chart, and every Chart button. Each is a job, and imports matplotlib only where it runs."""

from collections.abc import Sequence

from bot import counts, forecasts
from bot.core import picker, signs, text
from bot.core.cards import both, likely_range
from bot.core.messages import Attachment, Reply, Tap
from bot.core.registry import action, command
from bot.core.text import lines, of, replied, title
from bot.core.turn import Job, Pick, Turn
from bot.errors import NoticeError
from bot.features import accuracy, odds, streaks, waiting
from bot.parsing.sequences import parse_states
from bot.parsing.words import split_command, tidy
from bot.percent import percent
from bot.stats.bayes import Evidence, posterior
from bot.stats.markov import Chain
from bot.stats.replay import calibration
from storage import entries
from storage.models import Person
lazy from bot.charts.belief import draw as draw_belief
lazy from bot.charts.calibration import draw as draw_calibration
lazy from bot.charts.coin import draw as draw_coin
lazy from bot.charts.crowd import CASES, HANGOUTS
lazy from bot.charts.crowd import draw as draw_crowd
lazy from bot.charts.markov import draw as draw_markov
lazy from bot.charts.wait import draw as draw_wait

CALIBRATION_BANDS = 5


def _picture(name: str, content: bytes, caption: str) -> Reply:
    return Reply(caption, attachment=Attachment(f"heardback-{name}.png", content))


@command(
    "/chart NAME|#tag", "A picture of the belief, and of its past", "sam", "#jobs", topic="Look"
)
def chart_command(turn: Turn, typed: str) -> Reply | Job | Pick:
    if not typed:
        return Pick("Whose chart?", [of_person.button])
    if picker.is_a_tag(turn, typed):
        return of_tag(turn, odds.known_tag(turn, typed))
    return of_person(turn, picker.known(turn, typed))


@action("chart")
def of_person(_: Turn, person: Person) -> Job:
    return Job("charts", _draw_record, (person,))


@action("chart_tag")
def of_tag(_: Turn, tag: str) -> Job:
    return Job("charts", _draw_record, (tag,))


def _draw_record(turn: Turn, whose: Person | str) -> Reply:
    subject: int | str
    if isinstance(whose, str):
        record = counts.of_tag(turn.book, whose, turn.time).record
        subject, name, guess = whose, text.tag(whose), None
    else:
        record = counts.of_person(turn.book, whose, turn.time)
        subject, name, guess = whose.id, title(whose.name), whose.guess
    belief = record.belief
    caption = lines(replied(name, belief.hits, belief.tries), both(belief), likely_range(belief))
    outcomes, times = entries.outcomes(turn.book, subject)
    picture = draw_belief(outcomes, times, belief.outlook, turn.now.zone, guess)
    return waiting.caveat(_picture("belief", picture, caption), subject, record.tally.overdue)


@action("chart_wait")
def of_wait(_: Turn, person: Person) -> Job:
    return Job("charts", _draw_wait, (person,))


def _draw_wait(turn: Turn, person: Person) -> Reply:
    record = counts.of_person(turn.book, person, turn.time)
    forecast = forecasts.of_person(turn.book, person, record, turn.time)
    return _wait_picture(turn, title(person.name), forecast)


@action("chart_tag_wait")
def of_tag_wait(_: Turn, tag: str) -> Job:
    return Job("charts", _draw_tag_wait, (tag,))


def _draw_tag_wait(turn: Turn, tag: str) -> Reply:
    pool = counts.of_tag(turn.book, tag, turn.time)
    return _wait_picture(turn, text.tag(tag), forecasts.of_tag(turn.book, pool))


def _wait_picture(turn: Turn, name: str, forecast: forecasts.Forecast) -> Reply:
    times, waited = forecast.times.unhurried(), None
    if forecast.attempt and forecast.still_coming is not None:
        times, waited = forecast.times, (turn.time - forecast.attempt.time) / 60
        deadline = f"by {text.soon(forecast.deadline, turn.now)}"
        summary = f"{percent(forecast.still_coming)} chance of a reply {deadline}"
    else:
        deadline = f"within {text.wait(round(times.wait / 60))} of sending"
        summary = "how the chance of a reply falls as a message waits"
    caption = text.html("{}: {}.", name, summary)
    return _picture("wait", draw_wait(times, waited, deadline), caption)


@action("chart_coin")
def of_coin(_: Turn, heads: int, tosses: int) -> Job:
    return Job("charts", _draw_coin, (heads, tosses))


def _draw_coin(_: Turn, heads: int, tosses: int) -> Reply:
    caption = f"The five-point belief after {of(heads, tosses)} heads."
    return _picture("coin", draw_coin(heads, tosses), caption)


@action("chart_sign")
def of_sign(turn: Turn, sign_id: int, happened: bool) -> Job:
    chances = signs.load(turn, sign_id).chances
    return Job("charts", _draw_crowd, (signs.base_rate(turn), chances, happened, True))


@action("chart_bayes")
def of_bayes(_: Turn, prior: float, if_true: float, if_false: float) -> Job:
    return Job("charts", _draw_crowd, (prior, Evidence(if_true, if_false), True, False))


def _draw_crowd(_: Turn, prior: float, chances: Evidence, happened: bool, is_sign: bool) -> Reply:
    after = posterior(prior, [chances if happened else chances.absent()])
    caption = f"Every case as a dot. The chance goes from {percent(prior)} to {percent(after)}."
    picture = draw_crowd(prior, chances, happened, HANGOUTS if is_sign else CASES)
    return _picture("sign", picture, caption)


@action("chart_markov")
def of_markov(turn: Turn, typed: str = "") -> Job:
    """A sequence too long for a button is read from the command that the card quotes."""
    if not typed and isinstance(turn.incoming, Tap):
        _, typed = split_command(turn.incoming.quoted, "") or ("", tidy(turn.incoming.quoted))
    if not typed:
        raise NoticeError("I don't keep sequences, and that message is gone. Send it again.")
    states, sequence = parse_states(typed)
    return Job("charts", _draw_chain, (states, Chain.fit(sequence, len(states))))


def _draw_chain(_: Turn, states: Sequence[str], chain: Chain) -> Reply:
    return _picture("chain", draw_markov(states, chain), streaks.key(states))


@action("chart_streaks")
def of_streaks(_: Turn, person: Person) -> Job:
    return Job("charts", _draw_streaks, (person,))


def _draw_streaks(turn: Turn, person: Person) -> Reply:
    reply = _draw_chain(turn, streaks.STREAK_STATES, streaks.chain_of(turn, person)[0])
    reply.text = streaks.streaks_title(person)
    return reply


@action("chart_accuracy")
def of_accuracy(_: Turn) -> Job:
    return Job("charts", _draw_accuracy)


def _draw_accuracy(turn: Turn) -> Reply:
    everything, guessed = accuracy.contests(turn)
    bands = {
        name: calibration(chances, contest.outcomes, CALIBRATION_BANDS)
        for contest in (guessed, everything)  # where both have a predictor, the larger wins
        for name, chances in contest.chances.items()
        if contest.outcomes
    }
    caption = "The chances that each gave, against how often a reply then came."
    return _picture("accuracy", draw_calibration(bands), caption)
