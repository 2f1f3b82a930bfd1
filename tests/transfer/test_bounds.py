"""A preview costs by the file, and an export is never held whole."""

import tracemalloc
from contextlib import closing
from datetime import UTC

import msgspec
import pytest

from bot.features import export as feature
from bot.transfer import compare, export
from bot.transfer.plan import plan_import
from bot.transfer.records import VERSION, Archive, BookRecord, Contents, EntryRecord
from storage.book import Book
from storage.connection import Connection
from tests.transfer.talk import adds_nothing, exported, history, imported, table

FIRST, DAY = 1_300_000_000, 86400


def daily(days):
    return table(*(f"Sam,{FIRST + day * DAY},yes" for day in days))


@pytest.fixture
def book(world, ann):
    """Gives Ann's book as it is now."""
    with closing(Connection(world.path)) as connection:
        yield lambda: Book(connection, ann.chat, ann.id)


async def test_two_rows_years_apart_read_only_the_entries_near_them(ann, book):
    await imported(ann, daily(range(3000)))
    rows = [EntryRecord("Sam", time, "yes") for time in (FIRST, FIRST + 2999 * DAY + 60)]
    opened, read = book(), []
    opened.connection.row_factory = lambda _, row: read.append(row) or row
    summary = plan_import(
        opened, BookRecord(entries=rows), UTC, skip_same_day=False, file=Contents([])
    ).summary
    assert (summary.known, summary.new.total, summary.same_day) == (1, 1, 1)
    assert len(read) < 30


async def test_a_row_is_known_after_its_entry_was_moved_far_back(world, ann):
    file = table("Sam,2026-01-20 10:00,yes")
    await imported(ann, file)
    await world.sql("UPDATE entries SET time = time - ?", 10 * DAY)
    assert await adds_nothing(ann, file)


async def test_a_row_cannot_take_the_entry_that_a_later_slice_is_sure_of(ann, monkeypatch):
    monkeypatch.setattr(compare, "ROWS_AT_A_TIME", 1)
    await imported(ann, table("Sam,2026-01-20,yes"))
    await imported(ann, table("Sam,2026-01-20,waiting", "Sam,2026-01-20,yes"))
    assert await history(ann) == [("Sam", "yes"), ("Sam", "waiting")]


@pytest.mark.parametrize(
    "pieces",
    [lambda book: export.as_csv(book, UTC), lambda book: export.as_json([book])],
    ids=["csv", "json"],
)
async def test_an_export_takes_no_more_memory_for_a_larger_book(ann, book, monkeypatch, pieces):
    monkeypatch.setattr(export, "ROWS_AT_A_TIME", 50)
    peaks = []
    for days in (400, 4000):
        await imported(ann, daily(range(days)))
        tracemalloc.start()
        assert sum(map(len, pieces(book()))) > 30 * days
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize("sizes", [(), (0,), (1, 0, 5), (4, 2)])
def test_json_in_pieces_is_the_json_of_the_whole(sizes, monkeypatch):
    monkeypatch.setattr(export, "ROWS_AT_A_TIME", 2)
    rows = [[EntryRecord("Sam", time, "yes") for time in range(size)] for size in sizes]
    whole = Archive("heardback", VERSION, [BookRecord(entries=each) for each in rows])
    pieces = export.write_json((BookRecord(), each) for each in rows)
    assert b"".join(pieces) == msgspec.json.encode(whole) + b"\n"


async def test_the_csv_is_oldest_first_whatever_was_logged_first(ann):
    await imported(ann, table("Tom,2026-01-20,yes", "Sam,2026-01-05,no", "Al,2026-01-20,no"))
    assert [name for name, _ in await history(ann)] == ["Sam", "Tom", "Al"]


@pytest.mark.parametrize(
    ("limit", "advice"),
    [("MAX_DOWNLOAD", "heardback import FILE --user 1"), ("MAX_UNPACKED", "heardback backup")],
)
async def test_an_export_too_large_to_send_back_says_what_to_do(ann, monkeypatch, limit, advice):
    await imported(ann, daily(range(3)))
    monkeypatch.setattr(feature, limit, 10)
    card = await ann.say("/export json")
    assert advice in card
    assert "Send it back" not in card
    assert await adds_nothing(ann, await exported(ann, "json"))
