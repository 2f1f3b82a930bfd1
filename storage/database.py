"""The database as the event loop sees it."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Self

import aiosqlite

from storage.budget import ScrubBudget
from storage.connection import Connection
from storage.errors import explained, is_fault

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 3  # short, so that a locked file cannot hold up a shutdown
READER_SECONDS = 0.1  # how long a scrub waits for a reader, while everyone's commands wait too
_SCRUB_IS_DUE = "SELECT needs_scrub OR wants_scrub AND ? FROM meta"


class Database:
    """Two connections that take turns: one for transactions, and one for upkeep.

    A transaction is a plain function, run whole on a thread. Awaiting each of its statements would
    cost a thread hop apiece, and would let one task's rollback erase another's insert. Upkeep
    (expiry, emptying the log, rewriting the file) is single statements, awaited through aiosqlite.
    """

    def __init__(self, path: Path, patience: int = PATIENCE_SECONDS) -> None:
        self.path = path
        self._patience = patience
        self._lock = asyncio.Lock()
        self.budget = ScrubBudget()
        self._scrub_owed = False

    async def __aenter__(self) -> Self:
        connect = partial(Connection, self.path, self._patience)
        async with AsyncExitStack() as opened:
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "database"))
            self._connection = await self._on_thread(connect)
            opened.push_async_callback(self._on_thread, self._connection.close)
            # Or each command's savepoint would copy a dozen pages to a temporary file.
            await self._on_thread(partial(self._connection.execute, "PRAGMA temp_store = MEMORY"))
            self._upkeep = await opened.enter_async_context(aiosqlite.Connection(connect, 64))
            self._opened = opened.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._opened.aclose()

    async def write[T](self, work: Callable[[Connection], T]) -> T:
        """Returns once the work is on disk, after any scrub that is due and within the budget."""

        def transact() -> tuple[T, bool]:
            with self._connection.transaction():
                result = work(self._connection)
                due = self._connection.execute(_SCRUB_IS_DUE, (self.budget.hour_is_up,))
                return result, due.fetchone()[0]

        async with self._lock:
            result, is_due = await self._on_thread(transact)
        if is_due or self._scrub_owed:
            await self.scrub()
        return result

    async def execute(self, sql: str, *values: object) -> None:
        """One statement, as a transaction of its own."""
        async with self._lock:
            with explained(self.path):
                await self._run(sql, *values)

    async def scrub(self) -> None:
        """Empties the log, and rewrites the file if an erasure has asked for that.

        If the budget is spent, or a reader or a full disk is in the way, a later `write` does it.
        """
        async with self._lock:
            self._scrub_owed = True
            if not self.budget.has_room:
                return
            try:
                with self.budget.spending():
                    # It is no use rewriting while a reader pins the old pages.
                    self._scrub_owed = not (await self._empty_log() and await self._rewrite())
            except sqlite3.Error as error:
                if not is_fault(error):
                    raise
                log.warning("Erased text is still to be scrubbed from the file: %s", error)
            if self._scrub_owed:
                self.budget.note_failure()

    async def _rewrite(self) -> bool:
        """False if one is due and could not be finished.

        `secure_delete` is not enough: when SQLite rebalances a page, it can leave old copies of
        rows in the gap.
        """
        if not await self._run(_SCRUB_IS_DUE, self.budget.hour_is_up):
            return True
        asked = await self._run("SELECT scrubs_asked FROM meta")
        await self._run("VACUUM")
        if not await self._empty_log():
            return False
        # Another process may have erased something more since.
        done = "UPDATE meta SET needs_scrub = false, wants_scrub = false WHERE scrubs_asked = ?"
        await self._run(done, asked)
        self.budget.note_rewrite()
        return True

    async def _empty_log(self) -> bool:
        return not await self._run("PRAGMA wal_checkpoint(TRUNCATE)", patience=READER_SECONDS)

    async def _run(self, sql: str, *values: object, patience: float | None = None) -> object:
        """Runs a statement of upkeep, and gives the first value that it returns, if any."""
        milliseconds = int(1000 * (patience or self._patience))
        await self._upkeep.execute_fetchall(f"PRAGMA busy_timeout = {milliseconds}")
        return next((row[0] for row in await self._upkeep.execute_fetchall(sql, values)), None)

    async def _on_thread[T](self, call: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)
