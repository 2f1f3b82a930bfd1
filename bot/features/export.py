"""/export: a copy of everything, as CSV or JSON."""

import io
from contextlib import nullcontext

from bot.core.messages import Attachment, Reply
from bot.core.registry import action, command
from bot.core.text import counted
from bot.core.turn import Job, Turn
from bot.errors import UserError
from bot.transfer import export
from bot.transfer.export import write_csv, write_json
from bot.transfer.limits import MAX_DOWNLOAD, MAX_UPLOAD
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
        caption = "Everything I hold on you. Send it back to restore it."
        return Reply(caption, attachment=_attachment(turn, kind))
    everything = [[send_export.button("Everything, as JSON", "json")]]
    if not (total := entries.count(turn.book)):
        return Reply("You have no entries here. Settings and groups are in the JSON.", everything)
    caption = f"Your {counted(total, 'entry')}. Send it back to import it."
    return Reply(caption, everything, _attachment(turn, kind))


def _attachment(turn: Turn, kind: str) -> Attachment:
    file = export_file(turn, kind)
    return to_attachment(file.name, file.content)


def export_file(turn: Turn, kind: str) -> Attachment:
    book, now, connection = turn.book, turn.now, turn.book.connection
    snapshot = nullcontext() if connection.in_transaction else connection.transaction(write=False)
    with snapshot:
        if kind == "csv":
            content = write_csv(export.entry_records(book), now.zone)
        else:
            content = write_json([export.record(each) for each in [book, *groups.books_of(book)]])
    return Attachment(f"heardback-{now.today}.{kind}", content)


def to_attachment(name: str, content: bytes) -> Attachment:
    """The export as it is, or zipped if the bot could not otherwise be sent it back."""
    if len(content) <= MAX_DOWNLOAD:
        return Attachment(name, content)
    import zipfile

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    if packed.tell() > MAX_UPLOAD:
        raise UserError(
            "Even zipped, this export is too large for Telegram. "
            "Whoever hosts the bot can make it with “heardback export”."
        )
    return Attachment(f"{name}.zip", packed.getvalue())
