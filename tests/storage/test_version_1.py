"""What version 1 wrote opens whole: records, undo history, old buttons and queued work."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.messages import Tap
from bot.telegram import inbox
from tests.world import World

UNDO_SAMS_NO = 'uDcHD8N2["","undo",16]'
ANSWER_A_QUESTION = "xqe6LLaC31"
SCHEMA = "SELECT name, sql FROM sqlite_schema ORDER BY name"


@pytest.fixture
async def world(tmp_path):
    with closing(sqlite3.connect(tmp_path / "heardback.db")) as old:
        old.executescript(Path(__file__).with_name("version_1.sql").read_text("utf-8"))
    async with World(tmp_path) as world:
        yield world


async def test_it_ends_up_with_the_schema_of_a_new_database(world, tmp_path):
    async with World(tmp_path / "new") as new:
        assert await world.sql(SCHEMA) == await new.sql(SCHEMA)


async def test_its_records(world, ann):
    card = await ann.say("/odds sam")
    for words in ("1 of 2", "(G): 60%", "Waiting"):
        assert words in card
    more = await card.tap("More")
    assert "You to them: 1 of 1" in more
    assert "16% interested" in more
    assert "10% outlook" in await ann.say("/odds #jobs")
    assert "Your guesses 0.360" in await ann.say("/accuracy")
    assert "Your own record: 1 of 1" in await ann.say("/invite netflix")
    assert "Berlin" in await ann.say("/settings")
    assert (await ann.say("/people")).labels == ["Sam", "Pepe"]
    assert "1 of 1" in await ann.within().say("/odds sam")
    world.wait(days=2)
    assert len(await world.check_ins()) == 1


async def test_its_undo_history_and_buttons(ann):
    assert "Undone: “José is now Pepe” no longer holds" in await ann.say("/undo")
    assert "1 of 1" in await ann.do(Tap, data=UNDO_SAMS_NO)
    assert "Юрий: replied" in await ann.do(Tap, data=ANSWER_A_QUESTION)


async def test_its_queued_work(world):
    results = await world.database.write(lambda db: inbox.left_over(db, world.app))
    await world.database.write(lambda db: inbox.handle(db, world.app, 10, set(), results))
    unsent, answered = (message.text for _, message in results.messages)
    assert unsent == "An unsent reply"
    assert "1 of 2" in answered
