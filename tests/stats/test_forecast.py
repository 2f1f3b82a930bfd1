import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.stats.forecast import MEMORY, forecast
from tests.stats.strategies import no_warnings, outlooks, seeded

pytestmark = no_warnings

histories = st.lists(st.booleans(), max_size=40)


def weighted(outcomes, fade, prior, pull):
    weights = fade ** np.arange(len(outcomes))[::-1]
    return (np.dot(weights, outcomes) + pull * prior) / (weights.sum() + pull)


def test_with_no_history_the_forecast_is_the_start():
    assert forecast([], [], None) == pytest.approx(0.6)
    assert forecast([], [], 0.25) == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        ({"person": [0, 0], "everyone": [0, 0]}, 0.277942),
        ({"mine": [1, 1]}, 0.756592),
        ({"open_attempts": 4}, 0.36),
        (
            {
                "person": [1],
                "everyone": [0, 1],
                "turns": [1, 1, 0],
                "mine": [1],
                "open_attempts": 1,
            },
            0.672628,
        ),
    ],
)
def test_reference_values(known, expected):
    nothing = {"person": [], "everyone": [], "start": 0.6}
    assert forecast(**nothing | known) == pytest.approx(expected, abs=1e-6)


def test_two_silences_by_hand():
    usual = 6 * 0.6 / (1.93 + 6)
    assert forecast([False] * 2, [False] * 2, None) == pytest.approx(3 * usual / (1.9 + 3))


@seeded
@given(histories, histories, outlooks)
def test_the_running_tallies_equal_a_weighted_sum(person, everyone, start):
    usual = weighted(everyone, 0.93, start, 6)
    assert forecast(person, everyone, start) == pytest.approx(weighted(person, 0.9, usual, 3))


@pytest.mark.parametrize("start", [0.01, 0.99])
@pytest.mark.parametrize("lately", [False, True])
def test_the_latest_outcomes_are_enough(lately, start):
    recent = [lately] * MEMORY
    whole = [not lately] * 100_000 + recent
    assert forecast(recent, recent, start) == pytest.approx(forecast(whole, whole, start), abs=1e-5)
    assert 0 < forecast(whole, whole, start) < 1
