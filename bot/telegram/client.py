"""Calling Telegram, directly or through the proxy that HTTPS_PROXY or its kin name.

python-telegram-bot's `Bot` runs on aiohttp here, since its default HTTP client slows down past
32 calls in flight.
"""

import logging
import os
import socket
import ssl
import urllib.request
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram import Bot
from telegram.error import (
    NetworkError,
    TimedOut,
)
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from bot.config import Config, SetupError

log = logging.getLogger(__name__)

MAX_IN_FLIGHT = 128
CALL_SECONDS = 60  # a send that is given up on may still arrive, so be patient
_FILE_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=CALL_SECONDS)
# The proxy always looks up Telegram's address, since a network that needs one may forge DNS.
_SOCKS = {"socks5": "socks5", "socks5h": "socks5", "socks4": "socks4", "socks4a": "socks4"}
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
    if proxy := choose_proxy(config):
        log.info("Connecting through a proxy")

    def session(read_seconds: float) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            **_route(proxy),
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


def choose_proxy(config: Config) -> str | None:
    """The proxy's address, if any. No error repeats it, since it may hold a password."""
    api, given = urlsplit(config.api_url), config.proxies
    name = next(filter(given.get, (f"{api.scheme.upper()}_PROXY", "ALL_PROXY")), None)
    exempt = {"no": given.get("NO_PROXY", "")}
    if not name or urllib.request.proxy_bypass_environment(api.netloc, exempt):  # type: ignore[attr-defined]
        return None
    try:
        return _tidy(given[name])
    except ValueError:
        raise SetupError(
            f"{name} must be an address, like http://host:3128 or socks5://user:password@host:1080."
            " In a password, write / as %2F, ? as %3F and # as %23."
        ) from None


def _route(proxy: str | None) -> dict[str, Any]:
    if proxy and proxy.startswith("socks"):
        return {"connector": ProxyConnector.from_url(proxy, rdns=True, limit=MAX_IN_FLIGHT)}
    return {"connector": aiohttp.TCPConnector(limit=MAX_IN_FLIGHT), "proxy": proxy}


def _tidy(address: str) -> str:
    parts = urlsplit(address if "://" in address else f"http://{address}")
    is_known = parts.scheme in (*_SOCKS, "http", "https")
    has_more = parts.path.strip("/") or parts.query or parts.fragment or len(address.split()) > 1
    if not (is_known and parts.hostname) or parts.port == 0 or has_more:
        raise ValueError
    port = ":1080" if parts.scheme in _SOCKS and not parts.port else ""
    return f"{_SOCKS.get(parts.scheme, parts.scheme)}://{parts.netloc.rstrip(':')}{port}"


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
        return await self.fetch(method, url, _body(request_data))

    async def fetch(self, method: str, url: str, options: dict[str, Any]) -> tuple[int, bytes]:
        try:
            async with self._session.request(method, url, **options) as response:
                return response.status, await response.read()
        # No error is chained or quoted, since it may hold the token or a proxy's password.
        except (*_NOT_CONNECTED, aiohttp.ClientError, OSError) as error:
            if any(isinstance(each, _NOT_CONNECTED) for each in (error, error.__cause__)):
                raise NetworkError(f"cannot connect: {_cause(error)}") from None
            raise TimedOut(_cause(error)) from None


class _Replay(Transport):
    """Shows python-telegram-bot a response, so that it raises whichever error that stands for."""

    def __init__(self, response: tuple[int, bytes]) -> None:
        self._response = response

    async def fetch(self, *_: object) -> tuple[int, bytes]:
        return self._response


async def tell(bot: Bot, method: str, values: dict[str, Any]) -> None:
    """A call whose result is not needed. Checking the values and reading it would add a third."""
    transport, url = bot.request, f"{bot.base_url}/{method}"
    assert isinstance(transport, Transport), "`connect` made this bot"
    status, body = await transport.fetch("POST", url, _as_json(values))
    if not body.startswith(b'{"ok":true'):
        await _Replay((status, body)).post(url)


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
        return _as_json(data.parameters)
    form = aiohttp.FormData(data.json_parameters)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return {"data": form, "timeout": _FILE_TIMEOUT}


def _as_json(values: object) -> dict[str, Any]:
    encoded = msgspec.json.encode(values)
    return {"data": aiohttp.BytesPayload(encoded, content_type="application/json")}
