import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import AmbiguousError, UserError
from bot.parsing.chances import split_chances
from tests.parsing.aids import jumbles

SPELLINGS = {
    0.05: ["5%", "5 %", "0.05", "0,05", ".05", "1/20", "1 in 20", "5", "5 percent", "5%.", "5e-2"],
    0.001: ["1 in 1,000", "1 in 1.000", "1 in 1 000", "0.1%", "1,000 out of 1,000,000"],
    0.0004: ["1 in 2,500"],
    0.4: ["1 in 2.5", "1 in 2,5"],
    0.5: ["50/50"],
    0: ["0", "0%"],
    1: ["100", "1.0", "1/1"],
}


@pytest.mark.parametrize(("text", "chance"), [(t, c) for c in SPELLINGS for t in SPELLINGS[c]])
def test_spellings(text, chance):
    assert split_chances(f"Agent 47 {text}", 1) == ("Agent 47", [chance])


@pytest.mark.parametrize(
    "text",
    ["5% 90% 20%", "5%, 90%, 20%", "5%,90%,20%", "5,90,20", "0.05,0.9,0.2", "0,05; 0,9; 0,2"],
)
def test_lists(text):
    assert split_chances(text, 3) == ("", [0.05, 0.9, 0.2])


@pytest.mark.parametrize("text", ["Nan", "R2D2", "<3", "sam", ""])
def test_a_name_is_left_alone(text):
    assert split_chances(text, 1) == (text, [])


@pytest.mark.parametrize(
    "text",
    ["nan", "inf", "-inf", "1e9", "1e999", "101", "-5%", "3/2", "1/0", "1,000", "x%", "1.2.3"],
)
def test_refusals(text):
    with pytest.raises(UserError, match=f"“{text}” is not a chance"):
        split_chances(f"sam {text}", 1)


def test_a_bare_one_asks():
    with pytest.raises(AmbiguousError) as asked:
        split_chances("1/10 1 1%", 3)
    assert asked.value.fragment == "1/10 1 1%"
    assert asked.value.choices == {"1%": "1/10 1% 1%", "100%": "1/10 100% 1%"}


@given(st.integers(1, 10**7).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_any_ratio_reads_back(ratio):
    part, whole = ratio
    assert split_chances(f"{part:,} in {whole:,}", 1) == ("", [part / whole])


@given(jumbles("0 1 5 1,000 0,5 . , % / in e e9 nan - sam 000"))
def test_whatever_is_read_is_a_chance(text):
    try:
        head, chances = split_chances(text, 3)
    except UserError:
        return
    assert text.startswith(head)
    assert all(0 <= each <= 1 for each in chances)
