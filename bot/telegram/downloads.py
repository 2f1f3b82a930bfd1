"""Getting a user's file: from Telegram, or from the disk of the host's own Bot API server."""

import asyncio
import logging
import os
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, urlsplit

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.config import TELEGRAM
from bot.core.messages import Upload
from bot.errors import UserError
from bot.telegram.client import describe, persist
from bot.transfer.limits import MAX_DOWNLOAD

log = logging.getLogger(__name__)

TRIES = 4
_TOO_BIG = (
    "Telegram lets a bot fetch up to 20 MB. Zip the file and send that, or ask whoever hosts me "
    "to run “heardback import” on the command line."
)


async def fetch(bot: Bot, upload: Upload) -> BytesIO | Path:
    """A file that is on this machine stays on disk, since it can be of any size."""
    if upload.size > MAX_DOWNLOAD and not _is_self_hosted(bot):
        raise UserError(_TOO_BIG)
    try:
        return await persist(lambda: _fetch(bot, upload), TRIES)
    except TelegramError as error:
        if "too big" in error.message.lower():
            raise UserError(_TOO_BIG) from None
        raise not_given(error) from None


def not_given(error: TelegramError) -> UserError:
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
