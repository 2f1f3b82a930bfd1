"""Charts and files, which worker processes make and read."""

import os
import signal
import sys
from pathlib import Path

import pytest

from bot.telegram.jobs import SMALL_FILE
from tests.fake_telegram import faults, until
from tests.fake_telegram.rules import MAX_DOWNLOAD
from tests.telegram.rig import FRIEND, table


async def confirm(user, name, content):
    """Uploads a file and taps Import. Gives the preview's text, and the result's."""
    user.upload(name, content)
    card = await user.reply()
    preview = card.text
    user.tap(card, "Import")
    assert await user.reply() is card
    return preview, card.text


def workers_of(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [
        int(each) for each in children if "spawn_main" in Path(f"/proc/{each}/cmdline").read_text()
    ]


async def erase(user):
    user.tap(await user.ask("/erase"), "Erase")
    await user.reply()
    user.count = 0


@pytest.mark.usefixtures("either_mode")
async def test_charts_and_files(telegram, bot, ann, bob):
    await bot.start()
    ann.tap(await ann.log(), "Chart")
    ann.write()  # waits its turn behind the chart
    assert (await ann.reply()).file.kind == "photo"
    await ann.read()
    ann.tap(await ann.ask("/markov " + "AAW𓀀" * 200), "Chart")  # no font here has that letter
    assert (await ann.reply()).file.kind == "photo"
    assert "Glyph" not in bot.output

    export = (await ann.ask("/export")).file
    assert export.content.decode().count(FRIEND) == 2
    preview, result = await confirm(bob, export.name, export.content)
    assert "Import 2 entries?" in preview
    assert "Imported 2 entries" in result
    bob.count = 2
    await bob.log()

    # A group's book comes back only to someone who is still in the group.
    stays, leaves = ann.within(telegram.group()), ann.within(telegram.group())
    await stays.log()
    await leaves.log()
    everything = (await ann.ask("/export json")).file
    leaves.leave()
    await erase(ann)
    _, result = await confirm(ann, everything.name, everything.content)
    assert "Restored" in result
    assert "Left out" in result
    ann.count, leaves.count = 2, 0
    for each in (ann, stays, leaves):
        await each.log()

    # The limit holds whether or not Telegram tells the size beforehand.
    ann.upload("most.csv", bytes(MAX_DOWNLOAD))
    assert "Telegram lets" not in (await ann.reply()).text
    too_big = ann.upload("big.csv", bytes(MAX_DOWNLOAD + 1)).file
    ann.say("", document={"file_id": too_big.id})
    for refusal in await ann.chat.replies(2):
        assert "20 MB" in refusal.text
        assert "heardback import" in refusal.text
    assert len(telegram.calls_to("download")) == 5

    # A slow download holds up its own user's next command, and nobody else's.
    telegram.fail("getFile", faults.SERVER_ERROR, times=1)
    stall = telegram.fail("download", faults.STALL)
    ann.upload("slow.csv", table(3))
    ann.write()
    await until(lambda: stall.hits)
    await bob.log()
    assert not ann.chat.unread
    stall.clear()
    assert "Import 3 entries?" in (await ann.reply()).text
    await ann.read()


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
async def test_a_large_import_holds_up_only_other_large_imports(telegram, bot, ann, bob):
    await bot.start()
    large = table(1) + b"\n" * SMALL_FILE
    ann.upload("large.csv", large)
    await ann.reply()
    [worker] = workers_of(bot.pid)
    os.kill(worker, signal.SIGSTOP)
    ann.upload("large.csv", large)
    await until(lambda: len(telegram.calls_to("download")) == 2)

    _, result = await confirm(bob, "small.csv", table(1500))
    assert "Imported 1,500 entries" in result
    assert (await bob.ask("/export")).file  # of this size, a job
    assert not ann.chat.unread
    os.kill(worker, signal.SIGCONT)
    assert "Import 1 entry?" in (await ann.reply()).text


async def test_a_gif_is_no_import(telegram, bot, ann):
    await bot.start()
    ann.upload("cat.mp4", b"moving pictures", animation={"file_id": "cat"})
    assert "logged nothing" in (await ann.reply()).text
    assert not telegram.calls_to("getFile")


async def test_a_kill_in_the_middle_of_an_import(telegram, bot, ann):
    bot.run_with("kill_during_an_import")
    await bot.start()
    ann.upload("history.csv", table(3000))
    ann.tap(await ann.reply(), "Import")
    assert await bot.exit_code() == -9
    assert 0 < bot.rows("entries") < 3000
    assert bot.rows("live_entries") == 0
    bot.run_with()
    stall = telegram.fail("editMessageText", faults.STALL, times=1)
    await bot.start()
    await until(lambda: stall.hits)
    await bot.restart()  # and again, when it is imported but not yet announced
    assert "Imported 3,000 entries" in (await ann.reply()).text
    assert bot.rows("live_entries") == 3000
    assert "0 of 3001" in (await ann.ask(f"/replied {FRIEND} no")).text.replace(",", "")
    assert FRIEND in (await ann.ask("/export")).file.content.decode()  # a large one is a job


async def test_a_picture_that_telegram_refuses_is_explained(telegram, bot, ann):
    await bot.start()
    telegram.fail("sendPhoto", faults.bad_request("not enough rights to send photos"))
    ann.tap(await ann.log(), "Chart")
    assert "permissions" in (await ann.reply()).text


async def test_erasing_drops_what_is_still_held_up_in_a_group(telegram, bot, ann):
    await bot.start()
    member = ann.within(telegram.group())
    await member.log()
    confirmation = await ann.ask("/erase")
    held = telegram.fail("sendPhoto", faults.too_many_requests(1))
    member.say(f"/chart {FRIEND}")
    member.say(f"/replied {FRIEND} yes")
    await until(lambda: held.hits)
    ann.tap(confirmation, "Erase")
    await ann.reply()
    held.clear()
    await bot.drained()
    assert bot.rows("books") == 0
    assert "Nobody" in (await member.ask("/people")).text, "the next reply is not the chart"
