import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.stats.delays import HALF, USUALLY, ReplyTimes

WAIT = 2880
delays = st.lists(st.floats(0, 2 * WAIT), max_size=12)


def test_with_no_delays():
    assert ReplyTimes(0.6, WAIT).still_coming(360) == pytest.approx(0.212516, abs=1e-6)


def test_with_delays():
    times = ReplyTimes(0.6, WAIT, [5, 20, 90], [[5, 600], [30]])
    assert times.slower(60) == pytest.approx(0.365109, abs=1e-6)
    assert times.still_coming(60) == pytest.approx(0.353865, abs=1e-6)
    assert (times.within(HALF), times.within(USUALLY)) == (23, 197)


@given(st.floats(0.01, 0.99), delays, delays, delays, st.floats(0, WAIT - 2))
def test_the_chance_starts_at_the_forecast_and_only_falls(chance, own, book, bounds, waited):
    times = ReplyTimes(chance, WAIT, own, [book], bounds)
    assert times.still_coming(0) == pytest.approx(times.in_time)
    assert times.still_coming(waited + 1) <= times.still_coming(waited) + 1e-12
    assert 0 < times.in_time <= chance
    assert times.still_coming(WAIT) is None


def test_a_late_reply_is_no_reply_by_the_deadline():
    times = ReplyTimes(0.6, WAIT, [2 * WAIT])
    assert times.still_coming(0) == pytest.approx(0.6 * (1 - 1 / 1.5))
    assert times.unhurried().wait == 2 * WAIT
    assert times.unhurried().still_coming(0) == pytest.approx(0.6)
