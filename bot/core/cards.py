"""The parts that cards share: the optimism line, both estimates, and the notes under them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from zoneinfo import ZoneInfo

from markupsafe import Markup

from bot.core import text
from bot.core.text import html, lines, shown
from bot.counts import Record
from bot.forecasts import FEWEST_DELAYS, Forecast, usually_within
from bot.parsing.dates import Now
from bot.percent import exact_percent, percent, percent_range, round_half_up
from bot.stats.rate import NEUTRAL, Belief
from bot.tracking import How
from storage.models import Entry, Person

CELLS = 21
MEETING = "◆"

CARD_LINES = 8
LATELY = 10  # outcomes in the strip
_OUTCOMES = {
    "them": {"yes": "replied", "no": "no reply", "waiting": "waiting", "skipped": "not counted"},
    "me": {
        "yes": "you replied",
        "no": "you didn't reply",
        "waiting": "waiting on you",
        "skipped": "your side, not counted",
    },
}


@dataclass(frozen=True, slots=True)
class Logged:
    """An entry, and where it leaves its person."""

    person: Person
    entry: Entry
    record: Record
    lookalike: Person | None = None  # who may have been meant instead
    how: How = "added"
    instead: Entry | None = None  # for a new entry, the attempt that may have been meant


def line(markers: Mapping[str, float | None] | Sequence[tuple[str, float | None]]) -> Markup:
    cells = ["─"] * CELLS
    for marker, chance in markers.items() if isinstance(markers, Mapping) else markers:
        if chance is not None:
            place = round_half_up(chance * (CELLS - 1))
            cells[place] = marker if cells[place] in ("─", marker) else MEETING
    return html("😞 <code>{}</code> 😀", "".join(cells))


def both(belief: Belief) -> str:
    return f"Bayesian {percent(belief.bayesian)} · frequentist {percent(belief.frequentist)}"


def likely_range(belief: Belief) -> str:
    return f"Likely range {percent_range(*belief.likely_range)}"


@lru_cache(maxsize=1024)  # most cards show one of a few small counts
def estimates(belief: Belief, guess: float | None = None) -> Markup:
    """The heart of every card: in words, for screen readers, and then on the line."""
    return lines(both(belief), likely_range(belief), optimism(belief, guess))


def optimism(belief: Belief, guess: float | None = None) -> Markup:
    return line({"F": belief.frequentist, "B": belief.bayesian, "G": guess})


def good_news(belief: Belief) -> Markup | None:
    if not belief.tries:
        return None
    return lines(f"Good news {text.of(belief.hits, belief.tries)}", both(belief))


def lately(outcomes: Sequence[bool]) -> str | None:
    """The last few outcomes, oldest first. One alone would only repeat the count."""
    if len(outcomes) < 2:
        return None
    return "Lately " + "".join("✅" if replied else "❌" for replied in outcomes[-LATELY:])


def speed(forecast: Forecast, verb: str = "answers") -> str | None:
    """How fast replies come, if that is known."""
    times = forecast.times
    if minutes := usually_within(times):
        return f"Usually {verb} within {text.up_to(minutes)}"
    delays = [*times.own, *times.at_most]
    if len(delays) < FEWEST_DELAYS:
        return None
    which = (
        f"All {len(delays)} replies"
        if len(delays) == forecast.replies
        else f"{len(delays)} timed replies all"
    )
    return f"{which} came within {text.up_to(max(delays))}"


def still_waiting(forecast: Forecast, record: Record, now: Now) -> Markup | None:
    """How long the open attempt has waited, how that compares, and its chance."""
    if forecast.attempt is None:
        return None
    if forecast.still_coming is None:
        return lines(f"Nothing yet since {day(forecast.attempt, now)}")
    waited, number = now.time - forecast.attempt.time, record.tally.waiting
    age = text.span(waited)
    state = f"{number:,} waiting, the latest {age}" if number > 1 else f"Waiting {age}"
    return lines(
        text.joined(", ", [state, _compared(forecast, waited / 60)]), by_deadline(forecast, now)
    )


def _compared(forecast: Forecast, minutes: float) -> str | None:
    own, at_most = forecast.times.own, forecast.times.at_most
    if len(own) + len(at_most) >= FEWEST_DELAYS and minutes > max([*own, *at_most]):
        return "longer than any reply I have timed"
    if len(own) >= FEWEST_DELAYS and (slower := sum(each > minutes for each in own)):
        return f"and {text.of(slower, len(own))} replies took longer"
    return None


def by_deadline(forecast: Forecast, now: Now) -> str | None:
    if forecast.still_coming is None:
        return None
    is_rough = len(forecast.times.at_most) > len(forecast.times.own)
    chance = percent(forecast.still_coming) + (", roughly" if is_rough else " chance")
    return f"Reply by {text.soon(forecast.deadline, now)}: {chance}"


def outcome(entry: Entry) -> str:
    said = _OUTCOMES[entry.side][entry.outcome]
    return f"{said}, {entry.news} news" if entry.news and entry.outcome == "yes" else said


def summary(person: Person, entry: Entry) -> Markup:
    return html("{}, {}", shown(person.name), outcome(entry))


def outlook_note(record: Record) -> str | None:
    if record.outlook is None or record.outlook == NEUTRAL:
        return None
    return f"Starting from your {exact_percent(record.outlook)} outlook"


def guess_note(guess: float | None) -> str | None:
    return None if guess is None else f"Your guess (G): {percent(guess)}"


def room(card: Markup, limit: int = CARD_LINES) -> int:
    return max(0, limit - card.count("\n") - 1)


def fit(card: Markup, *remarks: str | None, limit: int = CARD_LINES) -> Markup:
    """Adds as many of the remarks as there is room for."""
    return lines(card, *[remark for remark in remarks if remark][: room(card, limit)])


def day(entry: Entry, now: Now, time: int | None = None) -> str:
    """An entry's day, or that of a later `time` of it. A day that was typed stays that day."""
    if time is None and entry.written and not entry.written % 86400:  # a bare day in a file
        return text.day(entry.written, replace(now, zone=ZoneInfo("UTC")))
    if entry.zone:
        now = replace(now, zone=ZoneInfo(entry.zone))
    return text.day(time or entry.time, now)
