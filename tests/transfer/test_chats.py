"""Chats by export and live: the same messages give the same book."""

import json
import random
from datetime import timedelta
from itertools import accumulate

import pytest

from bot.core.messages import Connected, Seen
from tests.transfer.talk import adds_nothing, chat, erase, exported, history, imported
from tests.world import START

ALEX = 5
MINE, THEIRS = False, True
FIRST_HOUR = int((START - timedelta(days=30)).timestamp())
WHATSAPP = "14/02/2026, 09:05 - Ann: hi\n14/02/2026, 21:10 - Alex: hello\n"


def export_of(*messages):
    return json.dumps(chat(ALEX, *messages))


async def by_export(user, messages):
    card = await user.upload(export_of(*messages))
    return await card.tap("Import") if card.labels else card


async def live(user, messages):
    for hour, theirs in messages:
        time = FIRST_HOUR + hour * 3600
        await user.do(Seen, time=time, contact=ALEX, name="Alex", outgoing=not theirs)


async def book(user):
    (found,) = json.loads(await exported(user, "json"))["books"]
    entries = sorted(found.get("entries", []), key=lambda entry: entry["time"])
    # An opening may hold one message twice: live, its last cannot be told from a new one.
    by_route = {"opening": None, "ends_in_file": None}
    return entries, [each["timeline"] | by_route for each in found["chats"]]


@pytest.fixture
async def users(world):
    """Makes users who were connected before the first message."""

    async def connected(number):
        now, world.time = world.time, START - timedelta(days=31)
        user = world.user(number)
        await user.do(Connected, enabled=True, time=int(world.now()))
        world.time = now
        return user

    return connected


@pytest.mark.parametrize("seed", range(24))
async def test_any_conversation_gives_the_same_book_by_any_route(users, seed):
    dice, hour, messages = random.Random(seed), 0, []
    while hour < 700 and len(messages) < 90:
        messages.append((hour, dice.random() < 0.4))
        hour += dice.choice([1, 1, 2, 23, 24, 30, 48, 49, 60] + [1] * (seed % 3 * 12))
    whole = await users(1)
    await live(whole, messages)
    low, high = sorted(dice.sample(range(1, len(messages)), 2))
    early, late = messages[:high], messages[low:]
    routes = [
        [(by_export, messages)],
        [(by_export, early), (by_export, late)],
        [(by_export, late), (by_export, early)],
        [(by_export, messages[:low]), (by_export, messages[high:]), (by_export, messages)],
        [(by_export, messages[:low]), (live, messages[high:]), (by_export, messages)],
        [(by_export, messages[:low]), (by_export, early), (by_export, messages)],
        [(by_export, early), (live, late)],
        [(live, early), (by_export, late)],
        [(live, late), (by_export, early)],
        [(live, late), (by_export, messages)],
        [(live, messages), (by_export, messages[low:high])],
    ]
    for number, route in enumerate(routes, 2):
        user = await users(number)
        for bring, part in route:
            await bring(user, part)
        assert await book(user) == await book(whole), number
    assert await adds_nothing(whole, export_of(*messages))


@pytest.mark.parametrize("seed", range(12))
async def test_the_whole_chat_mends_whatever_its_pieces_left(users, seed):
    dice = random.Random(seed)
    steps = dice.choices([1, 23, 24, 30, 49], [1 + seed % 3 * 12, 1, 1, 1, 1], k=120)
    messages = [(hour, dice.random() < 0.4) for hour in accumulate(steps) if hour < 700]
    whole, pieced = await users(1), await users(2)
    for _ in range(5):
        start = dice.randrange(len(messages))
        await by_export(pieced, messages[start : start + dice.choice([1, 3, 8, 45])])
    for user in (whole, pieced):
        await by_export(user, messages)
    assert await book(pieced) == await book(whole)


async def silences(user):
    """The user's attempts and turns that were found to be unanswered."""
    entries, timelines = await book(user)
    attempts = [each for each in entries if each["outcome"] == "no" and "side" not in each]
    return attempts + [turn for each in timelines for turn in each.get("turns", []) if not turn[1]]


