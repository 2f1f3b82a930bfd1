import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.transfer import chats
from bot.transfer.formats import json_stream
from tests.transfer.formats.samples import (
    BERLIN,
    HOUR,
    at,
    entries,
    reading,
    refusal,
    seeded,
    zipped,
)

START = at("2026-01-05 10:00")
ME, SAM = 1, 2


def message(hour, sender, **fields):
    time = START + int(hour * HOUR)
    return {
        "id": 1,
        "type": "message",
        "date": f"{datetime.fromtimestamp(time, BERLIN):%FT%T}",
        "date_unixtime": str(time),
        "from_id": f"user{sender}",
        "text": ["a secret", {"type": "bold", "text": "too"}],
    } | fields


def call(hour, caller, **fields):
    return message(hour, caller, type="service", action="phone_call", **fields)


def chat(*messages, **fields):
    return {"name": "Sam", "type": "personal_chat", "id": SAM, "messages": messages} | fields


def account(*chats):
    return json.dumps({"about": "", "contacts": {"list": [{}]}, "chats": {"list": chats}})


def attempts(content, **options):
    content = json.dumps(content) if isinstance(content, dict) else content
    return [
        ((e.time - START) / HOUR, e.side, e.outcome, e.settled and (e.settled - START) / HOUR)
        for e in entries(content, **options)
    ]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([(0, ME), (1, ME), (2, SAM), (3, ME)], [(0, "them", "yes", 2)]),
        ([(0, SAM), (48, ME)], [(0, "me", "yes", 48)]),
        ([(0, ME), (49, SAM)], [(0, "them", "no", 48), (49, "me", "waiting", None)]),
        ([(0, ME), (30, ME), (50, SAM)], [(0, "them", "no", 48)]),
        ([(0, ME), (48, ME)], [(0, "them", "waiting", None)]),
        ([(0, ME), (47, ME)], [(0, "them", "waiting", None)]),
        ([(0, ME), (1, SAM), (24.5, ME)], [(0, "them", "yes", 1)]),
        ([(0, ME), (1, SAM), (25, ME)], [(0, "them", "yes", 1), (25, "them", "waiting", None)]),
        ([(2, SAM), (0, ME)], [(0, "them", "yes", 2)]),
    ],
)
def test_the_rule(messages, expected):
    assert attempts(chat(*(message(*each) for each in messages))) == expected


def test_the_wait_is_the_users():
    assert attempts(chat(message(0, ME), message(3, SAM)), wait_hours=2) == [(0, "them", "no", 2)]


@pytest.mark.parametrize("caller", [ME, SAM])
def test_only_a_call_that_was_picked_up_is_a_reply(caller):
    messages = [message(0, ME), call(1, caller), {"type": "unsupported"}]
    assert attempts(chat(*messages)) == [(0, "them", "waiting", None)]
    messages += [call(2, caller, duration_seconds=60), call(90, caller, duration_seconds=5)]
    assert attempts(chat(*messages, message(91, ME))) == [(0, "them", "yes", 2)]


def test_an_old_export_has_local_times_and_bare_ids():
    messages = [message(0, ME, from_id=ME), message(2, SAM, from_id=SAM)]
    for each in messages:
        del each["date_unixtime"]
    assert attempts(chat(*messages)) == [(0, "them", "yes", 2)]
    assert entries(json.dumps(chat(*messages)))[0].written == at("2026-01-05T10:00Z")


def test_a_whole_account():
    result = reading(
        account(
            chat(message(0, ME), name="Alex", id=20),
            chat(message(1, 30), name="alex", id=30),
            chat(message(2, ME), name=None, id=40),
            chat(message(3, ME), name="x" * 100, id=50),
            chat(message(4, ME), name="x" * 100, id=60),
            chat(name="Silent", id=70),
            chat(message(5, 777000), name="Telegram", id=777000),
            chat(message(60, 7), message(61, 8), type="private_group"),
        )
    )
    assert [(person.name, person.contacts) for person in chats.people(result.chats)] == [
        ("Alex", [20]),
        ("alex (2)", [30]),
        ("Deleted account", [40]),
        ("x" * 64, [50]),
        ("x" * 60 + " (2)", [60]),
    ]
    assert result.until == START + 61 * HOUR
    assert "Chats left out for not being one-to-one: 2." in result.notes
    assert "secret" not in repr(result)


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, 4096])
def test_invalid_escapes_wherever_the_chunks_end(chunk, monkeypatch):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    content = json.dumps(chat(message(0, ME), name="NAME"))
    content = content.replace("NAME", r"é\x0CA\\x41 \\\x01\ud83d\ude00\udc00\ud800\u0042")
    assert entries(content)[0].name == "é A\\x41 \\😀B"


