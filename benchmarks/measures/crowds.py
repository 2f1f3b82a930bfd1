"""How long a live reply waits while a crowd of other messages is queued, at the default pace."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from benchmarks import report
from benchmarks.bots import Plan, installed
from benchmarks.traffic import card, warm_up
from tests.fake_telegram import until
from tests.fake_telegram.process import BotProcess

OWNERS = range(900_000, 900_010)  # each writes once, so that no chat's own pace is measured
GROUP = -1000


async def measure(plan: Plan) -> None:
    crowds = {
        "check-ins fall due": (_check_ins, 5000),
        "strangers write to a closed bot": (_strangers, 1500),
        "commands from another member of the group": (_group, 45),
    }
    for label, (crowd, size) in crowds.items():
        worst = await crowd(plan.size(size))
        report.figures(f"{plan.size(size):,} {label}", {"worst": 1000 * worst}, " ms")
        report.bar("worst to one second", worst, at_most=1)


async def _check_ins(count: int) -> float:
    async with installed() as bot:
        server = bot.telegram
        async with bot:
            for user in range(1, count + 1):
                server.say(user, "/sent sam")
            await until(lambda: server.sent_count >= count)
            await bot.terminate()
        async with _at_default_pace(bot):
            before = server.sent_count
            await asyncio.to_thread(_make_due, bot)
            await until(lambda: server.sent_count > before)
            return await _worst_wait(bot)


def _make_due(bot: BotProcess) -> None:
    """Moves every attempt three days back, and every user to where it is noon."""
    zone = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"
    with closing(sqlite3.connect(bot.database, timeout=60)) as connection, connection:
        connection.execute("UPDATE entries SET time = time - 259200, remind_from = time - 259200")
        connection.execute(
            "INSERT OR REPLACE INTO settings (book, id, timezone) SELECT id, 0, ? FROM books",
            (zone,),
        )


async def _strangers(count: int) -> float:
    async with installed() as bot:
        bot.settings["ALLOWED_USERS"] = ",".join(map(str, [*OWNERS, 999_999]))
        async with _at_default_pace(bot):
            for user in range(1, count + 1):
                bot.telegram.say(user, "/replied sam no")
            return await _worst_wait(bot)


async def _group(count: int) -> float:
    async with installed() as bot, _at_default_pace(bot):
        server = bot.telegram
        for _ in range(count):
            server.say(1, "/replied sam no", GROUP)
        await asyncio.sleep(1)  # by now they have had every slot that they can get
        server.say(2, "/replied kim no", GROUP)
        asked = time.perf_counter()
        while "Kim" not in (reply := await server.next_sent(GROUP)).text:
            pass
        return reply.time - asked


@asynccontextmanager
async def _at_default_pace(bot: BotProcess) -> AsyncIterator[None]:
    bot.settings["MESSAGES_PER_SECOND"] = None
    async with bot:
        await warm_up(bot.telegram)
        yield


async def _worst_wait(bot: BotProcess) -> float:
    waits = []
    for owner in OWNERS:
        waits.append(await card(bot.telegram, owner, "/replied sam no"))
        await asyncio.sleep(0.2)
    return max(waits)
