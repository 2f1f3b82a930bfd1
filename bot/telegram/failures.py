"""Carrying on when a call or a piece of work fails, and telling a hiccup from an outage."""

import asyncio
import logging
import math
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.config import SetupError
from bot.logs import without_tokens
from storage.errors import StorageError, is_fault

log = logging.getLogger(__name__)

REJECTED = (InvalidToken, EndPointNotFound)  # how a bad token is reported, before and after getMe
_UNQUOTED = re.compile(r"(?:[\w ,:;()-]|(?<=\w)'(?=\w)){0,160}", re.ASCII)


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


async def persist[T](call: Callable[[], Awaitable[T]], tries: float = math.inf) -> T:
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


class Streak:
    """Failures with no success between them. They are a problem once they have lasted."""

    def __init__(self, what: str, patience: float) -> None:
        self._what = what
        self._patience = patience
        self._since = self.latest = 0.0
        self.failures = 0
        self.cause = ""

    def add(self, cause: str) -> None:
        self.latest, self.cause = time.monotonic(), cause
        if not self.failures:
            self._since = self.latest
        self.failures += 1

    def end(self) -> None:
        self.failures, self.cause = 0, ""

    @property
    def problem(self) -> str | None:
        has_lasted = self.failures and time.monotonic() >= self._since + self._patience
        return f"{self._what} ({self.cause})." if has_lasted else None
