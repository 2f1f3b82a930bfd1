import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing.words import meaning, parse_answer, split_command, tidy

ANSWERS = {"yes": "yes y yep true ✅ 👍 👍🏿 👍👍", "no": "no n nope false ❌ 👎"}


@pytest.mark.parametrize(("word", "meant"), [(w, a) for a in ANSWERS for w in ANSWERS[a].split()])
def test_answers(word, meant):
    assert {parse_answer(each) for each in (word, word.upper(), f" {word}. ")} == {meant}


@pytest.mark.parametrize("word", ["1", "0", "maybe", "", ".", "👍👎", "no?"])
def test_these_are_not_answers(word):
    assert parse_answer(word) is None


@pytest.mark.parametrize(
    "text",
    [
        "/Replied sam yes",
        "/replied@Our_Bot sam yes",
        " /replied\xa0sam\u202fyes ",
        "\u200f/replied sam yes",
        "/ replied: sam  yes",
        "/replied\n\nsam yes\n",
    ],
)
def test_spellings_of_a_command(text):
    assert split_command(text, "our_bot") == ("replied", "sam yes")


@pytest.mark.parametrize("text", ["/replied@other_bot sam yes", "replied sam yes", "/", ""])
def test_these_are_not_for_us(text):
    assert split_command(text, "our_bot") is None


def test_meaning_ignores_only_the_spelling():
    assert meaning("replied", "sam yes") == meaning("replied", "@Sam  👍")
    assert meaning("replied", "sam yes") != meaning("replied", "sam no")


@given(st.text())
def test_arguments_come_back_tidy(text):
    assert split_command(f"/sent {text}", "") == ("sent", tidy(text))
