"""Receiving updates: the way in that polling and the webhook share, and the polling loop."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from telegram import Bot
from telegram.error import Conflict, TelegramError, TimedOut

from bot.app import Allowed
from bot.core import refusals
from bot.core.messages import Edit, File, Forward, Other, Tap, Text, Upload
from bot.core.registry import COMMANDS
from bot.parsing.words import split_command
from bot.telegram.failures import Streak, contained, describe, persist
from bot.telegram.inbox import Pump
from bot.telegram.outbox import answer
from bot.telegram.sender import Sender
from bot.telegram.updates import SUBSCRIBED, Arrival, translate

COMMANDS_A_MINUTE = 120
FULL_POLL = 100  # Telegram gives no more updates at once
LATE_SECONDS = 15  # a poll that is overdue by this much has been lost

log = logging.getLogger(__name__)


async def poll(intake: Intake, seconds: int, streak: Streak) -> None:
    """Asks for updates for ever, and confirms each batch only once it is on disk."""
    offset: int | None = None

    async def fetch() -> list[Any]:
        # After trouble, a poll that returns at once tells sooner that all is well again.
        values = {
            "offset": offset,
            "timeout": 0 if intake.problem or streak.failures else seconds,
            "allowed_updates": SUBSCRIBED,
        }
        try:  # raw, since `get_updates` is slow to decode and fails a batch for one odd update
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds + LATE_SECONDS):
                    return list(await intake.bot.do_api_request("getUpdates", values))
            raise TimedOut
        except TelegramError as error:
            streak.add(describe(error))
            if isinstance(error, Conflict):
                await _handle_conflict(intake, error)
            raise

    log.info("Polling as @%s", intake.bot.username)
    while True:
        asked = int(time.time())
        updates = await persist(fetch)
        streak.end()
        intake.problem = None
        await intake.store(updates)
        if len(updates) < FULL_POLL:
            intake.caught_up(asked)
        # An idle bot keeps no offset, since after an idle week ids may start again lower.
        ids = [each.get("update_id") for each in updates if isinstance(each, dict)]
        offset = next((each + 1 for each in reversed(ids) if isinstance(each, int)), None)


async def _handle_conflict(intake: Intake, conflict: Conflict) -> None:
    if "webhook" in conflict.message.lower():
        log.info("Removing the webhook, to poll instead")
        await intake.bot.delete_webhook()
    else:
        log.warning("Another program is polling with this token. Stop one of the two.")


class Intake:
    """Reads raw updates, turns away floods, and hands the rest to the inbox."""

    def __init__(
        self, bot: Bot, pump: Pump, sender: Sender, gate: FloodGate | None, allowed: Allowed
    ) -> None:
        self._allowed = allowed
        self.bot = bot
        self._pump = pump
        self._sender = sender
        self._gate = gate
        self.problem: str | None = "It has not reached Telegram yet."

    @property
    def can_store(self) -> bool:
        return self._pump.trouble is None

    async def store(self, updates: Iterable[object]) -> None:
        """Returns once every update that is meant for us is on disk."""
        me = (self.bot.id, self.bot.username, int(time.time()))
        arrivals = []
        for update in updates:
            with contained("Reading an update"):
                if (arrival := translate(update, *me)) and self._admits(arrival):
                    arrivals.append(self._without_a_strangers_words(arrival))
        await self._pump.receive(arrivals)

    def caught_up(self, until: int) -> None:
        self._pump.caught_up(until)

    def _without_a_strangers_words(self, arrival: Arrival) -> Arrival:
        """The answer to a stranger does not depend on them, so they need never touch the disk."""
        incoming = arrival.incoming
        if not incoming.private or incoming.user in self._allowed:
            return arrival
        match incoming:
            case File():
                incoming = replace(incoming, upload=Upload(""))
            case Forward():
                incoming = replace(incoming, name="")
            case Text() | Edit():
                name, _ = split_command(incoming.text, "") or ("", "")
                if not (name in COMMANDS and COMMANDS[name].for_anyone):
                    incoming = replace(incoming, text="")
        return replace(arrival, incoming=incoming)

    def _admits(self, arrival: Arrival) -> bool:
        if self._gate is None or self._gate.passes(arrival):
            return True
        if self._gate.is_first_refusal(arrival):
            self._sender.send(answer(arrival, refusals.flood(COMMANDS_A_MINUTE)), first=True)
            if arrival.route.tap:
                self._sender.answer_tap(arrival, "")
        return False


class FloodGate:
    """Counts each user's messages by their own dates, so that a backlog after downtime passes."""

    def __init__(self) -> None:
        self._recent: dict[int, dict[int | None, int]] = {}  # user: update id: date
        self._warned: dict[int, int] = {}

    def passes(self, arrival: Arrival) -> bool:
        if not isinstance(arrival.incoming, (Text, Edit, Tap, File, Forward, Other)):
            return True
        recent = self._recent.setdefault(arrival.incoming.user, {})
        if len(recent) >= COMMANDS_A_MINUTE and arrival.update_id not in recent:
            for update_id in [
                key for key, date in recent.items() if abs(arrival.date - date) >= 60
            ]:
                del recent[update_id]
            if len(recent) >= COMMANDS_A_MINUTE:
                return False
        recent[arrival.update_id] = arrival.date
        self._warned.pop(arrival.incoming.user, None)
        return True

    def is_first_refusal(self, arrival: Arrival) -> bool:
        user = arrival.incoming.user
        first = user not in self._warned
        self._warned[user] = arrival.date
        return first

    def forget_before(self, time: int) -> None:
        for user in [user for user, dates in self._recent.items() if max(dates.values()) < time]:
            del self._recent[user]
            self._warned.pop(user, None)
