import gc
import weakref
from datetime import UTC
from itertools import combinations
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from matplotlib.text import Text

from bot.charts import belief, calibration, coin, crowd, markov, wait
from bot.charts.crowd import CROWD_CELLS, Crowd
from bot.charts.style import Page
from bot.stats.bayes import Evidence
from bot.stats.delays import ReplyTimes
from bot.stats.markov import Chain
from bot.stats.replay import Bin

pytestmark = pytest.mark.filterwarnings("error")  # a glyph drawn as a box is a warning

MAY_20 = 1779314400  # 22:00 UTC; its dates are among the widest
NETFLIX = Evidence(0.9, 0.2)


@pytest.fixture
def read(monkeypatch):
    """Draws a chart and returns its words, having checked that none is cut off or overprinted."""
    boxes, pages, draw_text = [], [], Text.draw

    def record(text, renderer):
        draw_text(text, renderer)
        if text.get_visible() and text.get_text():
            boxes.append((text.get_text(), text.get_window_extent(renderer).padded(-1)))
            pages.append(text.get_figure(root=True).bbox)

    def read(chart, *arguments):
        assert chart.draw(*arguments).startswith(b"\x89PNG")
        for words, box in boxes:
            assert pages[0].count_contains(box.corners()) == 4, words
        for (first, one), (second, other) in combinations(boxes, 2):
            assert not one.overlaps(other), (first, second)
        return {words.lstrip("\N{LEFT-TO-RIGHT MARK}") for words, _ in boxes}

    monkeypatch.setattr(Text, "draw", record)
    return read


def every_step(states):
    return Chain.fit(np.random.default_rng(0).integers(len(states), size=400), len(states))


@pytest.mark.parametrize(
    ("outcomes", "outlook", "guess", "expected"),
    [
        ([], 0.5, None, {"Bayesian 50%", "Frequentist: no data", "Likely 10–90%"}),
        ([], 0.99, 1, {"Bayesian 99%", "Your guess 100%"}),
        ([False] * 2, 0.5, 0.4, {"Bayesian 25%", "Frequentist 0%", "Likely 3–54%"}),
        ([False] * 4, 0.01, None, {"Bayesian <1%"}),
        ([True] * 6, 0.01, 0.999, {"Bayesian 75%", "Your guess >99%"}),
        ([True] * 100_000, 0.5, None, {"Reply rate: 100,000 of 100,000", "Bayesian >99%"}),
    ],
)
def test_belief(read, outcomes, outlook, guess, expected):
    times = range(MAY_20, MAY_20 + len(outcomes))
    assert expected <= read(belief, outcomes, times, outlook, UTC, guess)


def test_belief_dates_are_local(read):
    assert "1\n21 May 2026" in read(belief, [True], [MAY_20], 0.5, ZoneInfo("Asia/Tokyo"), None)


@pytest.mark.parametrize(("count", "drawn"), [(3, 3), (30, 30), (3000, 30)])
def test_the_strip_ends_with_the_latest_run(monkeypatch, count, drawn):
    pages = []
    monkeypatch.setattr(Page, "png", lambda page: pages.append(page))
    belief.draw([True] * (count - 2) + [False] * 2, range(MAY_20, MAY_20 + count), 0.5, UTC, None)
    replies, silences = pages[0].figure.axes[1].lines
    assert list(replies.get_xdata()) == list(range(drawn - 2))
    assert list(silences.get_xdata()) == [drawn - 2, drawn - 1]


