"""Checks over the whole registry. `Card` holds each reply to Telegram's limits and HTML rules."""

import re

import pytest

from bot.core.messages import Seen
from bot.core.registry import ACTIONS, COMMANDS, Action
from bot.features import guide
from tests.fake_telegram import rules

AWKWARD = [
    "<3",
    "a&b;",
    "</b>",
    "x@name",
    "a /start",
    "evil.com",
    "देवी.com",
    "☃.net",
    "4242424242424242",
    "\x1b[31mred\x07",
    "שרה",
    "{0}%s",
    "😀" * 64,
]


@pytest.fixture
def no_drawing(monkeypatch):
    for chart in ("belief", "calibration", "coin", "markov", "crowd"):
        monkeypatch.setattr(f"bot.features.chart.draw_{chart}", lambda *_: b"a picture")


async def wander(user, card, depth, seen):
    """Taps every button that leads anywhere, undoing whatever that changes."""
    seen.append(card)
    for label in card.labels if depth else []:
        if not (card.key(label).url or label in ("Undo", "Forget", "Erase everything")):
            after = await user.tap(card, label)
            if label not in ("Back", "‹ Previous"):
                await wander(user, after, depth - 1, seen)
            if "Undo" in after.labels and label != "Back":
                await after.tap("Undo")


async def lived_in(user, name):
    await user.say(
        f"/replied {name} no 1 feb #jobs #cold\n{name} yes 2 feb #referral\nalice yes",
        "/replied " + "\n".join(f"person{number} no" for number in range(12)),
        f"/sent {name} 3 days ago #jobs",
    )


@pytest.mark.parametrize("name", COMMANDS)
async def test_examples_and_bare_commands_work(ann, name, no_drawing):
    command = COMMANDS[name]
    user = ann if command.works(private=True) else ann.within()
    await lived_in(user, "sam")
    for message in [f"/{name}", *command.examples]:
        assert not re.search("^Try /", (await user.say(message)).text, re.MULTILINE), message


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("chat", [1, -100])
async def test_nonsense_gets_an_answer_in_an_empty_book(ann, name, chat):
    for nonsense in [
        "",
        "#",
        "0",
        "1",
        '"',
        "<b>",
        "not",
        "to",
        "from",
        "\u200b",
        "x" * 4000,
        "- 5% #",
    ]:
        assert (await ann.within(chat).say(f"/{name} {nonsense}")).text


async def test_every_button_leads_somewhere_and_every_action_has_a_button(
    world, ann, monkeypatch, no_drawing
):
    used, run = set(), Action.run
    monkeypatch.setattr(
        Action, "run", lambda self, *args: used.add(self.function) or run(self, *args)
    )
    await lived_in(ann, "sam")
    await lived_in(ann.within(), "sam")
    extras = [
        "/replied alcie no",
        "/guess alicee 5%",
        "/replied sam",
        "/sent sam",
        "/odds sam",
        "/baserate sam",
    ]
    messages = [*(f"/{name}" for name in COMMANDS), "/invite netflix from sam", *extras]
    messages.append("/invite an unknown sign")
    seen = []
    await wander(ann, await ann.say("/sent zed"), 1, seen)
    for message in [*messages, "/odds #jobs", "/rename sam to alice"]:
        await wander(ann, await ann.say(message), 2, seen)
    await wander(ann.within(), await ann.within().say("/together"), 1, seen)
    await wander(ann, await ann.upload("name,date,replied\nsam,03/04/2025,no"), 2, seen)
    await (await ann.say("/history sam")).tap("1", "No reply", "Undo")
    await (await ann.say("/invite netflix")).tap("Assumptions", "Base 20%")
    await (await ann.say("/streaks sam")).tap("Chart")
    await (await ann.say("/sent wonka #jbos")).tap("I meant #jobs")
    await (await ann.say("/help")).tap("Look", "Back")
    await (await ann.edit(await ann.say("alice replied"), "noor replied")).tap("Yes, add")
    await (await ann.say("/history sam")).tap("1", "Delete")
    await (await ann.say("/sent kim 4 days ago #a", "/sent kim #b", "/replied kim no")).tap("#b")
    for message in ("/history #jobs", "/people #cold"):
        await ann.say(
            "/replied " + "\n".join(f"firm{number} no #jobs #cold" for number in range(12))
        )
        await (await ann.say(message)).tap("More")
    await (await ann.say("/sent lee", "/replied lee yes")).tap("Separate")
    await (await ann.say("/sent max 5 days ago", "/hope max")).tap("Settle", "✅")
    await (await (await world.check_ins())[0].tap("Open")).tap("No reply to all")
    await (await ann.within().say("/sent dave")).tap("10%")
    await (await ann.within().say("/accuracy")).tap("My own")
    await ann.do(Seen, contact=7, name="Lee", outgoing=True)
    await (await ann.say("/auto")).tap("Stop", "Start again", "Not the same", "Undo")
    await (await ann.say("/auto")).tap("Merge")
    await (await ann.say("/forget sam")).tap("Forget")
    await (await ann.say("/erase")).tap("Erase")
    await (await ann.say("/sent sam")).tap("Set my time zone")
    assert not [card for card in seen if "expired" in card.toast]
    assert [name for name, action in ACTIONS.items() if action.function not in used] == []


@pytest.mark.parametrize("name", AWKWARD, ids=ascii)
async def test_an_awkward_name_stays_text_on_every_screen(ann, name, no_drawing):
    await lived_in(ann, name)
    seen = []
    takes_a_name = [each.name for each in COMMANDS.values() if "NAME" in each.arguments]
    for message in [
        "/people",
        f"/invite netflix from {name}",
        f"/invite {name} 70% 40%",
        f"/markov a {name} a",
        f"/rename {name} to alice",
        f"/replied {name}x",
        *(f"/{command} {name}" for command in takes_a_name),
    ]:
        await wander(ann, await ann.say(message), 1, seen)
    visible = name.replace("\x1b", "").replace("\x07", "").lower()
    assert sum(visible in card.text.lower() for card in seen) > 20
    for card in seen:
        assert not re.search("[\x00-\x09\x0b-\x1f]", str(card))
        outside_code = re.sub("<code>.*?</code>", "", card.reply.text).lower()
        assert not re.search(r"@name|a /start|\.com|\.net|4242", outside_code), card


@pytest.mark.parametrize("private", [True, False])
def test_the_menus_are_short_and_valid(private):
    menu = guide.menu(private=private)
    rules.check_commands([{"command": each.name, "description": each.summary} for each in menu])
    assert 6 <= len(menu) <= 10
    assert all(each.works(private=private) for each in menu)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("typed", ["", "sam", "- 5% #"])
async def test_in_a_group_every_command_shown_carries_the_bots_name(ann, name, typed):
    card = await ann.within().say(f"/{name} {typed}")
    assert not re.search(rf"(?<!\S)/({'|'.join(COMMANDS)})\b(?!@heardback_bot)", card.text)
