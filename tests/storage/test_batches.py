"""Changes to many entries at once go in slices, and a crash between two loses nothing."""

from itertools import pairwise

import pytest

from bot.core.messages import Text
from bot.transfer import apply
from storage import batches
from storage.connection import Connection

ATTEMPTS = 25


def table(outcome):
    return "name,time,outcome\n" + "".join(
        f"sam,2026-01-{day + 1:02},{outcome}\n" for day in range(ATTEMPTS)
    )


@pytest.fixture(autouse=True)
async def many_overdue(ann, monkeypatch):
    monkeypatch.setattr(batches, "SWEEP_ROWS", 4)
    monkeypatch.setattr("bot.core.turn.QUICK_ROWS", 10)
    await (await ann.upload(table("waiting"))).tap("Import")


async def settle_by_import(ann):
    return await (await ann.upload(table("no"))).tap("Import")


async def settle_by_tap(ann):
    return await (await ann.say("/waiting")).tap("No reply to all")


@pytest.mark.parametrize("settle", [settle_by_import, settle_by_tap])
async def test_no_transaction_settles_or_reopens_more_than_a_slice(ann, monkeypatch, settle):
    left, commit = [ATTEMPTS], Connection.commit

    def watched(connection):
        left.append(
            connection.execute("SELECT total(outcome = 'waiting') FROM entries").fetchone()[0]
        )
        commit(connection)

    monkeypatch.setattr(Connection, "commit", watched)
    card = await settle(ann)
    assert left[-1] == 0
    assert "Undone" in await card.tap("Undo")
    assert left[-1] == ATTEMPTS
    assert max(abs(after - before) for before, after in pairwise(left)) == 4


async def test_what_a_crash_interrupted_is_finished_later(world, ann, monkeypatch):
    monkeypatch.setattr(apply, "complete", lambda _: None)
    await settle_by_import(ann)
    assert "21 are unconfirmed" in await ann.say("/odds sam")
    await world.tidy()
    assert "unconfirmed" not in await ann.say("/odds sam")


async def test_an_undo_that_is_replayed_takes_back_nothing_more(ann):
    await settle_by_import(ann)
    card = await ann.say("/undo")
    assert "Undone" in await ann.do(Text, text="/undo", source=card.asked.source)
    assert "25 are unconfirmed" in await ann.say("/odds sam")


async def test_undo_leaves_alone_what_has_changed_since(ann):
    card = await settle_by_tap(ann)
    await (await ann.say("/history sam")).tap("1", "Replied")
    await card.tap("Undo")
    assert "1 of 25" in await ann.say("/odds sam")
