"""Everyday use, in private and in groups."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.fake_telegram import faults, until
from tests.telegram.rig import FRIEND

pytestmark = pytest.mark.usefixtures("either_mode")


async def test_a_private_chat(telegram, bot, ann):
    await bot.start()
    await ann.log()
    card = await ann.log()
    assert "Bayesian 25%" in card.text
    assert "frequentist 0%" in card.text
    assert not card.quoted
    assert not card.silent
    invite = await ann.ask("/invite netflix")
    assert all(figure in invite.text for figure in ("5%", "19%", "9 of 47"))

    # A tap edits its card in place. A second does nothing, and says so in a toast.
    undo = card.buttons[0]["callback_data"]
    await ann.tap(card, "Undo").answer()
    assert await ann.reply() is card
    assert "Undone" in card.text
    assert await ann.tap_data(card, undo).answer()
    assert "expired" in await ann.tap_data(card, "forged").answer()
    ann.count -= 1

    # An edit corrects its entry, unless it means the same.
    command = ann.write()
    await ann.read()
    ann.edit(command, f"/replied {FRIEND} yes")
    corrected = await ann.reply()
    assert "1 of 2" in corrected.text
    assert corrected.quoted is command
    ann.edit(command, f"/replied  {FRIEND} YES")
    ann.edit(command, f"/replied {FRIEND} no")
    assert "0 of 2" in (await ann.reply()).text

    # None of these is answered or counted, or the next card would be wrong.
    ann.say(f"/replied@other_bot {FRIEND} yes")
    ann.say(f"/replied {FRIEND} yes", **{"from": {"id": 1, "is_bot": True, "first_name": "B"}})
    await ann.log()
    assert "0 of 4" in (await ann.ask(f"/replied@HeardBack_bot {FRIEND} no")).text

    for name in ("<3", "a&b", "<b>x", "@name", "a/start", "\x1b[31mred", "a\x00b", "a\ud800b"):
        for text in (f"/replied {name} no", f"/history {name}", f"/odds {name}", "/people"):
            assert "my side" not in (await ann.ask(text)).text

    await until(lambda: len(telegram.bot.menus) == 2)
    private, group = (
        {each["command"] for each in telegram.bot.menus[scope]}
        for scope in ("all_private_chats", "all_group_chats")
    )
    assert "replied" in private & group
    assert "together" in group - private


async def test_groups(telegram, bot, ann, bob):
    bot.settings["ALLOWED_USERS"] = ann.id
    await bot.start()
    await ann.log()
    forum = telegram.group("supergroup")
    host, guest = ann.within(forum), bob.within(forum)
    assert str(bob.id) in (await guest.ask(f"/replied {FRIEND} no")).text  # not admitted yet

    host.add_bot()
    assert "public" in (await host.reply()).text
    host.block()
    host.add_bot()  # no second greeting
    host.say("just chatting")
    host.say("/unheard_of command")
    host.say(f"/replied@other_bot {FRIEND} yes")
    command = host.write()
    card = await host.read()  # 0 of 1: her private entry stays out of it
    assert card.quoted is command
    assert "someone else's" in await guest.tap(card, "Undo").answer()
    await guest.log()
    assert "ALLOWED_USERS" in (await bob.ask(f"/replied {FRIEND} no")).text
    admin = ann.within(forum, anonymous=True)
    assert "anonymous" in (await admin.ask(f"/replied {FRIEND} no")).text
    assert (await host.ask("/export")).buttons[0]["url"].startswith("https://t.me/heardback_bot")

    topic = host.open_topic()
    in_topic = ann.within(forum, topic)
    in_topic.count = host.count
    card = await in_topic.log()
    assert card.topic == topic
    in_topic.tap(card, "Undo")
    assert await in_topic.reply() is card

    for new_chat_first in (False, True):
        member = ann.within(telegram.group())
        await member.log()
        member.move_to_supergroup(new_chat_first)
        await member.log()

    # Only a refusal tells of this move: both notices are lost.
    member = ann.within(old := telegram.group())
    hold = telegram.fail("sendMessage", faults.STALL, old.id)
    member.write()
    await until(lambda: hold.hits)
    old.moved_to = telegram.group("supergroup")
    hold.clear()
    await member.read()
    await member.log()
    await ann.log()


async def test_check_ins_wait_for_a_user_who_blocked_the_bot(telegram, bot, ann, bob):
    hours_past_noon = time.gmtime().tm_hour - 12
    bot.settings["DEFAULT_TIMEZONE"] = f"UTC{-hours_past_noon:+}"
    bot.run_with(chore_seconds=0.05)
    await bot.start()
    await ann.ask(f"/sent {FRIEND}")
    ann.block()
    await bot.drained()
    with closing(sqlite3.connect(bot.database, timeout=60)) as connection, connection:
        connection.execute("UPDATE entries SET time = time - 3e5, remind_from = time - 3e5")

    await bob.ask(f"/sent {FRIEND} 3 days ago")
    check_in = await bob.reply()
    assert check_in.silent
    assert FRIEND not in check_in.text
    assert not any(map(str.isdigit, check_in.text))
    bob.tap(check_in, "Open")
    assert FRIEND in (await bob.reply()).text
    bob.tap(check_in, f"❌ {FRIEND}")
    await bob.reply()
    assert "Already logged" in (await bob.ask(f"/replied {FRIEND} no")).text

    await bot.drained()
    assert not ann.chat.unread
    ann.unblock()
    assert (await ann.reply()).silent
    assert "1 is unconfirmed" in (await ann.ask("/people")).text
