"""`heardback import` on a new database, timed as a whole process, as is its peer: the csv module
and one executemany. Growth leaves out the time that a 10-row import takes.
Then the running bot's peak memory, with its workers, on files and exports of a full book.

A WhatsApp chat's whole import is set against whatstk's parsing alone, without its start. That
peer is optional: install it anywhere, and set WHATSTK_PYTHON to that environment's Python.
"""

import os
import subprocess
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import report, samples
from benchmarks.bots import PRODUCT, Plan, WrongAnswerError, finished, installed, spawn
from benchmarks.footprint import peak_memory
from benchmarks.server import Sent, Server
from benchmarks.traffic import chart

LINEAR = 12  # ten times the size, and a fifth more for noise and deeper indexes
MEMORY_BAR = 150  # MB
MACHINE = 512  # MB
USER = 1
WHATSAPP_MESSAGES = 300_000
WHATSTK = Path(__file__).parents[1] / "peers" / "whatstk_parse.py"


async def measure(plan: Plan) -> None:
    tiny = samples.book(plan.folder, samples.SMALL)
    fixed = median([await _import(tiny, samples.SMALL) for _ in range(plan.repeats)])
    await _tables(plan, fixed)
    await _chat_exports(plan, fixed)
    await _whatsapp(plan)
    await _full_book(plan)


async def _tables(plan: Plan, fixed: float) -> None:
    rows = plan.size(samples.LARGE)
    file = samples.book(plan.folder, rows)
    runs = [(await _import(file, rows), await _bare_import(file)) for _ in range(plan.repeats)]
    ours, bare = map(median, zip(*runs, strict=True))
    report.figures(f"{rows:,} rows", {PRODUCT: ours, "executemany": bare}, " s")
    report.bar(f"{PRODUCT} to executemany", ours / bare, at_most=10)
    tenfold = await _import(samples.book(plan.folder, 10 * rows), 10 * rows)
    report.figures("growth", {"10 rows": fixed, f"{10 * rows:,} rows": tenfold}, " s")
    report.bar("ten times the rows", (tenfold - fixed) / (ours - fixed), at_most=LINEAR)


async def _chat_exports(plan: Plan, fixed: float) -> None:
    small, large = (samples.chat_export(plan.folder, plan.size(mb * 10**6)) for mb in (20, 200))
    sizes = [file.stat().st_size / 1e6 for file in (small, large)]
    times = [await _import(file, samples.CHATS * samples.EXCHANGES) for file in (small, large)]
    labels = [f"{size:.0f} MB" for size in sizes]
    report.figures("chat export", dict(zip(labels, times, strict=True)), " s")
    growth = (times[1] - fixed) / (times[0] - fixed)
    report.bar("ten times the size", growth * 10 * sizes[0] / sizes[1], at_most=LINEAR)
    async with installed() as bot:  # a run of its own, since sampling takes time
        process = spawn(bot, "bot", "import", large)
        with peak_memory(process.pid) as peak:
            await finished(process)
    report.figures(f"peak memory of the process tree on {labels[1]}", peak, " MB")
    report.bar(f"RSS to {MEMORY_BAR} MB", peak["RSS"] / MEMORY_BAR, at_most=1)


async def _whatsapp(plan: Plan) -> None:
    messages = plan.size(WHATSAPP_MESSAGES)
    file, me = samples.whatsapp_chat(plan.folder, messages), ("--me", "Ann")
    times = [await _import(file, samples.EXCHANGES, *me) for _ in range(plan.repeats)]
    async with installed() as bot:
        memory = {PRODUCT: await _peak(spawn(bot, "bot", "import", file, *me))}
    seconds = {PRODUCT: median(times)}
    if python := os.environ.get("WHATSTK_PYTHON"):
        pipe = subprocess.PIPE
        parse = partial(subprocess.Popen, [python, WHATSTK, file], stdout=pipe, stderr=pipe)
        outputs = [(await finished(parse()))[1].split() for _ in range(plan.repeats)]
        seconds["whatstk"] = median(float(output[-1]) for output in outputs)
        memory["whatstk"] = await _peak(parse())
    report.figures(f"WhatsApp chat of {messages:,} messages", seconds, " s")
    report.figures("peak RSS", memory, " MB")
    if python:
        report.bar(f"whatstk's time to {PRODUCT}'s", seconds["whatstk"] / median(times), at_least=3)
        report.bar("memory to whatstk's", memory[PRODUCT] / memory["whatstk"], at_most=0.25)


async def _peak(process: subprocess.Popen[bytes]) -> float:
    with peak_memory(process.pid) as peak:
        await finished(process)
    return peak["RSS"]


async def _full_book(plan: Plan) -> None:
    """Each case has a fresh process, whose chart worker is running too."""
    rows = plan.size(10 * samples.LARGE) - 10  # leaves room for two more
    first = int(time.time()) - 7 * samples.DAY - 200 * rows

    def table(numbers: Iterable[int], outcome: str) -> bytes:
        """So terse that a full book fits in Telegram's 20 MB."""
        lines = (f"P{row % 1000},{first + 200 * row},{outcome}\n" for row in numbers)
        return ("name,time,outcome\n" + "".join(lines)).encode()

    async def upload(server: Server, content: bytes) -> Sent:
        server.upload(USER, "table.csv", content)
        return await server.next_sent(USER)

    async def confirm(server: Server, content: bytes) -> Sent:
        server.tap(USER, await upload(server, content), "Import")
        while not (sent := await server.next_sent(USER)).buttons:
            pass
        return sent

    async def export(server: Server, kind: str) -> Sent:
        server.say(USER, f"/export {kind}")
        return await server.next_sent(USER)

    whole = table(range(rows), "y")
    cases = [
        (f"import {rows:,} rows", partial(confirm, content=whole), "Imported"),
        ("send them again", partial(upload, content=whole), "Nothing new"),
        ("preview two rows", partial(upload, content=table([-1, rows], "n")), "Import 2"),
        ("/export", partial(export, kind="csv"), "entries"),
        ("/export json", partial(export, kind="json"), "Everything"),
    ]
    async with installed() as bot:
        for label, run, expected in cases:
            async with bot:
                await chart(bot.telegram, USER + 1)
                bot.telegram.sent.pop(USER, None)  # a restart can repeat the last reply
                with peak_memory(bot.pid) as peak:
                    reply = await run(bot.telegram)
            if expected not in reply.text:
                raise WrongAnswerError(f"{label} should say {expected!r}: {reply.text!r}")
            report.figures(f"peak memory, {label}", peak, " MB")
            report.bar(f"PSS to {MACHINE} MB", peak["PSS"] / MACHINE, at_most=1)


async def _import(file: Path, attempts: int, *options: str) -> float:
    async with installed() as bot:
        seconds, _ = await finished(spawn(bot, "bot", "import", file, *options))
        _, exported = await finished(spawn(bot, "bot", "export"))
    if (kept := len(exported.splitlines()) - 1) != attempts:
        raise WrongAnswerError(f"{file.name} holds {attempts} attempts, but {kept} came back")
    return seconds


async def _bare_import(file: Path) -> float:
    async with installed() as bot:
        seconds, _ = await finished(spawn(bot, "benchmarks.peers.bare_import", file))
    return seconds
