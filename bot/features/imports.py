"""/import: a preview of a file, and then all of it or nothing."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import BinaryIO, NamedTuple

from markupsafe import Markup
from msgspec import convert

from bot import counts
from bot.core import buttons, refusals, text
from bot.core.messages import Button, Reply, Upload
from bot.core.refusals import plain
from bot.core.registry import action, command
from bot.core.text import code, counted, html, lines, shown
from bot.core.turn import Job, Turn
from bot.errors import UserError
from bot.features import odds, undo
from bot.parsing.dates import Now
from bot.parsing.names import clean_tag, clean_tags
from bot.transfer import apply
from bot.transfer.chats import one_each
from bot.transfer.plan import Plan, Summary, plan_import
from bot.transfer.read import read
from bot.transfer.records import BookRecord, Contents, Options, Question, TagRecord
from storage import entries, groups, journal, people
from storage.book import Book
from storage.models import DateOrder

NAMES_SHOWN = 8
RECENT_SHOWN = 5
FIRMS_TAG, FIRMS_WAIT_HOURS = "jobs", 14 * 24


@command("/import", "Bring in a spreadsheet or a chat export", topic="Manage", where="private")
def import_command(turn: Turn, _: str) -> Reply:
    return Reply(_how_to_import(local=not turn.host.bot_name))


class Given(NamedTuple):
    """What is known of a file besides its bytes."""

    name: str
    answers: dict[str, str]  # by the key of each `Question`


def _given(order: DateOrder | None, answers: dict[str, str] | None, name: str) -> Given:
    """Buttons carry the order of dates apart from the other answers."""
    return Given(name, ({"date_order": order} if order else {}) | (answers or {}))


@action("preview", draft=True)
def receive(
    turn: Turn,
    ref: str,
    size: int,
    order: DateOrder | None = None,
    answers: dict[str, str] | None = None,
    name: str = "",
) -> Job:
    """Nothing of a file is kept until it is imported, so each step fetches it afresh."""
    turn.require_private()
    return Job("files", _preview, (ref, size, _given(order, answers, name)), Upload(ref, size))


def _preview(
    turn: Turn, ref: str, size: int, given: Given, file: BinaryIO, _: Collection[int]
) -> Reply:
    name, answers = given
    try:
        reading = _read(turn, file, given)
    except Question as question:
        choices = [
            receive.button(
                text.shorten(label, 32), ref, size, None, answers | {question.key: answer}, name
            )
            for label, answer in question.choices.items()
        ]
        return refusals.question(question.problem, choices)
    private, *in_groups = _plans(turn, reading, skip_same_day=False)
    summary = private.summary
    chats = [plan.book.chat for plan in in_groups if not plan.summary.is_empty]
    if summary.is_empty and not chats:
        return Reply(_result_text(summary, 0, 0, reading.notes, turn.now))

    is_offered_a_tag = reading.of_firms and not any(row.tags for row in reading.books[0].entries)
    tagged = answers | {"tag": FIRMS_TAG} if is_offered_a_tag else answers

    def confirm(label: str, chosen: dict[str, str], *, skip: bool = False) -> Button:
        return confirm_import.once(label, ref, size, turn.now.order, chats, skip, chosen, name)

    reply = Reply(_preview_text(summary, len(chats), reading.notes, turn.now))
    if is_offered_a_tag:
        reply.append(f"As #{FIRMS_TAG}, they share one count, and each gets two weeks to answer.")
        reply.add_buttons([confirm(f"Import as #{FIRMS_TAG}", tagged)])
    plain_import = confirm("Import with no tag" if is_offered_a_tag else "Import", answers)
    reply.add_buttons([plain_import, buttons.cancel()])
    if summary.same_day:
        skip = f"Skip the {summary.same_day:,} on the same day"
        reply.add_buttons([confirm(skip, tagged, skip=True)])
    return reply


@action("import", draft=True)
def confirm_import(
    turn: Turn,
    ref: str,
    size: int,
    order: DateOrder | None,
    chats: list[int],
    skip: bool,
    answers: dict[str, str] | None = None,
    name: str = "",
) -> Job:
    turn.require_private()
    to_check = tuple(groups.current_id(turn.book.connection, chat) for chat in chats)
    return Job(
        "files", import_file, (_given(order, answers, name), skip), Upload(ref, size), to_check
    )


def import_file(
    turn: Turn, given: Given, skip: bool, file: BinaryIO, member_of: Collection[int]
) -> Reply:
    reading = _read(turn, file, given)
    private, *in_groups = _plans(turn, reading, skip_same_day=skip)
    in_groups = [plan for plan in in_groups if not plan.summary.is_empty]
    restored = [plan for plan in in_groups if plan.book.chat in member_of]
    left_out = len(in_groups) - len(restored)
    reply = Reply(_result_text(private.summary, len(restored), left_out, reading.notes, turn.now))
    if private.summary.is_empty and not restored:
        return reply
    if "tag" in given.answers:
        tag = clean_tag(given.answers["tag"])
        reply.add_buttons([odds.show_tag.button(f"Odds for {odds.tag_label(tag)}", tag)])
    return _carry_out(turn, private, restored, reply)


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
        apply.complete(plan.book, turn.time)
    reply.text = Markup(reply.text) + _recent_people(private.book)
    return reply


def _read(turn: Turn, file: BinaryIO, given: Given) -> Contents:
    now, hours = turn.now, counts.wait_hours(turn.book)
    time = max(now.time, int(turn.host.clock()))
    order = convert(given.answers.get("date_order", now.order), DateOrder | None)
    reading = read(file, Options(now.zone, time, hours, order, given.answers, given.name))
    if "tag" in given.answers:
        _add_tag(reading, clean_tag(given.answers["tag"]))
    reading.chats = one_each(reading.chats)
    if reading.chats:
        reading.notes.insert(
            0,
            "An attempt is a message after 24 hours of silence, and a reply counts within "
            f"{hours} h. No message text is kept.",
        )
    return reading


def _add_tag(reading: Contents, tag: str) -> None:
    if reading.chats or len(reading.books) != 1:
        raise UserError("Only a table can be given a tag.")
    (book,) = reading.books
    with_tag = cache(lambda tags: clean_tags([*tags, tag]))
    for row in book.entries:
        row.tags = with_tag(row.tags)
        row.sent |= reading.of_firms  # so that a tag's count sets the newest apart, replied or not
    if reading.of_firms:
        book.tags = [*book.tags, TagRecord(tag, wait_hours=FIRMS_WAIT_HOURS)]


def _recent_people(book: Book) -> Markup:
    tallies = [
        (person, entries.tally(book, person.id)) for person in people.recent(book, 0, RECENT_SHOWN)
    ]
    rows = [
        html("{}: {} replied", shown(person.name), text.of(tally.yes, tally.tries))
        for person, tally in tallies
        if tally.tries
    ]
    return lines(html("\n\n<b>Most recent</b>"), *rows) if rows else Markup()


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


def _plans(turn: Turn, reading: Contents, *, skip_same_day: bool) -> list[Plan]:
    connection, user, zone = turn.book.connection, turn.book.user, turn.now.zone
    plans = []
    for chat, record in _by_chat(turn, reading).items():
        apply.clear_leftovers(Book(connection, chat, user))
        with connection.transaction(write=False):
            book = Book(connection, chat, user, turn.incoming.user_name)
            plans.append(plan_import(book, record, zone, skip_same_day=skip_same_day, file=reading))
    return plans


def _how_to_import(*, local: bool) -> Markup:
    how = html("Type {}", code("/import FILE")) if local else "Send me a file"
    return lines(
        html("{}, and I'll show a preview first. I can read:", how),
        "· a CSV or xlsx table with names and dates, such as a job tracker",
        "· a file from /export",
        "· a WhatsApp chat, from “Export chat”",
        "· Instagram or Messenger messages, from “Download your information” as JSON",
        "· result.json, from Telegram Desktop's “Export chat history”",
        "Of a chat I keep names, times and outcomes, and never the text.",
    )


def _preview_text(summary: Summary, groups: int, notes: list[str], now: Now) -> Markup:
    total = summary.new.total
    return lines(
        html("<b>Import {}?</b>", counted(total, "entry") if total else "this file"),
        *_new_rows(summary, now),
        _if(summary.settles, f"It settles {counted(summary.settles, 'waiting attempt')}."),
        _if(summary.news, f"It has news of {counted(summary.news, 'attempt')}."),
        _if(summary.mends, f"It corrects {counted(summary.mends, 'outcome')} that I had missed."),
        _if(summary.invented, f"It removes {_invented(summary)}."),
        _if(_only_updates(summary), "It adds no attempts, but brings reply times up to date."),
        _if(summary.extras, "It fills in settings that you have not made yourself."),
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
        _if(summary.news, f"Added news of {counted(summary.news, 'attempt')}."),
        _if(summary.tagged, f"Tagged {counted(summary.tagged, 'entry')} that you had."),
        _if(summary.mends, f"Corrected {counted(summary.mends, 'outcome')} that I had missed."),
        _if(summary.invented, f"Removed {_invented(summary)}."),
        _if(_only_updates(summary), "Brought reply times up to date."),
        _if(summary.extras, "Filled in settings that you had not made yourself."),
        _if(restored, f"Restored your records in {_groups(restored)}."),
        _if(
            left_out,
            f"Left out your records in {_groups(left_out)}: they come back only when Telegram "
            "tells me that you are still a member.",
        ),
        *_known_rows(summary),
        _if(summary.skipped, f"Skipped {counted(summary.skipped, 'possible repeat')}."),
        _if(
            summary.same_day - summary.skipped,
            f"That includes {counted(summary.same_day, 'possible repeat')}, on the same day as "
            "an entry you already had.",
        ),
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
        _if(new.good + new.bad, f"Of the replies, {new.good:,} good news and {new.bad:,} bad"),
        _if(new.waiting, "Any that is past its wait counts as no reply so far."),
        _if(summary.mine, f"In {summary.mine:,} of them, the one to answer was you (/me)"),
        " to ".join(dict.fromkeys(days)),
        _people(summary.names),
    ]


def _people(names: list[str]) -> Markup:
    listed: list[str] = [shown(name) for name in names[:NAMES_SHOWN]]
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


def _invented(summary: Summary) -> str:
    return f"{counted(summary.invented, 'entry')} that only continued an earlier conversation"


def _only_updates(summary: Summary) -> bool:
    return summary.updates_chats and not (summary.new.total or summary.settles or summary.mends)


def _if(condition: int, line: str) -> str | None:
    return line if condition else None


def _groups(count: int) -> str:
    return counted(count, "group")