@pytest.mark.parametrize("seed", range(12))
async def test_no_pieces_of_an_answered_conversation_make_a_silence(users, seed):
    dice, messages = random.Random(seed), []
    for hour in range(0, 690, 30):
        messages += [(hour, MINE), (hour + 1, MINE), (hour + 2, THEIRS)]
    ann = await users(1)
    for _ in range(6):
        start = dice.randrange(len(messages))
        await by_export(ann, messages[start : start + dice.choice([1, 2, 3, 8, 45])])
        assert not await silences(ann)


BEFORE, MISSED, AFTER = [(0, MINE)], [(1, THEIRS)], [(100, MINE), (101, THEIRS)]


@pytest.mark.parametrize(
    "route",
    [
        [(by_export, BEFORE), (by_export, AFTER)],
        [(by_export, AFTER), (by_export, BEFORE)],
        [(by_export, BEFORE), (live, AFTER)],
        [(live, AFTER), (by_export, BEFORE)],
    ],
)
@pytest.mark.parametrize(("missed", "outcome"), [(MISSED, "yes"), ([], "no")])
async def test_what_was_open_across_a_gap_is_skipped_until_it_is_filled(
    users, route, missed, outcome
):
    ann = await users(1)
    for bring, part in route:
        await bring(ann, part)
    for part in (BEFORE, AFTER):
        assert await adds_nothing(ann, export_of(*part))
    assert await history(ann) == [("Alex", "skipped"), ("Alex", "yes")]
    assert not await silences(ann)
    await by_export(ann, BEFORE + missed + AFTER)
    assert await history(ann) == [("Alex", outcome), ("Alex", "yes")]


async def test_a_reply_after_a_gap_and_within_the_wait_is_a_yes(world):
    ann = world.user()
    await by_export(ann, BEFORE)
    await by_export(ann, [(40, THEIRS)])
    assert await history(ann) == [("Alex", "yes")]


async def test_an_export_that_ends_in_a_gap_leaves_nothing_waiting(world):
    ann = world.user()
    for part in (BEFORE + MISSED, [(300, MINE), (301, THEIRS)], [*MISSED, (100, MINE)]):
        await by_export(ann, part)
    assert [outcome for _, outcome in await history(ann)] == ["yes", "skipped", "yes"]


async def test_an_earlier_export_removes_an_invented_attempt_until_undo(world):
    ann = world.user()
    await by_export(ann, [(2, THEIRS), (3, MINE)])
    before = await book(ann)
    card = await by_export(ann, [(0, MINE), (2, THEIRS), (3, MINE)])
    assert "Removed 1 entry" in card
    assert "Alex: 1 of 1 replied" in card
    assert len(await history(ann)) == 1
    await card.tap("Undo")
    assert await book(ann) == before


async def test_a_message_that_was_deleted_since_keeps_its_entry(world):
    ann, messages = world.user(), [(0, MINE), (1, THEIRS), (100, MINE), (200, MINE)]
    await by_export(ann, messages)
    before = await history(ann)
    for left in (messages[:2], messages[1:2]):
        await by_export(ann, left + messages[3:])
        assert await history(ann) == before


async def test_what_the_user_changed_stands(world):
    ann = world.user()
    await by_export(ann, [(0, MINE)])
    await world.sql("UPDATE entries SET outcome = 'skipped'")
    await by_export(ann, [(0, MINE), (1, THEIRS)])
    assert await history(ann) == [("Alex", "skipped")]


async def test_an_export_settles_what_was_skipped_at_a_disconnection(users):
    ann = await users(1)
    await live(ann, [(0, MINE)])
    await ann.do(Connected, enabled=False)
    assert await history(ann) == [("Alex", "skipped")]
    await by_export(ann, [(0, MINE), (1, THEIRS)])
    assert await history(ann) == [("Alex", "yes")]


