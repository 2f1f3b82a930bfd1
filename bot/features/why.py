"""The wording behind Why?: where each figure on a card comes from."""

from markupsafe import Markup

from bot.core import text
from bot.core.text import html, lines, of, title
from bot.counts import Forecast, Pool, Record
from bot.percent import exact_percent, percent, percent_range
from bot.stats.rate import NEUTRAL, PRIOR_WEIGHT, Belief


def of_person(name: str, record: Record, forecast: Forecast | None) -> Markup:
    return lines(_sums(title(name), record), _forecast(forecast) if forecast else None)


def of_tag(pool: Pool, any_reply: float) -> Markup:
    return lines(
        _sums(text.tag(pool.tag), pool.record),
        html(
            "\n<b>Ten more tries</b> all go unanswered with a {} chance, allowing for every rate "
            "that is still plausible. That leaves {} for at least one reply.",
            percent(max(1 - any_reply, 1e-9)),  # never shown as a certain 0%
            percent(any_reply),
        ),
        f"\nReplies show early and silences late, so a /sent attempt counts only once it is "
        f"{text.wait(pool.wait_hours)} old.",
    )


def _forecast(forecast: Forecast) -> Markup:
    next_time = html(
        "\n<b>Next time</b>, {}, is my best guess. It counts recent replies more than old ones, "
        "and leans on how everyone has answered you lately.",
        percent(forecast.next_time),
    )
    if forecast.still_coming is None:
        return next_time
    return lines(
        next_time,
        "Most replies come early, so the time that has passed brings it to "
        f"{percent(forecast.still_coming)} for the message that is waiting.",
    )


def _sums(subject: str, record: Record) -> Markup:
    belief, good = record.belief, record.good_news
    start = (
        "one imagined reply and one imagined silence"
        if belief.outlook == NEUTRAL
        else f"two imagined tries at your {exact_percent(belief.outlook)} outlook"
    )
    division = f"{belief.hits:,} ÷ {belief.tries:,} = {percent(belief.frequentist)}"
    return lines(
        html("{}: {}", subject, of(belief.hits, belief.tries)),
        html("\n<b>Frequentist (F)</b> just counts."),
        division if belief.tries else "With no tries: no data.",
        html("\n<b>Bayesian (B)</b> starts from {}, so a few tries cannot make it certain.", start),
        _bayesian(belief),
        f"For good news alone: {_bayesian(good)}" if record.has_news else None,
        html(
            "\n<b>The likely range</b>, {}, holds the true rate with an 80% chance. "
            "It narrows as you log.",
            percent_range(*belief.likely_range),
        ),
        html("\n<b>The line</b> runs from never 😞 to always 😀. A ◆ is where markers meet."),
    )


def _bayesian(belief: Belief) -> str:
    return (
        f"({belief.hits:,} + {PRIOR_WEIGHT * belief.outlook:.6g}) ÷ "
        f"({belief.tries:,} + {PRIOR_WEIGHT}) = {percent(belief.bayesian)}"
    )