@pytest.mark.parametrize(
    ("heads", "tosses", "expected"),
    [
        (2, 3, {"15%", "40%", "45%", "Five-point belief: mean 58%", "Continuous belief: mean 60%"}),
        (0, 0, {"20%"}),
        (4000, 4000, {"<1%", ">99%"}),
    ],
)
def test_coin(read, heads, tosses, expected):
    assert expected <= read(coin, heads, tosses)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((0.05, NETFLIX), {"9: the sign, interested", "38: the sign, not interested"}),
        ((0.05, NETFLIX, False), {"Given no sign: 1% interested", "47: the sign"}),
        ((0.001, NETFLIX), {"Given the sign: <1% interested", "Under 1: the sign, interested"}),
        ((1e-9, NETFLIX), {"Under 1: the sign, interested"}),
        ((1e-5, NETFLIX), {"Under 1: the sign, interested"}),
        (
            (0.001, Evidence(0.99, 0.05), True, crowd.CASES),
            {"Of 100,000 cases, take those with the evidence:\n99 of 5,094 are true."},
        ),
        ((1, Evidence(1, 0)), {"Given the sign: 100% interested"}),
        ((0.5, Evidence(0, 0)), {"These chances rule that out"}),
    ],
)
def test_crowd(read, arguments, expected):
    assert expected <= read(crowd, *arguments)


def test_a_rounded_crowd_still_fits_the_grid():
    counts = Crowd.of(0.0025, Evidence(1, 1))
    assert counts.true_signs + counts.false_signs == CROWD_CELLS


def test_markov(read):
    chain = Chain.fit([0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1], 2)
    expected = {"reply", "no reply", "67%", "33%", "20%", "80%"}
    assert expected <= read(markov, ["reply", "no reply"], chain)


def test_markov_marks_a_state_never_left(read):
    words = read(markov, "ABCDE", Chain.fit(range(5), 5))
    assert "Dashed: never left, so no estimate." in words


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        (["A$_$b", "$$", "\\frac"], {"A$_$b", "$$", "\\frac"}),
        (["晴れ", "rain"], {"1 = (state 1 in the message)", "2 = rain"}),
        (["a\nb", "\x00", "\ud800", "🫠"], {"4 = (state 4 in the message)"}),
        (["שלום", "مرحبا", "Юрий"], {"שלום", "مرحبا", "Юрий"}),
        (["i" * 30 + "W" * 34, "W" * 2000, "b"], {"3 = b"}),
        (["sunny", "cloud", "rain", "WWW", "fog", "hail"], {"sunny", "WWW →"}),
    ],
)
def test_markov_states_stay_text(read, states, expected):
    assert expected <= read(markov, states, every_step(states))


@pytest.mark.parametrize("bands", [[], [Bin(0, 1, 1), Bin(1, 0, 100_000)]])
def test_calibration(read, bands):
    assert set(calibration.LOOKS) <= read(calibration, dict.fromkeys(calibration.LOOKS, bands))


def test_calibration_gives_each_band_in_words(read):
    words = read(calibration, {"Bayesian": [Bin(0.25, 0.5, 4), Bin(0.995, 0.999, 2000)]})
    assert {"Said 25%", "came 50%", "Pale: fewer than 10 outcomes, too few to judge."} <= words


@pytest.mark.parametrize("hours", [1, 5, 48, 49, 24 * 21, 24 * 365 - 1, 24 * 365])
@pytest.mark.parametrize("share", [0, 0.999])
def test_wait_fits_from_an_hour_to_a_year(read, hours, share):
    words = read(wait, ReplyTimes(0.999, 60 * hours), share * 60 * hours, "by Wed 20 May 2026")
    assert any(word.startswith("You are here") for word in words)


def test_wait_marks_the_chance_now(read):
    words = read(wait, ReplyTimes(0.6, 2880), 360, "by Tue 14:00")
    assert {"You are here: 21%", "Sent", "1 h", "2 d"} <= words


@pytest.mark.parametrize("waited", [None, 2880])
def test_wait_has_no_mark_unless_a_reply_is_still_due(read, waited):
    words = read(wait, ReplyTimes(0.6, 2880), waited, "within 8,759 hours of sending")
    assert not any(word.startswith("You are here") for word in words)


def test_nothing_keeps_a_finished_chart_alive(monkeypatch):
    figures, png = [], Page.png

    def remember(page):
        figures.append(weakref.ref(page.figure))
        return png(page)

    monkeypatch.setattr(Page, "png", remember)
    coin.draw(2, 3)
    gc.collect()
    assert [figure() for figure in figures] == [None]


def test_an_empty_record_is_not_0_of_0(read):
    assert "Reply rate: nothing counted yet" in read(belief, [], [], 0.5, UTC, None)
