"""What the time a reply was logged, which only bounds its delay, adds to the reply-time model."""

import math
import random
from itertools import product
from statistics import NormalDist, fmean

import pytest

from bot.stats.delays import ReplyTimes

CHANCE, WAIT = 0.7, 2880
MEDIANS, LAGS = (5, 60, 600, 1800), (2, 120, 720)  # minutes to reply, and then to log it


def gain(median, lag, exact=0):
    """How far ten upper bounds lower the expected Brier score of the still-coming chance."""
    rng, logs = random.Random(0), NormalDist(math.log(median))
    in_time = logs.cdf(math.log(WAIT))

    def delay():
        return math.exp(logs.inv_cdf(rng.random() * in_time))

    gained = waiting = 0
    for _ in range(100):
        own = [delay() for _ in range(exact)]
        bounds = [delay() + rng.expovariate(1 / lag) for _ in range(10)]
        for waited in (10, 60, 360, 1440):
            late = CHANCE * (1 - logs.cdf(math.log(waited)) / in_time)
            silent = late + 1 - CHANCE
            without, with_bounds = (
                (ReplyTimes(CHANCE, WAIT, own, at_most=some).still_coming(waited) - late / silent)
                for some in ((), bounds)
            )
            gained += silent * (without**2 - with_bounds**2)
            waiting += silent
    return gained / waiting


@pytest.mark.parametrize(("median", "lag", "exact"), list(product(MEDIANS, LAGS[:2], (0, 5))))
def test_upper_bounds_cost_next_to_nothing_if_logged_within_hours(median, lag, exact):
    assert gain(median, lag, exact) > -0.001


def test_the_figures_in_the_docs():
    gains = [gain(median, lag) for median, lag in product(MEDIANS, LAGS)]
    assert fmean(gains) == pytest.approx(0.025, abs=0.0005)
    assert min(gains) == gain(5, 720) == pytest.approx(-0.017, abs=0.0005)


def test_upper_bounds_help_when_quick_replies_are_logged_promptly():
    assert gain(median=5, lag=2) == pytest.approx(0.038, abs=0.001)
