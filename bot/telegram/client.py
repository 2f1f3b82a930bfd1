"""Calling Telegram, and carrying on when a call or a piece of work fails.

python-telegram-bot's `Bot` runs on aiohttp here, since its default HTTP client slows down past
32 calls in flight.
"""

from __future__ import annotations

import asyncio
import logging
import math
import os
import re
import socket
import ssl
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import aiohttp
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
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
from bot.logs import without_tokens
from bot.telegram import proxy
from storage.errors import StorageError, is_fault

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_IN_FLIGHT = 128
CALL_SECONDS = 60  # a send that is given up on may still arrive, so be patient
REJECTED = (InvalidToken, EndPointNotFound)  # how a bad token is reported, before and after getMe
_JSON = {"Content-Type": "application/json"}
_FILE_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=CALL_SECONDS)
_UNQUOTED = re.compile(r"(?:[\w ,:;()-]|(?<=\w)'(?=\w)){0,160}", re.ASCII)
_NOT_CONNECTED = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ClientHttpProxyError,
    aiohttp.InvalidURL,
    ProxyConnectionError,
    ProxyError,
    ProxyTimeoutError,
    ssl.SSLCertVerificationError,
)


@asynccontextmanager
async def connect(config: Config, answer_seconds: float) -> AsyncIterator[Bot]:
    """A poll may go unanswered for `answer_seconds`, and any other call for `CALL_SECONDS`."""
    if address := proxy.choose(config):
        log.info("Connecting through a proxy")

    def session(read_seconds: float) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            **proxy.session_options(address, MAX_IN_FLIGHT),
            timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=read_seconds),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)  # the raw calls say why
    warnings.filterwarnings("ignore", ".*retry_after")  # `retry_seconds` takes both of its types
    # Two sessions, so that a poll never queues behind replies.
    async with session(CALL_SECONDS) as calls, session(answer_seconds) as polls:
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
        # No error is chained or quoted, since it may hold the token or a proxy's password.
        except (*_NOT_CONNECTED, aiohttp.ClientError, OSError) as error:
            if any(isinstance(each, _NOT_CONNECTED) for each in (error, error.__cause__)):
                raise NetworkError(f"cannot connect: {_cause(error)}") from None
            raise TimedOut(_cause(error)) from None


def _cause(error: BaseException) -> str:
    match error:
        case aiohttp.ClientOSError(__cause__=ssl.SSLError() as wrapped):
            return _cause(wrapped)
        case ssl.SSLCertVerificationError():
            return f"bad certificate, {getattr(error, 'verify_message', 'not trusted')}"
        case aiohttp.ClientProxyConnectionError() | ProxyConnectionError() | ProxyTimeoutError():
            return "the proxy cannot be reached"
        case aiohttp.ClientHttpProxyError():
            return f"the proxy refused, with status {error.status}"
        case ProxyError():
            return "the proxy refused the password or the destination"
        case aiohttp.ClientConnectorDNSError() | socket.gaierror():
            return "the DNS lookup failed"
        case ssl.SSLError():
            return "TLS failed"
        case TimeoutError():
            return "no answer in time"
        case aiohttp.ServerDisconnectedError():
            return "the connection was closed"
        case OSError(errno=int(number)):
            return os.strerror(number)
    return type(error).__name__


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
    """Its kind and cause, for the log. It stops where the text might begin to quote a user."""
    words = _UNQUOTED.match(without_tokens(error.message))
    return f"{type(error).__name__}: {words[0] if words else ''}".rstrip(" :(")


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
            log.warning("A call to Telegram failed (%s); trying again", describe(error))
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
        if isinstance(error, TelegramError):
            log.error("%s failed (%s)", work, describe(error))
        else:
            log.exception("%s failed", work)
