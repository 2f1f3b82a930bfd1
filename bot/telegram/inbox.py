"""From inbox to outbox, with nothing lost or counted twice.

One transaction stores new updates, handles the oldest, deletes those from the inbox and puts
their replies in the outbox. So whatever a crash interrupts is either all done or still pending,
and many updates share one flush to disk. `Pump` runs on the event loop, and the functions below it
on the database's thread.

A lane is one user in one chat. A place is the id of a row in the inbox or the outbox.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec import msgpack

from bot.app import App
from bot.core.messages import Incoming, Reply
from bot.core.turn import Job
from bot.telegram.client import contained
from bot.telegram.jobs import Jobs
from bot.telegram.limits import Limits
from bot.telegram.outbox import Outgoing, Sender, answer
from bot.telegram.updates import Arrival
from storage import mailbox
from storage.connection import Connection
from storage.database import Database
from storage.errors import StorageBusyError
from storage.mailbox import Lane

_encode = msgpack.Encoder().encode
_decode_arrival = msgpack.Decoder(Arrival).decode
_decode_message = msgpack.Decoder(Outgoing).decode

log = logging.getLogger(__name__)

CLEAR_SENT_SECONDS = 0.1  # a sent reply leaves the outbox with the next step, or after this long
LOOK_SECONDS = 1  # how often held-back updates are looked at again


class Pump:
    """Runs one such step after another, and passes on the replies and jobs that each makes."""

    def __init__(
        self,
        database: Database,
        app: App,
        bot_id: int,
        sender: Sender,
        jobs: Jobs,
        tasks: asyncio.TaskGroup,
        limits: Limits,
    ) -> None:
        self._limits = limits
        self._database = database
        self._app = app
        self._bot_id = bot_id
        self._sender = sender
        self._jobs = jobs
        self._tasks = tasks
        self._news = News()
        self._stored = asyncio.Event()  # set once that news is on disk
        self._wake = asyncio.Event()
        self._resent = asyncio.Event()
        self._working: set[Lane] = set()
        self._erased: set[Lane] = set()  # of those, the ones whose reply is no longer wanted
        self._behind_since: float | None = time.monotonic()  # none while there is nothing to do
        self.trouble: str | None = None

    async def receive(self, arrivals: list[Arrival]) -> None:
        """Returns once they are on disk. Only then may Telegram be told that we have them."""
        if arrivals:
            self._news.arrivals += arrivals
            self._wake.set()
            await self._stored.wait()

    def post(self, incoming: Incoming) -> None:
        self._news.arrivals.append(Arrival(incoming))
        self._wake.set()

    async def run(self) -> None:
        self._dispatch(await self._patiently(left_over))
        self._resent.set()
        while True:
            self._wake.clear()
            if not await self._step():
                # Answering a tap frees room without waking us, so look again while held back.
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS if self._behind_since else None):
                        await self._wake.wait()

    async def check_in(self) -> None:
        await self._resent.wait()  # or a new check-in could be taken for a left-over, too
        self._dispatch(await self._database.write(partial(check_in, app=self._app)))

    @property
    def is_idle(self) -> bool:
        busy = self._behind_since or self._wake.is_set() or self._working
        return not (busy or self._sender.unsent or self._news.sent)

    @property
    def problem(self) -> str | None:
        since = self._behind_since
        stuck = since and time.monotonic() > since + self._limits.stuck_seconds
        return self.trouble or ("The inbox is not draining." if stuck else None)

    async def _step(self) -> bool:
        """Whether more may be waiting that could be handled at once."""
        news, self._news = self._news, News()
        stored, self._stored = self._stored, asyncio.Event()
        self._behind_since = self._behind_since or time.monotonic()
        self._working -= set(news.finished.values())
        self._erased &= self._working
        unsent, limits = self._sender.unsent, self._limits
        most = limits.unsent_in_a_lane if unsent.total() < limits.unsent_in_all else 1
        backed_up = {lane for lane, count in unsent.items() if count >= most}
        held = backed_up | self._working
        is_full = len(held) >= limits.busy_lanes
        # Storing comes first, because the next poll is waiting for it.
        room = 0 if is_full else max(limits.updates_a_step - len(news.arrivals), 0)

        def transact(connection: Connection) -> Results:
            results = record(connection, news, self._bot_id)
            handle(connection, self._app, room, held, results)
            return results

        results = await self._patiently(transact)
        if results.erased:  # even someone with no book has left messages in the log
            await self._database.scrub()
        stored.set()
        self._dispatch(results)
        if not backed_up:
            self._behind_since = None
        elif news.sent:
            self._behind_since = time.monotonic()
        return results.taken == room and not is_full

    async def _patiently(self, work: Callable[[Connection], Results]) -> Results:
        while True:
            try:
                results = await self._database.write(work)
            except StorageBusyError as error:
                if self.trouble != str(error):
                    log.error("%s Updates are waiting, and none is lost.", error)
                self.trouble = str(error)
                await asyncio.sleep(0.5)
            else:
                self.trouble = None
                return results

    def _dispatch(self, results: Results) -> None:
        for user in results.erased:
            self._sender.withdraw(user)
            self._news.replies = [each for each in self._news.replies if each.user != user]
            self._erased |= {lane for lane in self._working if lane[1] == user}
        for arrival, toast in results.toasts:
            self._sender.answer_tap(arrival, toast)
        for place, message in results.messages:
            self._sender.send(message, partial(self._sent, place))
        for place, arrival, job in results.jobs:
            self._working.add(arrival.lane)
            self._tasks.create_task(self._work(place, arrival, job))

    def _sent(self, place: int) -> None:
        if not self._news.sent:
            asyncio.get_running_loop().call_later(CLEAR_SENT_SECONDS, self._wake_for, self._news)
        self._news.sent.append(place)

    def _wake_for(self, news: News) -> None:
        if news is self._news:
            self._wake.set()

    async def _work(self, place: int, arrival: Arrival, job: Job) -> None:
        def finished() -> None:
            self._news.finished[place] = arrival.lane
            self._wake.set()

        message = answer(arrival, await self._jobs.run(arrival.incoming, job))
        if arrival.lane in self._erased:
            finished()
        elif message.attachment:  # too large for the outbox, and harmless to make again
            self._sender.send(message, finished)
        else:
            self._news.replies.append(message)
            finished()


@dataclass(slots=True)
class News:
    """What has happened since the last step."""

    arrivals: list[Arrival] = field(default_factory=list)
    sent: list[int] = field(default_factory=list)
    finished: dict[int, Lane] = field(default_factory=dict)  # jobs, by their place
    replies: list[Outgoing] = field(default_factory=list)  # theirs, unless already sent


@dataclass(slots=True)
class Results:
    """What a step leaves to be done, once it is on disk."""

    toasts: list[tuple[Arrival, str]] = field(default_factory=list)
    messages: list[tuple[int, Outgoing]] = field(default_factory=list)
    jobs: list[tuple[int, Arrival, Job]] = field(default_factory=list)
    erased: list[int] = field(default_factory=list)  # users whose earlier work is to be dropped
    taken: int = 0  # how many updates it looked at

    def post(self, connection: Connection, message: Outgoing) -> None:
        place = mailbox.put(connection, "outbox", message.lane, _encode(message))
        self.messages.append((place, message))

    def erase(self, connection: Connection, user: int, place: int) -> None:
        """What a user sent before /erase, and is still held up in a group, must not come back."""
        mailbox.remove_earlier(connection, user, place)
        self.messages = [each for each in self.messages if each[1].user != user]
        self.jobs = [each for each in self.jobs if each[1].incoming.user != user]
        self.erased.append(user)


def record(connection: Connection, news: News, bot_id: int) -> Results:
    """Stores new updates and the replies of jobs, and deletes what is sent or finished."""
    results = Results()
    for message in news.replies:
        with contained("Storing a reply"):
            results.post(connection, message)
    mailbox.remove(connection, "outbox", news.sent)
    mailbox.remove(connection, "inbox", list(news.finished))
    now = int(time.time())
    for each in news.arrivals:
        with contained("Storing an update"):
            if each.update_id is None or mailbox.is_new(
                connection, bot_id, each.update_id, each.mark, now
            ):
                mailbox.put(connection, "inbox", each.lane, _encode(each))
    return results


def handle(connection: Connection, app: App, most: int, held: set[Lane], results: Results) -> None:
    """Takes the oldest updates outside the `held` lanes. A job stays, and holds its lane."""
    pending = mailbox.oldest(connection, "inbox", most, held)
    results.taken, handled, working = len(pending), [], set()
    for place, body in pending:
        with contained("Handling an update"):
            arrival = _decode_arrival(body)
            if arrival.lane in working:
                continue
            result = app.handle(connection, arrival.incoming)
            if isinstance(result, Reply) and result.erased:
                results.erase(connection, arrival.incoming.user, place)
            if arrival.route.tap:
                results.toasts.append((arrival, result.toast if isinstance(result, Reply) else ""))
            if isinstance(result, Job):
                results.jobs.append((place, arrival, result))
                working.add(arrival.lane)
                continue
            if result and result.text and arrival.is_answerable:
                results.post(connection, answer(arrival, result))
        handled.append(place)
    mailbox.remove(connection, "inbox", handled)


def check_in(connection: Connection, app: App) -> Results:
    results = Results()
    for user, reply, expires in app.check_ins(connection):
        keys = [list(row) for row in reply.keys]
        results.post(connection, Outgoing(user, user, str(reply.text), keys, expires=expires))
    return results


def left_over(connection: Connection) -> Results:
    """What the last run wrote and may not have sent."""
    results = Results()
    unreadable: list[int] = []
    for place, body in mailbox.oldest(connection, "outbox"):
        with contained("Reading a stored reply"):
            results.messages.append((place, _decode_message(body)))
            continue
        unreadable.append(place)
    mailbox.remove(connection, "outbox", unreadable)
    return results
