"""A reply rate as a coin: H replies in N attempts, and what to believe about the next."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
lazy from scipy import special

NEUTRAL = 0.5
PRIOR_WEIGHT = 2  # the outlook counts for as much as two attempts
LIKELY = (0.1, 0.9)
HOPELESS = 0.1
LOWEST_LINE = 1e-9  # no number of silences rules out a rate of 0
ALIKE = 0.2  # the correlation assumed between two tries to one person


def uncertain(chance: float) -> float:
    """Keeps a chance strictly between 0 and 1, so that rounding never shows a certainty."""
    return min(max(float(chance), 1e-300), 1 - 1e-16)


def worth_of_a_try(first: Mapping[int, int], second: Mapping[int, int]) -> float:
    """What each try counts for when two groups are compared, given their tries by person.

    Repeats to one person say less than tries to new people. A person who has the same share of
    both groups cancels out. This is one over the design effect of the difference in rates.
    """
    one, other = sum(first.values()), sum(second.values())
    if not one or not other:  # with one group empty, only the other's repeats matter
        tries = [*first.values(), *second.values()]
        repeats = sum(n * n for n in tries) / sum(tries) if tries else 1
    else:
        gaps = (first.get(who, 0) / one - second.get(who, 0) / other for who in {*first, *second})
        repeats = sum(gap**2 for gap in gaps) / (1 / one + 1 / other)
    return 1 / (1 + ALIKE * max(repeats - 1, 0))


@dataclass(frozen=True, slots=True)
class Belief:
    """A Beta belief about a rate, after `hits` of `tries`, starting from `outlook`.

    It is never quite certain: an outlook of 0 or 1 counts as a hair inside.
    """

    hits: int
    tries: int
    outlook: float = NEUTRAL
    worth: float = 1  # of each try; less if they are not independent

    @property
    def alpha(self) -> float:
        return PRIOR_WEIGHT * uncertain(self.outlook) + self.worth * self.hits

    @property
    def beta(self) -> float:
        return PRIOR_WEIGHT * uncertain(1 - self.outlook) + self.worth * (self.tries - self.hits)

    @property
    def frequentist(self) -> float | None:
        return self.hits / self.tries if self.tries else None

    @property
    def bayesian(self) -> float:
        return uncertain(self.alpha / (PRIOR_WEIGHT + self.worth * self.tries))

    @property
    def likely_range(self) -> tuple[float, float]:
        """The central 80% of the belief."""
        return _likely_range(self.alpha, self.beta)

    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        """Rates, and the density at each, scaled to peak at 1.

        A density that climbs without bound at 0 or 1 is scaled by its height just short of there.
        """
        spread = math.sqrt(self.bayesian * (1 - self.bayesian) / (self.alpha + self.beta + 1))
        close_up = self.bayesian + spread * np.linspace(-6, 6, 201)  # finds a narrow peak
        rates = np.concatenate([np.linspace(0, 1, 201), close_up, self.likely_range])
        rates = np.unique(rates.clip(1e-12, 1 - 1e-12))
        logs = (self.alpha - 1) * np.log(rates) + (self.beta - 1) * np.log1p(-rates)
        unbounded = (self.alpha < 1) & (rates < spread / 10)
        unbounded |= (self.beta < 1) & (rates > 1 - spread / 10)
        return rates, np.exp(logs - logs[~unbounded].max())

    def chance_above(self, line: float) -> float:
        """P(rate > line), for a line strictly between 0 and 1."""
        return uncertain(special.betaincc(self.alpha, self.beta, line))

    def silences_until_hopeless(self, line: float) -> int:
        """How many more silences would bring `chance_above(line)` under 10%."""
        if line < LOWEST_LINE:
            raise ValueError("The line must be above 0.")

        def hopeless(silences: int) -> bool:
            later = Belief(self.hits, self.tries + silences, self.outlook, self.worth)
            return later.chance_above(line) < HOPELESS

        enough = 1
        while not hopeless(enough):
            enough *= 2
        return bisect_left(range(enough), True, key=hopeless)

    def at_least_one(self, attempts: int) -> float:
        """The chance of a hit in the next few tries, given that each miss lowers the rate."""
        misses = ((self.beta + n) / (self.alpha + self.beta + n) for n in range(attempts))
        return uncertain(1 - math.prod(misses))

    def chance_better_than(self, other: Belief) -> float:
        """P(this rate > the other), as the mean of one CDF over the other's quantiles."""
        if self.bayesian + other.bayesian > 1:  # floats are fine-grained near 0 but not near 1
            return other._of_misses()._chance_above_belief(self._of_misses())
        return self._chance_above_belief(other)

    def _of_misses(self) -> Belief:
        return Belief(self.tries - self.hits, self.tries, 1 - self.outlook, self.worth)

    def _chance_above_belief(self, other: Belief) -> float:
        if self._log_odds_variance < other._log_odds_variance:
            # The integrand is smoothest over the narrower belief.
            return uncertain(1 - other._chance_above_belief(self))
        nodes, weights = _quadrature()
        rates = special.betaincinv(other.alpha, other.beta, nodes)
        return uncertain(np.dot(weights, special.betaincc(self.alpha, self.beta, rates)))

    @property
    def _log_odds_variance(self) -> float:
        return float(special.polygamma(1, [self.alpha, self.beta]).sum())


@lru_cache(maxsize=4096)
def _likely_range(alpha: float, beta: float) -> tuple[float, float]:
    low, high = special.betaincinv(alpha, beta, LIKELY)
    return uncertain(low), uncertain(high)


@lru_cache(maxsize=1)
def _quadrature() -> tuple[np.ndarray, np.ndarray]:
    nodes, weights = np.polynomial.legendre.leggauss(128)
    return (nodes + 1) / 2, weights / 2
