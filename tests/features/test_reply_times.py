import re

import pytest

from bot.core.messages import Seen


async def talk(world, ann, name, minutes, times):
    """Ann writes every five days, and is answered after so many minutes."""
    for _ in range(times):
        await ann.do(Seen, contact=len(name), name=name, outgoing=True)
        world.wait(minutes=minutes)
        await ann.do(Seen, contact=len(name), name=name, outgoing=False)
        world.wait(days=5)


def chance(card):
    return int(re.search(r"Reply by .*: <?(\d+)%", card.text)[1])


async def test_thirty_hours_mean_more_from_a_quick_friend(world, ann):
    for _ in range(10):
        await talk(world, ann, "Quick", 5, 1)
        await talk(world, ann, "Slow", 40 * 60, 1)
    for name in ("Quick", "Slow"):
        await ann.do(Seen, contact=len(name), name=name, outgoing=True)
    world.wait(hours=30)
    quick, slow = await ann.say("/odds quick"), await ann.say("/odds slow")
    assert "longer than any reply" in quick
    assert "10 of 10 replies took longer" in slow
    assert "Usually answers within 40 hours" in slow
    assert chance(quick) < chance(slow)
    assert f"Slow: 30 hours · {chance(slow)}% by" in await ann.say("/waiting")
    assert f"That leaves {chance(slow)}% by" in await slow.tap("Why?")


async def test_a_tap_gives_only_an_upper_bound(world, ann):
    for _ in range(6):
        card = await ann.say("/sent sam")
        world.wait(minutes=58)
        await card.tap("Replied")
        world.wait(days=3)
    card = await ann.say("/sent sam")
    assert "All 6 replies came within an hour" in card
    assert "Usually" not in card


async def test_a_typed_time_teaches_it(world, ann):
    for _ in range(8):
        await ann.say("/sent sam")
        world.wait(hours=10)
        await ann.say("/replied sam yes 580 minutes ago")
        world.wait(days=3)
    assert "Usually answers within 20 minutes" in await ann.say("/hope sam")


async def test_a_tag_says_how_long_firms_take_even_past_the_wait(world, ann):
    await talk(world, ann, "Quick", 5, 10)
    for firm in ("acme", "globex", "hooli", "initech"):
        await ann.say(f"/sent {firm} 20 days ago #jobs", f"/replied {firm} yes 10 days ago")
    assert re.search("Usually answered within 1[01] days", (await ann.say("/odds #jobs")).text)
    assert re.search("Usually answers within 1[01] days", (await ann.say("/sent wonka #jobs")).text)


async def test_no_claim_about_the_next_ten_is_near_certain(ann):
    await ann.say("/replied " + "\n".join(f"firm{number} yes #jobs" for number in range(30)))
    assert "next ten: 95% or so" in await ann.say("/odds #jobs")


@pytest.mark.parametrize(("when", "at_first", "on_day_3"), [("1 minute ago", 5, 79), ("", 21, 71)])
async def test_replies_slower_than_the_wait_miss_its_deadline(world, ann, when, at_first, on_day_3):
    await ann.say("/sent " + "\n".join(f"firm{number} #jobs" for number in range(12)))
    world.wait(days=10)
    await ann.say("/replied " + "\n".join(f"firm{number} yes {when}" for number in range(12)))
    assert chance(await ann.say("/sent newco #jobs")) == at_first
    assert "Reply by Sat 12:00: 83%" in await ann.say("/sent sam")
    await ann.say("/undo")
    world.wait(days=3)
    card = await ann.say("/hope newco")
    assert f"Reply by 22 Mar: {on_day_3}%" in card
    assert "Too early" in card
    world.wait(days=8)
    assert "Nothing yet since" in await ann.say("/hope newco")


async def test_answering_check_ins_makes_nobody_slow(world, ann):
    for _ in range(8):
        card = await ann.say("/sent sam")
        world.wait(days=3)
        await card.tap("Replied")
    assert chance(await ann.say("/sent sam")) == 93
    world.wait(hours=49)
    assert "Nothing yet since" in await ann.say("/odds sam")


async def test_replies_typed_with_no_time_tell_slow_from_quick(world, ann):
    for _ in range(8):
        await ann.say("/sent slow\nquick")
        world.wait(minutes=5)
        await ann.say("quick replied")
        world.wait(hours=39, minutes=55)
        await ann.say("slow replied")
        world.wait(days=2)
    await ann.say("/sent slow\nquick")
    world.wait(hours=30)
    assert "81%, roughly" in await ann.say("/odds slow")
    assert "10%, roughly" in await ann.say("/odds quick")


async def test_all_replies_means_all_in_the_record(world, ann):
    await ann.say("/replied old yes #jobs")
    await ann.say(*["/replied " + "\n".join(f"firm{n} no #jobs" for n in range(30))] * 2)
    await ann.say("/sent acme #jobs, hooli #jobs, wonka #jobs")
    world.wait(days=3)
    await ann.say("/replied acme yes, hooli yes, wonka yes")
    assert "3 timed replies all came within 3 days" in await ann.say("/odds #jobs")
