"""/export: a copy of everything, as CSV or JSON."""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
lazy import zipfile

from bot.core.messages import Attachment, Button, Reply
from bot.core.registry import action, command
from bot.core.text import counted
from bot.core.turn import Job, Turn
from bot.errors import UserError
from bot.transfer import export
from bot.transfer.limits import MAX_DOWNLOAD, MAX_UNPACKED, MAX_UPLOAD
from storage import entries, groups


@command(
    "/export [json]",
    "Outcomes as CSV, or everything as JSON",
    "json",
    "",
    topic="Manage",
    where="private",
    for_anyone=True,
)
def export_command(turn: Turn, typed: str) -> Reply | Job:
    kind = typed.lower().strip(". ") or "csv"
    if kind not in ("csv", "json"):
        raise UserError("An export is csv or json.")
    return send_export(turn, kind)


@action("export", for_anyone=True)
def send_export(turn: Turn, kind: str) -> Reply | Job:
    turn.require_private()
    if not (rows := rows_held(turn)):
        return Reply("I hold nothing on you, so there is nothing to export.")
    return turn.sized(rows, _export, kind)


def rows_held(turn: Turn) -> int:
    """At most this many, in all the user's books."""
    return sum(book.last_id for book in [turn.book, *groups.books_of(turn.book)])


def _export(turn: Turn, kind: str) -> Reply:
    if kind == "json":
        return _with_file(turn, kind, "Everything I hold on you.", "restore", [])
    everything = [[send_export.button("Everything, as JSON", "json")]]
    if not (total := entries.count(turn.book)):
        return Reply("You have no entries here. Settings and groups are in the JSON.", everything)
    return _with_file(turn, kind, f"Your {counted(total, 'entry')}.", "import", everything)


def _with_file(turn: Turn, kind: str, what: str, verb: str, buttons: list[list[Button]]) -> Reply:
    """The export, with what it is and how to bring it back."""
    with exported(turn, kind) as pieces:
        file, unpacked = to_attachment(f"heardback-{turn.now.today}.{kind}", pieces)
    if unpacked > MAX_UNPACKED:
        advice = (
            "It is too large for me to import. For a copy that can be restored, "
            "ask whoever hosts the bot to run “heardback backup”."
        )
    elif len(file.content) > MAX_DOWNLOAD and turn.host.bot_name:
        advice = (
            f"It is too large to send back through Telegram. To {verb} it, ask whoever hosts "
            f"the bot to run “heardback import FILE --user {turn.book.user}”."
        )
    else:
        advice = f"Send it back to {verb} it."
    return Reply(f"{what} {advice}", buttons, file)


@contextmanager
def exported(turn: Turn, kind: str) -> Iterator[Iterator[bytes]]:
    """The file in pieces, all from one moment of the database."""
    book, connection = turn.book, turn.book.connection
    with nullcontext() if connection.in_transaction else connection.transaction(write=False):
        if kind == "csv":
            yield export.as_csv(book, turn.now.zone)
        else:
            yield export.as_json([book, *groups.books_of(book)])


def to_attachment(name: str, pieces: Iterator[bytes]) -> tuple[Attachment, int]:
    """The export, zipped if the bot could not otherwise be sent it back, and its unzipped size."""
    start = io.BytesIO()
    for piece in pieces:
        start.write(piece)
        if start.tell() > MAX_DOWNLOAD:
            return _zipped(name, chain([start.getvalue()], pieces))
    return Attachment(name, start.getvalue()), start.tell()


def _zipped(name: str, pieces: Iterator[bytes]) -> tuple[Attachment, int]:
    packed, member = io.BytesIO(), zipfile.ZipInfo(name, time.localtime()[:6])
    member.compress_type = zipfile.ZIP_DEFLATED
    with zipfile.ZipFile(packed, "w") as archive, archive.open(member, "w") as file:
        for piece in pieces:
            file.write(piece)
            if packed.tell() > MAX_UPLOAD:
                break
    if packed.tell() > MAX_UPLOAD:
        raise UserError(
            "Even zipped, this export is too large for Telegram. "
            "Whoever hosts the bot can make it with “heardback export”."
        )
    return Attachment(f"{name}.zip", packed.getvalue()), member.file_size
