"""The command line. Its imports are lazy, so that each command loads only what it needs."""

import io
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

lazy from bot import logs
lazy from bot.config import Config, SetupError, load
lazy from bot.errors import UserError
lazy from bot.health import problem
lazy from bot.telegram.limits import Limits
lazy from bot.telegram.service import serve
lazy from bot.terminal import files
lazy from bot.terminal.shell import converse
lazy from storage.errors import StorageError

_user = click.option(
    "--user",
    type=click.IntRange(1, 2**62),
    metavar="ID",
    help="A Telegram user's private book, instead of the terminal's.",
)


@contextmanager
def _configured() -> Iterator[Config]:
    """Whatever stops a command becomes one line that names the fix."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are tiny; its threads are not
    try:
        settings = load()
        logs.configure(settings.log_level)
        yield settings
    except (SetupError, StorageError, UserError) as error:
        raise click.ClickException(str(error)) from None
    except click.ClickException, BrokenPipeError:
        raise
    except Exception:
        logging.getLogger(__name__).exception("Stopped by a bug")  # the log hides private text
        sys.exit(1)


@click.group(invoke_without_command=True)
@click.version_option(package_name="heardback")
@click.pass_context
def main(context: click.Context) -> None:
    """Count who writes back. By itself: `run` if a token is set, else `chat`.

    Settings come from the environment, or from a .env file in the current folder.
    """
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every write is atomic, so Ctrl-C need not wait
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe gets UTF-8, and a screen what it can show
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    if context.invoked_subcommand is None:
        with _configured() as config:
            chosen = run if config.token else chat
        context.invoke(chosen)


@main.command()
@click.pass_obj
def run(limits: Limits | None) -> None:
    """Serve Telegram, by polling or by webhook."""
    with _configured() as config:
        serve(config, limits or Limits())


@main.command()
def chat() -> None:
    """Talk to the same bot in this terminal."""
    with _configured() as config:
        converse(config)


@main.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_user
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How to read 03/04/2026, if the file does not settle it.",
)
@click.option(
    "--me", metavar="NAME", help="Your name in a chat export that does not say which is you."
)
@click.option("--year", help="For dates with none: a year, recent (the last 12 months) or skip.")
@click.option("--date", help="For a table with no dates: the day to give every row.")
@click.option(
    "--steps",
    type=click.Choice(["join", "separate"], case_sensitive=False),
    help="Whether a tracker's rows for one firm and role are steps of one application.",
)
@click.option("--tag", help="Tag every row of a table. A job tracker's gets a two-week wait.")
@click.option(
    "--status",
    multiple=True,
    metavar="TEXT=ANSWER",
    help="What a status means: yes, good, bad, no, waiting or skip. Repeatable.",
)
@click.option(
    "--stage",
    multiple=True,
    metavar="HEADING=ANSWER",
    help="What a mark in a column such as Interview means: yes, good, bad, no or ignore.",
)
@click.option(
    "--column",
    multiple=True,
    metavar="WHAT=HEADING",
    help="Which column is the name, time, outcome, role or settled. Repeatable.",
)
def import_(
    file: Path,
    user: int | None,
    status: list[str],
    stage: list[str],
    column: list[str],
    **given: str | None,
) -> None:
    """Import a table, an export or chats."""
    answers = {key: each for key, each in given.items() if each}
    for option, pairs, split in (
        ("status", status, str.rpartition),
        ("stage", stage, str.rpartition),
        ("column", column, str.partition),
    ):
        for pair in pairs:
            what, equals, answer = split(pair, "=")
            if not equals:
                raise click.UsageError(f"--{option} takes two parts with = between them.")
            answers[f"{option}:{what.strip()}"] = answer.strip()
    with _configured() as config:
        files.import_file(config, file, user, answers)


@main.command()
@_user
@click.option("--json", "as_json", is_flag=True, help="Everything, instead of outcomes as CSV.")
def export(user: int | None, as_json: bool) -> None:
    """Write a book to standard output."""
    with _configured() as config:
        files.export_book(config, user, "json" if as_json else "csv")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database, even while the bot runs."""
    with _configured() as config:
        files.backup(config, file)


@main.command()
def health() -> None:
    """Exit 0 only if the bot is receiving and handling updates."""
    with _configured() as config:
        if found := problem(config.database):
            raise click.ClickException(found)
        click.echo("ok")
