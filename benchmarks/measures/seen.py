"""Seen messages a second, until all are counted and on disk: 30,000 waiting at once, from 100
connected users with 5 chats each. An attempt is 10 messages and 10 replies. Users alternate, so
that no poll holds two messages of one.
Against the rate at which the aiogram peer answers commands, as in THROUGHPUT.
"""

import time
from itertools import product
from statistics import median

from benchmarks import report
from benchmarks.bots import PRODUCT, RIVAL, Plan, WrongAnswerError, running
from benchmarks.traffic import burst, warm_up
from tests.fake_telegram import until
from tests.telegram.rig import query

CHATS, ATTEMPTS, TURN = 5, 3, 10
WEEK = 7 * 86400


async def measure(plan: Plan) -> None:
    ours, theirs = [], []
    for _ in range(plan.repeats):
        ours.append(await _take_in(plan.size(100)))
        async with running(RIVAL) as bot:
            await warm_up(bot.telegram)
            theirs.append(await burst(bot.telegram, plan.size(1000)))
    rates = {PRODUCT: median(ours), RIVAL: median(theirs)}
    report.against_rival(f"median of {plan.repeats}", rates, "/s", at_least=5)


async def _take_in(count: int) -> float:
    users = range(1, count + 1)
    async with running() as bot:
        server = bot.telegram
        await warm_up(server)
        for user in users:
            server.connect(user)
            await server.next_sent(user)
        start = int(time.time()) - (ATTEMPTS + 1) * WEEK
        for turn in range(2 * ATTEMPTS):
            for nth, chat, user in product(range(TURN), range(CHATS), users):
                date = start + turn // 2 * WEEK + turn % 2 * 600 + nth
                server.show(user, 10_000 + chat, date, outgoing=turn % 2 == 0)
        messages, started = server.unconfirmed, time.perf_counter()
        await until(lambda: not server.unconfirmed)
        await until(lambda: not query(bot.database, "SELECT 1 FROM inbox LIMIT 1"))
        seconds = time.perf_counter() - started
        sql = "SELECT count(*) FROM entries WHERE seen AND side = 'them' AND outcome = 'yes'"
        if (found := query(bot.database, sql)[0][0]) != count * CHATS * ATTEMPTS:
            raise WrongAnswerError(f"{found} attempts were counted as answered")
        return messages / seconds
