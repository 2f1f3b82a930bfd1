"""Trouble on the bot's own machine."""

import asyncio
import os
import resource
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from storage import migrations
from tests.fake_telegram import faults, until
from tests.telegram.plants import NOBODY
from tests.telegram.rig import Bot, query
from tests.telegram.storm import storm


async def test_a_thousand_commands_through_kills_and_redelivery(bot):
    damage = await storm(bot, users=100, commands=1000, kills=5)
    assert (damage.wrong_books, damage.wrong_chats, damage.wrong_seen_books) == (0, 0, 0)
    assert bot.rows("entries") == 1000 + damage.seen_messages // 2
    assert damage.kills_with_work_in_hand
    assert damage.redelivered
    assert all(bot.telegram.calls_to(each) for each in ("setWebhook", "deleteWebhook"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.usefixtures("either_mode")
async def test_a_full_disk_and_a_locked_database(telegram, bot, ann):
    bot.run_with(lock_seconds=0)
    bot.settings["PYTHONDONTWRITEBYTECODE"] = 1  # the limit below would cut those files short
    await bot.start()
    await ann.log()
    await bot.drained()

    async def waits_out(reason, mend):
        ann.write(3)
        await bot.unhealthy(reason)
        assert len(telegram.updates.pending) == 3  # not on disk, so not confirmed
        assert not ann.chat.unread
        mend()
        await ann.read()
        await bot.drained()

    # No file may grow past the size of the database's log.
    size = (bot.folder / "heardback.db-wal").stat().st_size
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    await waits_out("full", lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before))

    with closing(sqlite3.connect(bot.database, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        await waits_out("locked", other.rollback)
    await bot.healthy()


async def test_it_can_be_stopped_while_the_database_has_been_locked_from_the_start(bot):
    bot.run_with(lock_seconds=0, grace_seconds=0)
    migrations.prepare(bot.database)
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        bot.launch()
        await bot.unhealthy("locked")
        assert await bot.terminate() == 0


@pytest.mark.usefixtures("either_mode")
async def test_sigterm_finishes_the_work_in_hand(telegram, bot, ann):
    bot.run_with(grace_seconds=60)
    await bot.start()
    stall = telegram.fail("sendMessage", faults.STALL)
    ann.write(5)
    await telegram.updates.confirmed()
    stopping = asyncio.create_task(bot.terminate())
    await until(lambda: "Stopping" in bot.output)
    stall.clear()
    assert await stopping == 0
    await ann.read()
    assert (bot.rows("inbox"), bot.rows("outbox"), bot.rows("entries")) == (0, 0, 5)


async def test_what_sigterm_cannot_finish_waits_for_the_next_start(telegram, bot, ann):
    bot.run_with(grace_seconds=0.1)
    await bot.start()
    telegram.fail("sendMessage", faults.STALL, times=1)
    ann.write(2)
    await telegram.updates.confirmed()
    await until(lambda: telegram.calls_to("sendMessage"))
    assert await bot.terminate() == 0
    await bot.start()
    await ann.read()


async def test_a_backup_under_heavy_writes_restores(telegram, bot, ann):
    await bot.start()
    ann.write(5)
    await ann.read()
    crowd = [telegram.user(number, "Bobrov") for number in range(10, 60)]
    await crowd[0].ask("/replied Quillon no")
    copy = bot.folder / "copy.db"
    backup = asyncio.create_task(bot.run("backup", copy))
    while not backup.done():
        await asyncio.gather(*(user.ask("/replied Quillon no") for user in crowd))
    assert backup.result().returncode == 0
    assert copy.stat().st_mode & 0o777 == 0o600
    assert [file.name for file in bot.folder.glob("copy*")] == ["copy.db"]
    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    [counts] = query(
        copy,
        """SELECT count(*), (SELECT sum(n) FROM tallies),
        (SELECT count(*) FROM seen) - (SELECT count(*) FROM inbox) FROM entries""",
    )
    assert len(set(counts)) == 1
    assert 5 < counts[0] <= bot.rows("entries")

    await ann.log()
    await bot.drained()
    assert await bot.terminate() == 0
    copy.replace(bot.database)
    ann.count = 5
    await bot.start()
    await ann.log()


async def test_a_corrupt_file_is_refused_untouched(bot):
    migrations.prepare(bot.database)
    content = bot.database.read_bytes()[:-8192] + b"\xff" * 8192
    bot.database.write_bytes(content)
    assert f"{bot.database} is corrupt" in await bot.refusal()
    assert bot.database.read_bytes() == content


@pytest.fixture
def open_folder():
    """Unlike `tmp_path`, any user can reach it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


@pytest.mark.parametrize("volume", ["read-only", "foreign-owned"])
async def test_a_volume_that_cannot_be_written(telegram, open_folder, volume):
    is_root = os.getuid() == 0
    if volume == "foreign-owned" and not is_root:
        pytest.skip("only root can become another user")
    uid = NOBODY if is_root else os.getuid()
    data = open_folder / "data"
    bot = Bot(telegram, open_folder, DATABASE_PATH=data / "heardback.db", LOG_LEVEL="DEBUG")
    migrations.prepare(data / "heardback.db")
    if volume == "read-only":
        for each in (data, data / "heardback.db"):
            os.chown(each, uid, -1)
        data.chmod(0o555)
    bot.run_with("give_up_root")
    line = await bot.refusal()
    assert f"Cannot write {data}/heardback.db as user id {uid}" in line
    assert f"chown -R {uid} {data}" in line
