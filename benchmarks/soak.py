"""`python -m benchmarks.soak`: commands through SIGKILLs and redelivery, checked one by one."""

import asyncio
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import click

from tests.fake_telegram import FakeTelegram
from tests.telegram.rig import Bot
from tests.telegram.storm import storm


@click.command(context_settings={"show_default": True})
@click.option("--commands", default=100_000, type=click.IntRange(1))
@click.option("--users", default=1000, type=click.IntRange(1))
@click.option("--kills", default=100, type=click.IntRange(1))
@click.option("--seed", default=0)
def main(commands: int, users: int, kills: int, seed: int) -> None:
    """Kill the real bot again and again, against the strict fake Bot API on loopback.

    Fails if any user's entries or cards differ from what they sent, in number or in order.
    A tenth as many users again have connected chats, whose attempts are checked too.
    """
    started = time.monotonic()
    found = asyncio.run(_soak(users, commands, kills, seed))
    took = time.monotonic() - started
    print(f"{commands // kills * kills:,} commands, {users:,} users, {kills} kills, {took:.0f} s")
    for name, count in found.items():
        print(f"{count:>8,} {name.replace('_', ' ')}")
    sys.exit(any(count for name, count in found.items() if name.startswith(("wrong", "api"))))


async def _soak(users: int, commands: int, kills: int, seed: int) -> dict[str, int]:
    with tempfile.TemporaryDirectory(prefix="heardback-soak-") as folder:
        async with FakeTelegram() as telegram:
            bot = Bot(telegram, Path(folder))
            try:
                damage = await storm(bot, users, commands, kills, seed)
            finally:
                await bot.kill()
    return asdict(damage) | {"api_violations": len(telegram.violations)}


if __name__ == "__main__":
    main()
