"""Changes to many entries at once go in slices, and a crash between two loses nothing."""

from itertools import pairwise

import pytest

from bot import counts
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
    monkeypatch.setattr(counts, "MOVED_AT_A_TIME", 4)
    monkeypatch.setattr("bot.core.turn.QUICK_ROWS", 10)
    await (await ann.upload(table("waiting"))).tap("Import")


async def settle_by_import(ann):
    return await (await ann.upload(table("no"))).tap("Import")


async def settle_by_tap(ann):
    return await (await ann.say("/waiting")).tap("No reply to all")


async def wait_longer(ann):
    return await ann.say("/settings wait 365 days")


@pytest.mark.parametrize(
    ("settle", "condition", "most"),
    [
        (settle_by_import, "outcome = 'waiting'", 4),
        (settle_by_tap, "outcome = 'waiting'", 4),
        (settle_by_tap, "state = 'overdue'", 8),  # Undo's first slice is dated with its second
        (wait_longer, "state = 'overdue'", 4),
    ],
)
async def test_no_transaction_changes_more_than_a_slice(ann, monkeypatch, settle, condition, most):
    left, commit = [ATTEMPTS], Connection.commit

    def watched(connection):
        left.append(connection.execute(f"SELECT total({condition}) FROM entries").fetchone()[0])
        commit(connection)

    monkeypatch.setattr(Connection, "commit", watched)
    card = await settle(ann)
    assert left[-1] == 0
    assert "Undone" in await card.tap("Undo")
    assert left[-1] == ATTEMPTS
    assert max(abs(after - before) for before, after in pairwise(left)) == most


async def test_what_a_crash_interrupted_is_finished_later(world, ann, monkeypatch):
    monkeypatch.setattr(apply, "complete", lambda *_: None)
    await settle_by_import(ann)
    assert "21 are unconfirmed" in await ann.say("/odds sam")
    await world.tidy()
    assert "unconfirmed" not in await ann.say("/odds sam")


async def test_a_new_wait_holds_even_if_a_crash_came_before_any_deadline_moved(ann, monkeypatch):
    monkeypatch.setattr(apply, "complete", lambda *_: None)
    await wait_longer(ann)
    assert "25 waiting" in await ann.say("/people")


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
