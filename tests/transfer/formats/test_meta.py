import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.transfer.records import Question
from tests.transfer.formats.samples import HOUR, NOW, reading, refusal, seeded, zipped
from tests.transfer.talk import adds_nothing, history, imported

START = NOW - 10_000 * HOUR
ME, SAM = "Ann Lee", "Sam Roe"


def message(hour, sender, **more):
    time = (START + hour * HOUR) * 1000
    return {"sender_name": sender, "timestamp_ms": time, "content": "a secret"} | more


def thread(*messages, other=SAM, number="17", **more):
    about = {"title": other, "thread_path": f"inbox/some_one_{number}"} | more
    people = [{"name": other}, {"name": ME}]
    return json.dumps({"participants": people, "messages": messages[::-1]} | about)


def encrypted(other, number=1):
    messages = [
        {"senderName": name, "text": "a secret", "timestamp": (START + hour * HOUR) * 1000}
        for hour, name in enumerate([ME, other])
    ]
    about = {"participants": [ME, other], "threadName": f"{other}_{number}"}
    return json.dumps(about | {"messages": messages})


def beats(content, **options):
    (chat,) = reading(content, **options).chats
    return [((t - START) // HOUR, side) for t, side in zip(chat.times, chat.sides, strict=True)]


def people(content):
    return [(chat.contact, chat.name) for chat in reading(content).chats]


def reaction(hour, actor):
    return {"reaction": "x", "actor": actor, "timestamp": START + hour * HOUR}


HELLO = message(0, ME), message(1, SAM)
BARE = json.dumps({"messages": HELLO})


@pytest.mark.parametrize("content", [thread(*HELLO), encrypted(SAM)], ids=["plain", "encrypted"])
def test_the_title_tells_who_is_who(content):
    assert beats(content) == [(0, "them"), (1, "me")]


@pytest.mark.parametrize(
    ("content", "contact"), [(thread(*HELLO), "meta:17"), (encrypted(SAM), "meta:sam roe")]
)
def test_a_chat_is_the_same_contact_alone_and_in_a_zip(content, contact):
    download = zipped({"inbox/sam_17/message_1.json": content, "inbox/sam_17/1.jpg": "x"})
    assert people(content) == people(download) == [(contact, SAM)]


@pytest.mark.parametrize("name", ["Renée", "Юрий", "Åsa 🌻", "Voilà"])
@pytest.mark.parametrize("escaped", [True, False])
def test_names_are_mended(name, escaped):
    written = name.encode().decode("latin-1") if escaped else name
    assert people(thread(message(0, written), other=written)) == [("meta:17", name)]


def test_with_no_title_it_asks():
    with pytest.raises(Question, match="Which one is you") as asked:
        reading(BARE, answers={"me": "nobody"})
    assert (asked.value.key, list(asked.value.choices)) == ("me", [ME, SAM])
    assert beats(BARE, answers={"me": "sam roe"}) == [(0, "me"), (1, "them")]


def test_the_user_is_whoever_is_in_every_chat():
    second = json.dumps({"messages": [message(0, "Bo"), message(1, ME)]})
    download = zipped({"a/message_1.json": BARE, "b/message_1.json": second})
    assert people(download) == [("meta:sam roe", SAM), ("meta:bo", "Bo")]


@pytest.mark.parametrize(
    ("fields", "counted"),
    [
        ({"call_duration": 60}, [(1, None)]),
        ({"call_duration": 0}, []),
        ({"call_duration": 9, "missed": True}, []),
        ({"type": "Unsubscribe"}, []),
        ({"content": "You are now connected on Messenger"}, []),
        ({"content": "Liked a message"}, [(1, None)]),
        ({"content": "I Liked a message"}, [(1, "me")]),
        ({"content": None, "photos": [{"uri": "1.jpg"}]}, [(1, "me")]),
    ],
)
def test_calls_notices_and_media(fields, counted):
    assert beats(thread(message(0, ME), message(1, SAM, **fields))) == [(0, "them"), *counted]


@pytest.mark.parametrize(
    ("given", "counted"),
    [(reaction(2, SAM), [(2, None)]), (reaction(2, ME), []), ({"actor": SAM}, [])],
)
def test_a_reaction_needs_a_time_and_the_other_person(given, counted):
    assert beats(thread(message(0, ME, reactions=[given]))) == [(0, "them"), *counted]


def test_reacting_to_their_old_message_does_not_answer_my_new_one():
    content = thread(message(0, SAM, reactions=[reaction(101, ME)]), message(100, ME))
    assert beats(content) == [(0, "me"), (100, "them")]


@seeded
@given(
    st.dictionaries(st.integers(0, 900), st.tuples(st.booleans(), st.integers(1, 3)), min_size=1)
)
def test_parts_join_however_they_were_cut(hours):
    parts = {
        f"inbox/sam_17/message_{number}.json": thread(
            *(message(h, ME if mine else SAM) for h, (mine, n) in hours.items() if n == number)
        )
        for number in (1, 2, 3)
    }
    assert beats(zipped(parts)) == [(h, "them" if hours[h][0] else "me") for h in sorted(hours)]


def test_groups_and_odd_chats_are_counted_and_stop_nothing():
    download = zipped(
        {
            "inbox/sam_17/message_1.json": thread(*HELLO),
            "inbox/club_2/message_1.json": thread(*HELLO, message(2, "Bo"), number="2"),
            "inbox/cut_3/message_1.json": thread(*HELLO, number="3"),
            "inbox/cut_3/message_2.json": "",
            "inbox/late_4/message_1.json": thread(message(99_999, ME), number="4"),
            "Bo_1.json": encrypted("Bo", 1),
            "Bo_2.json": encrypted("Bo", 2),
            "settings.json": "{}",
        }
    )
    assert people(download) == [("meta:17", SAM)]
    assert [note[-2:] for note in reading(download).notes] == ["1.", "4."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (thread(*HELLO)[:-90], "cut short"),
        (thread(message(0, ME, timestamp_ms="a secret")), "no readable time"),
        (thread(*HELLO, thread_type="RegularGroup"), "one-to-one"),
        (thread(message(0, ME), other=ME), "who is who"),
        ("<html><head>a secret", "Format set to JSON"),
        (zipped({"inbox/a/message_1.html": "a secret", "b.png": ""}), "Format set to JSON"),
        (thread(message(0, ME, reactions=["a secret"] * 200_000)), "too long"),
        ('{"participants": ' + "[" * 99, "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_refusal_gives_the_cause_and_no_text(content, cause):
    assert cause in refusal(content)
    assert "secret" not in refusal(content)


@seeded
@given(
    st.sampled_from(["participants", "title", "sender_name", "timestamp_ms", "type", "reactions"]),
    st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3),
)
def test_any_value_is_read_or_refused(key, value):
    content = thread(message(0, ME) | {key: value}, **{key: value})
    with suppress(UserError):
        assert beats(content) == [(0, "them")]


async def test_a_download_is_imported_and_its_chat_alone_adds_nothing(ann):
    chat = thread(*HELLO, message(100, ME), message(300, ME), message(301, SAM))
    await imported(ann, zipped({"inbox/sam_17/message_1.json": chat, "1.jpg": "x"}))
    assert await history(ann) == [(SAM, "yes"), (SAM, "no"), (SAM, "yes")]
    assert await adds_nothing(ann, chat)


async def test_a_tap_says_which_one_is_you(ann):
    preview = await (await ann.upload(BARE)).tap(ME)
    await preview.tap("Import")
    assert await history(ann) == [(SAM, "yes")]
