"""Many users' commands through repeated SIGKILLs. `benchmarks.soak` runs it at full size."""

import asyncio
import random
import re
import time
from dataclasses import dataclass
from itertools import accumulate

from tests.fake_telegram import until
from tests.telegram.rig import FRIEND, MODES, query

OWNERS = 1_000_000  # the ids of users with connected chats start here
TURN_SECONDS = 7 * 86400  # so that each exchange is an attempt of its own


@dataclass
class Damage:
    kills_with_work_in_hand: int = 0
    redelivered: int = 0
    repeated_replies: int = 0  # allowed, since Telegram has no way to send exactly once
    wrong_books: int = 0  # an entry lost, doubled or out of order
    wrong_chats: int = 0  # a card missing, wrong or out of order
    seen_messages: int = 0
    wrong_seen_books: int = 0  # an answered attempt lost, doubled or not a yes


async def storm(bot, users, commands, kills, seed=0):
    """Each life polls or takes a webhook, by lot, and is killed part of the way into its share."""
    telegram, lot, damage = bot.telegram, random.Random(seed), Damage()
    people = [telegram.user(number, "Annika") for number in range(1, users + 1)]
    said = {user.id: [] for user in people}
    share = commands // kills
    edits = random.Random(seed)
    owners = [telegram.user(OWNERS + number, "Annika") for number in range(users // 10 + 1)]
    chats = [owner.connect(announced=edits.random() < 0.5) for owner in owners]
    long_ago = int(time.time()) - (kills + 1) * TURN_SECONDS
    for life in range(kills):
        bot.settings |= MODES[lot.choice(list(MODES))]
        await bot.start()
        damage.redelivered += _redeliver(telegram.updates, lot)
        for chat in chats:
            if edits.random() < 0.2:
                chat.change_id(announced=edits.random() < 0.5)
            chat.send(FRIEND, date=long_ago + life * TURN_SECONDS)
            chat.receive(FRIEND, date=long_ago + life * TURN_SECONDS + 60)
            damage.seen_messages += 2
        for user in lot.choices(people, k=share):
            said[user.id].append(lot.choice(["yes", "no"]))
            user.say(f"/replied {FRIEND} {said[user.id][-1]}")
        goal = share * (life + lot.uniform(0, 0.6))
        await until(lambda goal=goal: _answered(people) >= goal)
        await asyncio.sleep(lot.uniform(0, 0.01))
        await bot.kill()
        damage.kills_with_work_in_hand += _answered(people) < share * (life + 1)
    await bot.start()
    await bot.drained()

    stored = {user.id: [] for user in people + owners}
    sql = "SELECT user, outcome FROM entries e JOIN books ON books.id = book ORDER BY e.id"
    for user, outcome in query(bot.database, sql):
        stored[user].append(outcome)
    damage.wrong_seen_books = sum(stored[owner.id] != ["yes"] * kills for owner in owners)
    for user in people:
        cards = [_tally(card) for card in user.chat.bot_messages]
        hits = accumulate(outcome == "yes" for outcome in said[user.id])
        expected = [(hit, tries) for tries, hit in enumerate(hits, 1)]
        damage.wrong_books += stored[user.id] != said[user.id]
        damage.wrong_chats += list(dict.fromkeys(cards)) != expected
        damage.repeated_replies += len(cards) - len(set(cards))
    return damage


def _redeliver(updates, lot):
    pending = {each.update["update_id"] for each in updates.pending}
    confirmed = [each for each in updates.history if each["update_id"] not in pending]
    again = lot.sample(confirmed, min(len(confirmed), 20))
    updates.redeliver(*again)
    return len(again)


def _answered(people):
    """A lower bound, read from each user's latest card."""
    return sum(_tally(user.chat.unread[-1])[1] for user in people if user.chat.unread)


def _tally(card):
    return tuple(map(int, re.search(r"\((\d+) of (\d+)\)", card.text).groups()))
