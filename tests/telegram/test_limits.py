"""Floods, pacing and backlogs."""

import asyncio
import time

from tests.fake_telegram import faults, until
from tests.telegram.rig import FRIEND, Diarist, query


def entries_of(bot, user):
    sql = f"SELECT count(*) FROM entries JOIN books ON books.id = book WHERE user = {user.id}"
    return query(bot.database, sql)[0][0]


async def test_floods_and_pacing(telegram, bot, ann, bob):
    bot.settings["MESSAGES_PER_SECOND"] = 20
    await bot.start()
    away, quiet = (Diarist(telegram.user(number, "Bobrov")) for number in (3, 4))
    now, started = int(time.time()), time.monotonic()
    ann.write(120, date=now)
    bob.write(123, date=now)
    for minutes in (3, 2, 1):  # a backlog, delivered at once
        away.write(100, date=now - 60 * minutes)
    await quiet.log()
    await until(lambda: entries_of(bot, away) >= 200)  # the rest waits for its replies to drain
    assert len(bob.chat.bot_messages) < 120
    assert (entries_of(bot, ann), entries_of(bot, bob)) == (120, 120)
    assert bot.rows("seen") == 120 + 120 + 300 + 1

    def warnings(user):
        return [each for each in user.chat.bot_messages if "in a minute" in each.text]

    [warning] = await until(lambda: warnings(bob))
    assert warning.quoted is [each for each in bob.chat.messages if each.html is None][120]
    bob.say(f"/replied {FRIEND} no", date=now + 60)
    await until(lambda: entries_of(bot, bob) == 121)

    # Nothing can be sent sooner than its pace allows, however slow the machine.
    crowd = [Diarist(telegram.user(number, "Bobrov")) for number in range(10, 51)]
    crowd_started = time.monotonic()
    await asyncio.gather(*(user.log() for user in crowd))
    assert time.monotonic() - crowd_started > 1.9
    assert len(ann.chat.bot_messages) <= 3 + (time.monotonic() - started)
    assert not warnings(ann) + warnings(away)


async def test_a_backlog_waits_on_disk_and_the_pump_neither_spins_nor_sleeps(telegram, bot, bob):
    bot.run_with(
        "print_each_step",
        updates_a_step=2,
        unsent_in_a_lane=5,
        unsent_in_all=10,
        busy_lanes=4,
        stuck_seconds=0.5,
    )
    await bot.start()
    crowd = [Diarist(telegram.user(number, "Annika")) for number in range(10, 20)]
    stalls = [telegram.fail("sendMessage", faults.STALL, user.id) for user in crowd]
    for user in crowd[:3]:
        user.write(50)
    await bob.log()  # those three have used up all the room, yet he is served
    await bob.log()

    for user in crowd[3:]:
        user.write(10)
    await telegram.updates.confirmed()
    await bot.unhealthy("not draining")
    steps, since = bot.output.count("STEP"), time.monotonic()
    await asyncio.sleep(0.5)
    assert bot.output.count("STEP") - steps <= 10 + (time.monotonic() - since)
    assert bot.rows("outbox") <= 16
    assert bot.rows("inbox") >= 220 - 16

    for stall in stalls:
        stall.clear()
    for user in crowd:
        await user.read()
    await bot.healthy()

    # Answers to taps count too, and their end is no news to the pump.
    card = await bob.log()
    stall = telegram.fail("answerCallbackQuery", faults.STALL)
    taps = [bob.tap_data(card, "forged") for _ in range(10)]
    bob.write()
    await bot.unhealthy("not draining")
    assert stall.hits <= 6
    stall.clear()
    await bob.read()
    await until(lambda: all(tap.answered for tap in taps))


async def test_other_bots_commands_in_a_group_are_no_flood(telegram, bot, ann):
    bot.settings["MESSAGES_PER_SECOND"] = 30
    member = ann.within(telegram.group())
    for _ in range(130):
        member.say("/roll")
    await bot.start()
    await member.log()


async def test_a_strangers_words_never_reach_the_disk(bot, ann):
    bot.settings["ALLOWED_USERS"] = "2"
    ann.write(times=60)
    await bot.start()
    await bot.drained()
    assert "private" in (await ann.reply()).text
    stored = b"".join(file.read_bytes() for file in bot.folder.glob("heardback.db*"))
    assert FRIEND.encode() not in stored


async def test_the_owner_goes_before_strangers_who_are_refused_once(telegram, bot, ann):
    bot.settings |= {"ALLOWED_USERS": "1", "MESSAGES_PER_SECOND": 2}
    bot.run_with(unsent_refusals=5)
    strangers = [telegram.user(number, "Bobrov") for number in range(10, 30)]
    for stranger in strangers:
        stranger.say("/people")
        stranger.say("/people")
    ann.write()
    await bot.start()
    await ann.read()
    await bot.terminate()
    chats = [message.chat.id for user in strangers for message in user.chat.bot_messages]
    assert len(set(chats)) == len(chats) <= 6
    assert telegram.calls_to("sendMessage")[-1].params["chat_id"] != ann.id
