"""When a reply comes, if it comes within the wait. Times are in minutes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.stats.forecast import EVERYONE_FADE, PERSON_FADE

PULL = 8  # each broader guess counts for as much as this many delays
HALF, USUALLY = 0.5, 0.2  # the share of replies that are slower


@dataclass(frozen=True, slots=True)
class ReplyTimes:
    """One person's delays, leaning on the book's, which lean on a curve. Lists are oldest first."""

    chance: float  # of a reply within the wait
    wait: float
    own: Sequence[float] = ()
    book: Sequence[Sequence[float]] = ()  # one list for each direction
    at_most: Sequence[float] = ()  # own delays of which only an upper bound is known

    def slower(self, waited: float) -> float:
        """The share of replies that take longer."""
        if waited >= self.wait:
            return 0.0
        misses, elapsed = 1 - self.chance, math.log1p(max(waited, 0)) / math.log1p(self.wait)
        share = (misses**elapsed - misses) / self.chance
        share = _leaning([self._count(each, waited, EVERYONE_FADE) for each in self.book], share)
        exact = _leaning([self._count(self.own, waited, PERSON_FADE)], share)
        if not self.at_most:
            return exact
        # A bound can show that replies are quick, but never that they are slow.
        return min(
            exact, _leaning([self._count([*self.at_most, *self.own], waited, PERSON_FADE)], share)
        )

    def still_coming(self, waited: float) -> float | None:
        """The chance of a reply in what is left of the wait; None once that has run out."""
        if waited >= self.wait:
            return None
        late = self.chance * self.slower(waited)
        return max(late / (late + 1 - self.chance), 1e-9)  # it is never quite impossible

    def within(self, share: float) -> int:
        """The first whole minute after which no more than `share` of replies are still to come."""
        early, late = 0, math.ceil(self.wait)
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if self.slower(middle) > share else (early, middle)
        return late

    def _count(self, delays: Sequence[float], waited: float, fade: float) -> tuple[float, float]:
        """How many took longer, and of how many, with each new one shrinking those before it."""
        longer = total = 0.0
        for delay in delays:
            if 0 < delay <= self.wait:
                longer, total = fade * longer + (delay > waited), fade * total + 1
        return longer, total


def _leaning(counts: list[tuple[float, float]], prior: float) -> float:
    return (sum(longer for longer, _ in counts) + PULL * prior) / (sum(n for _, n in counts) + PULL)
