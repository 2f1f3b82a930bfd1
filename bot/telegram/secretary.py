"""Connected chats, from arrival to the book.

A link is the id of a connection, and is all that an incoming message says about its owner. Once
the owner is known, the message waits in the inbox, in a lane of its own that commands pass by.
`Lookups` runs on the event loop, and the rest inside the pump's transaction.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from msgspec import ValidationError, convert
from msgspec.structs import replace
from telegram import Bot
from telegram.error import BadRequest, Forbidden, NetworkError, TimedOut

from bot.app import Allowed, App
from bot.core.messages import Connected, Incoming, Reply, Seen
from bot.telegram.failures import contained, describe, persist
from bot.telegram.outbox import Outgoing, answer
from bot.telegram.updates import Arrival, BusinessConnection, pack, unpack
from storage import mailbox, owners
from storage.connection import Connection

log = logging.getLogger(__name__)

AT_ONCE = 16  # leaves most of the calls in flight to replies
ANSWER_SECONDS = 10
STRANGERS_REMEMBERED = 10_000


class Found(NamedTuple):
    link: str
    state: Connected | None  # none if Telegram no longer knows the id


class Lookups:
    """Asks Telegram whose a link is, while everything else carries on."""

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
                    return convert(raw, BusinessConnection).event
                except ValidationError:
                    raise NetworkError("the answer could not be read") from None
        raise TimedOut


class Sorter:
    """Gives one step's arrivals their owners."""

    def __init__(self, connection: Connection, allowed: Allowed) -> None:
        self._connection = connection
        self._allowed = allowed
        self._owner = cache(partial(owners.find, connection))
        self.unknown: set[str] = set()  # links to look up
        self.discarded = False  # something that had been on disk

    def sort(self, arrival: Arrival) -> list[Arrival]:
        """What can now go in the inbox."""
        link, incoming = arrival.link, arrival.incoming
        if isinstance(incoming, Connected):
            if incoming.enabled:
                self._connect(link, incoming.user)
                return [arrival, *self._owned(self._claim(link), incoming.user)]
            owners.remove(self._connection, incoming.user)
            self._owner.cache_clear()
            return [*self._owned(self._claim(link), incoming.user), arrival]
        if owner := self._owner(link):
            return self._owned([arrival], owner)
        owners.set_aside(self._connection, link, pack(arrival))
        self.unknown.add(link)
        return []

    def settle(self, found: Found) -> list[Arrival]:
        """Likewise, of what was waiting for this answer."""
        waiting, state = self._claim(found.link), found.state
        # Without an answer, an outgoing message still names its owner.
        owner = state.user if state else max((each.incoming.user for each in waiting), default=0)
        if not (owned := self._owned(waiting, owner)):
            self.discarded |= bool(waiting)
        elif state and state.enabled:
            self._connect(found.link, owner)
        elif not owners.is_connected(self._connection, owner):  # no more will come
            owned.append(Arrival(Connected(owner, owner, enabled=False), link=found.link))
        return owned

    def _connect(self, link: str, owner: int) -> None:
        owners.add(self._connection, link, owner)
        self._owner.cache_clear()

    def _claim(self, link: str) -> list[Arrival]:
        return [*map(unpack, owners.claim(self._connection, link))]

    def _owned(self, arrivals: list[Arrival], owner: int) -> list[Arrival]:
        if not owner or owner not in self._allowed:
            return []
        return [
            replace(each, incoming=replace(each.incoming, chat=owner, user=owner))
            for each in arrivals
            if isinstance(each.incoming, Seen) and each.incoming.contact != owner
        ]


def count(
    connection: Connection, app: App, most: int, busy: Collection[int]
) -> tuple[int, list[Outgoing]]:
    """Handles the next few, except those of `busy` users. Gives how many, and any notices."""
    pending = mailbox.next_watched(connection, most, busy)
    by_owner: dict[int, list[Incoming]] = defaultdict(list)
    for _, body in pending:
        with contained("Reading a seen message"):
            incoming = unpack(body).incoming
            by_owner[incoming.user].append(incoming)
    notices = []
    for events in by_owner.values():
        with contained("Counting seen messages"):
            for reply in _replies(connection, app, events):
                if isinstance(reply, Reply) and reply.text:
                    notices.append(answer(Arrival(events[0]), reply))
    mailbox.remove(connection, "inbox", [place for place, _ in pending])
    return len(pending), notices


def _replies(connection: Connection, app: App, events: list[Incoming]) -> Iterator[object]:
    for kind, run in groupby(events, type):
        if kind is Seen:
            yield app.see(connection, [each for each in run if isinstance(each, Seen)])
        else:
            yield from (app.handle(connection, each) for each in run)


def is_up_to_date(connection: Connection) -> bool:
    return not (mailbox.next_watched(connection, 1, ()) or owners.unknown(connection))
