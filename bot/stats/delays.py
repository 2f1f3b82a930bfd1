"""When a reply comes, and whether that is within the wait. Times are in minutes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.stats.forecast import EVERYONE_FADE, PERSON_FADE, faded

PULL = 8  # each broader guess counts for as much as this many delays
HALF, USUALLY = 0.5, 0.2  # the share of replies that are slower
LATE_PULL = 0.5
DAY = 24 * 60
LOGGING_LAG = DAY / 2  # from a reply to its being logged unasked, on average
CHECK_IN_LAG = 2 * DAY  # a reply logged this soon after the wait may only answer a check-in


@dataclass(frozen=True, slots=True)
class ReplyTimes:
    """One person's delays, leaning on the book's, which lean on a curve. Lists are oldest first."""

    chance: float  # of a reply, however late
    wait: float
    own: Sequence[float] = ()
    book: Sequence[Sequence[float]] = ()  # one list for each direction
    at_most: Sequence[float] = ()  # own delays of which only an upper bound is known
    usually_late: float = 0  # the share of late replies to expect before any of their own

    @property
    def late(self) -> float:
        """The share of replies that come after the wait."""

        def is_late(logged: float) -> float:
            return 1 - self.wait / logged if logged > self.wait + CHECK_IN_LAG else 0

        own = (delay > self.wait for delay in self.own)
        late, total = faded([*map(is_late, self.at_most), *own], PERSON_FADE)
        return (late + LATE_PULL * self.usually_late) / (total + LATE_PULL)

    @property
    def in_time(self) -> float:
        """The chance of a reply within the wait."""
        return self.chance * (1 - self.late)

    def unhurried(self) -> ReplyTimes:
        """If replies come late, the same with a wait of enough days for the slowest."""
        slowest = max([*self.own, *self.at_most], default=0)
        if slowest <= self.wait or not self.late:
            return self
        return replace(self, wait=DAY * math.ceil(slowest / DAY), usually_late=0)

    def slower(self, waited: float) -> float:
        """Of the replies that come within the wait, the share that take longer."""
        if waited >= self.wait:
            return 0.0
        misses, elapsed = 1 - self.chance, math.log1p(max(waited, 0)) / math.log1p(self.wait)
        share = (misses**elapsed - misses) / self.chance
        share = _leaning([self._count(each, waited, EVERYONE_FADE) for each in self.book], share)
        exact = _leaning([self._count(self.own, waited, PERSON_FADE)], share)
        if not self.at_most:
            return exact
        # Bounds move it only as far as they must: up to what they suggest, down to what they allow.
        most = self._count([*self.at_most, *self.own], waited, PERSON_FADE)
        likely = [
            *(_came_after(waited, logged) for logged in self.at_most if 0 < logged <= self.wait),
            *(delay > waited for delay in self.own if 0 < delay <= self.wait),
        ]
        least = faded(likely, PERSON_FADE)
        return min(max(exact, _leaning([least], share)), _leaning([most], share))

    def still_coming(self, waited: float) -> float | None:
        """The chance of a reply in what is left of the wait; None once that has run out."""
        if waited >= self.wait:
            return None
        chance = self.in_time
        coming = chance * self.slower(waited)
        return max(coming / (coming + 1 - chance), 1e-9)  # it is never quite impossible

    def within(self, share: float) -> int:
        """The first whole minute after which no more than `share` of replies are still to come."""
        early, late = 0, math.ceil(self.wait)
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if self.slower(middle) > share else (early, middle)
        return late

    def _count(self, delays: Sequence[float], waited: float, fade: float) -> tuple[float, float]:
        """How many took longer, and of how many, with each new one shrinking those before it."""
        return faded((delay > waited for delay in delays if 0 < delay <= self.wait), fade)


def _came_after(waited: float, logged: float) -> float:
    """The chance that a reply took longer, going by when it was logged."""
    return -math.expm1(min(waited - logged, 0) / LOGGING_LAG)


def _leaning(counts: list[tuple[float, float]], prior: float) -> float:
    return (sum(longer for longer, _ in counts) + PULL * prior) / (sum(n for _, n in counts) + PULL)
