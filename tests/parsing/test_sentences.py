"""`phrasings.tsv` holds model-written messages, each with its model-labelled meaning and name."""

from pathlib import Path

import pytest
from hypothesis import given

from bot.parsing import sentences
from tests.parsing.aids import jumbles

KNOWN = {"sam", "bob", "alice", "mary jane", "acme", "google", "hope", "will"}
LINES = Path(__file__).with_name("phrasings.tsv").read_text("utf-8").splitlines()
PHRASINGS = [[*line.split("\t"), ""][:3] for line in LINES]
LABELS = {
    "replied good-news": "good",
    "replied bad-news": "bad",
    "me yes": "me-yes",
    "me no": "me-no",
}


def meaning(text):
    """Its label and name, if it would be taken without a question."""
    found = sentences.read(text, KNOWN.__contains__)
    if not found or found.names[0].lower() not in KNOWN or found.command == "invite":
        return None
    answer = found.tail.split()[0] if found.command in ("replied", "me") else ""
    return LABELS.get(f"{found.command} {answer}", answer or found.command), found.names[0].lower()


def test_no_phrasing_is_logged_wrongly():
    for text, label, name in PHRASINGS:
        found = meaning(text)
        assert found in (None, (label, name.lower())) or found[0] == "waiting", text


def test_nearly_all_statements_are_understood():
    stated = [each for each in PHRASINGS if each[1] not in ("ask", "none")]
    understood = [text for text, label, name in stated if meaning(text) == (label, name.lower())]
    assert len(understood) >= 0.95 * len(stated)


@pytest.mark.parametrize(
    "text",
    [
        "message sam",
        "write to sam",
        "sam replies",
        "sam is cute",
        "sam wont reply",
        "sam said no to bob",
        "no offer from acme",
        "acme rejected my landlord",
        "sam replied on friday i think",
        "sam replied yet",
    ],
)
def test_near_misses_log_nothing(text):
    assert meaning(text) is None


@pytest.mark.parametrize("name", ["hope", "will"])
def test_a_name_may_be_an_ordinary_word(name):
    assert meaning(f"{name} replied") == ("yes", name)


@given(jumbles("sam bob replied texted no from back didnt and , #a yesterday on about i to"))
def test_no_question_is_a_statement(text):
    sentences.read(text, KNOWN.__contains__)
    assert sentences.read(f"{text} ?", KNOWN.__contains__) is None
