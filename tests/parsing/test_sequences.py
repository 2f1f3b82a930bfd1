from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.parsing.sequences import parse_states, parse_tosses
from tests.parsing.aids import jumbles


@pytest.mark.parametrize(
    "text", ["HHT", "h h t.", "H-H-T", "HH, T", "Heads heads tails", "yes yes no", "👍🏽👍👎"]
)
def test_tosses(text):
    assert parse_tosses(text) == [True, True, False]


@pytest.mark.parametrize("text", ["", ",", "HXT", "3H", "hat"])
def test_bad_tosses(text):
    with pytest.raises(UserError, match="Use H and T"):
        parse_tosses(text)


@pytest.mark.parametrize(
    ("text", "states", "sequence"),
    [
        ("AaWA", ["A", "W"], "0010"),
        ("AAA WWW AAA", ["A", "W"], "000111000"),
        ("AAAW WWAA", ["A", "W"], "00011100"),
        ("A-B-A", ["A", "B"], "010"),
        ("+--+", ["+", "-"], "0110"),
        ("Sun, rain -> sun.", ["Sun", "rain"], "010"),
        ("10 11 12 10", ["10", "11", "12"], "0120"),
        ("☀️🇮🇪👍🏽🇮🇪", ["☀️", "🇮🇪", "👍🏽"], "0121"),
    ],
)
def test_states(text, states, sequence):
    assert parse_states(text) == (states, list(map(int, sequence)))


@pytest.mark.parametrize("text", ["", "AAAA", "ABCDEFG"])
def test_too_few_or_too_many_states(text):
    with pytest.raises(UserError, match="2 to 6"):
        parse_states(text)


@given(st.lists(st.booleans(), min_size=1), st.sampled_from(["", " ", ", ", "-"]))
def test_any_tosses_read_back(tosses, gap):
    assert parse_tosses(gap.join("TH"[toss] for toss in tosses)) == tosses


@given(jumbles("H T heads A sun - > 👍 \u200d @ ."))
def test_every_state_that_is_named_occurs(text):
    with suppress(UserError):
        assert parse_tosses(text)
    with suppress(UserError):
        states, sequence = parse_states(text)
        assert set(sequence) == set(range(len(states)))