async def test_entries_from_before_timelines_are_marked_and_not_doubled(world):
    ann, messages = world.user(), [(0, MINE), (1, THEIRS), (50, MINE)]
    await by_export(ann, messages)
    before = await book(ann)
    await world.sql("UPDATE entries SET seen = 0, exact = 0")
    await world.sql("DELETE FROM chats")
    await by_export(ann, messages)
    assert await book(ann) == before


async def test_a_reply_that_was_missed_mends_an_attempt_made_at_midnight(world):
    ann, messages = world.user(), [(12, MINE), (13, THEIRS), (200, MINE)]
    for known in (messages[::2], messages):
        export = chat(ALEX, *known)
        export["messages"][0]["date"] = "2026-02-01T00:00:00"
        await imported(ann, json.dumps(export))
    assert await history(ann) == [("Alex", "yes"), ("Alex", "waiting")]


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Chicago"])
@pytest.mark.parametrize("days", [[], [14, 15, 18, 25]])
async def test_a_change_of_time_zone_makes_no_gap(world, zone, days):
    ann = world.user()
    file = "".join(WHATSAPP.replace("14/", f"{day}/") for day in days)
    file += "27/02/2026, 09:05 - Alex: hi\n27/02/2026, 09:06 - Ann: hi\n"
    file += "28/02/2026, 10:00 - Ann: lunch?\n"
    await (await ann.upload(file)).tap("Ann", "Import")
    before = await history(ann)
    await ann.say(f"/timezone {zone}")
    await (await ann.upload(file)).tap("Ann", "Import")
    assert await history(ann) == before


async def test_one_name_in_two_apps_is_one_person(world):
    ann = world.user()
    await by_export(ann, [(0, MINE), (1, THEIRS)])
    question = await ann.upload(WHATSAPP)
    assert question.labels == ["Ann", "Alex"]
    assert "Alex: 2 of 2 replied" in await question.tap("Ann", "Import")


async def test_answers_to_several_questions_add_up(world):
    ann = world.user()
    card = await ann.upload(WHATSAPP.replace("14/02", "01/02"))
    assert "1 Feb 2026" in await card.tap("Day first", "Ann", "Import")


async def test_a_reply_typed_the_next_day_is_a_possible_repeat(world):
    ann = world.user()
    await ann.say("/replied alex yes 2026-02-01")
    assert "Possible repeats: 1" in await ann.upload(export_of((0, MINE), (20, THEIRS)))


async def test_the_json_export_restores_chats(world):
    ann = world.user()
    await by_export(ann, [(0, MINE), (1, THEIRS), (50, MINE)])
    await by_export(ann, AFTER)
    await (await ann.upload(WHATSAPP)).tap("Ann", "Import")
    timelines = "SELECT timeline FROM chats ORDER BY contact"
    before, file = (await book(ann), await world.sql(timelines)), await exported(ann, "json")
    await erase(ann)
    await imported(ann, file)
    assert (await book(ann), await world.sql(timelines)) == before
    assert await adds_nothing(ann, file)


@pytest.mark.parametrize(
    "change",
    [{"contact": 6}, {"contact": "alex"}, {"timeline": {"last": 1}}, {"timeline": {"turn": 1}}],
)
async def test_an_impossible_chat_in_an_export_is_refused(world, change):
    ann = world.user()
    await by_export(ann, [(0, MINE)])
    file = json.loads(await exported(ann, "json"))
    file["books"][0]["chats"][0] |= change
    card = await world.user(2).upload(json.dumps(file))
    assert "export" in card
    assert not card.labels


@pytest.mark.parametrize(
    ("header", "replied", "exact"),
    [
        ("name,date,outcome,side,tags,reply date", "2026-02-01 18:00", True),
        ("name,date,outcome,side,tags,reply date", "2026-02-02", True),
        ("name,date,outcome,side,tags,reply date", "2026-02-01", False),
        ("name,time,outcome,side,tags,settled", "2026-02-01 18:00", False),
    ],
)
async def test_which_reply_dates_in_a_table_are_exact(world, header, replied, exact):
    await imported(world.user(), f"{header}\nSam,2026-02-01 09:00,yes,,,{replied}")
    assert await world.sql("SELECT exact FROM entries") == [(exact,)]
