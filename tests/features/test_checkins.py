from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.app import Allowed
from bot.core.messages import Blocked


async def run_for(world, hours):
    """Gives the time of each check-in, looking every half hour."""
    times = []
    for _ in range(hours * 2):
        world.wait(minutes=30)
        times += [world.time for _ in await world.check_ins()]
    return times


async def test_one_nameless_check_in_comes_after_the_wait(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=47)
    assert not await world.check_ins()
    await world.restart()
    world.wait(hours=1)
    (nudge,) = await world.check_ins()
    assert "Sam" not in str(nudge)
    assert not any(char.isdigit() for char in str(nudge))
    assert not await run_for(world, 72)
    assert "0 of 1\n1 is unconfirmed" in await ann.say("/people")


@pytest.mark.parametrize(
    ("zone", "start"),
    [
        ("Pacific/Auckland", "2026-04-01"),  # the clocks go back on the 5th
        ("Asia/Kolkata", "2026-03-02"),
        ("Europe/Berlin", "2026-03-25"),  # and forward on the 29th
        ("America/Los_Angeles", "2026-10-28"),
    ],
)
async def test_check_ins_keep_to_waking_hours_and_to_one_a_day(world, ann, zone, start):
    world.time = datetime.fromisoformat(start).replace(tzinfo=ZoneInfo(zone))
    await ann.say(f"/timezone {zone}")
    times = []
    for number in range(10):
        await ann.say(f"/sent person{number}")
        times += await run_for(world, 17)
    assert len(times) >= 4
    assert all(9 <= time.astimezone(ZoneInfo(zone)).hour < 22 for time in times)
    assert all(later - time >= timedelta(days=1) for time, later in pairwise(times))


async def test_downtime_with_five_due_gives_one_check_in(world, ann):
    await ann.say("/sent alice\nbob\ncarol\ndave\nerin")
    world.wait(days=5)
    (nudge,) = await world.check_ins()
    assert not await run_for(world, 48)
    opened = await nudge.tap("Open")
    assert all(name in opened for name in ("Alice", "Bob", "Carol", "Dave", "Erin"))
    await opened.tap("✅ Alice", "❌ Bob", "❌ Carol", "❌ Erin")
    assert "1 is unconfirmed" in await ann.say("/people")


async def test_logging_the_outcome_settles_the_attempt(world, ann):
    await ann.say("/sent alice", "/replied alice yes")
    assert (await ann.say("/history alice")).labels == ["1 ✅"]
    assert not await run_for(world, 96)


async def test_mondays_button_tapped_twice_on_thursday(world, ann):
    monday = await ann.say("/sent sam")
    world.wait(days=3)
    await ann.say("/sent sam")
    await world.restart()
    assert "1 of 1" in await monday.tap("Replied")
    assert "already settled" in await monday.tap("Replied")
    history = await ann.say("/history sam")
    assert "1. Thu 5 Mar: waiting\n2. Mon 2 Mar: replied" in history


async def test_a_follow_up_is_the_same_attempt_and_keeps_its_wait(world, ann):
    await ann.say("/sent sam")
    world.wait(days=1)
    assert "follow-up" in await ann.say("/sent sam")
    assert (await ann.say("/history sam")).labels == ["1 ⏳"]
    assert not await run_for(world, 23)
    assert len(await run_for(world, 1)) == 1


async def test_undoing_a_follow_up_keeps_the_attempt(ann):
    assert "Undone: Sam, follow-up" in await ann.say("/sent sam", "/sent sam", "/undo")
    assert "1 waiting" in await ann.say("/people")


async def test_a_backdated_outcome_never_settles_a_later_attempt(ann):
    await ann.say("/sent sam", "/replied sam yes yesterday")
    assert (await ann.say("/history sam")).labels == ["1 ⏳", "2 ✅"]


async def test_a_backdated_outcome_settles_an_attempt_of_that_day(world, ann):
    world.wait(hours=6)
    await ann.say("/sent sam")
    world.wait(days=1)
    await ann.say("/replied sam yes yesterday")
    assert (await ann.say("/history sam")).labels == ["1 ✅"]


async def test_a_no_becomes_a_late_reply_without_a_new_entry(ann):
    card = await ann.say("/replied sam no")
    assert "1 of 1" in await card.tap("They replied late")
    assert "already" in await card.tap("They replied late")


async def test_an_archived_person_is_in_no_list_button_or_check_in(world, ann):
    await ann.say("/sent samuel", "/replied alice yes", "/archive samuel")
    assert not await run_for(world, 96)
    for command in ("/people", "/replied", "/sent", "/odds", "/history", "/replied samual yes"):
        assert "Samuel" not in str(await ann.say(command))
    assert "Samuel" in await ann.say("/me samuel yes", "/people")


async def test_check_ins_pause_while_the_bot_is_blocked(world, ann):
    await ann.say("/replied alice yes", "/sent sam")
    assert len(await run_for(world, 48)) == 1
    await ann.do(Blocked)  # which is why that check-in did not arrive
    assert not await run_for(world, 96)
    assert "Alice: 1 of 1" in await ann.say("/people")
    assert len(await run_for(world, 96)) == 1


async def test_no_check_in_when_turned_off_or_in_a_group_or_no_longer_allowed(world, ann, bob):
    await ann.say("/settings checkins off", "/sent sam")
    await ann.within().say("/sent sam")
    await bob.say("/sent sam")
    world.allowed = Allowed(frozenset([ann.id]))
    assert not await run_for(world, 96)


@pytest.mark.parametrize(("wait", "hours"), [("6 hours", 6), ("5 days", 120)])
async def test_a_tag_has_its_own_wait(world, ann, wait, hours):
    await ann.say(f"/settings wait #jobs {wait}", "/sent acme #jobs")
    start = world.time
    assert await run_for(world, hours) == [start + timedelta(hours=hours)]


async def test_the_time_zone_is_offered_with_the_first_check_in_only(ann):
    assert "Set my time zone" in (await ann.say("/sent sam")).labels
    assert "Set my time zone" not in (await ann.say("/sent alice")).labels


async def test_a_backdated_follow_up_on_the_same_day_is_the_same_attempt(world, ann):
    world.wait(hours=3)
    await ann.say("/sent sam")
    world.wait(days=1)
    assert "follow-up" in await ann.say("/sent sam yesterday")


async def test_a_check_in_moves_past_what_was_settled_by_typing(world, ann):
    await ann.say("/sent sam\nbob")
    world.wait(days=2)
    opened = await (await world.check_ins())[0].tap("Open")
    await ann.say("/replied sam yes")
    assert (await opened.tap("❌ Sam")).labels[:2] == ["✅ Bob", "❌ Bob"]
    assert "1 of 1" in await ann.say("/odds sam")
