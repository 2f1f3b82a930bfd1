"""/import: a preview of a file, and then all of it or nothing."""

from collections.abc import Collection
from dataclasses import replace
from typing import BinaryIO

from markupsafe import Markup

from bot import counts
from bot.core import buttons, refusals, text
from bot.core.messages import Button, Reply, Upload
from bot.core.refusals import plain
from bot.core.registry import action, command
from bot.core.text import code, counted, html, lines, shown
from bot.core.turn import Job, Turn
from bot.features import undo
from bot.parsing.dates import Now
from bot.transfer import apply
from bot.transfer.plan import Plan, Summary, plan_import
from bot.transfer.read import read
from bot.transfer.records import BookRecord, Contents, DateOrderNeeded, Options
from storage import groups, journal
from storage.book import Book
from storage.models import DateOrder

NAMES_SHOWN = 8
_ORDERS: dict[str, DateOrder] = {"Day first": "dmy", "Month first": "mdy"}


@command("/import", "Bring in a spreadsheet or a chat export", topic="Manage", where="private")
def import_command(turn: Turn, _: str) -> Reply:
    return Reply(_how_to_import(local=not turn.host.bot_name))


@action("preview", draft=True)
def receive(turn: Turn, ref: str, size: int, order: DateOrder | None = None) -> Job:
    """Nothing of a file is kept until it is imported, so each step fetches it afresh."""
    turn.require_private()
    return Job("files", _preview, (ref, size, order), Upload(ref, size))


def _preview(
    turn: Turn, ref: str, size: int, order: DateOrder | None, file: BinaryIO, _: Collection[int]
) -> Reply:
    try:
        reading = _read(turn, file, order)
    except DateOrderNeeded as question:
        choices = [receive.button(label, ref, size, each) for label, each in _ORDERS.items()]
        return refusals.question(question.problem, choices)
    private, *in_groups = _plans(turn, _by_chat(turn, reading), skip_same_day=False)
    summary = private.summary
    chats = [plan.book.chat for plan in in_groups if not plan.summary.is_empty]
    if summary.is_empty and not chats:
        return Reply(_result_text(summary, 0, 0, reading.notes, turn.now))

    def confirm(label: str, *, skip: bool) -> Button:
        return confirm_import.once(label, ref, size, order or turn.now.order, chats, skip)

    rows = [[confirm("Import", skip=False), buttons.cancel()]]
    if summary.same_day:
        rows.append([confirm(f"Skip the {summary.same_day:,} on the same day", skip=True)])
    return Reply(_preview_text(summary, len(chats), reading.notes, turn.now), rows)


@action("import", draft=True)
def confirm_import(
    turn: Turn, ref: str, size: int, order: DateOrder | None, chats: list[int], skip: bool
) -> Job:
    turn.require_private()
    to_check = tuple(groups.current_id(turn.book.connection, chat) for chat in chats)
    return Job("files", import_file, (order, skip), Upload(ref, size), to_check)


def import_file(
    turn: Turn, order: DateOrder | None, skip: bool, file: BinaryIO, member_of: Collection[int]
) -> Reply:
    reading = _read(turn, file, order)
    private, *in_groups = _plans(turn, _by_chat(turn, reading), skip_same_day=skip)
    in_groups = [plan for plan in in_groups if not plan.summary.is_empty]
    restored = [plan for plan in in_groups if plan.book.chat in member_of]
    left_out = len(in_groups) - len(restored)
    text = _result_text(private.summary, len(restored), left_out, reading.notes, turn.now)
    if private.summary.is_empty and not restored:
        return Reply(text)
    return _carry_out(turn, private, restored, Reply(text))


def _carry_out(turn: Turn, private: Plan, in_groups: list[Plan], reply: Reply) -> Reply:
    """The rows go in unseen, and one last transaction shows them all, under one Undo."""
    clock, transaction = turn.host.clock, turn.book.connection.transaction
    staged = [(plan, apply.stage(plan, clock, transaction)) for plan in [private, *in_groups]]
    with transaction():
        for plan, batch in staged:
            apply.finish(plan, batch, clock)
        for plan in in_groups:
            journal.link(private.book, plan.book, journal.record(plan.book, "an import"))
        total = sum(plan.summary.new.total for plan, _ in staged)
        what = f"the import of {counted(total, 'entry')}" if total else "the import"
        undo.offer(replace(turn, book=private.book), what, reply)
    for plan, _ in staged:
        apply.complete(plan.book)
    return reply


def _read(turn: Turn, file: BinaryIO, order: DateOrder | None) -> Contents:
    now = turn.now
    time = max(now.time, int(turn.host.clock()))
    return read(file, Options(now.zone, time, counts.wait_hours(turn.book), order or now.order))


