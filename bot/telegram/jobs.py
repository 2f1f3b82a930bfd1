"""Running a job: fetching what it needs from Telegram, and handing it to a worker."""

import asyncio
import logging
from concurrent.futures import BrokenExecutor
from io import BytesIO
from pathlib import Path

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.app import App
from bot.core import refusals
from bot.core.messages import Incoming, Reply, Upload
from bot.core.turn import Job
from bot.errors import UserError
from bot.telegram.client import persist
from bot.transfer.limits import MAX_DOWNLOAD
from bot.workers import Workers

log = logging.getLogger(__name__)

FILES_IN_MEMORY = 3
FETCH_TRIES = 4
_TOO_BIG = (
    "Telegram lets a bot fetch up to 20 MB. Zip the file and send that, or ask whoever hosts me "
    "to run “heardback import” on the command line."
)


class Jobs:
    def __init__(self, bot: Bot, app: App, database: Path, workers: Workers) -> None:
        self._bot = bot
        self._app = app
        self._database = database
        self._workers = workers
        self._room = asyncio.Semaphore(FILES_IN_MEMORY)

    @property
    def problem(self) -> str | None:
        return self._workers.problem

    async def run(self, incoming: Incoming, job: Job) -> Reply:
        try:
            if job.upload is None:
                return await self._work(incoming, job)
            async with self._room:
                return await self._work(
                    incoming, job, *await self._fetch(job.upload, job, incoming.user)
                )
        except UserError as error:
            reply = refusals.mistake(error.problem, "")
        except BrokenExecutor:
            log.error("A %s worker died, perhaps for lack of memory or time", job.worker)
            reply = refusals.our_fault()
        except Exception:  # it is still in the inbox, so a crash would repeat at every start
            log.exception("A job failed")
            reply = refusals.our_fault()
        reply.apart = True  # the button stays, for another try
        return reply

    async def _work(self, incoming: Incoming, job: Job, *fetched: object) -> Reply:
        run_job = self._app.run_job
        return await self._workers.run(job.worker, run_job, self._database, incoming, job, *fetched)

    async def _fetch(self, upload: Upload, job: Job, user: int) -> tuple[BytesIO, list[int]]:
        if upload.size > MAX_DOWNLOAD:
            raise UserError(_TOO_BIG)
        try:
            content = await persist(lambda: self._download(upload), FETCH_TRIES)
            return content, [chat for chat in job.groups if await self._is_member(chat, user)]
        except TelegramError as error:
            if "too big" in error.message.lower():
                raise UserError(_TOO_BIG) from None
            raise UserError("Telegram would not give me that file. Please try again.") from None

    async def _download(self, upload: Upload) -> BytesIO:
        content = BytesIO()
        await (await self._bot.get_file(upload.ref)).download_to_memory(content)
        return content

    async def _is_member(self, chat: int, user: int) -> bool:
        try:
            member = await persist(lambda: self._bot.get_chat_member(chat, user), FETCH_TRIES)
        except (BadRequest, Forbidden, ChatMigrated):
            return False
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
