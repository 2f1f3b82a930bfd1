"""Housekeeping: deleting what has expired, and finishing work that was put off."""

import asyncio
from contextlib import suppress
from functools import partial

from storage import backups, batches, erasure
from storage.connection import Connection
from storage.database import Database
from storage.errors import StorageBusyError

DAY = 86400
SEEN_DAYS = 3  # Telegram repeats nothing after one
DRAFT_DAYS = 30


async def tidy(database: Database, now: int) -> None:
    with suppress(StorageBusyError):  # an import is running; nothing here is urgent
        await expire(database, now)
    await catch_up(database, now)


async def expire(database: Database, now: int) -> None:
    await database.execute("DELETE FROM seen WHERE received < ?", now - SEEN_DAYS * DAY)
    await database.execute("DELETE FROM drafts WHERE made < ?", now - DRAFT_DAYS * DAY)
    await asyncio.to_thread(backups.expire, database.path, now)


async def catch_up(database: Database, now: int) -> None:
    """Deletes what was erased or undone, a slice at a time, and does a scrub that was put off."""
    while await database.write(partial(_sweep, now=now)):
        pass


def _sweep(connection: Connection, now: int) -> bool:
    return erasure.sweep(connection) or batches.sweep(connection, now)
