"""Asking Telegram whose a connection is, while everything else carries on."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from telegram import Bot
from telegram.error import BadRequest, Forbidden, NetworkError, TimedOut

from bot.app import Allowed
from bot.core.messages import Connected
from bot.telegram.client import contained, describe, persist
from bot.telegram.updates import Arrival, BusinessConnection

log = logging.getLogger(__name__)

AT_ONCE = 16  # leaves most of the calls in flight to replies
ANSWER_SECONDS = 10
STRANGERS_REMEMBERED = 10_000


class Found(NamedTuple):
    link: str
    state: Connected | None  # none if Telegram no longer knows the id


class Lookups:
    def __init__(
        self, bot: Bot, tasks: asyncio.TaskGroup, allowed: Allowed, report: Callable[[Found], None]
    ) -> None:
        self._bot = bot
        self._tasks = tasks
        self._allowed = allowed
        self._report = report
        self._room = asyncio.Semaphore(AT_ONCE)
        self._asked: set[str] = set()
        self._strangers: set[str] = set()  # their links, which are kept in memory only

    def admits(self, arrival: Arrival) -> bool:
        """False for what is known to come from a stranger's connection."""
        self._note(arrival.link, arrival.incoming.user)
        return arrival.link not in self._strangers

    def start(self, links: Iterable[str]) -> None:
        for link in set(links) - self._asked:
            self._asked.add(link)
            self._tasks.create_task(self._look_up(link))

    def _note(self, link: str, owner: int) -> None:
        if owner and owner not in self._allowed and link not in self._strangers:
            if len(self._strangers) >= STRANGERS_REMEMBERED:
                self._strangers.pop()
            self._strangers.add(link)

    async def _look_up(self, link: str) -> None:
        with contained("Looking up a connection"):
            try:
                state = await persist(lambda: self._ask(link))
            except (BadRequest, Forbidden) as error:
                log.warning("Telegram would not say whose a connection is (%s)", describe(error))
                state = None
            self._note(link, state.user if state else 0)
            self._report(Found(link, state))
        self._asked.remove(link)

    async def _ask(self, link: str) -> Connected:
        values = {"business_connection_id": link}
        with suppress(TimeoutError):
            async with self._room, asyncio.timeout(ANSWER_SECONDS):
                raw = await self._bot.do_api_request("getBusinessConnection", values)
                try:
                    return msgspec.convert(raw, BusinessConnection).event
                except msgspec.ValidationError:
                    raise NetworkError("the answer could not be read") from None
        raise TimedOut
