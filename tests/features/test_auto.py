import json
from functools import partial

import pytest

from bot.app import Allowed
from bot.core.messages import Connected, Seen
from tests.transfer.talk import erase, exported, imported

HOUR = 3600


@pytest.fixture
def chat(world, ann):
    """A message in Ann's connected chat with Sam."""

    async def message(outgoing, ago=0, contact=77, name="Sam"):
        time = int(world.now()) - ago
        return await ann.do(Seen, time=time, contact=contact, name=name, outgoing=outgoing)

    return message


@pytest.fixture(autouse=True)
async def connected(world, ann):
    assert "never the words" in await ann.do(Connected)
    await listen(world)


async def listen(world):
    await world.database.write(partial(world.app.listened, until=int(world.now())))


async def outcomes(ann):
    (book,) = json.loads((await ann.say("/export json")).file.content)["books"]
    return [each["outcome"] for each in book.get("entries", [])]


async def test_it_counts_silently_and_off_the_undo_stack(world, ann, chat):
    assert await chat(outgoing=True) is None
    world.wait(hours=1)
    assert await chat(outgoing=False, name="Samuel") is None
    world.wait(days=2)
    await chat(outgoing=True)
    world.wait(days=3)
    await listen(world)
    card = await ann.say("/odds sam")
    for words in ("1 of 2", "within 48 hours", "You started 2, they started 0"):
        assert words in card
    assert "unconfirmed" not in card
    assert not await world.check_ins()
    assert "nothing to undo" in await ann.say("/undo")
    assert await ann.do(Connected) is None


async def test_a_reply_dated_within_the_wait_is_a_yes_however_late(world, ann, chat):
    await chat(outgoing=True)
    world.wait(days=3)
    await chat(outgoing=True)
    await chat(outgoing=False, ago=60 * HOUR)
    assert await outcomes(ann) == ["yes", "waiting"]


async def stop(world, ann):
    await (await ann.say("/auto")).tap("Stop", "Start again")


async def disconnect(world, ann):
    await ann.do(Connected, enabled=False)
    await ann.do(Connected)


async def go_down(world, ann):
    world.wait(hours=25)
    await world.database.write(world.app.resume)


@pytest.mark.parametrize("look_away", [stop, disconnect, go_down])
async def test_it_never_invents_a_silence(world, ann, chat, look_away):
    await chat(outgoing=True)
    world.wait(minutes=1)
    await look_away(world, ann)
    world.wait(days=3)
    await listen(world)
    await chat(outgoing=True)
    assert await outcomes(ann) == ["skipped", "waiting"]
    ((timeline,),) = await world.sql("SELECT timeline FROM chats")
    assert "turns" not in timeline


@pytest.mark.parametrize("look_away", [stop, disconnect, go_down])
async def test_a_silence_that_was_seen_to_its_end_stands(world, ann, chat, look_away):
    await chat(outgoing=True)
    world.wait(days=3)
    await listen(world)
    await look_away(world, ann)
    await chat(outgoing=False)
    assert await outcomes(ann) == ["no", "waiting"]
    ((timeline,),) = await world.sql("SELECT timeline FROM chats")
    assert [delay for _, delay in timeline["turns"]] == [None]


async def test_a_book_restored_after_erasing_knows_that_it_was_away(world, ann, chat):
    await chat(outgoing=True)
    file = await exported(ann, "json")
    await erase(ann)
    world.wait(days=3)
    await imported(ann, file)
    await chat(outgoing=True)
    await listen(world)
    assert await outcomes(ann) == ["skipped", "waiting"]


async def test_a_message_that_lay_in_the_inbox_through_a_long_downtime_is_skipped(world, ann, chat):
    await go_down(world, ann)
    await chat(outgoing=True, ago=25 * HOUR)
    await chat(outgoing=True, ago=23 * HOUR, contact=78, name="Kim")
    world.wait(days=3)
    await listen(world)
    assert await outcomes(ann) == ["skipped", "no"]


async def test_stopping_ahead_of_a_backlog_makes_no_silence(world, ann, chat):
    await chat(outgoing=True)
    world.wait(hours=40)
    await listen(world)
    world.wait(hours=10)
    await (await ann.say("/auto")).tap("Stop")
    await chat(outgoing=False, ago=5 * HOUR)
    assert await outcomes(ann) == ["skipped"]


