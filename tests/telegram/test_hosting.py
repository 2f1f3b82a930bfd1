"""What a host sets and watches: who is let in, the webhook, and `heardback health`."""

import asyncio
import os
import signal
import time

import aiohttp

from bot import health
from tests.fake_telegram import faults, until
from tests.telegram.rig import FRIEND, MODES


async def test_it_is_closed_by_default_and_runs_once(bot, ann):
    bot.settings["ALLOWED_USERS"] = None
    await bot.start()
    refusal = await ann.ask(f"/replied {FRIEND} no")
    assert f"your id, {ann.id}," in refusal.text
    assert "ALLOWED_USERS is empty" in bot.output
    second = await bot.run("run")
    assert second.returncode == 1
    assert "already running" in second.stderr
    assert "What I keep" in (await ann.ask("/privacy")).text
    assert await bot.terminate() == 0
    assert bot.rows("books") == 0
    assert FRIEND.encode() not in bot.database.read_bytes()


async def test_health_follows_polling(telegram, bot, ann):
    bot.run_with(poll_seconds=1, answer_seconds=1.5, failing_seconds=1)
    await bot.start()
    await bot.healthy()
    stall = telegram.fail("getUpdates", faults.STALL)
    ann.write()
    await bot.unhealthy("stalled")
    result = await bot.run("health")
    assert result.returncode == 1
    assert "Polling has stalled" in result.stderr
    stall.clear()
    await ann.read()
    await bot.healthy()

    os.kill(bot.pid, signal.SIGSTOP)
    await asyncio.to_thread(os.waitpid, bot.pid, os.WUNTRACED)
    os.utime(f"{bot.database}.lock", (0, time.time() - health.STALE_SECONDS - 1))
    await bot.unhealthy("stopped responding")
    await bot.kill()
    await bot.unhealthy("No bot is running")


def test_a_pulse_that_could_not_be_written_is_not_health(tmp_path):
    database = tmp_path / "a.db"
    with health.only_instance(database) as pulse:
        pulse.beat("é" * 300)
        pulse.beat(None)
        assert health.problem(database) is None
        os.truncate(f"{database}.lock", 0)  # as when the disk was full from the start
        assert "full" in health.problem(database)


async def test_the_webhook(telegram, bot, ann):
    bot.settings |= MODES["webhook"]
    bot.run_with(webhook_check_seconds=0.05)
    await bot.start()
    await ann.log()
    update = telegram.updates.history[-1] | {"update_id": 1}
    secret = (await until(lambda: telegram.updates.webhook)).secret

    async def post(secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        url = f"http://127.0.0.1:{telegram.webhook_port}/hook"
        async with aiohttp.request("POST", url, headers=headers, **body) as response:
            return response.status

    for wrong in (None, "guess", "é", secret[:-1]):
        assert await post(wrong, json=update) == 403
    assert await post(secret, json=update | {"padding": "x" * 2**20}) == 413
    for unreadable in (b"Quillon", b"\xff", b"[" * 100_000, b"null"):
        assert await post(secret, data=unreadable) == 200
    await ann.log()  # none of those counted
    assert await post(secret, json=update | {"padding": "x" * (2**20 - 1000)}) == 200
    ann.count += 1
    await ann.reply()
    assert secret not in bot.output

    await bot.healthy()
    assert (await bot.run("health")).returncode == 0
    telegram.updates.proxy_is_down = True
    ann.write()
    await bot.unhealthy("cannot deliver")
    telegram.updates.proxy_is_down = False
    await ann.read()
    await bot.healthy()
    telegram.updates.webhook = None
    await bot.unhealthy("changed this bot's webhook")


async def test_switching_modes_loses_nothing(bot, ann):
    for mode in ("webhook", "polling", "webhook"):
        bot.settings |= MODES[mode]
        ann.write(3)  # while it is down, and Telegram is still set for the other mode
        await bot.start()
        await ann.read()
        await bot.drained()
        assert await bot.terminate() == 0
