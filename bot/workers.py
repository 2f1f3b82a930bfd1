"""Processes for slow work. Threads would share the interpreter's lock with everyone's replies."""

import asyncio
import gc
import multiprocessing
import os
import resource
import signal
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import TypeVar

from bot import logs

T = TypeVar("T")
MAX_MEMORY = 3 * 2**30


class Workers:
    """One process for each kind of work, started when it is first needed."""

    def __init__(self, log_level: str, job_seconds: int) -> None:
        self._job_seconds = job_seconds
        self._log_level = log_level
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.problem: str | None = None

    async def run(self, kind: str, work: Callable[..., T], *args: object) -> T:
        """One job at a time, so that a job that kills its process takes no other with it."""
        async with self._locks[kind]:
            try:
                return await self._run(kind, work, *args)
            except BrokenExecutor:  # it may have died while idle, so try a fresh one
                return await self._run(kind, work, *args)

    async def _run(self, kind: str, work: Callable[..., T], *args: object) -> T:
        if kind not in self._pools:
            context = multiprocessing.get_context("spawn")
            self._pools[kind] = ProcessPoolExecutor(1, context, _start_worker, (self._log_level,))
        try:
            future = self._pools[kind].submit(_do_one, self._job_seconds, work, *args)
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            self._pools.pop(kind).shutdown(wait=False)
            raise

    def close(self) -> None:
        """Unfinished jobs are still in the inbox, and run again at the next start."""
        for child in multiprocessing.active_children():
            child.kill()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)


def _start_worker(log_level: str) -> None:
    logs.configure(log_level)
    for stop in (signal.SIGINT, signal.SIGTERM):  # the parent decides when
        signal.signal(stop, signal.SIG_IGN)
    os.nice(10)
    with suppress(ValueError, OSError):  # a stricter limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _do_one(seconds: int, work: Callable[..., T], *args: object) -> T:
    """The alarm ends the process, so that a job that hangs cannot block those behind it."""
    signal.alarm(seconds)
    try:
        return work(*args)
    finally:
        signal.alarm(0)
        gc.collect()  # a chart holds megabytes in reference cycles
        gc.freeze()  # so that the next collection walks only what the next job made


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
