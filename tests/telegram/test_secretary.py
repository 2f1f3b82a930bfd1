"""Connected chats, through the real process."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.fake_telegram import faults, until
from tests.telegram.rig import FRIEND, query

pytestmark = pytest.mark.usefixtures("either_mode")

MARKER = "Zanzibarish"


def outcomes(bot):
    return [each for (each,) in query(bot.database, "SELECT outcome FROM entries ORDER BY id")]


def on_disk(bot, word):
    """The log is in this folder too."""
    files = (each for each in bot.folder.rglob("*") if each.is_file())
    return any(word.lower().encode() in each.read_bytes().lower() for each in files)


def listened(bot):
    return query(bot.database, "SELECT listened FROM meta")[0][0]


async def test_only_who_and_when_are_kept_and_a_contact_cannot_command(bot, ann):
    await bot.start()
    chats = ann.connect()
    notice = await ann.reply()
    chats.send(FRIEND, MARKER)
    chats.send(FRIEND, "/erase")
    chats.receive(FRIEND, "/erase")
    chats.receive(FRIEND, "", caption=MARKER, document={"file_id": MARKER, "file_name": MARKER})
    await bot.drained()
    assert outcomes(bot) == ["yes"]
    assert [each for chat in bot.telegram.chats for each in chat.bot_messages] == [notice]
    assert not notice.quoted
    assert on_disk(bot, FRIEND)
    assert not on_disk(bot, MARKER)


async def test_what_nobody_wrote_is_no_reply(bot, ann):
    await bot.start()
    chats = ann.connect()
    chats.send(FRIEND)
    chats.receive(FRIEND, is_from_offline=True)
    chats.receive(FRIEND, "", pinned_message={"text": MARKER})
    chats.send("Other", sender_business_bot={"id": 5, "is_bot": True})
    chats.send("weather_bot")
    chats.receive("weather_bot")
    await bot.drained()
    assert outcomes(bot) == ["waiting"]
    assert bot.rows("people") == 1


async def test_ids_that_change_unannounced_outlast_a_failing_lookup_and_a_kill(
    telegram, bot, ann, bob
):
    await bot.start()
    chats = ann.connect(announced=False)
    chats.send(FRIEND)
    await ann.reply()
    await bot.drained()
    stall = telegram.fail("getBusinessConnection", faults.STALL)
    chats.change_id(announced=False)
    chats.receive(FRIEND)
    await bob.log()
    await telegram.updates.confirmed()
    await bot.kill()
    stall.clear()
    telegram.fail("getBusinessConnection", faults.SERVER_ERROR, times=2)
    await bot.start()
    await bot.drained()
    assert outcomes(bot) == ["yes", "no"]
    telegram.updates.redeliver(*telegram.updates.history)
    await bot.drained()
    assert outcomes(bot) == ["yes", "no"]
    assert len(ann.chat.bot_messages) == 1


@pytest.mark.parametrize("announced", [True, False])
async def test_a_strangers_connection_leaves_nothing(bot, ann, announced):
    bot.settings["ALLOWED_USERS"] = 2
    await bot.start()
    chats = ann.connect(announced)
    chats.receive(FRIEND)
    await bot.drained()
    chats.send(FRIEND)
    chats.receive(FRIEND)
    await bot.drained()
    assert not any(map(bot.rows, ["seen", "connections", "books"]))
    await until(lambda: not (on_disk(bot, FRIEND) or on_disk(bot, chats.id)))
    assert len(bot.telegram.calls_to("getBusinessConnection")) == (not announced)
    assert not ann.chat.bot_messages


async def test_seen_messages_are_no_flood(bot, ann):
    bot.settings["MESSAGES_PER_SECOND"] = 30
    await bot.start()
    chats = ann.connect()
    await ann.reply()
    for _ in range(150):
        chats.send("Other")
    await bot.drained()
    await ann.log()


async def test_disconnecting_skips_what_was_open(bot, ann):
    await bot.start()
    chats = ann.connect()
    chats.send(FRIEND)
    chats.disconnect()
    await bot.drained()
    assert outcomes(bot) == ["skipped"]
    assert not bot.rows("connections")


@pytest.mark.parametrize(("hours", "outcome"), [(23, "waiting"), (25, "skipped")])
async def test_over_a_day_of_downtime_skips_what_was_open(bot, ann, hours, outcome):
    await bot.start()
    ann.connect().send(FRIEND, date=int(time.time()) - 26 * 3600)
    await bot.drained()
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as database, database:
        database.execute("UPDATE meta SET listened = ?", (int(time.time()) - hours * 3600,))
    await bot.start()
    ann.say("/help")
    await bot.drained()
    assert outcomes(bot) == [outcome]


async def test_it_has_not_listened_while_a_message_waits_for_its_owner(telegram, bot, ann, bob):
    bot.run_with(poll_seconds=1, webhook_check_seconds=0.1, listened_seconds=0)
    stall = telegram.fail("getBusinessConnection", faults.STALL)
    ann.connect(announced=False).receive(FRIEND)
    await bot.start()
    await until(lambda: stall.hits)
    before, start = listened(bot), int(time.time())
    await until(lambda: time.time() > start + 2)
    await bob.log()
    assert listened(bot) == before
    stall.clear()
    await until(lambda: listened(bot) > start)
