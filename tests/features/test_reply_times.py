import re

from bot.core.messages import Seen


async def talk(world, ann, name, minutes, times):
    """Ann writes every five days, and is answered after so many minutes."""
    for _ in range(times):
        await ann.do(Seen, contact=len(name), name=name, outgoing=True)
        world.wait(minutes=minutes)
        await ann.do(Seen, contact=len(name), name=name, outgoing=False)
        world.wait(days=5)


def chance(card):
    return int(re.search(r"Reply by .*: <?(\d+)% chance", card.text)[1])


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
