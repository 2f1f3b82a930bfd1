"""What /invite says first, and how it learns a new sign."""

import pytest

from tests.world import GROUP


@pytest.mark.parametrize(
    ("typed", "lead"),
    [
        ("netflix", "About 1 in 5 such invites mean interest"),
        ("netflix from sam", "About 1 in 5 such invites mean interest"),
        ("not netflix", "Without it, about 1 in 153 people are interested"),
        ("wink 40% 5%", "About 3 in 10 such signs mean interest"),
        ("wink 95% 5%", "About 1 in 2 such signs mean interest"),
        ("wink 100% 0.1%", "About 53 in 54 such signs mean interest"),
        ("wink 50% 0%", "All such signs mean interest"),
        ("wink 0% 50%", "No such signs mean interest"),
        ("wink 0.1% 90%", "Almost no such signs mean interest"),
    ],
)
async def test_the_answer_comes_first_and_in_words(ann, typed, lead):
    assert str(await ann.say(f"/invite {typed}")).splitlines()[0] == lead


@pytest.mark.parametrize("typed", ["tea", "not tea", "tea from sam", "not tea from Sam Okafor"])
async def test_two_taps_do_what_typed_chances_do(ann, typed):
    tapped = await (await ann.say(f"/invite {typed}")).tap("Usually 90%", "Rarely 10%")
    await ann.say("/undo")
    assert "I don't know" in await ann.say("/invite tea")
    assert str(tapped) == str(await ann.say(f"/invite {typed} 90% 10%"))


async def test_a_group_is_asked_by_buttons_too(ann):
    question = await ann.within(GROUP).say("/invite tea")
    assert "32% after" in await question.tap("Usually 90%", "Rarely 10%")
    assert "I don't know" in await ann.say("/invite tea")


async def test_a_lone_chance_does_not_join_the_name(ann):
    question = await ann.say("/invite tea from sam", "70%")
    assert "Sam: 1 sign" in await question.tap("Usually 90%", "Rarely 10%")


async def test_a_slip_offers_the_known_sign_beside_the_question(ann):
    question = await ann.say("/invite netflx from sam")
    assert "Usually 90%" in question.labels
    assert "Sam: 1 sign" in await question.tap("I meant netflix")
