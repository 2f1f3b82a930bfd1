"""Settings, from the environment or a .env file in the current folder."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from msgspec import Meta, ValidationError, convert
from platformdirs import user_data_path

from bot.errors import UserError
from bot.parsing.zones import parse_zone
lazy from bot.app import Allowed  # brings numpy and every command, which `health` can spare

TELEGRAM = "https://api.telegram.org"
PROXY_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")

_Token = Annotated[str, Meta(pattern=r"(?a)^(\d+:[\w-]+)?$")]
_UserId = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,17}$")]
_BaseUrl = Annotated[str, Meta(pattern=r"^[^?#{}]+$")]
_Rate = Annotated[float, Meta(ge=0, lt=1e9)]
_Host = Annotated[str, Meta(pattern=r"(?ai)^([\w-]{1,63}(\.[\w-]{1,63})*|([\da-f]*:){2}[\w:.%]*)$")]
_Port = Annotated[int, Meta(ge=1, le=65535)]
_Secret = Annotated[str, Meta(pattern=r"(?a)^[\w-]{0,256}$")]
_Level = Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


class SetupError(Exception):
    """The bot cannot go on until its host changes something. The message says what."""


@dataclass(frozen=True, slots=True)
class Config:
    token: _Token = field(repr=False)
    allowed_ids: frozenset[int] | None  # None for everyone
    database: Path
    default_zone: ZoneInfo
    api_url: _BaseUrl
    messages_per_second: _Rate
    webhook_url: str
    webhook_host: _Host
    webhook_port: _Port
    webhook_secret: _Secret = field(repr=False)
    log_level: _Level
    # Only `run` checks these, since they may have been set for other programs.
    proxies: Mapping[str, str] = field(repr=False)

    @property
    def allowed(self) -> Allowed:
        return Allowed(self.allowed_ids or frozenset(), everyone=self.allowed_ids is None)


def load() -> Config:
    file = _read_env_file(Path(".env"))
    return parse({**file, **_proxies(file), **os.environ, **_proxies(os.environ)})


def parse(values: Mapping[str, str | None]) -> Config:
    """An empty value means the default. No error repeats a value, which may be a secret."""
    fields = {}
    for name, (key, default, expected, prepare) in SETTINGS.items():
        try:
            value = prepare((values.get(name) or "").strip() or default)
            fields[key] = convert(value, Config.__annotations__[key], strict=False)
        except UnicodeError:
            raise SetupError(f"This locale cannot spell {name}. Set PYTHONUTF8=1.") from None
        except ValidationError, ValueError, RuntimeError, UserError:
            raise SetupError(f"{name} must be {expected}.") from None
    proxies = {name: value for name in PROXY_VARIABLES if (value := values.get(name))}
    return Config(**fields, proxies=proxies)


def _proxies(values: Mapping[str, str | None]) -> dict[str, str]:
    """By their names in upper case. As in curl, the lower-case spelling wins."""
    return {
        name: (values.get(name.lower()) or values.get(name) or "").strip()
        for name in PROXY_VARIABLES
        if name in values or name.lower() in values
    }


def _read_env_file(path: Path) -> Mapping[str, str | None]:
    # Neither a folder that is closed to us nor a virtualenv called .env is a fault of the file.
    if not os.access(path, os.F_OK) or path.is_dir():
        return {}
    try:
        text = path.read_text("utf-8-sig")
    except OSError, UnicodeError:
        raise SetupError("Cannot read .env. It must be a readable file, saved as UTF-8.") from None
    _check_lines(text)
    return dotenv_values(stream=StringIO(text), interpolate=False)


def _check_lines(text: str) -> None:
    """Refuses broken lines and misspelt settings. Other programs' variables may share the file."""
    for name, value, (source, first_line), is_broken in parse_stream(StringIO(text)):
        line = first_line + source[: -len(source.lstrip())].count("\n")
        if is_broken or (name and (value is None or not name.isprintable())):
            raise SetupError(f"Line {line} of .env must be NAME=value, with any quote closed.")
        meant = get_close_matches((name or "").upper(), SETTINGS, cutoff=0.86)
        if meant and name not in SETTINGS:
            raise SetupError(f"Line {line} of .env names no setting. Did you mean {meant[0]}?")


def _ids(text: str) -> list[str] | None:
    if text.lower() == "everyone":
        return None
    ids = [] if text.lower() == "nobody" else text.replace(",", " ").split()
    return convert(ids, list[_UserId])


def _path(text: str) -> Path:
    return Path(text or user_data_path("heardback") / "heardback.db").expanduser().resolve()


def _zone(text: str) -> ZoneInfo:
    return ZoneInfo(text if text == "UTC" else parse_zone(text))  # listing every zone is slow


def _url(text: str) -> str:
    parts = urlsplit(text)  # asking for its port checks that too
    is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    if text and (not is_address or len(text.split()) > 1):
        raise ValueError
    return text


class Setting(NamedTuple):
    field: str  # of `Config`, whose type says which values are valid
    default: str
    expected: str  # ends the sentence "NAME must be"
    prepare: Callable[[str], Any] = str


SETTINGS = {
    "TELEGRAM_BOT_TOKEN": Setting("token", "", "a token from @BotFather, like 123456:ABC"),
    "ALLOWED_USERS": Setting(
        "allowed_ids", "", "numeric ids separated by commas, or everyone", _ids
    ),
    "DATABASE_PATH": Setting("database", "", "a file's path, like /data/heardback.db", _path),
    "DEFAULT_TIMEZONE": Setting("default_zone", "UTC", "a time zone, like Europe/Berlin", _zone),
    "TELEGRAM_API_URL": Setting(
        "api_url",
        TELEGRAM,
        "an address, like http://localhost:8081",
        lambda text: _url(text).rstrip("/"),
    ),
    "MESSAGES_PER_SECOND": Setting("messages_per_second", "30", "a number, like 30", float),
    "WEBHOOK_URL": Setting("webhook_url", "", "an address, like https://bot.example.org", _url),
    "WEBHOOK_HOST": Setting("webhook_host", "127.0.0.1", "an address to listen on, like 127.0.0.1"),
    "WEBHOOK_PORT": Setting("webhook_port", "8080", "a port, from 1 to 65535", int),
    "WEBHOOK_SECRET": Setting("webhook_secret", "", "up to 256 letters, digits, _ or -"),
    "LOG_LEVEL": Setting("log_level", "INFO", "DEBUG, INFO, WARNING or ERROR", str.upper),
}
