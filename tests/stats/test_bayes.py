import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.stats.bayes import Evidence, headcount, posterior
from bot.stats.rate import Belief
from tests.stats.strategies import chances, no_warnings, seeded

pytestmark = no_warnings

NETFLIX, COFFEE = Evidence(0.9, 0.2), Evidence(0.7, 0.4)
signs = st.builds(Evidence, chances, chances)


@pytest.mark.parametrize(
    ("prior", "evidence", "expected"),
    [
        (0.05, [], 0.05),
        (0.05, [NETFLIX], 9 / 47),
        (0.05, [NETFLIX.absent()], 1 / 153),
        (0.2, [NETFLIX], 9 / 17),
        (0.05, [NETFLIX, COFFEE], 63 / 215),
    ],
)
def test_reference_signs(prior, evidence, expected):
    assert posterior(prior, evidence) == pytest.approx(expected)


def test_counting_one_sign_again_and_again_would_run_away():
    repeated = [round(100 * posterior(0.05, [NETFLIX] * times)) for times in range(2, 6)]
    assert repeated == [52, 83, 96, 99]


def test_an_own_record_starts_from_the_theorem():
    assert Belief(1, 1, posterior(0.05, [NETFLIX])).bayesian == pytest.approx(65 / 141)


@seeded
@given(chances, st.lists(signs, max_size=6))
def test_the_theorem_agrees_with_fractions(prior, evidence):
    true = Fraction(prior) * math.prod(Fraction(sign.if_true) for sign in evidence)
    false = (1 - Fraction(prior)) * math.prod(Fraction(sign.if_false) for sign in evidence)
    chance = posterior(prior, evidence)
    if true + false == 0:
        assert chance is None
    else:
        assert chance == pytest.approx(float(true / (true + false)))
        assert (chance == 0, chance == 1) == (true == 0, false == 0)


def test_five_hundred_signs_do_not_underflow():
    balanced = [Evidence(0.02, 0.01)] * 250 + [Evidence(0.01, 0.02)] * 250
    assert posterior(0.05, balanced) == pytest.approx(0.05)
    assert 0.999 < posterior(0.05, [NETFLIX] * 500) < 1
    assert 0 < posterior(0.05, [NETFLIX.absent()] * 500) < 0.001


def test_strength_counts_in_either_direction():
    weakest_first = [Evidence(0, 0), COFFEE, NETFLIX, NETFLIX.absent(), Evidence(0, 0.5)]
    expected = [0, math.log(7 / 4), math.log(9 / 2), math.log(8), math.inf]
    assert [sign.strength for sign in weakest_first] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("prior", "evidence", "expected"),
    [
        (0.05, NETFLIX, (200, 9, 38, True)),
        (0.05, NETFLIX.absent(), (200, 1, 152, True)),
        (1 / 3, Evidence(1, 0.5), (3, 1, 1, True)),
        (0.123, Evidence(0.457, 0.311), (10_000, 562, 2727, False)),
    ],
)
def test_headcounts(prior, evidence, expected):
    assert headcount(prior, evidence) == expected


@seeded
@given(chances, signs)
def test_a_headcount_tells_the_same_story_as_the_theorem(prior, sign):
    crowd, chance = headcount(prior, sign), posterior(prior, [sign])
    shown = crowd.true_signs + crowd.false_signs
    if chance is None:
        assert shown == 0
    else:
        assert crowd.true_signs / shown == pytest.approx(chance, abs=1e-6 if crowd.exact else 0.03)
