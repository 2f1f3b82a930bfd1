import pytest

from bot.app import Allowed
from bot.core.messages import Joined, Moved, Tap
from bot.core.registry import COMMANDS
from tests.world import GROUP, World

PRIVATE_LIFE = [
    "/timezone Tokyo",
    "/outlook 90%",
    "/baserate 50%",
    "/invite netflix 60% 50%",
    "/invite wink 70% 10%",
    "/replied sam yes #jobs\nalicia no #secret\nzed yes",
    "/sent sam",
    "/guess sam 10%",
    "/invite netflix from sam",
    "/odds sam",
]


async def test_a_groups_replies_are_the_same_with_and_without_private_data(tmp_path):
    script = [
        *(f"/{name}" for name in COMMANDS),
        "/odds zed",
        "/odds #secret",
        "/history zedd",
        "/invite wink",
        *(example for command in COMMANDS.values() for example in command.examples),
        *(f"/{name}" for name in COMMANDS),
    ]

    async def heard(folder, private_life):
        async with World(folder) as world:
            await world.user().say("/start", *private_life)
            return [str(await world.user().within().say(line)) for line in script]

    assert await heard(tmp_path / "with", PRIVATE_LIFE) == await heard(tmp_path / "without", [])


async def test_only_its_owner_can_use_a_button(ann, bob):
    await bob.within().say("/replied sam no")
    for command, label in [("/replied sam no", "Undo"), ("/invite netflix", "It was interest")]:
        card = await ann.within().say(command)
        assert "someone else's" in (await bob.within().tap(card, label)).toast
    for member in (ann, bob):
        assert "0 of 1" in await member.within().say("/odds sam")


async def test_a_private_button_does_nothing_in_a_group(ann):
    await ann.within().say("/replied alice no")
    card = await ann.say("/replied sam no")
    for label in card.labels:
        assert "someone else's" in (await ann.within().tap(card, label)).toast


async def test_forged_button_data_changes_nothing(ann):
    real = (await ann.say("/replied sam no")).key("Undo").data
    flipped = [real[:at] + chr(ord(real[at]) ^ 1) + real[at + 1 :] for at in range(len(real))]
    for data in [*flipped, "", "undo", real[8:], real[:8], real + " ", "é" * 32, "/undo"]:
        assert "expired" in (await ann.do(Tap, data=data)).toast
    assert "0 of 1" in await ann.say("/odds sam")


async def test_an_anonymous_admin_cannot_log(world, ann):
    assert "anonymously" in await ann.within(anonymous=True).say("/replied sam no")
    assert await world.sql("SELECT * FROM books") == []


@pytest.mark.parametrize(
    "command",
    [
        "/invite netflix from Zelda",
        "/invite wink from Zelda",
        "/baserate Zelda 10%",
        "/export",
        "/import",
        "/erase",
    ],
)
async def test_what_is_private_gets_a_link_and_no_echo_in_a_group(world, ann, command):
    card = await ann.within().say(command)
    assert card.key("Open").url.startswith("https://t.me/heardback_bot")
    assert "Zelda" not in str(card)
    assert b"zelda" not in world.stored_bytes().lower()


async def test_an_unknown_command_is_not_kept(world, ann):
    await ann.say("/zelda")
    assert b"zelda" not in world.stored_bytes()


async def test_together_reads_this_groups_books_only(ann, bob):
    await ann.say("/replied sam yes")
    await ann.within(-200).say("/replied sam yes")
    await ann.within().say("/replied sam no")
    card = await bob.within().say("/replied SAM yes", "/together sam")
    assert "1. Ann: 0 of 1, Bayesian 33%\n2. Bob: 1 of 1, Bayesian 67%" in card
    assert "All of you (A): 1 of 2" in card


async def test_a_stranger_is_told_their_id_and_nothing_is_kept(world):
    world.allowed, stranger = Allowed(), world.user(4242)
    for message in ("/start", "/replied sam no", "hello", "/nonsense"):
        assert "4242" in await stranger.say(message)
    assert "4242" in await stranger.upload("name,date,replied\nsam,2026-01-01,no")
    assert "What I keep" in await stranger.say("/privacy")
    await stranger.say("/export pdf")
    assert await world.sql("SELECT * FROM books") == []


async def test_an_allowed_user_admits_a_group_for_as_long_as_they_are_allowed(world, ann, bob):
    world.allowed = Allowed(frozenset([ann.id]))
    assert "private" in await bob.within().say("/replied sam no")
    await ann.within().say("/help")
    card = await bob.within().say("/replied sam no")
    assert "0 of 1" in card
    assert "private" in await bob.say("/replied sam no")
    assert "private" in await bob.within(-200).say("/replied sam no")
    world.allowed = Allowed()
    assert "private" in await bob.within().say("/replied sam no")
    assert "no longer" in await card.tap("Undo")
    assert b"Sam" in (await bob.say("/export json")).file.content


async def test_a_group_is_greeted_once_and_only_for_an_allowed_user(world, ann, bob):
    world.allowed = Allowed(frozenset([ann.id]))
    assert await bob.within().do(Joined) is None
    assert "public" in await ann.within().do(Joined)
    assert await ann.within().do(Joined) is None


async def test_a_supergroup_keeps_its_books_and_buttons(world, ann, bob):
    world.allowed = Allowed(frozenset([ann.id]))
    await ann.within().say("/help")
    card = await bob.within().say("/replied sam no")
    for _ in range(2):
        await ann.within().do(Moved, moved_to=-999)
    assert "0 of 2" in await bob.within(GROUP).say("/replied sam no"), "a straggler follows"
    assert "1 of 2" in await bob.within(-999).tap(card, "They replied late")