async def test_a_connection_that_keeps_its_first_date_hides_no_gap(world, ann, chat):
    made = int(world.now())
    await chat(outgoing=True)
    world.wait(hours=1)
    await ann.do(Connected, enabled=False, time=made)
    world.wait(days=3)
    await ann.do(Connected, time=made)
    await chat(outgoing=True)
    ((timeline,),) = await world.sql("SELECT timeline FROM chats")
    assert "turns" not in timeline


@pytest.mark.parametrize(("days", "outcome"), [(5, "yes"), (15, "no")])
async def test_a_tags_longer_wait_holds_for_a_seen_attempt(world, ann, chat, days, outcome):
    await chat(outgoing=True)
    await ann.say("/sent sam #jobs", "/settings wait #jobs 2 weeks")
    world.wait(days=days)
    await chat(outgoing=False)
    await listen(world)
    assert (await outcomes(ann))[0] == outcome


@pytest.mark.parametrize(("replies", "outcome"), [(True, "yes"), (False, "no")])
async def test_archiving_for_a_while_invents_nothing(world, ann, chat, replies, outcome):
    await chat(outgoing=True)
    archived = await ann.say("/archive sam")
    world.wait(hours=1)
    await chat(outgoing=not replies)
    world.wait(days=3)
    await chat(outgoing=False)
    await archived.tap("Undo")
    await chat(outgoing=True)  # in the middle of a conversation
    world.wait(days=3)
    await listen(world)
    assert await outcomes(ann) == [outcome]


async def test_a_short_downtime_skips_nothing(world, ann, chat):
    await chat(outgoing=True)
    world.wait(hours=23)
    await world.database.write(world.app.resume)
    assert await outcomes(ann) == ["waiting"]
    world.wait(hours=26)
    await listen(world)
    assert await outcomes(ann) == ["no"]


async def test_nothing_is_counted_while_stopped_or_for_the_archived(world, ann, chat):
    await chat(outgoing=True)
    await chat(outgoing=False)
    await ann.say("/archive sam")
    world.wait(days=2)
    await chat(outgoing=True)
    await (await ann.say("/auto")).tap("Stop")
    await chat(outgoing=True, contact=78, name="Kim")
    assert await outcomes(ann) == ["yes"]


@pytest.mark.parametrize(
    "order", ["out sent in replied", "sent out replied in", "out in sent replied"]
)
async def test_typing_does_not_double_it(world, ann, chat, order):
    await chat(outgoing=True)
    await chat(outgoing=False)
    world.wait(days=5)
    for step in order.split():
        world.wait(minutes=5)
        if step in ("out", "in"):
            await chat(outgoing=step == "out")
        else:
            await ann.say("/sent sam" if step == "sent" else "/replied sam yes")
    assert await outcomes(ann) == ["yes", "yes"]


async def test_a_change_in_history_stands(world, ann, chat):
    await chat(outgoing=True)
    await (await ann.say("/history sam")).tap("1", "Don't count")
    await chat(outgoing=False)
    assert await outcomes(ann) == ["skipped"]


@pytest.mark.parametrize("name", ["Sam", "Sam Okafor"])
async def test_a_like_name_is_offered_as_a_merge(world, ann, chat, name):
    await ann.say("/replied sam no 1 feb", "/sent sam")
    await chat(outgoing=True, name=name)
    assert len(await outcomes(ann)) == 3
    await (await ann.say("/odds sam")).tap("Merge")
    await chat(outgoing=False, name=name)
    assert "Sam: 1 of 2" in await ann.say("/people")
    assert await outcomes(ann) == ["no", "yes"]


async def test_two_people_can_be_kept_apart(ann, chat):
    await ann.say("/replied sam no")
    await chat(outgoing=True)
    await (await ann.say("/auto")).tap("Not the same")
    assert (await ann.say("/people")).labels == ["Sam (2)", "Sam"]


async def test_someone_who_is_not_allowed_leaves_nothing(world, bob):
    world.allowed = Allowed(frozenset([1]))
    assert await bob.do(Connected) is None
    assert await bob.do(Seen, contact=5, name="Kim") is None
    assert await world.sql("SELECT user FROM books") == [(1,)]


async def test_forgetting_takes_the_contacts_id_and_times(world, ann, chat):
    await chat(outgoing=True)
    await (await ann.say("/forget sam")).tap("Forget")
    assert await world.sql("SELECT 1 FROM chats UNION ALL SELECT 1 FROM contacts") == []