def _by_chat(turn: Turn, reading: Contents) -> dict[int, BookRecord]:
    """The private book first, and then each group's, under the id that the group has now."""
    book = turn.book
    found = {book.user: BookRecord()}
    for record in reading.books:
        chat = groups.current_id(book.connection, record.group) if record.group else book.user
        if record.group and chat in found:  # exported in the middle of the group's move
            record.entries += found[chat].entries
        found[chat] = record
    return found


def _plans(turn: Turn, by_chat: dict[int, BookRecord], *, skip_same_day: bool) -> list[Plan]:
    connection, user, zone = turn.book.connection, turn.book.user, turn.now.zone
    plans = []
    for chat, record in by_chat.items():
        apply.clear_leftovers(Book(connection, chat, user))
        with connection.transaction(write=False):
            book = Book(connection, chat, user, turn.incoming.user_name)
            plans.append(plan_import(book, record, zone, skip_same_day=skip_same_day))
    return plans


def _how_to_import(*, local: bool) -> Markup:
    how = html("Type {}", code("/import FILE")) if local else "Send me a file"
    return lines(
        html("{}, and I'll show a preview first. I can read:", how),
        "· a CSV or xlsx table with name, date and outcome columns",
        "· a file from /export",
        "· result.json, from Telegram Desktop's “Export chat history”. I keep names, times and "
        "outcomes, and never the text.",
    )


def _preview_text(summary: Summary, groups: int, notes: list[str], now: Now) -> Markup:
    total = summary.new.total
    return lines(
        html("<b>Import {}?</b>", counted(total, "entry") if total else "this file"),
        *_new_rows(summary, now),
        _if(summary.settles, f"It settles {counted(summary.settles, 'waiting attempt')}."),
        _if(summary.extras, "It fills in settings, signs and guesses. Any you have set stay."),
        _if(groups, f"It restores your records in {_groups(groups)}, if you are still a member."),
        *_known_rows(summary),
        _if(
            summary.same_day,
            f"Possible repeats: {summary.same_day:,}, on the same day as an entry you already "
            "have for that person.",
        ),
        *map(plain, notes),
    )


def _result_text(
    summary: Summary, restored: int, left_out: int, notes: list[str], now: Now
) -> Markup:
    total = summary.new.total
    headline = html("<b>Imported {}.</b>", counted(total, "entry") if total else "that file")
    if summary.is_empty and not restored:
        headline = html("Nothing was imported." if left_out else "Nothing new in that file.")
    return lines(
        headline,
        *_new_rows(summary, now),
        _if(summary.settles, f"Settled {counted(summary.settles, 'waiting attempt')}."),
        _if(summary.extras, "Filled in settings, signs and guesses."),
        _if(restored, f"Restored your records in {_groups(restored)}."),
        _if(
            left_out,
            f"Left out your records in {_groups(left_out)}: they come back only when Telegram "
            "tells me that you are still a member.",
        ),
        *_known_rows(summary),
        _if(summary.skipped, f"Skipped {counted(summary.skipped, 'possible repeat')}."),
        *map(plain, notes),
    )


def _new_rows(summary: Summary, now: Now) -> list[str | None]:
    if summary.span is None:
        return []
    new = summary.new
    kinds = {"replied": new.yes, "no reply": new.no, "waiting": new.waiting, "skipped": new.skipped}
    days = [text.day(time, now, weekday=False, year=True) for time in summary.span]
    return [
        ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count),
        _if(summary.mine, f"In {summary.mine:,} of them, the one to answer was you (/me)"),
        " to ".join(dict.fromkeys(days)),
        _people(summary.names),
    ]


def _people(names: list[str]) -> Markup:
    # A wrong guess at the file's encoding shows in the accents, so those come first.
    listed: list[str] = [shown(name) for name in sorted(names, key=str.isascii)[:NAMES_SHOWN]]
    if len(names) > NAMES_SHOWN:
        listed.append(f"and {len(names) - NAMES_SHOWN:,} more")
    return html("{}: {}", counted(len(names), "person"), text.joined(", ", listed))


def _known_rows(summary: Summary) -> list[str | None]:
    return [
        _if(summary.known, f"You already have {counted(summary.known, 'row')} of this file."),
        _if(
            summary.differing,
            f"It has another outcome for {summary.differing:,} of those; yours stays.",
        ),
    ]


def _if(condition: int, line: str) -> str | None:
    return line if condition else None


def _groups(count: int) -> str:
    return counted(count, "group")
