"""A history replayed one step ahead: what each estimate would have said, and how it scored.

Everything is worked out a column at a time, since a book may hold 100,000 outcomes.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.stats.forecast import DEFAULT_START, EVERYONE_FADE, PERSON_FADE, from_tallies
from bot.stats.rate import NEUTRAL, PRIOR_WEIGHT

FEWEST_TO_JUDGE = 50  # a lead on fewer outcomes is too often gone on the next ones


class Attempts(NamedTuple):
    """One book's attempts, as columns."""

    person: np.ndarray  # whole numbers
    time: np.ndarray
    known: np.ndarray  # when the outcome became known
    replied: np.ndarray
    outlook: np.ndarray  # NaN where there is none


class Seen(NamedTuple):
    """What only chats that were seen can tell."""

    turns: Sequence[tuple[int, float, bool]] = ()  # with whom, when it was known, and if answered
    mine: Sequence[tuple[float, bool]] = ()  # the same of others' attempts at the user
    spans: ArrayLike = ()  # when each of the user's attempts was made, and when it was over


class Predictions(NamedTuple):
    frequentist: np.ndarray
    bayesian: np.ndarray
    markov: np.ndarray
    forecast: np.ndarray


class Bin(NamedTuple):
    """Outcomes that were given a similar chance."""

    predicted: float
    observed: float
    size: int


class _Past:
    """For each attempt, the outcomes that were known strictly before it, in its own group.

    Outcomes are lined up by group and then by time, and an attempt's are `first` up to `end`.
    """

    def __init__(
        self,
        asked: np.ndarray,
        known: np.ndarray,
        replied: np.ndarray,
        groups: tuple[np.ndarray, np.ndarray] | None = None,  # of the attempts, and the outcomes
    ) -> None:
        asking, telling = groups or (np.zeros(len(asked)), np.zeros(len(known)))
        # The sort is stable, so an attempt stays ahead of an outcome of the same moment.
        order = np.lexsort((np.concatenate([asked, known]), np.concatenate([asking, telling])))
        is_outcome = order >= len(asked)
        lined_up = order[is_outcome] - len(asked)
        self.replied, self.group = replied[lined_up].astype(bool), telling[lined_up]
        self.first = np.searchsorted(self.group, asking)
        self.end = np.empty(len(asked), int)
        self.end[order[~is_outcome]] = np.cumsum(is_outcome)[~is_outcome]
        self.tries = self.end - self.first

    def count(self, marked: np.ndarray) -> np.ndarray:
        running = np.concatenate([[0], np.cumsum(marked)])
        return np.asarray(running[self.end] - running[self.first])

    def latest(self, values: np.ndarray) -> np.ndarray:
        return np.where(self.tries, np.concatenate([[0], values])[self.end], 0)

    def faded(self, fade: float) -> tuple[np.ndarray, np.ndarray]:
        """Each pass doubles how far back the sums reach, until the rest is lost in rounding."""
        hits, reach = self.replied.astype(float), 1
        while reach < len(hits) and fade**reach > np.finfo(float).eps:
            same_group = self.group[reach:] == self.group[:-reach]
            hits[reach:] += fade**reach * hits[:-reach] * same_group
            reach *= 2
        return self.latest(hits), (1 - fade**self.tries) / (1 - fade)

    def markov(self) -> np.ndarray:
        """The share of replies among the outcomes that followed one like the latest."""
        follows = np.diff(self.group, prepend=np.nan) == 0
        before = np.roll(self.replied, 1)
        after_yes, after_no = (
            _share(self.count(after & self.replied), self.count(after))
            for after in (follows & before, follows & ~before)
        )
        return np.where(self.latest(self.replied), after_yes, after_no)


def replay(attempts: Attempts, seen: Seen | None = None) -> Predictions:
    """Predicts each of one book's attempts from what was known before it was made.

    An outcome that became known in the very second of an attempt is not used for it, unless it
    was logged on the spot (`known == time`) and comes earlier in `attempts`.
    """
    person, time, _, replied, outlook = attempts
    seen = seen or Seen()
    asked, told = _places(attempts)
    theirs = _Past(asked, told, replied, (person, person))
    partner, turn_known, turn_answered = _columns(seen.turns, 3)
    made, over = _columns(seen.spans, 2)
    hits = theirs.count(theirs.replied)
    return Predictions(
        _share(hits, theirs.tries),
        (hits + PRIOR_WEIGHT * np.nan_to_num(outlook, nan=NEUTRAL)) / (theirs.tries + PRIOR_WEIGHT),
        theirs.markov(),
        from_tallies(
            person=theirs.faded(PERSON_FADE),
            everyone=_Past(asked, told, replied).faded(EVERYONE_FADE),
            start=np.nan_to_num(outlook, nan=DEFAULT_START),
            turns=_Past(time, turn_known, turn_answered, (person, partner)).faded(PERSON_FADE),
            mine=_Past(time, *_columns(seen.mine, 2)).faded(EVERYONE_FADE),
            open_attempts=_before(time, made) - _before(time, np.maximum(made, over)),
        ),
    )


def _places(attempts: Attempts) -> tuple[np.ndarray, np.ndarray]:
    """Where each attempt, and each outcome, comes in one order of all that happened."""
    time, known = attempts.time, np.maximum(attempts.known, attempts.time)
    came_later = np.column_stack([np.zeros(len(time), bool), known > time])
    order = np.lexsort((came_later.ravel(), np.column_stack([time, known]).ravel()))
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return places[::2], places[1::2]


def _columns(rows: ArrayLike, width: int) -> np.ndarray:
    return np.asarray(rows, dtype=float).reshape(-1, width).T


def _before(moments: np.ndarray, events: np.ndarray) -> np.ndarray:
    return np.searchsorted(np.sort(events), moments)


def _share(hits: np.ndarray, tries: np.ndarray) -> np.ndarray:
    return np.asarray(np.where(tries, hits / np.maximum(tries, 1), NEUTRAL))


def brier(chances: ArrayLike, outcomes: ArrayLike) -> float:
    """The mean squared miss: 0 is perfect, and always saying 50% scores 0.25."""
    return float(_misses(chances, outcomes).mean())


def clearly_best(chances: ArrayLike, rivals: Iterable[ArrayLike], outcomes: ArrayLike) -> bool:
    """Whether `chances` lead every rival, on enough outcomes, by more than two standard errors."""
    misses = _misses(chances, outcomes)
    leads = (_misses(rival, outcomes) - misses for rival in rivals)
    return len(misses) >= FEWEST_TO_JUDGE and all(
        lead.mean() > 2 * lead.std(ddof=1) / np.sqrt(len(lead)) for lead in leads
    )


def calibration(chances: ArrayLike, outcomes: ArrayLike, bins: int) -> list[Bin]:
    """Groups predictions into equal bands of chance, leaving out the empty bands."""
    said, happened = np.asarray(chances), np.asarray(outcomes, dtype=float)
    bands = np.minimum((said * bins).astype(int), bins - 1)
    members = (bands == band for band in np.unique(bands))
    return [Bin(float(said[m].mean()), float(happened[m].mean()), int(m.sum())) for m in members]


def _misses(chances: ArrayLike, outcomes: ArrayLike) -> np.ndarray:
    return np.asarray((np.asarray(chances) - np.asarray(outcomes, dtype=float)) ** 2)
