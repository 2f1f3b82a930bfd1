"""The HTTP side: tokens, request bodies, injected faults and the record of what was called."""

import asyncio
import json
import math
import socket
import sys
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.fake_telegram import faults
from tests.fake_telegram.api import Account, Methods
from tests.fake_telegram.chats import Chat, File
from tests.fake_telegram.faults import ApiError, Fault
from tests.fake_telegram.rules import ViolationError
from tests.fake_telegram.users import User
from tests.fake_telegram.waiting import until

# Any other parameter that arrives as a string holds JSON.
_STRINGS = {"text", "caption", "parse_mode", "url", "secret_token", "callback_query_id", "file_id"}
_STRINGS |= {"business_connection_id"}


@dataclass
class Call:
    method: str
    params: dict
    time: float = field(default_factory=time.monotonic)


class FakeTelegram:
    def __init__(self):
        self._holders = [_reserve_port(), _reserve_port()]
        # Webhooks go to the second, whatever host their URL names.
        self.port, self.webhook_port = (holder.getsockname()[1] for holder in self._holders)
        if sys.platform != "linux":
            self._release_ports()
        self.delay = 0  # seconds added to every call
        self.calls = []
        self.violations = []
        self.update_requests = 0  # polls and webhook registrations
        self._accounts = {}
        self._groups = {}
        self._faults = []
        self._couriers = []

    async def __aenter__(self):
        self.new_bot()
        await self.listen()
        return self

    async def __aexit__(self, _kind, error, _traceback):
        for courier in self._couriers:
            courier.cancel()
        await asyncio.wait(self._couriers)
        await self.stop_listening()
        self._release_ports()
        if error and self.violations:
            error.add_note(f"Violations: {self.violations}")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def token(self):
        return self.bot.token

    @property
    def updates(self):
        return self.bot.updates

    @property
    def chats(self):
        accounts = self._accounts.values()
        private = [chat for account in accounts for chat in account.private_chats.values()]
        return [*private, *self._groups.values()]

    def new_bot(self):
        """Register another token. From now on users talk to this bot; older tokens stay valid."""
        self.bot = Account(7_000_000_001 + len(self._accounts), self._groups, self.webhook_port)
        self._accounts[self.token] = self.bot
        self._couriers.append(asyncio.create_task(self.updates.deliver_to_webhook()))

    def user(self, user_id, name="Ann"):
        return User(self, user_id, name)

    def group(self, kind="group"):
        first_id = {"group": -1001, "supergroup": -1_000_000_001_001}[kind]
        chat = Chat(first_id - len(self._groups), kind)
        self._groups[chat.id] = chat
        return chat

    def calls_to(self, method):
        return [call for call in self.calls if call.method == method]

    def fail(self, method, effect, chat=None, times=math.inf):
        """Meet calls to `method` (or "download", or "*") with one of `faults`, until cleared."""
        fault = Fault(method, effect, chat, times)
        self._faults.append(fault)
        if fault.applies_to("getUpdates", None):
            self.updates.end_poll()
        return fault

    async def listen(self):
        app = web.Application(client_max_size=100 * 2**20)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/documents/{file_id}", self._serve)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()

    async def stop_listening(self):
        """Drop every connection and refuse new ones, until `listen` takes the same port again."""
        if self._runner.sites:
            await self._runner.cleanup()

    def _release_ports(self):
        for holder in self._holders:
            holder.close()

    async def _serve(self, request):
        call = Call(request.match_info.get("method", "download"), await _parameters(request))
        self.calls.append(call)
        await asyncio.sleep(self.delay)
        effect = await self._meet_fault(call)
        if isinstance(effect, ApiError):
            return _refusal(effect)
        if effect == faults.NONSENSE:
            return web.json_response({"ok": True})
        if effect == faults.BAD_GATEWAY:
            return web.Response(status=502, text="<h1>Bad Gateway</h1>", content_type="text/html")
        response = web.Response() if effect == faults.CUT else await self._answer(request, call)
        if effect in (faults.CUT, faults.CUT_AFTER):
            request.transport.abort()
        return response

    async def _meet_fault(self, call):
        for fault in self._faults:
            if fault.applies_to(call.method, call.params.get("chat_id")):
                fault.hits += 1
                if fault.effect == faults.STALL:
                    await until(lambda stall=fault: stall.cleared, seconds=None)
                return fault.effect
        return None

    async def _answer(self, request, call):
        account = self._accounts.get(request.match_info["token"])
        if not account:
            return _refusal(faults.UNAUTHORIZED)
        self.update_requests += call.method in ("getUpdates", "setWebhook")
        try:
            if call.method == "download":
                return web.Response(body=account.files[request.match_info["file_id"]].content)
            result = await getattr(Methods(account), call.method)(**call.params)
        except ApiError as error:
            return _refusal(error)
        # The last three come of an unknown method, or a parameter of the wrong name or shape.
        except (ViolationError, AttributeError, KeyError, TypeError) as error:
            self.violations.append(f"{call.method}: {error!r}")
            return _refusal(faults.bad_request(error))
        return web.json_response({"ok": True, "result": result})


def _refusal(error):
    return web.json_response(error.body, status=error.status)


async def _parameters(request):
    is_json = request.content_type == "application/json"
    given = {**request.query, **await (request.json() if is_json else request.post())}
    return {name: _decode(name, value) for name, value in given.items() if value is not None}


def _decode(name, value):
    if isinstance(value, web.FileField):
        return File(value.filename, value.file.read())
    if isinstance(value, str) and name not in _STRINGS:
        try:
            return json.loads(value)
        except ValueError:
            return value  # for the method to refuse
    return value


def _reserve_port():
    """Bound but not listening: on Linux the bot can listen there, and nobody else is given it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder
