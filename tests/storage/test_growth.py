"""Work is counted in SQLite's own instructions, so these checks do not depend on speed."""

import pytest

from tests.world import World

EVERYDAY = [
    ["/replied alice yes #jobs", "Why?", "Back", "Undo"],
    ["/replied newcomer no", "Undo"],
    ["/sent alice #jobs", "Replied"],
    ["/odds alice"],
    ["/odds #jobs"],
    ["/hope alice"],
    ["/history alice", "More", "1", "Delete"],
    ["/guess alice 40%"],
    ["/rename alice to alicia", "Undo"],
    ["/undo"],
    ["/replied alcie no", "I meant"],
    ["/invite netflix from alice"],
]
LISTS = [["/people", "More"], ["/replied"], ["/export json"], ["/forget person1", "Forget"]]


async def instructions(folder, people, entries_each, conversations):
    rows = (
        f"{name},{1_600_000_000 + 1000 * number},yes,jobs\n"
        for name in [*(f"person{number}" for number in range(people)), "alice"]
        for number in range(entries_each)
    )
    async with World(folder) as world:
        ann, counted, costs = world.user(), [], []
        await (await ann.upload("name,time,outcome,tags\n" + "".join(rows))).tap("Import")
        await world.database.write(
            lambda db: db.set_progress_handler(lambda: counted.append(1), 10)
        )
        for message, *taps in conversations:
            counted.clear()
            await (await ann.say(message)).tap(*taps)
            costs.append(len(counted))
        return costs


async def test_a_card_costs_the_same_in_a_book_ten_times_as_long(tmp_path):
    small = await instructions(tmp_path / "small", 5, 200, EVERYDAY)
    large = await instructions(tmp_path / "large", 5, 2000, EVERYDAY)
    assert large == pytest.approx(small, rel=0.2, abs=10)


async def test_lists_grow_no_faster_than_the_number_of_people(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.core.turn.QUICK_ROWS", 10**6)  # keeps the work where it is counted
    small = await instructions(tmp_path / "small", 50, 2, LISTS)
    large = await instructions(tmp_path / "large", 500, 2, LISTS)
    assert all(more < 12 * less for less, more in zip(small, large, strict=True))
