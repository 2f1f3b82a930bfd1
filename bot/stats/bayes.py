"""Bayes' theorem for one sign or several."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

lazy from scipy import special

from bot.stats.rate import uncertain


class Evidence(NamedTuple):
    """How likely an observation is if the hypothesis holds, and if it does not."""

    if_true: float
    if_false: float

    def absent(self) -> Evidence:
        return Evidence(1 - self.if_true, 1 - self.if_false)

    @property
    def strength(self) -> float:
        """How far it moves the log odds, in either direction."""
        if self.if_true == self.if_false:
            return 0
        return abs(_log(self.if_true) - _log(self.if_false))


class Headcount(NamedTuple):
    """The theorem in whole numbers: of `cases`, how many show the sign truly and falsely."""

    cases: int
    true_signs: int
    false_signs: int
    exact: bool


def posterior(prior: float, evidence: Iterable[Evidence]) -> float | None:
    """Naive Bayes: likelihoods multiply. None if the evidence is impossible either way."""
    seen = list(evidence)
    return update(
        prior, sum(_log(each.if_true) for each in seen), sum(_log(each.if_false) for each in seen)
    )


def update(prior: float, log_if_true: float, log_if_false: float) -> float | None:
    """Bayes' theorem in logs, so that long runs of evidence cannot underflow."""
    true, false = _log(prior) + log_if_true, _log(1 - prior) + log_if_false
    if true == -math.inf:
        return None if false == -math.inf else 0.0
    return 1.0 if false == -math.inf else uncertain(special.expit(true - false))


def headcount(prior: float, evidence: Evidence) -> Headcount:
    """The smallest crowd that makes the sum whole, or else a round one, with rounded counts."""
    base, if_true, if_false = map(_fraction, (prior, *evidence))
    shares = (base * if_true, (1 - base) * if_false)
    cases = math.lcm(base.denominator, *(share.denominator for share in shares))
    if cases > 10_000:
        cases = 10_000
        while any(0 < share * cases < 10 for share in shares):
            cases *= 10
    true, false = (share * cases for share in shares)
    return Headcount(cases, round(true), round(false), true.denominator == false.denominator == 1)


def _fraction(chance: float) -> Fraction:
    """The simple fraction that a float stands for, if there is one."""
    simple = Fraction(chance).limit_denominator(10**6)
    meant = math.isclose(simple, chance) and math.isclose(1 - simple, 1 - chance)
    return simple if meant else Fraction(chance)


def _log(chance: float) -> float:
    return math.log(chance) if chance else -math.inf
