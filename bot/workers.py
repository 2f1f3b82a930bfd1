"""Processes for slow work. Threads would share the interpreter's lock with everyone's replies."""

import asyncio
import gc
import logging
import multiprocessing
import os
import resource
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from ctypes import c_double

from bot import logs

log = logging.getLogger(__name__)

MAX_MEMORY = 3 * 2**30
FROZEN_SECONDS = 40.0  # without progress, before health fails; at three times this the job is ended
IDLE_SECONDS = 60.0  # then a worker ends, to give its memory back
_KEPT = {"charts"}  # it is slow to start


class WorkerError(Exception):
    """A job ended with no result. The message says why, and is fit for the log."""


class Workers:
    """One process for each kind of work, started when it is needed."""

    def __init__(self, log_level: str, job_seconds: int) -> None:
        self._job_seconds = job_seconds
        self._log_level = log_level
        self._workers: dict[str, _Worker] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def problem(self) -> str | None:
        frozen = (kind for kind, worker in self._workers.items() if worker.is_frozen)
        return next((f"The worker for {kind} is frozen." for kind in frozen), None)

    async def run[T](self, kind: str, work: Callable[..., T], *args: object) -> T:
        """One job at a time, so that a job that kills its process takes no other with it."""
        async with self._locks[kind]:
            if kind not in self._workers or not self._workers[kind].is_alive:
                self._workers[kind] = _Worker(kind, self._log_level)
            return await self._workers[kind].run(self._job_seconds, work, *args)

    def close(self) -> None:
        """Unfinished jobs are still in the inbox, and run again at the next start."""
        for worker in self._workers.values():
            worker.end(wait=True)


class _Worker:
    """One process, watched from outside, since a frozen one cannot speak for itself."""

    def __init__(self, kind: str, log_level: str) -> None:
        context, others = multiprocessing.get_context("spawn"), multiprocessing.active_children()
        self.is_frozen = False
        self._kind = kind
        self._ended = False
        self._retirement: asyncio.TimerHandle | None = None
        self._effort = context.RawValue(c_double)  # processor seconds spent on jobs
        self._pool = ProcessPoolExecutor(1, context, _start_worker, (log_level, self._effort))
        self._pool.submit(int)  # starts the process, which a pool does not hand out
        self._process = set(multiprocessing.active_children()).difference(others).pop()

    @property
    def is_alive(self) -> bool:
        return not self._ended and self._process.is_alive()

    async def run[T](self, seconds: int, work: Callable[..., T], *args: object) -> T:
        """A job that fails is not tried again here: it would hold the others up twice."""
        if self._retirement:
            self._retirement.cancel()
        try:
            job = asyncio.wrap_future(self._pool.submit(_do_one, work, *args))
            try:
                if reason := await self._watch(job, seconds):
                    self.end()
                    raise WorkerError(f"The worker for {self._kind} {reason}, and was ended")
                return job.result()
            finally:
                job.cancel()
        except BrokenExecutor:
            self.end()
            raise WorkerError(
                f"The worker for {self._kind} died, perhaps for lack of memory"
            ) from None
        finally:
            self.is_frozen = False
            if self._kind not in _KEPT:
                self._retirement = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.end)

    async def _watch[T](self, job: asyncio.Future[T], seconds: int) -> str | None:
        """Waits for the job, or says why not. One that uses the processor is slow, not frozen."""
        started = progressed = time.monotonic()
        effort = self._effort.value
        while not (await asyncio.wait([job], timeout=0.5))[0]:
            now = time.monotonic()
            if self._effort.value > effort + 0.001:
                effort, progressed = self._effort.value, now
            was_frozen, self.is_frozen = self.is_frozen, now - progressed > FROZEN_SECONDS
            if self.is_frozen and not was_frozen:
                log.warning("The worker for %s is frozen", self._kind)
            if now - progressed > 3 * FROZEN_SECONDS:
                return "stayed frozen"
            if now - started > seconds:
                return f"spent over {seconds} s on one job"
        return None

    def end(self, *, wait: bool = False) -> None:
        self._ended = True
        self._process.kill()
        self._pool.shutdown(wait, cancel_futures=True)


def _start_worker(log_level: str, effort: c_double) -> None:
    logs.configure(log_level)
    for stop in (signal.SIGINT, signal.SIGTERM):  # the parent decides when
        signal.signal(stop, signal.SIG_IGN)
    os.nice(10)
    with suppress(ValueError, OSError):  # a stricter limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    threading.Thread(target=_report_to_parent, args=(effort,), daemon=True).start()


def _do_one[T](work: Callable[..., T], *args: object) -> T:
    try:
        return work(*args)
    finally:
        gc.collect()  # a chart holds megabytes in reference cycles
        gc.freeze()  # so that the next collection walks only what the next job made


def _report_to_parent(effort: c_double) -> None:
    """Says how much the other threads have worked, and ends the process with its parent."""
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        effort.value = time.process_time() - time.thread_time()
        parent.join(0.5)
    os._exit(1)
