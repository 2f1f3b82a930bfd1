"""From inbox to outbox, with nothing lost or counted twice.

One transaction stores new updates, handles the next few, deletes those from the inbox and puts
their replies in the outbox. So whatever a crash interrupts is either all done or still pending,
and many updates share one flush to disk. `Pump` runs on the event loop, and the functions of
`steps` on the database's thread.

A lane is one user in one chat. A place is the id of a row in the inbox or the outbox.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.app import App
from bot.core.messages import Incoming
from bot.core.turn import Job
from bot.telegram import secretary
from bot.telegram.failures import contained
from bot.telegram.jobs import Jobs
from bot.telegram.limits import Limits
from bot.telegram.outbox import answer
from bot.telegram.secretary import Found, Lookups
from bot.telegram.sender import Sender
from bot.telegram.steps import (
    News,
    Results,
    check_in,
    handle,
    left_over,
    note_forgotten,
    record,
    watch,
)
from bot.telegram.updates import Arrival
from storage.connection import Connection
from storage.database import Database
from storage.errors import StorageBusyError
from storage.mailbox import Lane

log = logging.getLogger(__name__)

CLEAR_SENT_SECONDS = 0.1  # a sent reply leaves the outbox with the next step, or after this long
LOOK_SECONDS = 1  # how often held-back updates are looked at again
GAP_SECONDS = 300  # with no word from Telegram for this long, receiving had stopped


class Pump:
    """Runs one such step after another, and passes on the replies and jobs that each makes."""

    def __init__(
        self,
        database: Database,
        app: App,
        bot_id: int,
        sender: Sender,
        jobs: Jobs,
        lookups: Lookups,
        tasks: asyncio.TaskGroup,
        limits: Limits,
    ) -> None:
        self._limits = limits
        self._database = database
        self._app = app
        self._bot_id = bot_id
        self._sender = sender
        self._jobs = jobs
        self._lookups = lookups
        self._tasks = tasks
        self._news = News()
        self._stored = asyncio.Event()  # set once that news is on disk
        self._wake = asyncio.Event()
        self.started = asyncio.Event()  # set once what the last run left is seen to
        self._in_touch = time.time()  # by the wall clock, which also runs while a machine sleeps
        self._heard = self._listened = 0  # all before these times is on disk, and is handled
        self._working: set[Lane] = set()
        self._erased: set[Lane] = set()  # of those, the ones whose reply is no longer wanted
        self._shared: dict[int, int] = {}  # the owners of unsent edits of shared cards, by place
        self._behind_since: float | None = time.monotonic()  # none while there is nothing to do
        self.trouble: str | None = None

    async def receive(self, arrivals: list[Arrival]) -> None:
        """Returns once they are on disk. Only then may Telegram be told that we have them."""
        self._note_contact()
        arrivals = [each for each in arrivals if not each.link or self._lookups.admits(each)]
        if arrivals:
            self._news.arrivals += arrivals
            self._wake.set()
            await self._stored.wait()

    def caught_up(self, until: int) -> None:
        """Telegram holds nothing more from before that time."""
        self._note_contact()
        if abs(until - self._heard) >= self._limits.listened_seconds:
            self._heard = until
            self._wake.set()

    def found(self, found: Found) -> None:
        self._news.found.append(found)
        self._wake.set()

    def post(self, incoming: Incoming) -> None:
        self._news.arrivals.append(Arrival(incoming))
        self._wake.set()

    async def run(self) -> None:
        self._dispatch(await self._patiently(partial(left_over, app=self._app)))
        self.started.set()
        while True:
            self._wake.clear()
            if not await self._step():
                # Answering a tap frees room without waking us, so look again while held back.
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS if self._behind_since else None):
                        await self._wake.wait()

    async def check_in(self) -> None:
        users = await self._database.write(self._app.users_to_check)
        size = self._limits.check_ins_a_step
        for start in range(0, len(users), size):  # commands are handled in between
            work = partial(check_in, app=self._app, users=users[start : start + size])
            self._dispatch(await self._database.write(work))

    @property
    def is_idle(self) -> bool:
        busy = self._behind_since or self._wake.is_set() or self._working
        return self._sender.is_idle and not (busy or self._news.sent)

    @property
    def problem(self) -> str | None:
        since = self._behind_since
        stuck = since and time.monotonic() > since + self._limits.stuck_seconds
        return self.trouble or ("The inbox is not draining." if stuck else None)

    def _note_contact(self) -> None:
        before, self._in_touch = self._in_touch, time.time()
        self._news.resumed |= self._in_touch > before + GAP_SECONDS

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
        app, working, heard = self._app, set(self._working), self._heard
        shared = dict(self._shared)

        def transact(connection: Connection) -> Results:
            if news.resumed:
                app.resume(connection)
            results = record(connection, news, self._bot_id, app.allowed)
            watch(connection, app, limits.seen_a_step, working, results)
            handle(connection, app, room, held, results)
            note_forgotten(connection, shared, results)
            if heard != self._listened and secretary.is_up_to_date(connection):
                results.listened = True
                with contained("Closing waits"), connection.savepoint():
                    app.listened(connection, heard)
            return results

        results = await self._patiently(transact)
        if results.listened:
            self._listened = heard
        if results.erased or results.discarded:  # even with no book, there are messages in the log
            await self._database.scrub()
        stored.set()
        self._dispatch(results)
        if not backed_up:
            self._behind_since = None
        elif news.sent:
            self._behind_since = time.monotonic()
        return results.counted == limits.seen_a_step or (results.taken == room and not is_full)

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
        self._lookups.start(results.unknown)
        for user in results.erased:
            self._drop_work(user)
        for user in results.forgetful:
            self._sender.withdraw_shared(user)
        for arrival, toast in results.toasts:
            self._sender.answer_tap(arrival, toast)
        for place, message in results.messages:
            if message.shared:
                self._shared[place] = message.user
            self._sender.send(message, partial(self._sent, place))
        for message in results.refusals:
            self._sender.refuse(message)
        for place, arrival, job in results.jobs:
            self._working.add(arrival.lane)
            self._tasks.create_task(self._work(place, arrival, job))

    def _drop_work(self, user: int) -> None:
        self._sender.withdraw(user)
        self._news.replies = [each for each in self._news.replies if each.user != user]
        self._erased |= {lane for lane in self._working if lane[1] == user}

    def _sent(self, place: int) -> None:
        self._shared.pop(place, None)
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

        reply = await self._jobs.run(arrival.incoming, job)
        message, is_wanted = answer(arrival, reply), arrival.lane not in self._erased
        if reply.erased:
            self._drop_work(message.user)
            self._news.erased[place] = message.user
        if not is_wanted:
            finished()
        elif message.attachment:  # too large for the outbox, and harmless to make again
            self._sender.send(message, finished)
        else:
            self._news.replies.append(message)
            finished()
