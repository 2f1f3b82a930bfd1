"""`heardback import`, `export` and `backup`."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from bot.app import TERMINAL_USER
from bot.config import Config
from bot.core.messages import File
from bot.core.turn import Turn
from bot.errors import UserError, quoted
from bot.features import export, imports
from bot.terminal import screen
from bot.terminal.shell import local_app
from bot.transfer.records import Question
from storage import backups, migrations
from storage.connection import Connection

PROGRESS_FROM = 5 * 2**20  # bytes; anything smaller is over before a bar could be read


def import_file(config: Config, path: Path, user: int | None, answers: dict[str, str]) -> None:
    if not path.is_file():
        raise UserError(f"{path} is a pipe or a device. Save it as a file first.")
    size = path.stat().st_size
    hidden = size < PROGRESS_FROM or not sys.stderr.isatty()
    with (
        _turn(config, user) as turn,
        click.progressbar(length=size, label="Reading", file=sys.stderr, hidden=hidden) as bar,
        io.BufferedReader(_Watched(path, bar.update)) as file,
    ):
        try:
            reply = imports.import_file(turn, imports.Given(path.name, answers), False, file, ())
        except Question as question:
            # An option that ends in a placeholder, as --me NAME does, needs its values spelled out.
            values = " or ".join(map(quoted, question.choices.values()))
            hint = f": {values}" if question.option[-3:].isupper() else ""
            raise UserError(f"{question} Add {question.option}{hint}.") from None
    click.echo(screen.render(reply))


def export_book(config: Config, user: int | None, kind: str) -> None:
    _require_database(config)
    with _turn(config, user) as turn:
        if user and not export.rows_held(turn):
            raise UserError(f"The database holds nothing on user {user}.")
        with export.exported(turn, kind) as pieces:
            _write_out(pieces)


def _write_out(pieces: Iterator[bytes]) -> None:
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.writelines(pieces)
    except BrokenPipeError:  # the reader has seen enough
        raise
    except OSError as error:
        raise UserError(f"Cannot write the export: {error.strerror}.") from None


def backup(config: Config, path: Path) -> None:
    _require_database(config)
    database = config.database
    in_use = [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")]
    if path.resolve() in [*in_use, backups.automatic(database)]:
        raise UserError(f"{path} belongs to the live database. Choose another name.")
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110 - `Path.exists` can raise
        raise UserError(f"{path} is a pipe or a device. Name a file instead.")
    backups.copy(database, path)
    click.echo(f"Saved {path}")


def _require_database(config: Config) -> None:
    if not os.path.isfile(config.database):  # noqa: PTH113 - `Path.is_file` can raise
        raise UserError(
            f"There is no database that I can read at {config.database}. Check DATABASE_PATH."
        )


@contextmanager
def _turn(config: Config, user: int | None) -> Iterator[Turn]:
    migrations.prepare(config.database)
    user = user or TERMINAL_USER
    with closing(Connection(config.database)) as connection:
        yield local_app(config).turn(connection, File(user, user))


class _Watched(io.FileIO):
    """A file that reports the size of each read."""

    def __init__(self, path: Path, report: Callable[[int], None]) -> None:
        super().__init__(path)
        self._report = report

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        self._report(count)
        return count

    def readall(self) -> bytes:
        content = super().readall()
        self._report(len(content))
        return content
