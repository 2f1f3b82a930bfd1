"""Calling Telegram, and carrying on when a call or a piece of work fails.

python-telegram-bot's `Bot` runs on aiohttp here, since its default HTTP client slows down past
32 calls in flight.
"""

from __future__ import annotations

import asyncio
import logging
import math
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import aiohttp
import msgspec
from telegram import Bot
from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from bot.config import Config, SetupError
from storage.errors import StorageError, is_fault

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_IN_FLIGHT = 128
REJECTED = (InvalidToken, EndPointNotFound)  # how a bad token is reported, before and after getMe
_JSON = {"Content-Type": "application/json"}
_FILE_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=60)


@asynccontextmanager
async def connect(config: Config, answer_seconds: float) -> AsyncIterator[Bot]:
    def session() -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=MAX_IN_FLIGHT),
            timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=answer_seconds),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)  # the raw calls say why
    warnings.filterwarnings("ignore", ".*retry_after")  # `retry_seconds` takes both of its types
    async with session() as calls, session() as polls:  # a poll never queues behind replies
        yield Bot(
            config.token,
            base_url=f"{config.api_url}/bot",
            base_file_url=f"{config.api_url}/file/bot",
            request=Transport(calls),
            get_updates_request=Transport(polls),
        )


class Transport(BaseRequest):
    """`TimedOut` means that the call may have taken effect; any other failure, that it did not."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float | None:
        return self._session.timeout.sock_read

    async def initialize(self) -> None:
        """The session is opened and closed by `connect`."""

    async def shutdown(self) -> None:
        """Likewise."""

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        try:
            async with self._session.request(method, url, **_body(request_data)) as response:
                return response.status, await response.read()
        # Neither error is chained, since aiohttp's hold the URL and so the token.
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            raise NetworkError("cannot connect") from None
        except (aiohttp.ClientError, TimeoutError):
            raise TimedOut from None


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:  # a download
        return {"timeout": _FILE_TIMEOUT}
    if not data.contains_files:
        return {"data": msgspec.json.encode(data.parameters), "headers": _JSON}
    form = aiohttp.FormData(data.json_parameters)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return {"data": form, "timeout": _FILE_TIMEOUT}


def back_off() -> Iterator[float]:
    """How long to wait after each failure in a row."""
    pause = 0.25
    while True:
        yield pause
        pause = min(pause * 2, 15)


def retry_seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def describe(error: TelegramError) -> str:
    """Its kind only, for the log: its text may quote a request or a response."""
    return type(error).__name__


async def persist(call: Callable[[], Awaitable[T]], tries: float = math.inf) -> T:
    """Makes a call that is safe to repeat, until it works or is refused outright."""
    for tried, pause in enumerate(back_off(), 1):
        try:
            return await call()
        except (BadRequest, ChatMigrated, Forbidden, *REJECTED):
            raise
        except TelegramError as error:
            if tried >= tries:
                raise
            log.warning("Telegram did not answer (%s); trying again", describe(error))
            await asyncio.sleep(retry_seconds(error) if isinstance(error, RetryAfter) else pause)
    raise AssertionError("back_off never ends")


@contextmanager
def contained(work: str) -> Iterator[None]:
    """Logs a bug and carries on: a restart would only meet the same update, and crash again.

    Trouble with the settings, the token or the database is no bug, and passes through.
    """
    try:
        yield
    except Exception as error:
        if is_fault(error) or isinstance(error, (SetupError, StorageError, *REJECTED)):
            raise
        log.exception("%s failed", work)
