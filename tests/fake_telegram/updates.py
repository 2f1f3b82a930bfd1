"""One bot's queue of updates, and the two ways out of it: polling and a webhook."""

import asyncio
import contextlib
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import aiohttp

from tests.fake_telegram.faults import CONFLICT, ApiError
from tests.fake_telegram.waiting import until


@dataclass(eq=False)
class Pending:
    update: dict
    chat: int | None = None
    owed: bool = False  # a redelivery, which goes out once more whatever the offset


@dataclass
class Webhook:
    url: str
    secret: str | None
    connections: int
    failed_at: int = 0


class Updates:
    def __init__(self, webhook_port):
        self.pending = []
        self.history = []
        self.allowed = []  # empty means every kind
        self.webhook = None
        self.proxy_is_down = False
        self._webhook_port = webhook_port
        self._next_id = 100_000
        self._wake = asyncio.Event()  # belongs to the latest poll
        self._last_offset, self._last_poll = None, 0

    def push(self, body, chat=None):
        """Queue any update at all, even one of an unknown kind or a broken shape."""
        update = {"update_id": self._next_id, **body}
        self._next_id += 1
        self.history.append(update)
        self.pending.append(Pending(update, chat))
        self.end_poll()
        return update

    def announce(self, kind, body, chat):
        if kind in self.allowed or not self.allowed:
            self.push({kind: body}, chat.id)

    def redeliver(self, *updates):
        """Send again some of `history`, as if their confirmation had been lost."""
        self.pending[:0] = [Pending(update, owed=True) for update in updates]
        self.end_poll()

    async def confirmed(self):
        """Wait until the bot has confirmed every update, so that Telegram has forgotten them."""
        await until(lambda: not self.pending)

    async def restart_ids(self, first=1):
        """As after an idle week."""
        await self.confirmed()
        self._next_id = first

    def end_poll(self):
        self._wake.set()

    async def poll(self, offset, limit, seconds):
        self.end_poll()
        wake = self._wake = asyncio.Event()
        if offset == self._last_offset and time.monotonic() < self._last_poll + 3:
            seconds = max(seconds, 3)
        self._last_offset, self._last_poll = offset, time.monotonic()
        if offset <= self._next_id:  # an offset from before the ids restarted confirms nothing
            self.pending = [p for p in self.pending if p.owed or p.update["update_id"] >= offset]
        if not self.pending and not self.webhook:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(wake.wait(), seconds)
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        if wake is not self._wake:
            raise CONFLICT
        for pending in self.pending[:limit]:
            pending.owed = False
        return [pending.update for pending in self.pending[:limit]]

    async def deliver_to_webhook(self):
        """Post each chat's updates in order, for ever, retrying any that does not get a 2xx.

        Like a reverse proxy, this keeps only the path of the URL, so it never leaves loopback.
        """
        async with aiohttp.ClientSession() as session:
            while True:
                if webhook := self.webhook:
                    first_in_chat = {pending.chat: pending for pending in reversed(self.pending)}
                    due = sorted(first_in_chat.values(), key=lambda p: p.update["update_id"])
                    posts = [self._post(session, webhook, p) for p in due[: webhook.connections]]
                    if any(await asyncio.gather(*posts)):
                        continue
                await asyncio.sleep(0.02)

    async def _post(self, session, webhook, pending):
        if self.proxy_is_down:
            webhook.failed_at = int(time.time())
            return False
        url = f"http://127.0.0.1:{self._webhook_port}{urlsplit(webhook.url).path}"
        headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret} if webhook.secret else {}
        request = session.post(url, json=pending.update, headers=headers, allow_redirects=False)
        try:
            async with request as response:
                accepted = response.status // 100 == 2
        except aiohttp.ClientError, TimeoutError:
            accepted = False
        if not accepted:
            webhook.failed_at = int(time.time())
        elif pending in self.pending:
            self.pending.remove(pending)
        return accepted
