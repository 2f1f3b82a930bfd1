from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.stats.forecast import forecast
from bot.stats.rate import Belief
from bot.stats.replay import Attempts, Seen, brier, calibration, clearly_best, replay
from tests.stats.strategies import no_warnings, outlooks, seeded

pytestmark = no_warnings


class Attempt(NamedTuple):
    person: int
    time: int
    known: int
    replied: bool
    outlook: float | None = None


def replayed(book, seen=None):
    """A row for each attempt, and a column for each estimate."""
    return np.column_stack(replay(Attempts(*np.array(book, float).reshape(-1, 5).T), seen))


people, moments = st.integers(0, 2), st.integers(0, 12)
chats = st.just(Seen()) | st.builds(
    Seen,
    st.lists(st.tuples(people, moments, st.booleans())),
    st.lists(st.tuples(moments, st.booleans())),
    st.lists(st.tuples(moments, moments).map(sorted)),
)


@st.composite
def attempts(draw):
    person, time = draw(people), draw(moments)
    known = time + draw(st.integers(1, 5))
    return Attempt(person, time, known, draw(st.booleans()), draw(st.none() | outlooks))


def before(moment, outcomes):
    return [yes for known, yes in sorted(outcomes, key=lambda each: each[0]) if known < moment]


def share(outcomes):
    return sum(outcomes) / len(outcomes) if outcomes else 0.5


@seeded
@given(st.lists(attempts(), max_size=25), chats)
def test_replay_says_what_the_bot_would_have_said_at_the_time(book, seen):
    for asked, said in zip(book, replayed(book, seen), strict=True):
        known = sorted((each for each in book if each.known < asked.time), key=lambda a: a.known)
        theirs = [each.replied for each in known if each.person == asked.person]
        turns = [each[1:] for each in seen.turns if each[0] == asked.person]
        richer = (
            before(asked.time, turns),
            before(asked.time, seen.mine),
            sum(made < asked.time <= over for made, over in seen.spans),
        )
        expected = (
            share(theirs),
            Belief(sum(theirs), len(theirs), asked.outlook or 0.5).bayesian,
            share([then for first, then in pairwise(theirs) if first == theirs[-1]]),
            forecast(theirs, [each.replied for each in known], asked.outlook, *richer),
        )
        assert said == pytest.approx(expected)


def test_outcomes_logged_in_one_second_count_in_their_order():
    said = replayed([Attempt(1, 5, 5, False)] * 3)
    assert said[:, 1].tolist() == [1 / 2, 1 / 3, 1 / 4]


def test_an_outcome_dated_before_its_attempt_does_not_predict_itself():
    (said,) = replayed([Attempt(1, time=5, known=1, replied=True)])
    assert said == pytest.approx((0.5, 0.5, 0.5, 0.6))


def test_a_hundred_thousand_replies():
    replies = np.random.default_rng(0).random(100_000) < 0.7
    said = replayed([Attempt(time % 100, time, time, yes) for time, yes in enumerate(replies)])
    theirs = replies[99:-1:100]
    assert said[-1, 1] == (theirs.sum() + 1) / 1001
    assert said[-1, 3] == pytest.approx(forecast(theirs, replies[:-1], None), abs=1e-12)


def test_brier_scores():
    assert brier([0.5, 0.5], [True, False]) == 0.25
    assert brier([1, 0.8, 0.3], [True, False, False]) == pytest.approx(0.73 / 3)


def test_a_lead_is_clear_only_with_enough_outcomes():
    outcomes = [True] * 47 + [False] * 3
    assert clearly_best([0.9] * 50, [[0.5] * 50], outcomes)
    assert not clearly_best([0.9] * 49, [[0.5] * 49], outcomes[:49])
    assert not clearly_best([0.5] * 50, [[0.9] * 50], outcomes)
    assert not clearly_best([0.5] * 50, [[0.5] * 50], outcomes)
    assert not clearly_best([], [[]], [])


def test_a_lead_must_be_clear_over_the_third_too():
    outcomes, best, second, third = [True] * 50, [0.8] * 50, [0.79] * 50, [1] * 47 + [0] * 3
    assert brier(best, outcomes) < brier(second, outcomes) < brier(third, outcomes)
    assert clearly_best(best, [second], outcomes)
    assert not clearly_best(best, [second, third], outcomes)


def test_luck_seldom_passes_for_a_clear_lead():
    runs = np.random.default_rng(0).random((1000, 60)) < 0.5
    assert 0 < np.mean([clearly_best([0.4] * 60, [[0.6] * 60], run) for run in runs]) < 0.05


def test_calibration_bands_keep_both_ends_and_skip_the_empty():
    bands = calibration([0, 0.1, 0.9, 1, 0.8], [False, True, True, True, False], 5)
    assert np.array(bands) == pytest.approx(np.array([(0.05, 0.5, 2), (0.9, 2 / 3, 3)]))
    assert calibration([], [], 5) == []
