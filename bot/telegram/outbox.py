"""Sending replies: in order within a chat, paced, and with no chat's trouble holding up another."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, InputFile, ReplyParameters
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    RetryAfter,
    TelegramError,
    TimedOut,
)

from bot.core.messages import Attachment, Blocked, Incoming, Joined, Key, Missed, Moved, Reply
from bot.telegram.client import REJECTED, back_off, contained, describe, retry_seconds
from bot.telegram.updates import Arrival
from storage.mailbox import Lane

_REFUSED = "Telegram would not let me send that file here. In a group, check my permissions."
_NO_PREVIEW = {"is_disabled": True}

log = logging.getLogger(__name__)

UNSURE_PAUSES = (0.5, 4)  # only two more tries, since each may have arrived
MAX_TRIES = 100  # about 25 minutes

Done = Callable[[], object]


class Sender:
    """Keeps a queue for each chat, and a task that sends it."""

    def __init__(
        self,
        bot: Bot,
        tasks: asyncio.TaskGroup,
        per_second: float,
        report: Callable[[Incoming], None],
    ) -> None:
        """`report` hears of a blocked bot, a moved group, or a check-in that was not sent."""
        self._bot = bot
        self._tasks = tasks
        self._report = report
        self._overall = overall_pace(per_second) if per_second else None
        self._paces: dict[int, Pace] = {}
        self._queues: dict[int, deque[tuple[Outgoing, Done]]] = {}
        self._in_hand: dict[int, Outgoing] = {}  # by chat
        self.unsent: Counter[Lane] = Counter()

    def send(self, message: Outgoing, done: Done = lambda: None, *, first: bool = False) -> None:
        """`done` is called once the message is delivered or given up."""
        if message.chat not in self._queues:
            self._queues[message.chat] = deque()
            self._tasks.create_task(self._drain(message.chat))
        queue = self._queues[message.chat]
        (queue.appendleft if first else queue.append)((message, done))
        self.unsent[message.lane] += 1

    def answer_tap(self, arrival: Arrival, toast: str) -> None:
        async def acknowledge() -> None:
            # It may be too old to answer. The tap still counts.
            with contained("Answering a tap"), suppress(TelegramError):
                await self._bot.answer_callback_query(arrival.route.tap, toast or None)
            self._count_off(arrival.lane)

        self.unsent[arrival.lane] += 1
        self._tasks.create_task(acknowledge())

    def withdraw(self, user: int) -> None:
        queued = (message for queue in self._queues.values() for message, _ in queue)
        for message in [*queued, *self._in_hand.values()]:
            message.withdrawn |= message.user == user

    def forget_idle_chats(self) -> None:
        now = time.monotonic()
        self._paces = {chat: pace for chat, pace in self._paces.items() if not pace.is_idle(now)}

    async def _drain(self, chat: int) -> None:
        queue = self._queues[chat]
        while queue:
            message, done = queue.popleft()
            self._in_hand[chat], lane = message, message.lane
            with contained("Sending"):
                if not await self._deliver(message) and message.expires:
                    self._report(Missed(*lane))
            self._count_off(lane)
            done()
        del self._queues[chat], self._in_hand[chat]

    def _count_off(self, lane: Lane) -> None:
        self.unsent[lane] -= 1
        if not self.unsent[lane]:
            del self.unsent[lane]

    async def _deliver(self, message: Outgoing) -> bool:
        pauses, unsure_pauses, tries = back_off(), iter(UNSURE_PAUSES), 0
        while tries < MAX_TRIES:
            if self._overall and not message.withdrawn:
                await self._wait_for_slot(message.chat, self._overall)
            if message.withdrawn or (message.expires and time.time() >= message.expires):
                return False
            try:
                await message.send(self._bot)
                return True
            except RetryAfter as error:
                await asyncio.sleep(retry_seconds(error))
            except Forbidden:
                self._report(Blocked(*message.lane))
                return False
            except ChatMigrated as error:
                self._report(Moved(message.chat, 0, moved_to=error.new_chat_id))
                message.chat, message.replaces, message.quotes = error.new_chat_id, 0, 0
                tries += 1
            except BadRequest as error:
                if "not modified" in error.message.lower():
                    return True
                if not message.fall_back():
                    break
            except TelegramError as error:
                if isinstance(error, REJECTED):
                    raise
                log.debug("A message will be sent again after %s", describe(error))
                pause = next(unsure_pauses if isinstance(error, TimedOut) else pauses, None)
                if pause is None:
                    break
                tries += 1
                await asyncio.sleep(pause)
        log.warning("Gave up on a message that Telegram would not take")
        return False

    async def _wait_for_slot(self, chat: int, overall: Pace) -> None:
        if chat not in self._paces:
            self._paces[chat] = chat_pace(chat)
        for pace in (self._paces[chat], overall):
            if wait := pace.reserve(time.monotonic()):
                await asyncio.sleep(wait)


def answer(arrival: Arrival, reply: Reply) -> Outgoing:
    """After a tap it replaces the card; in a group it quotes the command and stays in its topic."""
    incoming, route = arrival.incoming, arrival.route
    in_place = route.replaceable and not (reply.apart or reply.attachment)
    quote = (reply.quote or not incoming.private) and not isinstance(incoming, Joined)
    return Outgoing(
        *arrival.lane,
        str(reply.text),
        [list(row) for row in reply.keys],
        replaces=route.message if in_place else 0,
        quotes=route.message if quote else 0,
        topic=route.topic,
        attachment=reply.attachment,
    )


class Outgoing(Struct, omit_defaults=True):
    """One message to send. It waits in the outbox in this form, so its fields are released."""

    chat: int
    user: int
    text: str
    keys: list[list[Key]] = []
    replaces: int = 0
    quotes: int = 0
    topic: int = 0
    expires: int = 0  # only a check-in does; it is also the only silent message
    attachment: Attachment | None = None
    withdrawn: bool = False  # its user has been erased since

    @property
    def lane(self) -> tuple[int, int]:
        return self.chat, self.user

    def fall_back(self) -> bool:
        """After a refusal, turns into a plainer message. False if there is none left to try."""
        if self.replaces:  # the card is gone, so send anew
            self.replaces = 0
        elif self.attachment:
            self.text, self.attachment, self.keys = _REFUSED, None, []
        else:
            return False
        return True

    async def send(self, bot: Bot) -> None:
        if self.attachment:
            await self._send_file(bot, self.attachment)
        else:  # nearly every reply; the typed methods would cost ten times as much to call
            await bot.do_api_request(*self.call())

    async def _send_file(self, bot: Bot, file: Attachment) -> None:
        rows = [[InlineKeyboardButton.de_json(_key(key)) for key in row] for row in self.keys]
        quoted = ReplyParameters(self.quotes, allow_sending_without_reply=True)
        await (bot.send_photo if file.is_picture else bot.send_document)(
            self.chat,
            InputFile(file.content, file.name),
            caption=self.text,
            parse_mode="HTML",
            reply_markup=InlineKeyboardMarkup(rows) if rows else None,
            reply_parameters=quoted if self.quotes else None,
            message_thread_id=self.topic or None,
        )

    def call(self) -> tuple[str, dict[str, Any]]:
        """The method and parameters that send the text, or edit it in."""
        values: dict[str, Any] = {
            "chat_id": self.chat,
            "text": self.text,
            "parse_mode": "HTML",
            "link_preview_options": _NO_PREVIEW,
        }
        if self.keys:
            values["reply_markup"] = {"inline_keyboard": [[*map(_key, row)] for row in self.keys]}
        if self.replaces:
            return "editMessageText", values | {"message_id": self.replaces}
        if self.quotes:
            values["reply_parameters"] = {
                "message_id": self.quotes,
                "allow_sending_without_reply": True,
            }
        if self.topic:
            values["message_thread_id"] = self.topic
        if self.expires:
            values["disable_notification"] = True
        return "sendMessage", values


def _key(key: Key) -> dict[str, str]:
    return (
        {"text": key.label, "url": key.url}
        if key.url
        else {"text": key.label, "callback_data": key.data}
    )


class Pace:
    """At most `count` in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self.seconds = seconds
        self._slots: deque[float] = deque(maxlen=count)

    def reserve(self, now: float) -> float:
        """Takes the next free slot, and gives how long it is until then."""
        full = len(self._slots) == self._slots.maxlen
        self._slots.append(max(now, self._slots[0] + self.seconds) if full else now)
        return self._slots[-1] - now

    def is_idle(self, now: float) -> bool:
        return not self._slots or self._slots[-1] + self.seconds <= now


def overall_pace(per_second: float) -> Pace:
    count = max(1, int(per_second))
    return Pace(count, count / per_second)


def chat_pace(chat: int) -> Pace:
    """Telegram takes about one a second in a chat, and twenty a minute in a group."""
    return Pace(3, 3) if chat > 0 else Pace(20, 60)
