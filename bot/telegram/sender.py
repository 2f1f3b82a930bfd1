"""Sending messages in the scheduler's order, and what to do when Telegram does not take one."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from bot.core.messages import Blocked, Incoming, Missed, Moved, Rank
from bot.telegram.failures import REJECTED, Streak, back_off, contained, describe, retry_seconds
from bot.telegram.limits import Limits
from bot.telegram.outbox import Outgoing
from bot.telegram.scheduler import ROOM, Paces, Scheduler
from bot.telegram.updates import Arrival
from storage.mailbox import Lane

log = logging.getLogger(__name__)

UNSURE_PAUSES = (0.5, 4)  # only two more tries, since each may have arrived
MAX_TRIES = 100  # about 25 minutes
REFUSAL_SECONDS = 3600  # a stranger is told once in this long
OUTAGE_FAILURES = 3  # fewer may be one odd message
OUTAGE_SECONDS = 300  # how long an outage is remembered when nothing more is sent
_ANSWERS = (Rank.LIVE, Rank.GUEST)  # these pile up as fast as their user writes

Done = Callable[[], object]
Card = tuple[int, int]  # a chat and a message in it


@dataclass(slots=True, eq=False)
class _Parcel:
    """A message, and how its delivery is going."""

    message: Outgoing
    lane: Lane  # where it queues, even if the message is redirected
    done: Done
    card: Card | None = None  # what it edits, if that is in a group
    tries: int = 0
    delivered: bool = False
    pauses: Iterator[float] = field(default_factory=back_off)
    unsure_pauses: Iterator[float] = field(default_factory=UNSURE_PAUSES.__iter__)


class Sender:
    def __init__(
        self,
        bot: Bot,
        tasks: asyncio.TaskGroup,
        per_second: float,
        limits: Limits,
        report: Callable[[Incoming], None],
    ) -> None:
        """`report` hears of a blocked bot, a moved group, or a check-in that was not sent."""
        self._bot = bot
        self._tasks = tasks
        self._limits = limits
        self._report = report
        self._paces = Paces(per_second)
        self._scheduler: Scheduler[_Parcel] = Scheduler(self._paces, self._start)
        self._on_their_way: dict[_Parcel, float] = {}  # since when, oldest first
        self._edits: dict[Card, _Parcel] = {}  # the newest of each, until it is finished
        self._waiting: Counter[Rank] = Counter()
        self._refused: dict[Lane, float] = {}
        self._streak = Streak("Sending keeps failing", limits.failing_seconds)
        self._last_delivery = 0.0
        self.unsent: Counter[Lane] = Counter()  # answers only

    def send(self, message: Outgoing, done: Done = lambda: None, *, first: bool = False) -> None:
        """`done` is called once the message is delivered, given up, or replaced by a newer edit."""
        # A shared card waits apart, so that its slow pace holds up none of its owner's replies.
        lane = (message.chat, ROOM) if message.shared else message.lane
        parcel = _Parcel(message, lane, done)
        if message.replaces and message.chat < 0:  # a group has few messages to spare
            parcel.card = message.chat, message.replaces
            if stale := self._edits.get(parcel.card):
                self._drop(stale)
            self._edits[parcel.card] = parcel
        self._waiting[message.rank] += 1
        if message.rank in _ANSWERS:
            self.unsent[lane] += 1
        self._scheduler.add(parcel, parcel.lane, message.rank, first=first)

    def refuse(self, message: Outgoing) -> None:
        """Sends a refusal, unless its user has just had one or too many are waiting."""
        has_room = self._waiting[Rank.REFUSAL] < self._limits.unsent_refusals
        if has_room and message.lane not in self._refused:
            self._refused[message.lane] = time.monotonic()
            self.send(message)

    def answer_tap(self, arrival: Arrival, toast: str) -> None:
        async def acknowledge() -> None:
            # It may be too old to answer. The tap still counts.
            with contained("Answering a tap"), suppress(TelegramError):
                await self._bot.answer_callback_query(arrival.route.tap, toast or None)
            self._count_off(arrival.lane)

        self.unsent[arrival.lane] += 1
        self._tasks.create_task(acknowledge())

    def withdraw(self, user: int) -> None:
        for parcel in self._on_their_way:
            parcel.message.withdrawn |= parcel.message.user == user
        for parcel in self._scheduler.remove(user):
            self._finish(parcel)
        self.withdraw_shared(user)

    def withdraw_shared(self, owner: int) -> None:
        for parcel in list(self._edits.values()):
            if parcel.message.shared and parcel.message.user == owner:
                self._drop(parcel)

    def forget_idle(self) -> None:
        now, streak = time.monotonic(), self._streak
        self._paces.forget_idle(now)
        self._refused = {
            lane: at for lane, at in self._refused.items() if at > now - REFUSAL_SECONDS
        }
        was_outage = streak.failures >= OUTAGE_FAILURES and now < streak.latest + OUTAGE_SECONDS
        if self.is_idle and not was_outage:
            streak.end()

    def close(self) -> None:
        self._scheduler.close()

    @property
    def is_idle(self) -> bool:
        return not (self.unsent or self._waiting.total())

    @property
    def problem(self) -> str | None:
        now = time.monotonic()
        silent_since = max(next(iter(self._on_their_way.values()), now), self._last_delivery)
        hangs = now > silent_since + self._limits.failing_seconds
        return self._streak.problem or ("Sending gets no answer." if hangs else None)

    def _drop(self, parcel: _Parcel) -> None:
        """One that is on its way is not tried again, and its chat waits until that try is over."""
        parcel.message.withdrawn = True
        if parcel not in self._on_their_way:
            self._scheduler.discard(parcel, parcel.lane, parcel.message.rank)
            self._finish(parcel)

    def _start(self, parcel: _Parcel) -> None:
        self._on_their_way[parcel] = time.monotonic()
        self._tasks.create_task(self._take_turn(parcel))

    async def _take_turn(self, parcel: _Parcel) -> None:
        message, pause = parcel.message, None
        with contained("Sending"):
            pause = await self._try(parcel)
        del self._on_their_way[parcel]
        if pause is None or message.is_needless:
            self._finish(parcel)
        else:
            self._scheduler.add(parcel, parcel.lane, message.rank, first=True)
        self._scheduler.release(parcel.lane[0], pause or 0)

    async def _try(self, parcel: _Parcel) -> float | None:
        """Gives the pause before another try, if there is to be one."""
        message = parcel.message
        if message.is_needless or (message.expires and time.time() >= message.expires):
            return None
        try:
            await message.send(self._bot)
        except REJECTED:
            raise
        except Forbidden:
            self._report(Blocked(*message.lane))
            return None
        except TelegramError as error:
            if "not modified" not in error.message.lower():
                return self._after_failure(parcel, error)
        parcel.delivered, self._last_delivery = True, time.monotonic()
        self._streak.end()
        return None

    def _after_failure(self, parcel: _Parcel, error: TelegramError) -> float | None:
        message, cause = parcel.message, describe(error)
        # Each cause is logged once, however many messages meet it. A move is routine.
        if cause != self._streak.cause and not isinstance(error, ChatMigrated):
            log.warning("A message was not sent (%s)", cause)
        self._streak.add(cause)
        pause: float | None
        match error:
            case RetryAfter():
                return retry_seconds(error)
            case ChatMigrated():
                self._report(Moved(message.chat, 0, moved_to=error.new_chat_id))
                message.chat, message.replaces, message.quotes = error.new_chat_id, 0, 0
                pause = 0
            case BadRequest():
                pause = 0 if message.fall_back(error.message) else None
            case TimedOut():
                pause = next(parcel.unsure_pauses, None)
            case _:
                pause = next(parcel.pauses)
        parcel.tries += 1
        if pause is None or parcel.tries >= MAX_TRIES:
            log.warning("Gave up on a message that Telegram would not take (%s)", cause)
            return None
        return pause

    def _finish(self, parcel: _Parcel) -> None:
        if parcel.card and self._edits.get(parcel.card) is parcel:
            del self._edits[parcel.card]
        rank = parcel.message.rank
        self._waiting[rank] -= 1
        if rank in _ANSWERS:
            self._count_off(parcel.lane)
        if rank is Rank.CHECK_IN and not parcel.delivered:
            self._report(Missed(*parcel.lane))
        parcel.done()

    def _count_off(self, lane: Lane) -> None:
        self.unsent[lane] -= 1
        if not self.unsent[lane]:
            del self.unsent[lane]
