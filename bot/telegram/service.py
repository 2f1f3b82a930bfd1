"""`heardback run`: the parts wired together, from start to a clean stop."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial

import uvloop
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.app import App
from bot.config import Config, SetupError
from bot.core.turn import Host
from bot.features import guide
from bot.health import Pulse, only_instance
from bot.stats.rate import Belief
from bot.telegram import client
from bot.telegram.failures import REJECTED, Streak, back_off, contained, describe, persist
from bot.telegram.inbox import Pump
from bot.telegram.jobs import Jobs
from bot.telegram.limits import Limits
from bot.telegram.receive import FloodGate, Intake, poll
from bot.telegram.secretary import Lookups
from bot.telegram.sender import Sender
from bot.workers import Workers
from storage import maintenance, migrations
from storage.database import Database
from storage.errors import StorageBusyError
lazy from bot.telegram.webhook import listen  # polling needs no web server

log = logging.getLogger(__name__)

EXPIRY_SECONDS = 3600

Chore = Callable[[], Awaitable[object]]


class _StoppedError(Exception):
    """Ends a task group."""


def serve(config: Config, limits: Limits) -> None:
    if not config.token:
        raise SetupError(
            "TELEGRAM_BOT_TOKEN is not set. Get one from @BotFather and put it in .env, "
            "or try `heardback chat`, which needs none."
        )
    with only_instance(config.database) as pulse:
        migrations.prepare(config.database, verify=True)
        if not (config.allowed.everyone or config.allowed.users):
            log.warning("ALLOWED_USERS is empty. Write to the bot, and it tells you the id to add.")
        try:
            uvloop.run(_serve(config, limits, pulse))
        except REJECTED:
            raise SetupError(
                "Telegram rejected TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."
            ) from None


async def _serve(config: Config, limits: Limits, pulse: Pulse) -> None:
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, stop.set)
    async with (
        client.connect(config, limits.answer_seconds) as bot,
        Database(config.database, limits.lock_seconds) as database,
    ):
        if await _reach_telegram(bot, stop, pulse):
            with closing(Workers(config.log_level, limits.job_seconds)) as workers:
                try:
                    async with asyncio.TaskGroup() as tasks:
                        await _run(config, limits, bot, database, workers, tasks, pulse, stop)
                        raise _StoppedError
                except ExceptionGroup as group:
                    if not isinstance(cause := group.exceptions[0], _StoppedError):
                        raise cause from None
    log.info("Stopped")


async def _reach_telegram(bot: Bot, stop: asyncio.Event, pulse: Pulse) -> bool:
    """Waits for the network, for as long as it takes. False if told to stop first."""

    async def get_me() -> None:
        pulse.beat("It has not reached Telegram yet.")
        await bot.initialize()

    asking, stopping = asyncio.create_task(persist(get_me)), asyncio.create_task(stop.wait())
    await asyncio.wait([asking, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if asking.cancel():
        return False
    try:
        asking.result()
    except (BadRequest, Forbidden) as error:
        raise SetupError(
            f"The Bot API refused us ({describe(error)}). Check TELEGRAM_API_URL and any proxy."
        ) from None
    return True


async def _run(
    config: Config,
    limits: Limits,
    bot: Bot,
    database: Database,
    workers: Workers,
    tasks: asyncio.TaskGroup,
    pulse: Pulse,
    stop: asyncio.Event,
) -> None:
    can_connect = bool(bot.bot.can_connect_to_business)
    host = Host(time.time, config.default_zone, bot.username, can_connect=can_connect)
    app = App(host, config.allowed)
    sender = Sender(bot, tasks, config.messages_per_second, limits, lambda event: pump.post(event))
    jobs = Jobs(bot, app, database.path, workers)
    lookups = Lookups(bot, tasks, config.allowed, lambda found: pump.found(found))
    pump = Pump(database, app, bot.id, sender, jobs, lookups, tasks, limits)
    gate = FloodGate() if config.messages_per_second else None
    intake = Intake(bot, pump, sender, gate, config.allowed)
    polls = Streak("Polling has stalled", limits.failing_seconds)

    async def keep_pulse() -> None:
        while True:
            receiving = polls.problem or intake.problem
            pulse.beat(pump.problem or receiving or sender.problem or jobs.problem)
            await asyncio.sleep(0.5)

    async def forget_idle() -> None:
        sender.forget_idle()
        if gate:
            gate.forget_before(int(time.time()) - 60)

    async def do_chores() -> None:
        await pump.started.wait()  # or a check-in could be sent twice, or downtime go unnoticed
        await keep_house(database, limits.chore_seconds, forget_idle, pump.check_in)

    for work in (pump.run(), keep_pulse(), publish_menus(bot), warm_up()):
        tasks.create_task(work)
    sources = [
        tasks.create_task(_receive(intake, polls, config, limits)),
        tasks.create_task(do_chores()),
    ]
    with closing(sender):
        await stop.wait()
        await _wind_down(sources, pump, limits.grace_seconds)


async def _wind_down(sources: list[asyncio.Task[None]], pump: Pump, seconds: float) -> None:
    log.info("Stopping, once the work in hand is done")
    for source in sources:
        source.cancel()
    with suppress(TimeoutError):  # whatever is left stays on disk for the next start
        async with asyncio.timeout(seconds):
            while not pump.is_idle:  # noqa: ASYNC110 - idleness has several sources
                await asyncio.sleep(0.02)


async def _receive(intake: Intake, polls: Streak, config: Config, limits: Limits) -> None:
    for pause in back_off():
        with contained("Receiving"):
            if config.webhook_url:
                await listen(intake, config, limits.webhook_check_seconds)
            else:
                await poll(intake, limits.poll_seconds, polls)
        intake.problem = "Receiving has failed. See the log."
        await asyncio.sleep(pause)


async def keep_house(database: Database, seconds: float, *often: Chore) -> None:
    """Tidying has a loop of its own, since a long sweep must not hold up check-ins."""
    next_expiry = 0.0

    async def tidy() -> None:
        nonlocal next_expiry
        now = int(time.time())
        await maintenance.catch_up(database, now)
        if time.monotonic() >= next_expiry:
            await maintenance.expire(database, now)
            next_expiry = time.monotonic() + EXPIRY_SECONDS

    async def repeat(*chores: Chore) -> None:
        while True:
            for chore in chores:
                with suppress(StorageBusyError), contained("A chore"):  # the pump reports the first
                    await chore()
            await asyncio.sleep(seconds)

    await asyncio.gather(repeat(*often), repeat(tidy))


async def publish_menus(bot: Bot) -> None:
    scopes = {True: BotCommandScopeAllPrivateChats(), False: BotCommandScopeAllGroupChats()}
    for private, scope in scopes.items():
        with contained("Publishing a menu"):
            menu = [(each.name, each.summary) for each in guide.menu(private=private)]
            try:
                await persist(partial(bot.set_my_commands, menu, scope))
            except TelegramError as error:
                log.warning("Could not publish a menu (%s)", describe(error))


async def warm_up() -> None:
    """Loads scipy while the first poll is out, so that neither start-up nor a card waits."""
    await asyncio.sleep(0.05)
    with contained("Warming up"):
        await asyncio.to_thread(lambda: Belief(0, 0).likely_range)
    gc.freeze()  # what is loaded by now stays, so the collector need not walk it under load
    gc.set_threshold(10_000)  # a batch makes thousands of objects, nearly all freed by counting
