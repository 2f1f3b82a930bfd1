"""The wording behind Why?: where each figure on a card comes from."""

from markupsafe import Markup

from bot import forecasts
from bot.core import text
from bot.core.text import html, lines, of, title
from bot.counts import Pool, Record
from bot.forecasts import Forecast
from bot.parsing.dates import Now
from bot.percent import exact_percent, percent, percent_range
from bot.stats.delays import ReplyTimes
from bot.stats.rate import NEUTRAL, PRIOR_WEIGHT, Belief

SUREST = 0.95  # on real logs, surer claims about the next ten came true less often than stated


def capped(chance: float) -> str:
    return percent(chance) if chance <= SUREST else f"{percent(SUREST)} or so"


def of_person(name: str, record: Record, forecast: Forecast | None, now: Now) -> Markup:
    return lines(_sums(title(name), record), _forecast(forecast, now) if forecast else None)


def of_tag(pool: Pool, any_reply: float, forecast: Forecast) -> Markup:
    return lines(
        _sums(text.tag(pool.tag), pool.record),
        html(
            "\n<b>Ten more tries</b> bring at least one reply with a chance of {}, allowing for "
            "every rate that is still plausible. Rates drift, so I never claim more than {}.",
            capped(any_reply),
            percent(SUREST),
        ),
        _speed(forecast.times),
        f"\nReplies show early and silences late, so a /sent attempt counts only once it is "
        f"{text.wait(pool.wait_hours)} old.",
    )


def _forecast(forecast: Forecast, now: Now) -> Markup:
    turns = forecast.turns
    next_time = html(
        "\n<b>Next time</b>, {}, is my best guess. It counts recent replies more than old ones, "
        "and leans on how everyone has answered you lately.",
        percent(forecast.next_time),
    )
    in_chats = (
        f"In your chat they answered {of(sum(turns), len(turns))} of your latest turns, and each "
        "counts half. Messages that others have yet to answer count against, for now."
    )
    return lines(
        next_time, in_chats if turns else None, _speed(forecast.times), _waiting(forecast, now)
    )


def _speed(times: ReplyTimes) -> Markup | None:
    usually = forecasts.usually_within(times)
    if usually is None:
        return None
    return html(
        "\n<b>How fast:</b> I have timed {} replies, from {} to {}. Leaning a little on the "
        "usual pattern, four in five come within {}.",
        len(times.own),
        text.span(60 * min(times.own)),
        text.span(60 * max(times.own)),
        text.up_to(usually),
    )


def _waiting(forecast: Forecast, now: Now) -> Markup | None:
    if forecast.attempt is None or forecast.still_coming is None:
        return None
    times, waited = forecast.times, now.time - forecast.attempt.time
    late = f" (the {percent(times.late)} of replies that come later are left out)"
    return html(
        "\n<b>The message that is waiting</b> began at {}{}. After {}, about {} of replies are "
        "still to come.{} That leaves {} by {}.",
        percent(times.in_time),
        late if times.late else "",
        text.span(waited),
        percent(max(times.slower(waited / 60), 1e-9)),
        _basis(times),
        percent(forecast.still_coming),
        text.soon(forecast.deadline, now),
    )


def _basis(times: ReplyTimes) -> str:
    if len(times.at_most) > len(times.own):
        return " That is rough: I mostly know when you logged replies, and not when they came."
    return "" if times.own else " I have no reply times of theirs, so that is a general guess."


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
            "\n<b>The likely range</b>, {}, holds the true rate with an 80% chance, if their rate "
            "is steady. It narrows as you log.",
            percent_range(*belief.likely_range),
        ),
        html("\n<b>The line</b> runs from never 😞 to always 😀. A ◆ is where markers meet."),
    )


def _bayesian(belief: Belief) -> str:
    return (
        f"({belief.hits:,} + {PRIOR_WEIGHT * belief.outlook:.6g}) ÷ "
        f"({belief.tries:,} + {PRIOR_WEIGHT}) = {percent(belief.bayesian)}"
    )
