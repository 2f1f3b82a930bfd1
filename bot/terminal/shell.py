"""`heardback chat`: one message a line, and a number taps that button."""

import asyncio
import io
import os
import re
import shlex
import stat
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from secrets import token_hex

import click
lazy from prompt_toolkit import PromptSession
lazy from prompt_toolkit.patch_stdout import patch_stdout

from bot.app import TERMINAL_USER, Allowed, App
from bot.config import Config
from bot.core import refusals
from bot.core.messages import File, Incoming, Key, Reply, Tap, Text, Upload
from bot.core.turn import Host, Job
from bot.terminal import screen
from storage import maintenance, migrations, people
from storage.book import Book
from storage.budget import ScrubBudget
from storage.database import Database
from storage.errors import StorageBusyError
lazy from bot.terminal.completion import Completion

CHECK_SECONDS = 30
NAMES_COMPLETED = 500
_IMPORT = re.compile(r"/import +(.+)", re.IGNORECASE)
_QUIT = re.compile("/?(quit|exit)", re.IGNORECASE)
_UNREADABLE = re.compile("[\0\udc80-\udcff]")  # what bytes that are not text decode to
_ME = (TERMINAL_USER, TERMINAL_USER)  # the chat and the user


def converse(config: Config) -> None:
    migrations.prepare(config.database)
    asyncio.run(_converse(local_app(config), config.database))


async def _converse(app: App, path: Path) -> None:
    async with Database(path) as database:
        shell = Shell(app, database)
        await maintenance.tidy(database, int(app.host.clock()))
        await (_interact if sys.stdin.isatty() and sys.stdout.isatty() else _follow_pipe)(shell)
        database.budget = ScrubBudget()  # there is no later to put a scrub off to
        await shell.catch_up()


class Shell:
    def __init__(self, app: App, database: Database) -> None:
        self._app = app
        self._database = database
        self._keys: list[Key] = []
        self._command = ""

    async def enter(self, line: str) -> None:
        """Raises `EOFError`, as Ctrl-D does, if the line asks to leave."""
        if _QUIT.fullmatch(line.strip()):
            raise EOFError
        if _UNREADABLE.search(line):  # dropping the odd bytes would log a different name
            screen.show(Reply("I skipped that line: it is not UTF-8 text, or your locale is not."))
        elif line.strip() and (
            reply := await ask(self._app, self._database, self._read(line.strip()))
        ):
            screen.show(reply)
            if reply.keys or not (reply.toast or reply.attachment or reply.apart):
                self._keys = _keys(reply)

    async def catch_up(self) -> None:
        await maintenance.catch_up(self._database, int(self._app.host.clock()))

    async def check_in(self) -> None:
        """It comes unasked, so its button follows the others and changes no number."""
        for made in await self._database.write(self._app.check_ins):
            screen.show(made.reply, len(self._keys) + 1)
            self._keys += _keys(made.reply)

    async def names(self) -> list[str]:
        recent = await self._database.write(
            lambda connection: people.recent(Book(connection, *_ME), 0, NAMES_COMPLETED)
        )
        return [person.name for person in recent]

    def _read(self, line: str) -> Incoming:
        numbered = {str(number): key for number, key in enumerate(self._keys, 1)}
        if key := numbered.get(line):
            return Tap(*_ME, data=key.data, quoted=self._command)
        if match := _IMPORT.fullmatch(line):
            path = _path(match[1])
            return File(*_ME, upload=Upload(path, name=Path(path).name))
        self._command = line
        return Text(*_ME, text=line, source=token_hex(8))


def _keys(reply: Reply) -> list[Key]:
    return [key for row in reply.keys for key in row]


def _path(typed: str) -> str:
    """A file dragged into a terminal comes quoted or escaped, as for a shell."""
    with suppress(ValueError):
        if not os.path.exists(typed):  # noqa: PTH110 - `Path.exists` can raise
            (typed,) = shlex.split(typed)
    return str(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 - likewise


async def _follow_pipe(shell: Shell) -> None:
    await shell.check_in()
    with suppress(EOFError):
        for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape"):
            await shell.enter(line)
    await shell.check_in()


async def _interact(shell: Shell) -> None:
    async def keep_checking() -> None:
        while True:
            with suppress(StorageBusyError):
                await shell.check_in()
                await shell.catch_up()
            await asyncio.sleep(CHECK_SECONDS)

    click.echo("heardback: /start to begin, a number to tap a button, /quit to leave.\n")
    session = PromptSession[str]("> ")
    checking = asyncio.create_task(keep_checking())
    with patch_stdout(raw=True), suppress(EOFError):
        while True:
            try:
                session.completer = Completion(await shell.names())
                await shell.enter(await session.prompt_async(handle_sigint=False))
            except KeyboardInterrupt:  # drops a half-typed line, or else leaves
                if not session.default_buffer.text:
                    break
            except StorageBusyError as error:
                click.echo(f"{error} Nothing was saved.\n")
    checking.cancel()


def local_app(config: Config) -> App:
    return App(Host(time.time, config.default_zone), Allowed(frozenset([TERMINAL_USER])))


async def ask(
    app: App, database: Database, incoming: Incoming, member_of: Collection[int] = ()
) -> Reply | None:
    """Handles one message and runs its job, if it makes one. An upload here is a path."""
    result = await database.write(partial(app.handle, incoming=incoming))
    if not isinstance(result, Job):
        if result and result.erased:  # even someone with no book may be in the log
            await database.scrub()
        return result
    run = partial(app.run_job, database.path, incoming, result)
    if result.upload is None:
        return await asyncio.to_thread(run)
    return await asyncio.to_thread(_run_on_file, run, result.upload.ref, member_of)


def _run_on_file(run: Callable[..., Reply], name: str, member_of: Collection[int]) -> Reply:
    try:
        if not stat.S_ISREG(Path(name).stat().st_mode):  # opening a pipe would wait for ever
            return refusals.mistake("That is a folder or a pipe, and I need a file.", "")
        with Path(name).open("rb") as file:
            return run(file, member_of)
    except OSError as error:
        return refusals.mistake(f"I can't open that file: {error.strerror}.", "")
