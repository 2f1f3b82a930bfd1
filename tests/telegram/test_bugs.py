"""A bug is logged without its message, and stops neither the bot nor the next update."""

import sqlite3
from contextlib import closing

from storage import migrations
from tests.fake_telegram import until
from tests.telegram.rig import FRIEND


async def test_planted_bugs(telegram, bot, ann, bob):
    migrations.prepare(bot.database)
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        for box in ("inbox", "outbox"):
            connection.execute(f"INSERT INTO {box} (chat, user, body) VALUES (1, 1, x'c1')")
    bot.run_with("bugs_everywhere", job_seconds=1, chore_seconds=0.2)
    bot.has_bugs = True
    await bot.start()

    for place in ("reading", "storing", "sending"):
        ann.say(f"bug {place} {FRIEND}")
        await ann.log()
    for place in ("handling", "pickling", "working"):
        assert "went wrong" in (await ann.ask(f"bug {place} {FRIEND}")).text
        await ann.log()
    for user, place in ((ann, "hanging"), (bob, "crashing")):
        user.say(f"bug {place} {FRIEND}")
    for user in (ann, bob):
        assert "went wrong" in (await user.reply()).text
        await user.log()

    await until(lambda: bot.output.count("A chore failed") > 2)
    for work in ("Reading an update", "Handling an update", "Sending", "Publishing a menu"):
        assert f"{work} failed" in bot.output
    assert "UserWarning" in bot.output
    await bot.drained()  # so nothing is left to crash the next start
    await bot.healthy()
