"""Every transcript, and every conversation in the docs, is what the bot really says.

A line that starts with `> ` is played; the rest is compared. `pytest --rewrite` updates them.

    > /replied sam no       a message (⏎ is a new line)
    > [Why?]                a tap on the latest button with that label
    > (edit) /replied …     an edit of the last message
    > (file) name,date…     a file
    > (chats connected)     connects them, and leaves out the notice that follows
    > (to Sam)              a message in a connected chat; also (from Sam)
    > (3 days later)        the clock moves, and any check-in arrives
    > Bob: /odds sam        any of these, by a member of a group
"""

import re
from functools import partial
from pathlib import Path
from zlib import crc32

import pytest

from bot.core.messages import Connected, Seen
from bot.core.registry import COMMANDS
from tests.reference import commands_page
from tests.world import World

ROOT = Path(__file__).parents[1]
TRANSCRIPTS = sorted((ROOT / "tests/conversations").glob("*.txt"))
IN_DOCS = re.compile(r"(?<=```text\n)> .*?(?=```)", re.DOTALL)
DOCS = [
    doc
    for doc in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    if IN_DOCS.search(doc.read_text("utf-8"))
]
MEMBERS = {"Ann": 1, "Bob": 2, "Cat": 3, "Dev": 4, "Eve": 5}


async def play(script, folder):
    async with World(folder) as world:
        cards, typed, turns = [], None, []
        for line in re.findall(r"^> (.*)", script, re.MULTILINE):
            member, _, words = line.partition(": ")
            user = (
                world.user(MEMBERS[member], member).within() if member in MEMBERS else world.user()
            )
            words = (words if member in MEMBERS else line).replace(" ⏎ ", "\n")
            if later := re.fullmatch(r"\((\d+) (\w+?)s? later\)", words):
                world.wait(**{later[2] + "s": int(later[1])})
                await world.database.write(partial(world.app.listened, until=int(world.now())))
                answers = await world.check_ins()
            elif tap := re.fullmatch(r"\[(.*)\]", words):
                card = next(card for card in reversed(cards) if tap[1] in card.labels)
                answers = [await user.tap(card, tap[1])]
            elif chat := re.fullmatch(r"\((to|from) (.+)\)", words):
                contact, outgoing = crc32(chat[2].encode()), chat[1] == "to"
                answers = [await user.do(Seen, contact=contact, name=chat[2], outgoing=outgoing)]
            elif words == "(chats connected)":
                await user.do(Connected)
                answers = []
            elif words.startswith("(edit) "):
                answers = [await user.edit(typed, words.removeprefix("(edit) "))]
            elif words.startswith("(file) "):
                answers = [await user.upload(words.removeprefix("(file) "))]
            else:
                answers = [typed := await user.say(words)]
            answers = list(filter(None, answers))
            cards += answers
            turns.append("\n".join([f"> {line}", *map(str, answers)]) + "\n")
        return "\n".join(turns)


def settle(path, played, request):
    if request.config.getoption("--rewrite"):
        path.write_text(played, "utf-8")
    assert played == path.read_text("utf-8")


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_transcript(path, tmp_path, request):
    settle(path, await play(path.read_text("utf-8"), tmp_path), request)


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
async def test_conversations_in_the_docs(path, tmp_path, request):
    text = path.read_text("utf-8")
    played = [
        await play(script, tmp_path / str(n)) for n, script in enumerate(IN_DOCS.findall(text))
    ]
    settle(path, IN_DOCS.sub(lambda _: played.pop(0), text), request)


def test_every_command_is_in_a_transcript():
    typed = "".join(path.read_text("utf-8") for path in TRANSCRIPTS)
    assert set(re.findall(r"^> (?:\w+: )?/(\w+)", typed, re.MULTILINE)) >= set(COMMANDS)


def test_the_command_reference_is_current(request):
    settle(ROOT / "docs/commands.md", commands_page(), request)
