"""Reaching Telegram through the proxy that HTTPS_PROXY or its kin name."""

import urllib.request
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from aiohttp_socks import ProxyConnector

from bot.config import Config, SetupError

# The proxy always looks up Telegram's address, since a network that needs one may forge DNS.
_SOCKS = {"socks5": "socks5", "socks5h": "socks5", "socks4": "socks4", "socks4a": "socks4"}


def choose(config: Config) -> str | None:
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


def session_options(proxy: str | None, connections: int) -> dict[str, Any]:
    if proxy and proxy.startswith("socks"):
        return {"connector": ProxyConnector.from_url(proxy, rdns=True, limit=connections)}
    return {"connector": aiohttp.TCPConnector(limit=connections), "proxy": proxy}


def _tidy(address: str) -> str:
    parts = urlsplit(address if "://" in address else f"http://{address}")
    is_known = parts.scheme in (*_SOCKS, "http", "https")
    has_more = parts.path.strip("/") or parts.query or parts.fragment or len(address.split()) > 1
    if not (is_known and parts.hostname) or parts.port == 0 or has_more:
        raise ValueError
    port = ":1080" if parts.scheme in _SOCKS and not parts.port else ""
    return f"{_SOCKS.get(parts.scheme, parts.scheme)}://{parts.netloc.rstrip(':')}{port}"
