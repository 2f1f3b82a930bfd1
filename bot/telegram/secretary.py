"""Connected chats, from arrival to the book. It all runs inside the pump's transaction.

A link is the id of a connection, and is all that an incoming message says about its owner. Once
the owner is known, the message waits in the inbox, in a lane of its own that commands pass by.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import groupby

from msgspec import msgpack
from msgspec.structs import replace

from bot.app import Allowed, App
from bot.core.messages import Connected, Incoming, Reply, Seen
from bot.telegram.client import contained
from bot.telegram.lookups import Found
from bot.telegram.outbox import Outgoing, answer
from bot.telegram.updates import Arrival
from storage import mailbox, owners
from storage.connection import Connection

_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(Arrival).decode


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
        owners.set_aside(self._connection, link, _encode(arrival))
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
        return [*map(_decode, owners.claim(self._connection, link))]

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
            incoming = _decode(body).incoming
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