def test_however_it_was_saved():
    export = chat(message(0, ME), message(2, SAM))
    for content in (
        json.dumps(export, sort_keys=True, indent=1),
        json.dumps(export).encode("utf-8-sig"),
        json.dumps(export).encode("utf-16"),
        zipped({"result.json": json.dumps(export)}),
    ):
        assert attempts(content) == [(0, "them", "yes", 2)]


@pytest.mark.parametrize(
    ("export", "problem"),
    [
        (chat(message(0, ME), type="private_group"), "no messages in one-to-one chats"),
        (chat(message(0, ME, date_unixtime="soon", id=9)), "Message “9” has no readable"),
        (chat(message(0, ME, from_id=None)), "has no readable"),
        (chat(message(0, ME, type="Message")), "has no readable"),
        (chat(message(10**5, ME)), "in the future"),
        (chat(message(0, ME), message(1, SAM), id=3), "who is who"),
        (chat(message(0, ME), id=None), "who is who"),
        (chat("hello"), "where an object should be"),
        (chat(messages=None), "where a list should be"),
    ],
)
def test_refusals(export, problem):
    assert problem in refusal(json.dumps(export))


@seeded
@given(st.dictionaries(st.integers(0, 400), st.sampled_from([ME, SAM]), min_size=1, max_size=25))
def test_any_conversation_agrees_with_the_rule_read_word_for_word(senders):
    hours, expected, open_until = sorted(senders), [], -1
    for hour in hours:
        if hour <= open_until or any(hour - 24 < other < hour for other in hours):
            continue
        answers = [h for h in hours if hour < h <= hour + 48 and senders[h] != senders[hour]]
        open_until = min(answers, default=hour + 48)
        outcome = "yes" if answers else "waiting" if open_until >= hours[-1] else "no"
        side = "them" if senders[hour] == ME else "me"
        expected.append((hour, side, outcome, None if outcome == "waiting" else open_until))
    assert attempts(chat(*(message(*each) for each in senders.items()))) == expected


@pytest.mark.parametrize("shift", [0, 2**32])
def test_the_oldest_exports_add_2_to_the_32_to_a_chats_id(shift):
    messages = [message(0, ME, from_id=ME + shift), message(1, SAM, from_id=SAM + shift)]
    content = json.dumps(chat(*messages, id=SAM + 2**32))
    assert attempts(content) == [(0, "them", "yes", 1)]
    assert reading(content).chats[0].contact == SAM


def test_a_new_id_above_2_to_the_32_is_kept():
    content = json.dumps(chat(message(0, SAM + 2**32), id=SAM + 2**32))
    assert reading(content).chats[0].contact == SAM + 2**32


def reaction(hour, sender):
    return [{"recent": [{"from_id": f"user{sender}", "date": message(hour, sender)["date"]}]}]


def test_a_reaction_is_a_reply_but_opens_nothing():
    messages = [message(0, ME, reactions=reaction(30, SAM))]
    assert attempts(chat(*messages)) == [(0, "them", "yes", 30)]


def test_my_own_reactions_do_not_answer_me():
    messages = [message(0, SAM, reactions=reaction(31, ME)), message(1, ME)]
    messages += [message(30, ME, reactions=reaction(32, ME))]
    assert attempts(chat(*messages))[-1] == (30, "them", "waiting", None)


@pytest.mark.parametrize(("missed", "outcome"), [(False, "yes"), (True, "waiting")])
def test_an_answered_group_call_is_a_reply(missed, outcome):
    ring = call(1, SAM, duration_seconds=9, is_missed=missed) | {"action": "conference_call"}
    assert attempts(chat(message(0, ME), ring))[0][2] == outcome


def test_an_odd_chat_is_left_out_by_name():
    crossed = chat(message(0, ME), message(1, 3), name="Crossed", id=99)
    torn = chat(message(0, ME, date="soon"), name="Torn", id=98)
    result = reading(account(crossed, torn, chat(message(0, ME))))
    assert [log.name for log in result.chats] == ["Sam"]
    assert "“Crossed”" in result.notes[0]
    assert "“Torn”" in result.notes[1]


def test_the_owners_id_tells_who_is_who():
    chats = {"list": [chat(message(0, ME), message(1, 3), id=99)]}
    export = {"personal_information": {"user_id": ME}, "chats": chats}
    assert attempts(export) == [(0, "them", "yes", 1)]
