"""A book as records, and records as CSV or JSON."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime, tzinfo
from functools import cache
from operator import attrgetter
from typing import TypeVar
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct, convert

from bot.transfer.formats.cells import guard, join_tags
from bot.transfer.records import (
    VERSION,
    Archive,
    BookRecord,
    EntryRecord,
    PersonRecord,
    SettingsRecord,
    SignOutcomeRecord,
    SignRecord,
    TagRecord,
)
from storage import entries, people
from storage.book import Book
from storage.models import Person, Sign, SignOutcome

S = TypeVar("S", bound=Struct)

HEADER = ("name", "time", "outcome", "side", "tags", "settled")


def record(book: Book) -> BookRecord:
    def each(rows: object, kind: type[S]) -> list[S]:
        return convert(rows, list[kind], from_attributes=True)  # type: ignore[valid-type]

    return BookRecord(
        group=None if book.chat == book.user else book.chat,
        settings=convert(book.settings, SettingsRecord, from_attributes=True),
        people=each(people.in_use(book), PersonRecord),
        tags=each([tag for tag in book.tags.values() if tag.outlook or tag.wait_hours], TagRecord),
        signs=each(book.select(Sign), SignRecord),
        sign_outcomes=each(book.select(SignOutcome), SignOutcomeRecord),
        entries=entry_records(book),
    )


def entry_records(book: Book) -> list[EntryRecord]:
    names = {person.id: person.name for person in book.select(Person)}
    return [
        EntryRecord(
            names[entry.person],
            entry.time,
            entry.outcome,
            entry.side,
            tuple(entry.tags),
            entry.settled,
            entry.sent,
            entry.remind_from,
            entry.guess,
            entry.written,
            None if entry.imported_as == entry.outcome else entry.imported_as,
            tuple(entry.follow_ups),
            entry.zone,
        )
        for entry in entries.between(book)
    ]


def write_csv(entries: Iterable[EntryRecord], zone: tzinfo) -> bytes:
    """One row for each entry, oldest first. The BOM is what tells Excel that this is UTF-8."""

    def iso(moment: int) -> str:
        return datetime.fromtimestamp(
            moment, ZoneInfo(entry.zone) if entry.zone else zone
        ).isoformat()

    text = io.StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    name_cell, tags_cell = cache(guard), cache(join_tags)
    plain.writerow(HEADER)
    for entry in sorted(entries, key=attrgetter("time")):
        name, tags = name_cell(entry.name), tags_cell(entry.tags)
        settled = iso(entry.settled) if entry.settled and entry.settled > entry.time else ""
        # Many spreadsheets split at semicolons too, which would set free the formula in a;=1+1.
        writer = quoting if ";" in name or ";" in tags else plain
        writer.writerow((name, iso(entry.time), entry.outcome, entry.side, tags, settled))
    return text.getvalue().encode("utf-8-sig")


def write_json(books: list[BookRecord]) -> bytes:
    return msgspec.json.encode(Archive("heardback", VERSION, books)) + b"\n"
