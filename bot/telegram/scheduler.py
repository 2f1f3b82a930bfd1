"""What is sent next: the best rank first, and within a rank, chats and their members take turns.

A chat has one message on its way at a time. A message is chosen only once a slot is free, so
whatever arrives later with a better rank still goes first.
"""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core.messages import Rank
from storage.mailbox import Lane

ROOM = -1  # stands for the user, in the lane where a group's shared cards wait


class Pace:
    """At most `count` in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._seconds = seconds
        self._taken: deque[float] = deque(maxlen=count)

    @property
    def free_at(self) -> float:
        return self._taken[0] + self._seconds if len(self._taken) == self._taken.maxlen else 0

    def take(self, now: float) -> None:
        self._taken.append(now)

    def is_idle(self, now: float) -> bool:
        return not self._taken or self._taken[-1] + self._seconds <= now


class Paces:
    """Telegram's limits, and our own that keep room for others. A rate of 0 turns all off."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._kept: dict[object, Pace] = {}

    def overall(self, rank: Rank) -> list[Pace]:
        if not self._per_second:
            return []
        count = max(1, int(self._per_second))
        everything = self._pace("everything", count, count / self._per_second)
        if rank is Rank.LIVE:
            return [everything]
        # Evenly spaced, since a burst would leave no slot for a whole second.
        return [everything, self._pace("the rest", 1, 1 / self._per_second)]

    def of_lane(self, chat: int, user: int) -> list[Pace]:
        """About one a second in a chat. Twenty a minute in a group, and not all for one member."""
        if not self._per_second:
            return []
        if chat > 0:
            return [self._pace(chat, 3, 3)]
        share = (1, 10) if user == ROOM else (15, 60)  # edits merge while they wait
        return [self._pace(chat, 20, 60), self._pace((chat, user), *share)]

    def forget_idle(self, now: float) -> None:
        self._kept = {key: pace for key, pace in self._kept.items() if not pace.is_idle(now)}

    def _pace(self, key: object, count: int, seconds: float) -> Pace:
        if key not in self._kept:
            self._kept[key] = Pace(count, seconds)
        return self._kept[key]


@dataclass(slots=True)
class _Chat[T]:
    queues: dict[tuple[Rank, int], deque[T]] = field(default_factory=dict)  # by rank and user
    next_up: tuple[Rank, int] | None = None  # the queue that needs only an overall slot
    served: tuple[Rank, int] | None = None  # the queue whose message is on its way
    paused_until: float = 0
    timer: asyncio.TimerHandle | None = None


class Scheduler[T]:
    """Calls `start` with each item in its turn. Its chat then waits for `release`."""

    def __init__(self, paces: Paces, start: Callable[[T], object]) -> None:
        self._paces = paces
        self._start = start
        self._chats: dict[int, _Chat[T]] = {}
        self._ready: dict[Rank, OrderedDict[int, None]] = {rank: OrderedDict() for rank in Rank}
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    def add(self, item: T, lane: Lane, rank: Rank, *, first: bool = False) -> None:
        chat_id, user = lane
        if chat_id not in self._chats:
            self._chats[chat_id] = _Chat()
        queue = self._chats[chat_id].queues.setdefault((rank, user), deque())
        (queue.appendleft if first else queue.append)(item)
        self._review(chat_id)

    def release(self, chat_id: int, pause: float = 0) -> None:
        """Lets the chat go on, after `pause`. Whoever was just served goes to the back."""
        chat = self._chats[chat_id]
        if chat.served in chat.queues:
            chat.queues[chat.served] = chat.queues.pop(chat.served)
        chat.served, chat.paused_until = None, time.monotonic() + pause if pause else 0
        self._review(chat_id)

    def discard(self, item: T, lane: Lane, rank: Rank) -> None:
        """Takes out one item that is waiting."""
        chat_id, user = lane
        queues = self._chats[chat_id].queues
        queues[rank, user].remove(item)
        if not queues[rank, user]:
            del queues[rank, user]
        self._line_up(chat_id)

    def remove(self, user: int) -> list[T]:
        """Takes out all that is waiting for a user, in every chat."""
        removed: list[T] = []
        for chat_id, chat in list(self._chats.items()):
            if theirs := [key for key in chat.queues if key[1] == user]:
                removed += [item for key in theirs for item in chat.queues.pop(key)]
                self._line_up(chat_id)
        return removed

    def close(self) -> None:
        """Starts nothing more."""
        self._closed = True

    def _review(self, chat_id: int) -> None:
        self._line_up(chat_id)
        self._fill_slots()

    def _line_up(self, chat_id: int) -> None:
        """Puts a chat in the line of its best rank, or sets a timer if it may not send yet."""
        chat, now = self._chats[chat_id], time.monotonic()
        if chat.served:
            return
        if chat.timer:
            chat.timer.cancel()
        free_at = {
            key: max(chat.paused_until, _free_at(self._paces.of_lane(chat_id, key[1])))
            for key in chat.queues
        }
        free = (key for key, moment in free_at.items() if moment <= now)
        before, chat.next_up = chat.next_up, min(free, key=lambda key: key[0], default=None)
        if before and before != chat.next_up:
            del self._ready[before[0]][chat_id]
        if chat.next_up:
            self._ready[chat.next_up[0]][chat_id] = None
        if later := [moment for moment in free_at.values() if moment > now]:
            chat.timer = _after(min(later) - now, lambda: self._review(chat_id))
        if not chat.queues and chat.paused_until > now:  # a pause outlasts the message that met it
            chat.timer = _after(chat.paused_until - now, lambda: self._review(chat_id))
        elif not chat.queues:
            del self._chats[chat_id]

    def _fill_slots(self) -> None:
        for rank, line in self._ready.items():
            while line and not self._closed:
                now, overall = time.monotonic(), self._paces.overall(rank)
                if (wait := _free_at(overall) - now) > 0:
                    if self._timer:
                        self._timer.cancel()
                    self._timer = _after(wait, self._fill_slots)
                    return
                self._serve(line.popitem(last=False)[0], overall, now)

    def _serve(self, chat_id: int, overall: list[Pace], now: float) -> None:
        chat = self._chats[chat_id]
        key = chat.served = chat.next_up
        assert key, "only a chat with something to send is in line"
        chat.next_up, item = None, chat.queues[key].popleft()
        if not chat.queues[key]:
            del chat.queues[key]
        for pace in overall + self._paces.of_lane(chat_id, key[1]):
            pace.take(now)
        self._start(item)


def _free_at(paces: list[Pace]) -> float:
    return max([pace.free_at for pace in paces]) if paces else 0


def _after(seconds: float, call: Callable[[], None]) -> asyncio.TimerHandle:
    # The loop counts whole milliseconds, and a timer that fired early would only be set again.
    return asyncio.get_running_loop().call_later(seconds + 0.001, call)
