"""The tables hold model-written messages, each with its model-labelled meaning and name.

The grammar was built on `phrasings.tsv`. It is only measured on `unseen.tsv`.
"""

from pathlib import Path

import pytest
from hypothesis import given

from bot.parsing import sentences
from tests.parsing.aids import jumbles

KNOWN = {"sam", "bob", "alice", "mary jane", "acme", "google", "hope", "will"}
LABELS = {
    "replied good-news": "good",
    "replied bad-news": "bad",
    "me yes": "me-yes",
    "me no": "me-no",
}


def phrasings(table):
    lines = Path(__file__).with_name(f"{table}.tsv").read_text("utf-8").splitlines()
    return [[*line.split("\t"), ""][:3] for line in lines]


def meaning(text):
    """Its label and name, if it would be taken without a question."""
    found = next(iter(sentences.read_all(text, KNOWN.__contains__)), None)
    if not found or found.names[0].lower() not in KNOWN or found.command == "invite":
        return None
    answer = found.answer if found.command != "sent" else ""
    return LABELS.get(f"{found.command} {answer}", answer or found.command), found.names[0].lower()


@pytest.mark.parametrize("table", ["phrasings", "unseen"])
def test_no_phrasing_is_logged_wrongly(table):
    for text, label, name in phrasings(table):
        found = meaning(text)
        assert found in (None, (label, name.lower())) or found[0] == "waiting", text


@pytest.mark.parametrize(("table", "share"), [("phrasings", 0.95), ("unseen", 0.85)])
def test_most_statements_are_understood(table, share):
    stated = [each for each in phrasings(table) if each[1] not in ("ask", "none")]
    understood = [text for text, label, name in stated if meaning(text) == (label, name.lower())]
    assert len(understood) >= share * len(stated)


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
        "sam didn't reply on whatsapp but replied on insta",
        "nothing from sam on whatsapp, but he called",
        "sam didn't reply on time but did today",
        "sam said yes to dinner but cancelled",
        "sam replied on valentines day",
        "sam replied？",
        "sam replied ❓",
        "will have replied",
        "job at acme",
        "sam wants a job",
        "fingers crossed sam replied",
        "applied to acme but declined",
        "sam didn't reply on insta, emailed me",
        "sam didn't reply by text just a call",
        "texted sam after christmas",
        "sam replied, oh wait no",
        "sam replied ❌",
        "sam has an interview",
        "sam is up for promotion",
        "sam picked another film",
        "i left sam",
        "i dropped off sam",
        "sam or bob replied",
    ],
)
def test_near_misses_log_nothing(text):
    assert meaning(text) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("texted sam on insta and she replied", '"sam" yes note: on insta'),
        ("applied to acme on friday and got rejected", '"acme" bad-news on friday'),
        ("sent sam a text and a photo", '"sam"'),
        ("texted sam, nothing yet", '"sam"'),
        ("sam replied but bob didn't", '"sam" yes / "bob" no'),
        ("texted sam on the 25th", '"sam" on the 25th'),
        ("texted sam about a really long day", '"sam" note: about a really long day'),
        ("texted sam about dinner on friday", '"sam" note: about dinner on friday'),
        ("acme offered me the job on friday", '"acme" good-news on friday'),
        ("interview with acme on friday", '"acme" good-news note: on friday'),
        ("texted kim and lee", '"kim"\n"lee"'),
        ("texted sam and kim", '"sam"\n"kim"'),
        ("texted my mum", '"mum"'),
        ("mia replied", '"mia" yes'),
        ("applied to the guardian", '"the guardian"'),
        ("applied to Ernst & Young", '"Ernst & Young"'),
    ],
)
def test_a_sentence_as_its_command(text, command):
    found = sentences.read_all(text, KNOWN.__contains__)
    assert " / ".join(each.text() for each in found) == command


@pytest.mark.parametrize("name", ["hope", "will"])
def test_a_name_may_be_an_ordinary_word(name):
    assert meaning(f"{name} replied") == ("yes", name)


@given(jumbles("sam bob replied texted no from back didnt and , #a yesterday on about i to"))
def test_no_question_is_a_statement(text):
    sentences.read(text, KNOWN.__contains__)
    assert sentences.read(f"{text} ?", KNOWN.__contains__) is None
