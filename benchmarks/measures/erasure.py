"""Other users' /replied while one user forgets a quarter of their 1,000,000 entries, then sends
/forget nobody twice a second; and while they erase all 1,000,000.
A command goes out every 20 ms, until the file has been rewritten.
"""

import asyncio
import itertools
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path

from benchmarks import report, samples
from benchmarks.bots import Plan, fill, installed
from benchmarks.dialogue import USER, TelegramDialogue, through_telegram
from benchmarks.server import Server
from benchmarks.traffic import card, warm_up
from storage import backups
from storage.connection import Connection

INTERVAL = 0.02
_OTHERS = itertools.count(1000)


async def measure(plan: Plan) -> None:
    async with installed() as source:
        await fill(source, samples.book(plan.folder, plan.size(1_000_000)), USER)
        await _on_copy(source.database, "/forget alice", "Forget")
        await _on_copy(source.database, "/erase", "Erase everything")


async def _on_copy(database: Path, command: str, label: str) -> None:
    async with installed() as bot:
        await asyncio.to_thread(backups.copy, database, bot.database)
        async with through_telegram(bot) as dialogue:
            await warm_up(bot.telegram)
            await dialogue.say(command)
            await _watch(
                command, bot.telegram, bot.database, _confirm(dialogue, label, bot.database)
            )
            if label == "Forget":
                await _watch("/forget nobody", bot.telegram, bot.database, _pester(dialogue))


async def _watch(label: str, server: Server, database: Path, load: Awaitable[None]) -> None:
    megabytes, before = _size(database) / 1e6, _rewrites(database)
    async with asyncio.TaskGroup() as tasks:
        work, probes = tasks.create_task(load), []
        while not work.done():
            probes.append(tasks.create_task(card(server, next(_OTHERS), "/replied sam no")))
            await asyncio.sleep(INTERVAL)
    waits = [1000 * probe.result() for probe in probes]
    values = {f"p{percent}": report.percentile(waits, percent) for percent in (50, 99)}
    setting = f"{megabytes:.0f} MB, {len(waits)} commands, {_rewrites(database) - before} rewrites"
    report.figures(f"{label} ({setting})", values | {"worst": max(waits)}, " ms")


async def _confirm(dialogue: TelegramDialogue, label: str, database: Path) -> None:
    clock = asyncio.get_running_loop().time
    before, started = _rewrites(database), clock()
    answer = await dialogue.tap(label)
    while _rewrites(database) == before:  # noqa: ASYNC110 - another process has no event to set
        await asyncio.sleep(0.2)
    report.figures(label, {"reply": answer.seconds, "rewritten": clock() - started}, " s")


async def _pester(dialogue: TelegramDialogue) -> None:
    for _ in range(20):
        await asyncio.gather(dialogue.say("/forget nobody"), asyncio.sleep(0.5))


def _size(database: Path) -> int:
    return database.stat().st_size


def _rewrites(database: Path) -> int:
    with closing(Connection(database, read_only=True)) as connection:
        return connection.execute("PRAGMA schema_version").fetchone()[0]  # VACUUM raises it
