"""Comparing two groups whose tries go to the same few people."""

import numpy as np
import pytest

from bot.stats.rate import Belief, worth_of_a_try


@pytest.mark.parametrize(
    ("first", "second", "worth"),
    [
        ({1: 1, 2: 1}, {3: 1}, 1),
        ({1: 6}, {2: 6}, 0.5),
        ({1: 50}, {1: 20}, 1),
        ({1: 6}, {}, 0.5),
        ({}, {}, 1),
    ],
)
def test_the_worth_of_a_try(first, second, worth):
    assert worth_of_a_try(first, second) == pytest.approx(worth)


def test_two_tries_at_half_worth_are_one_try():
    halved = Belief(18, 20, worth=0.5).chance_better_than(Belief(12, 20, worth=0.5))
    assert halved == pytest.approx(Belief(9, 10).chance_better_than(Belief(6, 10)))


def test_meaningless_groups_of_people_seldom_look_different():
    rng, sure = np.random.default_rng(0), 0
    for _ in range(300):
        tries = rng.geometric(0.1, (2, 10))
        hits = rng.binomial(tries, rng.beta(2, 2, tries.shape))
        worth = worth_of_a_try(dict(enumerate(tries[0])), dict(enumerate(tries[1], 10)))
        one, other = (Belief(hits[n].sum(), tries[n].sum(), worth=worth) for n in (0, 1))
        sure += not 0.05 < one.chance_better_than(other) < 0.95
    assert 0.05 < sure / 300 < 0.15
