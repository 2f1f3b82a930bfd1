"""Workers that freeze, die or are merely slow."""

import asyncio
import os
import signal
import time
from contextlib import closing

import pytest

from bot import workers as module
from bot.workers import WorkerError, Workers
from tests.fake_telegram import until


@pytest.fixture
async def workers(monkeypatch):
    with closing(Workers("INFO", 600)) as workers:
        await workers.run("files", int)
        monkeypatch.setattr(module, "FROZEN_SECONDS", 1.5)
        yield workers


@pytest.mark.parametrize("freeze", [(time.sleep, 3600), (signal.raise_signal, signal.SIGSTOP)])
async def test_a_frozen_worker_is_reported_and_then_replaced(workers, monkeypatch, freeze):
    job = asyncio.create_task(workers.run("files", *freeze))
    assert "frozen" in await until(lambda: workers.problem)
    with pytest.raises(WorkerError, match="stayed frozen"):
        await job
    assert workers.problem is None
    monkeypatch.undo()
    assert await workers.run("files", abs, -1) == 1


async def test_a_long_job_is_no_problem(workers):
    busy = "import time\nend = time.time() + 3\nwhile time.time() < end: pass"
    job = asyncio.create_task(workers.run("files", exec, busy, {}))
    await until(lambda: job.done() or workers.problem)
    assert workers.problem is None
    await job


async def test_a_job_that_kills_its_worker_runs_once(workers, tmp_path):
    runs = tmp_path / "runs"
    fatal = f"import os; open({str(runs)!r}, 'ab', 0).write(b'x'); os._exit(1)"
    with pytest.raises(WorkerError, match="died"):
        await workers.run("files", exec, fatal, {})
    assert runs.read_text() == "x"


async def test_an_idle_worker_ends_and_the_next_job_gets_another(workers, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(module, "IDLE_SECONDS", 0)
    first = await workers.run("files", os.getpid)
    await asyncio.sleep(0.01)
    assert await workers.run("files", os.getpid) != first
