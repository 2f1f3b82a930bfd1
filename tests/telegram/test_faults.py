"""Trouble at Telegram's end. After each fault the counts are exact and the bot answers."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot import health
from tests.fake_telegram import faults, until
from tests.telegram.rig import query, table


@pytest.mark.usefixtures("either_mode")
async def test_a_bad_night_at_telegram(telegram, bot, ann, bob):
    await telegram.stop_listening()
    bot.launch()
    await until(lambda: "trying again" in bot.output)
    await bot.unhealthy("not reached Telegram")
    ann.write()
    await telegram.listen()
    await ann.read()

    for effect in (faults.SERVER_ERROR, faults.BAD_GATEWAY, faults.CUT):
        fault = telegram.fail("sendMessage", effect, times=1)
        await ann.log()
        assert fault.hits
    telegram.fail("sendMessage", faults.CUT_AFTER, times=1)
    card = await ann.log()
    assert (await ann.reply()).text == card.text  # a reply may repeat; an entry may not

    telegram.fail("sendMessage", faults.too_many_requests(1), times=1)
    await ann.log()
    refused, accepted = telegram.calls_to("sendMessage")[-2:]
    assert accepted.time - refused.time > 0.9

    telegram.fail("sendMessage", faults.BLOCKED, times=1)
    ann.write()
    ann.give_up()
    await ann.log()

    for junk in (
        {"story_reaction": {"text": "Quillon"}},
        {"message": "Quillon"},
        {"message": {"message_id": 1, "text": "/replied Quillon no"}},
        {"message": ann.chat.messages[0].json() | {"date": 10**30}},
        {"callback_query": {"id": "1"}},
    ):
        telegram.updates.push(junk, ann.chat.id)
    await ann.log()

    telegram.updates.redeliver(*telegram.updates.history[:3])
    await telegram.updates.restart_ids(first=telegram.updates.history[0]["update_id"])
    card = await ann.log()

    too_old = telegram.fail("answerCallbackQuery", faults.QUERY_TOO_OLD, times=1)
    ann.tap(card, "Undo")
    await until(lambda: too_old.hits)
    assert "Undone" in (await ann.reply()).text
    ann.count -= 1
    card = await ann.log()
    ann.tap(card, "Undo")
    card.delete()
    assert await ann.reply() is not card
    ann.count -= 1
    member = bob.within(telegram.group())
    member.write().delete()
    await member.read()

    # Another bot takes over the database, and its ids collide with the first one's.
    await bot.drained()
    revoked = telegram.fail("*", faults.UNAUTHORIZED)
    ann.write()
    ann.give_up()
    assert await bot.exit_code() == 1
    assert "TELEGRAM_BOT_TOKEN" in bot.output.splitlines()[-1]
    assert "@BotFather" in await bot.refusal()
    revoked.clear()
    await bot.start()  # the command that met the revoked token still counts
    await bot.drained()
    await bot.kill()
    telegram.new_bot()
    ann.write()
    await bot.start()
    await ann.read()


async def test_trouble_with_polling(telegram, bot, ann):
    bot.run_with(poll_seconds=1, failing_seconds=1)
    bot.has_bugs = True  # an answer that makes no sense is logged as one
    await bot.start()
    for effect in (
        faults.CONFLICT,
        faults.SERVER_ERROR,
        faults.BAD_GATEWAY,
        faults.BLOCKED,
        faults.NONSENSE,
        faults.CUT,
        faults.CUT_AFTER,
        faults.too_many_requests(1),
    ):
        fault = telegram.fail("getUpdates", effect, times=1)
        await until(lambda fault=fault: fault.hits)
        await ann.log()
    assert "Another program is polling" in bot.output

    await telegram.stop_listening()
    ann.write()
    await bot.unhealthy("stalled")
    await telegram.listen()
    await ann.read()
    await bot.healthy()


async def test_one_chats_trouble_delays_no_other(telegram, bot, ann, bob):
    await bot.start()
    stall = telegram.fail("sendMessage", faults.STALL, ann.chat.id)
    member = bob.within(telegram.group())
    told_to_wait = telegram.fail("sendMessage", faults.too_many_requests(3600), member.chat.id)
    ann.write(3)
    member.write()
    await until(lambda: stall.hits and told_to_wait.hits)
    await bob.log()
    assert not ann.chat.unread
    stall.clear()
    await ann.read()
    assert told_to_wait.hits == 1


async def test_one_failed_poll_is_no_ill_health(telegram, bot, ann):
    await bot.start()
    await bot.healthy()
    fault = telegram.fail("getUpdates", faults.too_many_requests(2), times=1)
    await ann.log()
    await until(lambda: fault.hits)
    ann.write()
    while not ann.chat.unread:
        assert health.problem(bot.database) is None
        await asyncio.sleep(0.1)


@pytest.mark.parametrize("effect", [faults.SERVER_ERROR, faults.STALL])
async def test_health_fails_while_no_send_works(telegram, bot, ann, effect):
    bot.run_with(failing_seconds=0.5)
    await bot.start()
    fault = telegram.fail("sendMessage", effect)
    ann.write()
    await bot.unhealthy("Sending")
    assert effect is faults.STALL or "was not sent" in bot.output
    fault.clear()
    await ann.read()
    await bot.healthy()


async def test_a_reply_to_a_closed_topic_goes_to_general_or_else_in_private(telegram, bot, ann):
    await bot.start()
    await ann.log()
    group = telegram.group("supergroup")
    member = ann.within(group, ann.within(group).open_topic())
    telegram.fail("sendMessage", faults.TOPIC_CLOSED, group.id, times=1)
    assert (await member.log()).topic is None
    telegram.fail("sendMessage", faults.TOPIC_CLOSED, group.id)
    member.write()
    assert "0 of 2" in (await ann.reply()).text


async def test_a_job_that_is_cut_off_at_every_start_is_given_up(telegram, bot, ann):
    stall = telegram.fail("download", faults.STALL)
    ann.upload("history.csv", table(3))
    await bot.start()
    for start in (1, 2, 3):
        await until(lambda start=start: stall.hits == start)
        await bot.restart()
    assert "given up" in (await ann.reply()).text
    await ann.log()


async def test_a_kill_just_after_an_import_still_gives_its_undo(telegram, bot, ann):
    await bot.start()
    ann.upload("history.csv", table(3))
    card = await ann.reply()
    stall = telegram.fail("download", faults.STALL)
    ann.tap(card, "Import")
    await until(lambda: stall.hits)
    [(body,)] = query(bot.database, "SELECT body FROM inbox")
    stall.clear()
    await ann.reply()
    await bot.drained()
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as db, db:  # as if the tap had never been cleared
        db.execute("INSERT INTO inbox (chat, user, body, starts) VALUES (1, 1, ?, 1)", (body,))
    await bot.start()
    card = await ann.reply()
    assert "Done: the import of 3 entries" in card.text
    ann.tap(card, "Undo")
    await ann.reply()
    assert bot.rows("live_entries") == 0
