"""What the tests of the real process share."""

import json
import sqlite3
from collections import deque
from contextlib import closing

from bot import health
from tests.fake_telegram import BotProcess, until

FRIEND = "Quillon"  # a word that can reach a log only by leaking
MODES = {"polling": {"WEBHOOK_URL": None}, "webhook": {"WEBHOOK_URL": "https://bot.example/hook"}}


class Bot(BotProcess):
    has_bugs = False  # whether its log may hold a traceback

    def run_with(self, *plant, **limits):
        """From the next start, uses these `Limits`, and the named function of `plants` if any."""
        self.command = ("tests.telegram.entry", json.dumps(limits), *plant)

    async def run(self, *arguments, **options):
        """What it prints joins the output, to be checked with the rest."""
        result = await super().run(*arguments, **options)
        with self._log.open("a", encoding="utf-8") as log:
            log.write(result.stdout + result.stderr)
        return result

    def rows(self, table):
        return query(self.database, f"SELECT count(*) FROM {table}")[0][0]

    async def drained(self):
        """Waits until all that was said so far is handled, and every reply is out."""
        await self.telegram.updates.confirmed()
        left = " UNION ALL ".join(
            f"SELECT 1 FROM {box}" for box in ("unclaimed", "inbox", "outbox")
        )
        await until(lambda: not query(self.database, left))

    async def healthy(self):
        await until(lambda: health.problem(self.database) is None)

    async def unhealthy(self, reason):
        await until(lambda: reason in (health.problem(self.database) or ""))

    async def refusal(self):
        """Starts a bot that must not run, and gives the one line that says why."""
        before = len(self.output)
        self.launch()
        assert await self.exit_code() == 1
        [line] = self.output[before:].splitlines()
        return line


class Diarist:
    """A user who logs silences, and knows what each card must say."""

    def __init__(self, user, count=0):
        self.user = user
        self.count = count
        self._awaited = deque()

    def __getattr__(self, name):
        return getattr(self.user, name)

    def within(self, *place, **how):
        return Diarist(self.user.within(*place, **how))

    def write(self, times=1, **fields):
        for _ in range(times):
            self.count += 1
            self._awaited.append(self.count)
            message = self.say(f"/replied {FRIEND} no", **fields)
        return message

    async def read(self):
        """The next replies must be the cards that are owed, in order. Gives the last."""
        while self._awaited:
            card = await self.reply()
            assert f"(0 of {self._awaited.popleft()})" in card.text
        return card

    async def log(self, **fields):
        self.write(**fields)
        return await self.read()

    def give_up(self):
        """Expects no card for what was written, though it must still count."""
        self._awaited.clear()


def query(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=60)) as reader:
        return reader.execute(sql).fetchall()


def table(rows):
    """A CSV file of so many silences."""
    lines = (f"{FRIEND},2020-01-01T12:00:00+00:00,no\n" for _ in range(rows))
    return f"name,time,outcome\n{''.join(lines)}".encode()
