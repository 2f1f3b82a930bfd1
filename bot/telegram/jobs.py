"""Running a job: fetching what it needs from Telegram, and handing it to a worker."""

import asyncio
import logging
from collections import defaultdict
from io import BytesIO
from pathlib import Path

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.app import App
from bot.core import refusals
from bot.core.messages import Incoming, Reply
from bot.core.turn import Job
from bot.errors import UserError
from bot.telegram import downloads
from bot.telegram.client import persist
from bot.transfer.limits import MB
from bot.workers import WorkerError, Workers

log = logging.getLogger(__name__)

SMALL_FILE = MB
FILES_IN_MEMORY = 3  # for each worker


def worker_for(job: Job) -> str:
    """Imports have workers of their own, so that only large ones wait for a large one."""
    if job.upload is None:
        return job.worker
    return "small imports" if 0 < job.upload.size <= SMALL_FILE else "large imports"


class Jobs:
    def __init__(self, bot: Bot, app: App, database: Path, workers: Workers) -> None:
        self._bot = bot
        self._app = app
        self._database = database
        self._workers = workers
        self._room: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(FILES_IN_MEMORY)
        )

    @property
    def problem(self) -> str | None:
        return self._workers.problem

    async def run(self, incoming: Incoming, job: Job) -> Reply:
        try:
            return await self._run(incoming, job)
        except UserError as error:
            reply = refusals.mistake(error.problem, "")
        except WorkerError as error:
            log.error("%s", error)
            reply = refusals.our_fault()
        except Exception:  # it is still in the inbox, so a crash would repeat at every start
            log.exception("A job failed")
            reply = refusals.our_fault()
        reply.apart = True  # the button stays, for another try
        return reply

    async def _run(self, incoming: Incoming, job: Job) -> Reply:
        worker, task = worker_for(job), (self._database, incoming, job)
        if job.upload is None:
            return await self._workers.run(worker, self._app.run_job, *task)
        async with self._room[worker]:
            file = await downloads.fetch(self._bot, job.upload)
            groups = [chat for chat in job.groups if await self._is_member(chat, incoming.user)]
            return await self._workers.run(worker, _run_on_file, self._app, *task, file, groups)

    async def _is_member(self, chat: int, user: int) -> bool:
        try:
            member = await persist(lambda: self._bot.get_chat_member(chat, user), downloads.TRIES)
        except (BadRequest, Forbidden, ChatMigrated):
            return False
        except TelegramError as error:
            raise downloads.not_given(error) from None
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def _run_on_file(
    app: App, database: Path, incoming: Incoming, job: Job, file: BytesIO | Path, groups: list[int]
) -> Reply:
    with file.open("rb") if isinstance(file, Path) else file as stream:
        return app.run_job(database, incoming, job, stream, groups)
