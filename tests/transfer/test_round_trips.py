"""Export, /erase, import."""

import asyncio
import json
import re
import tempfile
from datetime import datetime
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import turn
from bot.core.messages import Moved
from tests.transfer.formats.samples import AWKWARD, names
from tests.transfer.talk import adds_nothing, erase, exported, history, imported
from tests.world import GROUP, World

ABOUT_SOMEONE = [
    "/replied {} yes",
    "/replied {} no yesterday #jobs #=x",
    "/me {} no 3 days ago",
    "/sent {} #jobs",
    "/guess {} 40%",
    "/outlook {} 70%",
    "/baserate {} 10%",
    "/invite netflix from {}",
    "/invite not coffee from {}",
    "/archive {}",
    "/rename {} to Renamed",
]
ABOUT_THE_BOOK = [
    "/timezone Kathmandu",
    "/timezone UTC-3",
    "/settings wait 3 days",
    "/settings wait #jobs 2 weeks",
    "/settings order mdy",
    "/settings checkins off",
    "/outlook wary",
    "/outlook #jobs 10%",
    "/baserate 20%",
    "/invite netflix 80% 30%",
    "/invite coffee yes",
    "/undo",
]
steps = st.tuples(st.sampled_from(ABOUT_SOMEONE * 2 + ABOUT_THE_BOOK), st.integers(0, 2))


async def cards(user, people):
    asked = [
        "/people",
        "/settings",
        "/accuracy",
        "/invite coffee",
        "/invite netflix",
        "/odds #jobs",
    ]
    asked += [f'/{look} "{name}"' for name in people for look in ("odds", "history")]
    for message in asked:  # some cards make an offer the first time only
        await user.say(message)
    return [str(await user.say(message)) for message in asked]


async def live_and_move(world, people, script):
    ann = world.user()
    await ann.say("/invite coffee 70% 40%", *(f'/replied "{name}" no' for name in people))
    await ann.say("/replied someone yes", "/me someone yes")
    for message, who in script:
        world.wait(hours=7 * who)
        await ann.say(message.format(f'"{people[who]}"'))
    before = await cards(ann, [*people, "Renamed"])
    table, everything = await exported(ann), await exported(ann, "json")

    await erase(ann)
    await imported(ann, everything)
    assert await cards(ann, [*people, "Renamed"]) == before
    assert await exported(ann) == table
    assert unordered(await exported(ann, "json")) == unordered(everything)

    await erase(ann)
    await ann.say(
        f"/timezone {json.loads(everything)['books'][0]['settings'].get('timezone', 'UTC')}"
    )
    await imported(ann, table)
    assert in_utc(await exported(ann)) == in_utc(table)


def in_utc(table):
    """A table keeps each moment, but not the time zone that it was typed in."""
    moment = r"\d{4}-\d\d-\d\dT[\d:]{8}[+-][\d:]+"
    return re.sub(moment, lambda at: str(datetime.fromisoformat(at[0]).timestamp()), table.decode())


def unordered(content):
    (book,) = json.loads(content)["books"]
    return book | {"people": sorted(book["people"], key=lambda person: person["name"])}


@settings(max_examples=20)
@given(st.lists(names, min_size=3, max_size=3), st.lists(steps, min_size=8, max_size=25))
def test_the_history_and_every_card_come_back(people, script):
    async def run(folder):
        async with World(Path(folder)) as world:
            await live_and_move(world, people, script)

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(folder))


async def test_each_awkward_name_comes_back_from_a_table(ann):
    await ann.say(*(f'/replied "{name}" no' for name in AWKWARD))
    table = await exported(ann)
    assert len(await history(ann)) == len(AWKWARD)
    await erase(ann)
    await imported(ann, table)
    assert await exported(ann) == table


async def test_a_large_export_is_the_same_file_as_a_small_one(ann, monkeypatch):
    await ann.say("/replied sam no", "/guess sam 40%")
    inline = [await exported(ann), await exported(ann, "json")]
    monkeypatch.setattr(turn, "QUICK_ROWS", 0)
    assert [await exported(ann), await exported(ann, "json")] == inline


async def test_what_is_set_stays_and_undo_takes_back_what_was_filled_in(ann):
    await ann.say("/timezone Berlin", "/outlook wary", "/guess sam 40%", "/invite tea 70% 40%")
    everything = await exported(ann, "json")
    await erase(ann)
    await ann.say("/timezone Tokyo")
    before, preview = await exported(ann, "json"), await ann.upload(everything)
    assert "Import this file?" in preview
    done = await preview.tap("Import")
    assert json.loads(await exported(ann, "json"))["books"][0]["settings"] == {
        "timezone": "Asia/Tokyo",
        "outlook": 0.25,
    }
    await done.tap("Undo")
    assert await exported(ann, "json") == before


async def test_a_used_guess_does_not_come_back(ann):
    await ann.say("/guess sam 40%")
    everything = await exported(ann, "json")
    await ann.say("/replied sam no")
    assert await adds_nothing(ann, everything)


async def test_a_check_in_that_was_owed_is_still_owed(world, ann):
    await ann.say("/sent sam")
    everything = await exported(ann, "json")
    await erase(ann)
    await imported(ann, everything)
    world.wait(days=2)
    assert len(await world.check_ins()) == 1


async def in_two_groups(ann):
    """Gives her export, after she has erased it all."""
    await ann.say("/replied sam no")
    await ann.within(GROUP).say("/replied tom yes", "/outlook wary")
    await ann.within(-200).say("/replied al yes")
    everything = await exported(ann, "json")
    await erase(ann)
    return everything


async def test_a_group_book_comes_back_only_for_a_member(ann):
    everything = await in_two_groups(ann)
    preview = await ann.within(ann.id, member_of=(GROUP,)).upload(everything)
    assert "your records in 2 groups, if you are still a member" in preview
    done = await preview.tap("Import")
    assert "Restored your records in 1 group" in done
    assert "Left out your records in 1 group" in done
    assert json.loads(await exported(ann, "json"))["books"] == json.loads(everything)["books"][:2]
    assert "Ann" in await ann.within(GROUP).say("/together tom")


async def test_one_undo_takes_back_every_book(ann):
    everything = await in_two_groups(ann)
    member = ann.within(ann.id, member_of=(GROUP, -200))
    await imported(member, everything)
    assert await adds_nothing(member, everything)
    assert "the import of 3 entries" in await ann.say("/undo")
    for chat in (ann.id, GROUP, -200):
        assert "Nobody" in await ann.within(chat).say("/people")


async def test_a_book_follows_its_group_to_a_supergroup(ann):
    everything = await in_two_groups(ann)
    await ann.within(GROUP).do(Moved, moved_to=-300)
    await imported(ann.within(ann.id, member_of=(-300,)), everything)
    assert "1 of 1" in await ann.within(-300).say("/odds tom")


async def test_a_private_chat_is_no_group(ann):
    everything = (await in_two_groups(ann)).replace(b"-200", b"%d" % ann.id)
    assert "not a valid heardback export" in await ann.upload(everything)


async def test_someone_with_group_books_only_is_pointed_to_the_json(ann):
    await ann.within(GROUP).say("/replied tom yes")
    card = await ann.say("/export")
    assert card.file is None
    assert b"Tom" in (await card.tap("Everything")).file.content
