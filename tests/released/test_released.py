"""What each version wrote still works: its database, buttons, undo history and exports."""

import csv
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.core.messages import Tap
from bot.telegram import steps
from bot.telegram.updates import unpack
from storage import migrations
from tests.released.queued import INBOX, OUTBOX
from tests.transfer.talk import adds_nothing, exported, history, imported
from tests.world import GROUP, World

HERE = Path(__file__).parent
VERSIONS = [f"version_{number + 1}" for number in range(len(migrations.scripts()))]
OWNERS = {"export.csv": 1, "export.json": 1, "chats.json": 2}
EXPORTS = [
    f"{each}/{name}" for each in VERSIONS for name in OWNERS if (HERE / each / name).exists()
]
SCHEMA = "SELECT name, sql FROM sqlite_schema ORDER BY name"


def buttons(version):
    with (HERE / version / "buttons.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [pytest.param(version, row, id=f"{version}-{row['action']}") for row in rows]


@asynccontextmanager
async def upgraded(version, folder):
    """Today's bot on that version's database, at the time it was saved."""
    with closing(sqlite3.connect(folder / "heardback.db")) as old:
        old.executescript((HERE / version / "database.sql").read_text("utf-8"))
    async with World(folder) as world:
        world.wait(days=4, hours=3)
        yield world


def records(content):
    if content.startswith(b"{"):
        return json.loads(content)["books"]
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def as_far_as(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {name: as_far_as(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(as_far_as, old, new, strict=True))
    return new


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_database_ends_up_with_the_schema_of_a_new_one(version, tmp_path):
    async with upgraded(version, tmp_path) as world, World(tmp_path / "new") as new:
        assert await world.sql(SCHEMA) == await new.sql(SCHEMA)


@pytest.mark.parametrize("export", EXPORTS)
async def test_a_database_still_gives_its_export_and_knows_it_again(export, tmp_path):
    file = HERE / export
    content = file.read_bytes()
    async with upgraded(file.parent.name, tmp_path) as world:
        user = world.user(OWNERS[file.name]).within(OWNERS[file.name], member_of=(GROUP,))
        again = await exported(user, file.suffix[1:])
        assert as_far_as(records(content), records(again)) == records(content)
        assert await adds_nothing(user, content)


@pytest.mark.parametrize("export", EXPORTS)
async def test_an_export_comes_into_an_empty_book_whole(export, world, ann):
    file = HERE / export
    content = file.read_bytes()
    world.wait(days=4, hours=3)
    if file.suffix == ".csv":
        await ann.say("/timezone Berlin")
    await imported(ann.within(ann.id, member_of=(GROUP,)), content)
    again = await exported(ann, file.suffix[1:])
    assert as_far_as(records(content), records(again)) == records(content)


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_csv_column_keeps_its_place(version, ann):
    header = (HERE / version / "export.csv").read_bytes().splitlines()[0]
    await ann.say("/replied sam no")
    assert (await exported(ann)).startswith(header)


@pytest.mark.parametrize(("version", "button"), [b for each in VERSIONS for b in buttons(each)])
async def test_a_button_of_each_action_works(version, button, tmp_path, monkeypatch):
    monkeypatch.chdir(HERE / version)  # an import's buttons name upload.csv
    async with upgraded(version, tmp_path) as world:
        user = world.user(int(button["user"])).within(int(button["chat"]))
        card = await user.do(Tap, data=button["data"], quoted=button["quoted"])
        assert card.text or card.file, card  # a refusal is only a toast
        assert not re.search("^Try /|I can't open", card.text, re.MULTILINE)


@pytest.mark.parametrize("version", VERSIONS)
async def test_the_whole_history_can_be_undone(version, tmp_path):
    async with upgraded(version, tmp_path) as world:
        ann = world.user()
        while "nothing to undo" not in (card := await ann.say("/undo")):
            assert "Undone" in card
        assert await history(ann) == []
        assert not (await ann.say("/people")).labels


async def test_what_version_2_had_queued(tmp_path):
    async with upgraded("version_2", tmp_path) as world:
        left = await world.database.write(lambda db: steps.left_over(db, world.app))
        assert [message for _, message in left.messages] == OUTBOX
        assert [unpack(body) for (body,) in await world.sql("SELECT body FROM inbox")] == INBOX
