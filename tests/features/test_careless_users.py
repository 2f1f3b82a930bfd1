"""The same invented weeks, logged by different kinds of user, give the same counts."""

import random
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import itemgetter

import pytest

from tests.world import START

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
WAIT, WEEKS = 2 * DAY, 10
# How often each answers, and in how many hours at most. Bob and the firms can outlast the wait.
FRIENDS = {"Alice": (0.8, 6), "Bob": (0.5, 110), "Sam": (0.2, 40)}
FIRMS = (0.3, 400)


@dataclass(frozen=True)
class Attempt:
    name: str
    tag: str
    sent: datetime
    answered: datetime | None

    def silent_after(self, duration):
        return self.answered is None or self.answered > self.sent + duration


def what_happened(seed):
    """Each week, a message to each friend and an application to a new firm."""
    chance, attempts = random.Random(seed), []
    for week in range(WEEKS):
        for name, (rate, slowest) in (FRIENDS | {f"Firm{week}": FIRMS}).items():
            sent = START + week * WEEK + chance.randrange(24) * HOUR
            answered = sent + chance.randint(1, slowest) * HOUR if chance.random() < rate else None
            attempts.append(Attempt(name, "" if name in FRIENDS else "#jobs", sent, answered))
    return attempts


# A kind of user turns an attempt into what they type, and when.


def only_good_news(attempt):
    yield attempt.sent, f"/sent {attempt.name} {attempt.tag}"
    if attempt.answered:
        yield attempt.answered, f"/replied {attempt.name} yes"


def careful(attempt):
    yield from only_good_news(attempt)
    if attempt.silent_after(WAIT):
        yield attempt.sent + WAIT, f"/replied {attempt.name} no"


def late(attempt):
    """Catches up every ten days, with dates."""
    for time, text in sorted(careful(attempt)):
        yield time + (START - time) % (10 * DAY), f"{text} {time:%Y-%m-%d %H:%M}"


def repeating(attempt):
    yield from only_good_news(attempt)
    again, nothing = f"/sent {attempt.name} {attempt.tag}", f"/replied {attempt.name} no"
    for hours, text in {0.1: again, 3: again, 5: nothing, 9: nothing, 30: nothing}.items():
        if attempt.silent_after(hours * HOUR):
            yield attempt.sent + hours * HOUR, text


def out_of_order(attempt):
    """Logs the reply as it comes, and only then the message that it answered."""
    time = attempt.answered or attempt.sent + 3 * DAY
    if attempt.answered:
        yield time, f"/replied {attempt.name} yes"
    yield time, f"/sent {attempt.name} {attempt.sent:%Y-%m-%d %H:%M} {attempt.tag}"


def true_count(attempts):
    return f"{sum(each.answered is not None for each in attempts)} of {len(attempts)}"


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("kind", [careful, only_good_news, late, repeating, out_of_order])
async def test_the_counts_are_what_really_happened(world, ann, kind, seed):
    attempts = what_happened(seed)
    for time, text in sorted((said for each in attempts for said in kind(each)), key=itemgetter(0)):
        world.time = time
        await world.check_ins()
        await ann.say(text)
    world.wait(days=3)

    truth = {
        subject: true_count([each for each in attempts if subject in (each.name, each.tag)])
        for subject in (*FRIENDS, "#jobs")
    }
    cards = {subject: await ann.say(f"/odds {subject}") for subject in truth}
    assert {name: re.search(r"\d+ of \d+", card.text)[0] for name, card in cards.items()} == truth


async def test_saying_no_every_day_is_one_silence(world, ann):
    await ann.say("/sent sam")
    for _ in range(6):
        world.wait(days=1)
        assert "0 of 1" in await ann.say("/replied sam no")


async def test_giving_up_early_and_then_chasing_is_one_attempt(world, ann):
    await (await ann.say("/sent sam")).tap("No reply")
    world.wait(days=1)
    assert "follow-up" in await ann.say("/sent sam")
