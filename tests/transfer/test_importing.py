import asyncio
import json
from contextlib import closing

import pytest

from bot.core.messages import Missed
from bot.transfer import plan
from storage import batches
from storage.book import Book
from storage.connection import Connection
from tests.transfer.talk import after_chunks, exported, half_import, history, imported, table

FILE = table("Sam,2026-01-05,yes,climbing", "Zoë,2026-01-06,no", "Sam,2026-02-14,waiting")
ROWS = [("Sam", "yes"), ("Zoë", "no"), ("Sam", "waiting")]


async def stored(world):
    """How many rows there are of an import, seen or not."""
    tables = ("entries", "people", "tallies", "batches")
    return sum([(await world.sql(f"SELECT count(*) FROM {name}"))[0][0] for name in tables])


async def test_a_preview_says_what_would_come_in_and_writes_none_of_it(world, ann):
    preview = await ann.upload(FILE)
    assert str(preview).splitlines() == [
        "Import 3 entries?",
        "1 replied, 1 no reply, 1 waiting",
        "Any that is past its wait counts as no reply so far.",
        "5 Jan 2026 to 14 Feb 2026",
        "2 people: Sam, Zoë",
        "[Import] [Cancel]",
    ]
    assert "Nothing was changed" in await preview.tap("Cancel")
    assert "Zoë".encode() not in world.stored_bytes()


async def test_one_tap_imports_and_a_second_does_not(ann):
    preview = await ann.upload(FILE)
    assert "Imported 3 entries." in await preview.tap("Import")
    assert "already done" in await preview.tap("Import")
    assert await history(ann) == ROWS
    assert "1 of 1" in await ann.say("/odds #climbing")


async def test_taps_that_race_import_once(ann):
    previews = [await ann.upload(FILE), await ann.upload(FILE)]
    await asyncio.gather(*(preview.tap("Import") for preview in previews))
    assert await history(ann) == ROWS


@pytest.mark.parametrize(("answer", "day"), [("Day first", "1 Feb"), ("Month first", "2 Jan")])
async def test_the_date_order_is_asked(ann, answer, day):
    question = await ann.upload(table("Sam,01/02/2026,yes"))
    assert "1 February 2026 or 2 January 2026" in question
    await question.tap(answer, "Import")
    assert day in await ann.say("/history sam")


async def test_dates_come_in_as_previewed_even_if_the_setting_changes(ann):
    await ann.say("/settings order dmy")
    preview = await ann.upload(table("Sam,01/02/2026,yes"))
    await ann.say("/settings order ask")
    assert "1 Feb 2026" in await preview.tap("Import")


async def test_one_bad_row_stops_them_all(world, ann):
    assert "Row 5 has a stray" in await ann.upload(FILE + '\n"Al,2026-01-09,no')
    assert await stored(world) == 0


async def test_undo_hides_the_whole_import_and_the_sweep_deletes_it(world, ann, monkeypatch):
    monkeypatch.setattr(batches, "SWEEP_ROWS", 2)
    assert "Undone: the import of 3 entries" in await (await imported(ann, FILE)).tap("Undo")
    assert await history(ann) == []
    assert "Nobody" in await ann.say("/people")
    await world.tidy()
    assert await stored(world) == 0


async def test_what_was_logged_since_outlives_the_undo_and_the_sweep(world, ann):
    done = await imported(ann, FILE)
    await ann.say("/replied zoë yes")
    await done.tap("Undo")
    await world.tidy()
    assert await history(ann) == [("Zoë", "yes")]
    assert "1 of 1" in await ann.say("/odds zoë")


async def test_two_undone_imports_of_one_person_are_both_swept(world, ann):
    await imported(ann, FILE)
    await imported(ann, table("Sam,2026-02-20,no"))
    await ann.say("/undo", "/undo")
    await world.tidy()
    assert await stored(world) == 0


async def test_an_undone_import_leaves_no_spelling_behind(ann):
    await (await imported(ann, table("SAM,2026-01-05,yes"))).tap("Undo")
    await imported(ann, table("Sam,2026-01-05,yes"))
    assert await history(ann) == [("Sam", "yes")]


async def test_same_day_rows_are_pointed_out_and_can_be_skipped(ann):
    await ann.say("/replied sam no 2026-01-05", "/me zoë yes 2026-01-06")
    before, preview = await history(ann), await ann.upload(FILE)
    assert "Possible repeats: 1," in preview
    assert "Skipped 1 possible repeat." in await preview.tap("Skip")
    assert sorted(await history(ann)) == sorted(before + ROWS[1:])
    assert "already done" in await preview.tap("Import")
    await imported(ann, FILE)
    assert sorted(await history(ann)) == sorted(before + ROWS)


async def test_imported_waiting_attempts_get_no_check_in(world, ann):
    await imported(ann, FILE)
    await ann.do(Missed)
    world.wait(days=5)
    assert await world.check_ins() == []
    await ann.say("/sent tom")
    world.wait(days=5)
    (check_in,) = await world.check_ins()
    assert "Tom" in await check_in.tap("Open")


@pytest.mark.parametrize(("limit", "room"), [("MAX_ENTRIES", 5), ("MAX_PEOPLE", 3)])
async def test_a_book_can_be_filled_but_not_overfilled(ann, monkeypatch, limit, room):
    await ann.say("/replied sam no", "/replied tom no")
    monkeypatch.setattr(plan, limit, room)
    preview = await ann.upload(FILE)
    monkeypatch.setattr(plan, limit, room - 1)
    assert f"that would make {room}" in await ann.upload(FILE)
    assert f"up to {room - 1}" in await preview.tap("Import")
    assert len(await history(ann)) == 2
    monkeypatch.setattr(plan, limit, room)
    assert "Imported 3 entries" in await preview.tap("Import")


@pytest.mark.parametrize("chunks", [1, 2, 3])
async def test_an_interrupted_import_is_unseen_and_then_swept(world, ann, chunks):
    await half_import(ann, FILE, chunks)
    await world.tidy()
    assert await stored(world) > 1, "it may still be under way"
    assert json.loads(await exported(ann, "json"))["books"] == [{"settings": {}}]
    assert "Nobody" in await ann.say("/people")
    assert "nothing to undo" in await ann.say("/undo")
    world.wait(seconds=batches.LEASE_SECONDS)
    await world.tidy()
    assert await stored(world) == 0


@pytest.mark.parametrize("chunks", [1, 2, 3])
async def test_a_retry_after_a_crash_is_exact(world, ann, chunks):
    preview = await half_import(ann, FILE, chunks)
    await world.restart()
    assert "Imported 3 entries" in await preview.tap("Import")
    world.wait(days=1)
    await world.tidy()
    assert await history(ann) == ROWS
    assert await world.sql("SELECT count(*) FROM entries") == [(3,)]


async def test_an_import_gives_way_if_the_book_changes_under_it(world, ann):
    def write_from_another_process():
        with closing(Connection(world.path)) as connection:
            Book(connection, ann.chat, ann.id).take_ids(1)

    preview = await ann.upload(FILE)
    with after_chunks(2, write_from_another_process):
        assert "nothing was imported" in await preview.tap("Import")
    assert await history(ann) == []


async def test_a_table_of_several_full_chunks(ann):
    rows = [f"P{n % 1100},2026-01-{n % 28 + 1:02},yes,a b" for n in range(2500)]
    assert "1,100 people" in await imported(ann, table(*rows))
    assert "2,500 of 2,500" in await ann.say("/odds #b")
    assert len(await history(ann)) == 2500
