"""A book as records, and records as CSV or JSON, in pieces that are never held together."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from functools import lru_cache
from itertools import islice
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct, convert

from bot.transfer.formats.cells import guard, join_tags
from bot.transfer.records import (
    VERSION,
    Archive,
    BetRecord,
    BookRecord,
    ChatRecord,
    EntryRecord,
    GuessRecord,
    PersonRecord,
    SettingsRecord,
    SignOutcomeRecord,
    SignRecord,
    TagRecord,
)
from storage import people, stretches
from storage.book import Book
from storage.models import Chat, Entry, Guess, Person, Sign, SignOutcome

HEADER = ("name", "time", "outcome", "side", "tags", "settled", "news", "note")
ROWS_AT_A_TIME = 1000


def as_csv(book: Book, zone: tzinfo) -> Iterator[bytes]:
    return write_csv(_entry_records(book, stretches.oldest_first(book)), zone)


def as_json(books: list[Book]) -> Iterator[bytes]:
    return write_json(
        (_all_but_entries(book), _entry_records(book, stretches.as_logged(book))) for book in books
    )


def record(book: Book) -> BookRecord:
    """The whole of a book, in memory."""
    whole = _all_but_entries(book)
    whole.entries = list(_entry_records(book, stretches.as_logged(book)))
    return whole


def _all_but_entries(book: Book) -> BookRecord:
    def each[S: Struct](rows: object, kind: type[S]) -> list[S]:
        return convert(rows, list[kind], from_attributes=True)  # type: ignore[valid-type]

    everyone = people.in_use(book)
    contacts = {contact for person in everyone for contact in person.contacts}
    return BookRecord(
        group=None if book.chat == book.user else book.chat,
        settings=convert(book.settings, SettingsRecord, from_attributes=True),
        people=each(everyone, PersonRecord),
        tags=each([tag for tag in book.tags.values() if tag.outlook or tag.wait_hours], TagRecord),
        signs=each(book.select(Sign), SignRecord),
        sign_outcomes=each(book.select(SignOutcome), SignOutcomeRecord),
        guesses=each(book.select(Guess), GuessRecord),
        chats=each([chat for chat in book.select(Chat) if chat.contact in contacts], ChatRecord),
    )


def _entry_records(book: Book, entries: Iterable[Entry]) -> Iterator[EntryRecord]:
    names = {person.id: person.name for person in book.select(Person)}
    return (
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
            entry.news,
            entry.note,
            entry.seen,
            entry.exact,
            BetRecord(**entry.bet) if entry.bet else None,
        )
        for entry in entries
    )


def write_csv(entries: Iterable[EntryRecord], zone: tzinfo) -> Iterator[bytes]:
    """One row for each entry. The BOM is what tells Excel that this is UTF-8."""

    def iso(moment: int) -> str:
        return datetime.fromtimestamp(
            moment, ZoneInfo(entry.zone) if entry.zone else zone
        ).isoformat()

    name_cell, tags_cell = lru_cache(2**14)(guard), lru_cache(2**14)(join_tags)
    yield codecs.BOM_UTF8 + f"{','.join(HEADER)}\r\n".encode()
    for some in _slices(entries):
        text = io.StringIO()
        plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
        for entry in some:
            name, tags, note = name_cell(entry.name), tags_cell(entry.tags), guard(entry.note)
            settled = iso(entry.settled) if entry.settled and entry.settled > entry.time else ""
            # Many spreadsheets split at semicolons too, which sets free the formula in a;=1+1.
            writer = quoting if ";" in name + tags + note else plain
            writer.writerow(
                (name, iso(entry.time), entry.outcome, entry.side, tags, settled, entry.news, note)
            )
        yield text.getvalue().encode()


def write_json(books: Iterable[tuple[BookRecord, Iterable[EntryRecord]]]) -> Iterator[bytes]:
    """An `Archive`, from books whose entries are given apart.

    Books and entries are each the last field of their object, which is left open to add them.
    """
    encode = msgspec.json.encode
    yield encode(Archive("heardback", VERSION, [])).removesuffix(b"]}")
    for number, (book, entries) in enumerate(books):
        yield (b"," if number else b"") + encode(book).removesuffix(b"}")
        before, end = b',"entries":[', b"}"
        for some in _slices(entries):
            yield before + encode(some)[1:-1]
            before, end = b",", b"]}"
        yield end
    yield b"]}\n"


def _slices(entries: Iterable[EntryRecord]) -> Iterator[list[EntryRecord]]:
    remaining = iter(entries)
    while some := list(islice(remaining, ROWS_AT_A_TIME)):
        yield some
