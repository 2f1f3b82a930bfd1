"""The parts that cards share: the optimism line, both estimates, and the notes under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from bot.core import text
from bot.core.messages import Reply
from bot.core.text import html, lines, shown, title
from bot.counts import Record
from bot.percent import exact_percent, percent, percent_range, round_half_up
from bot.stats.rate import NEUTRAL, Belief
from storage.models import Entry, Person

CELLS = 21
MEETING = "◆"

CARD_LINES = 8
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
    follow_up: bool = False


def line(markers: Mapping[str, float | None]) -> Markup:
    cells = ["─"] * CELLS
    for marker, chance in markers.items():
        if chance is not None:
            place = round_half_up(chance * (CELLS - 1))
            cells[place] = marker if cells[place] == "─" else MEETING
    return html("😞 <code>{}</code> 😀", "".join(cells))


def both(belief: Belief) -> str:
    return f"Bayesian {percent(belief.bayesian)} · frequentist {percent(belief.frequentist)}"


def likely_range(belief: Belief) -> str:
    return f"Likely range {percent_range(*belief.likely_range)}"


@lru_cache(maxsize=1024)  # most cards show one of a few small counts
def estimates(belief: Belief, guess: float | None = None) -> Markup:
    """The heart of every card: in words, for screen readers, and then on the line."""
    return lines(
        both(belief),
        likely_range(belief),
        line({"F": belief.frequentist, "B": belief.bayesian, "G": guess}),
    )


def outcome(entry: Entry) -> str:
    return _OUTCOMES[entry.side][entry.outcome]


def summary(person: Person, entry: Entry) -> Markup:
    return html("{}, {}", shown(person.name), outcome(entry))


def outlook_note(record: Record) -> str | None:
    if record.outlook is None or record.outlook == NEUTRAL:
        return None
    return f"Starting from your {exact_percent(record.outlook)} outlook"


def guess_note(guess: float | None) -> str | None:
    return None if guess is None else f"Your guess (G): {percent(guess)}"


def fit(card: Markup, remark: str | None, limit: int = CARD_LINES) -> Markup:
    """A remark is the first thing to go when the card is full."""
    return lines(card, remark if card.count("\n") + 1 < limit else None)


def stance(person: Person, record: Record, headline: str) -> Reply:
    """Where a person stands after a change that logged nothing."""
    card = lines(
        headline,
        text.replied(title(person.name), record.tally.yes, record.tally.tries),
        estimates(record.belief, person.guess),
        outlook_note(record),
        guess_note(person.guess),
        text.waiting(record.tally.waiting),
    )
    return Reply(card)
