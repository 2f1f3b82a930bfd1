"""Seeded random lives: undo takes back every kind of change, and the tallies never drift."""

import random
from collections import Counter

import pytest

from bot.core.messages import Text
from storage.book import columns
from storage.models import Entry

NAMES = ["sam", "alice", "alcie", "bob"]
COMMANDS = [
    "/replied {a} yes {when} {tag}",
    "/replied {a} no {when} {tag}\n{b} yes",
    "/sent {a} {when} {tag}",
    "/me {a} yes {when}",
    "/guess {a} {n}%",
    "/outlook {a} {n}%",
    "/outlook {tag} {n}%",
    "/baserate {a} {n}%",
    "/invite netflix from {a}",
    "/invite coffee {n}% 40%",
    "/invite netflix yes",
    "/settings wait {tag} {n}",
    "/rename {a} to {b}",
    "/archive {a}",
    "/history {a}",
    "/people",
    "/waiting",
]
NOT_CHANGES = ("Undo", "Chart", "Mostly", "A mix", "Set my", "New attempt", "Same", "Separate")


async def contents(world):
    blank = "coalesce(outlook, wait_hours) IS NULL"
    return [
        await world.sql("SELECT * FROM people"),
        await world.sql(f"SELECT {columns(Entry)} FROM entries"),
        await world.sql("SELECT * FROM signs WHERE (if_interested, if_not) != (0.9, 0.2)"),
        await world.sql("SELECT * FROM sign_outcomes"),
        await world.sql(f"SELECT * FROM tags WHERE NOT {blank}"),
        await world.sql(f"SELECT outlook, wait_hours FROM settings WHERE NOT {blank}"),
    ]


def message(dice):
    return dice.choice(COMMANDS).format(
        a=dice.choice(NAMES),
        b=dice.choice(NAMES),
        when=dice.choice(["", "", "yesterday", "3 days ago"]),
        tag=dice.choice(["", "#jobs", "#cold"]),
        n=dice.randint(2, 99),
    )


async def act(dice, user, cards, avoid):
    """Types, edits or taps something, often on an old card."""
    card = dice.choice(cards[-dice.choice([1, 1, 20]) :]) if cards else None
    labels = [label for label in card.labels if not label.startswith(avoid)] if card else []
    roll = dice.random()
    if labels and roll < 0.5:
        answer = await card.tap(dice.choice(labels))
    elif card and isinstance(card.asked, Text) and roll < 0.7:
        answer = await user.edit(card, message(dice))
    else:
        answer = await user.say(message(dice))
    cards += filter(None, [answer])


async def check_tallies(world):
    counted = Counter()
    for person, tags, side, outcome in await world.sql(
        "SELECT person, tags, side, state FROM entries"
    ):
        counted.update((subject, side, outcome) for subject in [person, *tags])
    kept = await world.sql("SELECT subject, side, outcome, n FROM tallies WHERE n != 0")
    assert {(subject, side, outcome): n for subject, side, outcome, n in kept} == counted


@pytest.mark.parametrize("seed", range(12))
async def test_undo_walks_back_through_every_state(world, ann, seed):
    dice, cards, states = random.Random(seed), [], []
    for _ in range(80):
        world.wait(hours=dice.choice([0, 1, 30]))
        before = await contents(world)
        await act(dice, ann, cards, NOT_CHANGES)
        ((changes,),) = await world.sql("SELECT count(*) FROM changes WHERE kind = 'change'")
        if changes > len(states):
            states.append(before)
        else:
            assert await contents(world) == before, "a change that cannot be undone"
    assert len(states) > 15
    for state in reversed(states):
        assert "Undone" in await ann.say("/undo")
        assert await contents(world) == state
        await check_tallies(world)


@pytest.mark.parametrize("seed", range(12))
async def test_undoing_in_any_order_keeps_the_book_whole(world, ann, seed):
    dice, cards = random.Random(seed), []
    for _ in range(200):
        world.wait(hours=dice.choice([0, 1, 30]))
        await act(dice, ann, cards, ("Chart",))
    await check_tallies(world)
    assert await world.sql("PRAGMA foreign_key_check") == []
