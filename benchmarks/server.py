"""A Bot API server that does as little as it can, so that the bot is what gets measured.

It confirms by offset and checks nothing. The strict one is in tests/fake_telegram.
"""

import asyncio
import contextlib
import itertools
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any, Self

from aiohttp import web
from msgspec import Raw, json

Json = dict[str, Any]

PATIENCE = 120  # seconds; only keeps a broken bot from hanging the run
_BOT = {"id": 7_000_000_001, "is_bot": True, "first_name": "Bot", "username": "heardback_bot"}
_ABILITIES = """can_join_groups can_read_all_group_messages supports_guest_queries
    supports_inline_queries needs_inline_query_location can_connect_to_business has_main_web_app
    has_topics_enabled allows_users_to_create_topics has_topic_sidebar can_manage_bots
    supports_join_request_queries"""  # aiogram requires each of these from getMe


@dataclass(slots=True)
class Sent:
    """A message, an edit or a toast from the bot, timed as it arrived."""

    time: float
    method: str
    message: Json

    @property
    def text(self) -> str:
        return self.message["text"]

    @property
    def buttons(self) -> dict[str, str]:
        rows = self.message.get("reply_markup", {}).get("inline_keyboard", [])
        keys = itertools.chain.from_iterable(rows)
        return {key["text"]: key["callback_data"] for key in keys if "callback_data" in key}


class Server:
    """A private chat has its user's number, and a group a negative one."""

    token = f"{_BOT['id']}:loopback-only_token-for-benchmarks"
    webhook_port = None

    def __init__(self, delay: float = 0) -> None:
        self.delay = delay  # seconds added to every call, polls included
        self.update_requests = 0
        self.first_poll = 0.0
        self.sent_count = 0
        self.sent: defaultdict[int, asyncio.Queue[Sent]] = defaultdict(asyncio.Queue)
        self._pending: deque[tuple[int, Raw]] = deque()
        self._news = asyncio.Event()
        self._update_ids = itertools.count(1)
        self._message_ids = itertools.count(1)
        self._file = b""

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(
            web.Server(self._serve, access_log=None, handler_cancellation=True),
            shutdown_timeout=0.01,
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def say(self, user: int, command: str, group: int = 0) -> None:
        entity = {"type": "bot_command", "offset": 0, "length": len(command.split()[0])}
        message = self._message(group or user, _person(user), text=command, entities=[entity])
        self._push(message=message)

    def upload(self, user: int, name: str, content: bytes) -> None:
        self._file = content
        document = self._describe_file() | {"file_name": name}
        self._push(message=self._message(user, _person(user), document=document))

    def tap(self, user: int, card: Sent, label: str) -> None:
        query = {"id": f"{user}:{next(self._message_ids)}", "chat_instance": str(user)}
        query |= {"from": _person(user), "message": card.message, "data": card.buttons[label]}
        self._push(callback_query=query)

    def connect(self, user: int) -> None:
        state = {"id": f"link{user}", "user": _person(user), "user_chat_id": user}
        self._push(business_connection=state | {"date": 1, "is_enabled": True})

    def show(self, user: int, contact: int, date: int, *, outgoing: bool) -> None:
        """A message in one of the user's connected chats."""
        sender, link = _person(user if outgoing else contact), f"link{user}"
        message = self._message(contact, sender, text="See you at eight?", date=date)
        message["chat"]["first_name"] = f"Friend {contact}"
        self._push(business_message=message | {"business_connection_id": link})

    @property
    def unconfirmed(self) -> int:
        return len(self._pending)

    async def next_sent(self, user: int) -> Sent:
        async with asyncio.timeout(PATIENCE):
            return await self.sent[user].get()

    def _push(self, **body: Json) -> None:
        update_id = next(self._update_ids)
        self._pending.append((update_id, Raw(json.encode({"update_id": update_id, **body}))))
        self._news.set()

    def _message(self, user: int, sender: Json, **content: object) -> Json:
        chat = {"id": user, "type": "private" if user > 0 else "supergroup", "first_name": "User"}
        header = {"message_id": next(self._message_ids), "date": int(time.time())}
        return {**header, "chat": chat, "from": sender, **content}

    def _describe_file(self) -> Json:
        return {"file_id": "upload", "file_unique_id": "upload", "file_size": len(self._file)}

    async def _serve(self, request: web.BaseRequest) -> web.Response:
        arrived = time.perf_counter() + self.delay  # before parsing, whose cost varies by client
        if request.path.startswith("/file/"):
            return web.Response(body=self._file)
        if request.content_type == "application/json":
            params = json.decode(await request.read())
        else:
            params = await request.clone(client_max_size=2**26).post()
        if self.delay:
            await asyncio.sleep(self.delay)
        result = await self._answer(request.path.rpartition("/")[2], params, arrived)
        body = json.encode({"ok": True, "result": result})
        return web.Response(body=body, content_type="application/json")

    async def _answer(self, method: str, params: Json, arrived: float) -> object:
        if method.startswith(("sendMessage", "sendPhoto", "sendDocument", "editMessage")):
            return self._receive(int(params["chat_id"]), method, params, arrived)
        match method:
            case "getUpdates":
                self.update_requests += 1
                self.first_poll = self.first_poll or arrived
                return await self._poll(params)
            case "answerCallbackQuery":
                user = int(params["callback_query_id"].partition(":")[0])
                self._receive(user, method, params, arrived)
            case "getMe":
                return _BOT | dict.fromkeys(_ABILITIES.split(), True)
            case "getFile":
                return self._describe_file() | {"file_path": "documents/upload"}
        return True

    def _receive(self, user: int, method: str, params: Json, arrived: float) -> Json:
        message = self._message(user, _BOT, text=params.get("text") or params.get("caption", ""))
        if "message_id" in params:
            message["message_id"] = int(params["message_id"])
        if markup := params.get("reply_markup"):
            message["reply_markup"] = json.decode(markup) if isinstance(markup, str) else markup
        self.sent_count += 1
        self.sent[user].put_nowait(Sent(arrived, method, message))
        return message

    async def _poll(self, params: Json) -> list[Raw]:
        offset = int(params.get("offset") or 0)
        while self._pending and self._pending[0][0] < offset:
            self._pending.popleft()
        if not self._pending:
            self._news.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(float(params.get("timeout", 0))):
                    await self._news.wait()
        batch = itertools.islice(self._pending, min(int(params.get("limit", 100)), 100))
        return [update for _, update in batch]


def _person(user: int) -> Json:
    return {"id": user, "is_bot": False, "first_name": "User"}
