"""Being told of updates. Telegram forgets one as soon as we answer 200."""

import asyncio
import hmac
import json
import logging
import secrets
import time

from aiohttp import web
from telegram.error import BadRequest, TelegramError

from bot.config import Config, SetupError
from bot.telegram.failures import REJECTED, describe, persist
from bot.telegram.receive import Intake
from bot.telegram.updates import SUBSCRIBED

log = logging.getLogger(__name__)

MAX_BODY = 2**20
ANSWER_SECONDS = 15  # so that two checks in a row can fail within a minute


async def listen(intake: Intake, config: Config, check_seconds: float) -> None:
    secret = config.webhook_secret or secrets.token_urlsafe(32)

    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
            return web.Response(status=403)
        if not intake.can_store:
            return web.Response(status=503)
        try:
            update = json.loads(await request.read())
        except ValueError, RecursionError:  # anything but 200 would bring it back for ever
            log.warning("Skipped an update that was not JSON")
        else:
            await intake.store([update])
        return web.Response()

    server = web.Application(client_max_size=MAX_BODY)
    server.router.add_post("/{any_path:.*}", receive)  # a proxy may keep or strip the path
    runner = web.AppRunner(server, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await _bind(runner, config)
        await _register(intake, config.webhook_url, secret)
        earlier = None
        while True:
            await asyncio.sleep(check_seconds)
            found = await _problem(intake, config.webhook_url)
            if found and found != earlier:
                log.warning("%s", found)
            intake.problem = found if earlier else None  # one failed check proves little
            earlier = found
    finally:
        await runner.cleanup()


async def _bind(runner: web.AppRunner, config: Config) -> None:
    host, port = config.webhook_host, config.webhook_port
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {host}:{port}. Check WEBHOOK_HOST and WEBHOOK_PORT."
        ) from error
    log.info("Listening on %s:%d", host, port)


async def _register(intake: Intake, url: str, secret: str) -> None:
    try:
        await persist(
            lambda: intake.bot.set_webhook(url, secret_token=secret, allowed_updates=SUBSCRIBED)
        )
    except BadRequest as error:
        raise SetupError(f"Telegram refused WEBHOOK_URL: {error.message}") from None
    intake.problem = None


async def _problem(intake: Intake, url: str) -> str | None:
    """Silence looks the same whether all is quiet or the proxy is down, so ask Telegram."""
    asked = int(time.time())
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            info = await intake.bot.get_webhook_info()
    except TimeoutError:
        return "Telegram cannot be reached (no answer in time)."
    except REJECTED:
        raise
    except TelegramError as error:
        return f"Telegram cannot be reached ({describe(error)})."
    if info.url != url:
        return "Another program has changed this bot's webhook."
    if not info.pending_update_count:
        intake.caught_up(asked)
    failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
    if info.pending_update_count and failed_at > time.time() - 120:
        cause = describe(TelegramError(info.last_error_message or ""))
        return f"Telegram cannot deliver to WEBHOOK_URL ({cause}). Check the web server in front."
    return None
