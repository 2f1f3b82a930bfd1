"""Running a job: fetching what it needs from Telegram, and handing it to a worker."""

import asyncio
import logging
import os
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, urlsplit

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from bot.app import App
from bot.config import TELEGRAM
from bot.core import refusals
from bot.core.messages import Incoming, Reply, Upload
from bot.core.turn import Job
from bot.errors import UserError
from bot.telegram.failures import describe, persist
from bot.transfer.limits import MAX_DOWNLOAD, MB
from bot.workers import WorkerError, Workers

log = logging.getLogger(__name__)

SMALL_FILE = MB
FILES_IN_MEMORY = 3  # for each worker
TRIES = 4
_TOO_BIG = (
    "Telegram lets a bot fetch up to 20 MB. Zip the file and send that, or ask whoever hosts me "
    "to run “heardback import” on the command line."
)


def _worker_for(job: Job) -> str:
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
        worker, task = _worker_for(job), (self._database, incoming, job)
        if job.upload is None:
            return await self._workers.run(worker, self._app.run_job, *task)
        async with self._room[worker]:
            file = await _download(self._bot, job.upload)
            groups = [chat for chat in job.groups if await self._is_member(chat, incoming.user)]
            return await self._workers.run(worker, _run_on_file, self._app, *task, file, groups)

    async def _is_member(self, chat: int, user: int) -> bool:
        try:
            member = await persist(lambda: self._bot.get_chat_member(chat, user), TRIES)
        except BadRequest, Forbidden, ChatMigrated:
            return False
        except TelegramError as error:
            raise _not_given(error) from None
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def _run_on_file(
    app: App, database: Path, incoming: Incoming, job: Job, file: BytesIO | Path, groups: list[int]
) -> Reply:
    with file.open("rb") if isinstance(file, Path) else file as stream:
        return app.run_job(database, incoming, job, stream, groups)


async def _download(bot: Bot, upload: Upload) -> BytesIO | Path:
    """A file that is on this machine stays on disk, since it can be of any size."""
    if upload.size > MAX_DOWNLOAD and not _is_self_hosted(bot):
        raise UserError(_TOO_BIG)
    try:
        return await persist(lambda: _fetch(bot, upload), TRIES)
    except TelegramError as error:
        if "too big" in error.message.lower():
            raise UserError(_TOO_BIG) from None
        raise _not_given(error) from None


def _not_given(error: TelegramError) -> UserError:
    log.warning("Could not fetch a file (%s)", describe(error))
    return UserError("Telegram would not give me that file. Please try again.")


async def _fetch(bot: Bot, upload: Upload) -> BytesIO | Path:
    # Raw, since `get_file` reads any path on this machine that the answer names.
    found = await bot.do_api_request("getFile", {"file_id": upload.ref})
    path = str(found.get("file_path", ""))
    if _is_self_hosted(bot) and path.startswith("/"):
        return await asyncio.to_thread(_on_disk, path, bot.token)
    try:
        return BytesIO(await bot.request.retrieve(f"{bot.base_file_url}/{quote(path)}"))
    except InvalidToken:  # how a 404 is reported
        if _is_self_hosted(bot):
            raise _for_the_host("The Bot API server serves no files. Run it with --local") from None
        raise


def _on_disk(named: str, token: str) -> Path:
    """The server keeps a bot's files in a folder named after its token. Nothing else is read."""
    path, secret = Path(os.path.realpath(named)), token.partition(":")[2]
    if not any(secret in folder.name for folder in path.parents):
        raise _for_the_host("The Bot API server named a file outside its folder for this bot")
    if not (os.access(path, os.R_OK) and path.is_file()):
        raise _for_the_host("The bot needs to read the Bot API server's folder, at the same path")
    return path


def _for_the_host(cause: str) -> UserError:
    log.error("Could not fetch a file. %s", cause)
    return UserError(f"I can't get that file. Please tell whoever hosts me: “{cause}.”")


def _is_self_hosted(bot: Bot) -> bool:
    return urlsplit(bot.base_url).hostname != urlsplit(TELEGRAM).hostname
