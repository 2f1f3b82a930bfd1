"""/compare: which of two tags does better."""

from dataclasses import replace
from itertools import combinations

from markupsafe import Markup

from bot import counts
from bot.core import text
from bot.core.cards import both, line, outlook_note
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import html, lines
from bot.core.turn import Job, Turn
from bot.counts import Pool
from bot.errors import UserError
from bot.features import odds, waiting
from bot.percent import percent
from bot.stats.rate import Belief, worth_of_a_try
from storage import comparisons, entries

WORTH_A_NOTE = 0.9  # a try that counts for less than this is explained on the card


@command("/compare #a #b", "Which of two tags does better?", "#referral #cold", topic="Look")
def compare_command(turn: Turn, typed: str) -> Reply | Job:
    if not typed:
        pairs = [
            [show.button(" and ".join(map(odds.tag_label, pair)), *pair)]
            for pair in combinations(entries.tags(turn.book)[:4], 2)
        ]
        if not pairs:
            raise UserError("Comparing takes two tags. Tag some entries first.", "/sent acme #cold")
        return Reply("Which two?", pairs)
    words = [word for word in typed.split() if word.lower() not in ("and", "vs", "vs.", "or")]
    if len(words) != 2 or not all(word.startswith("#") for word in words):
        raise UserError("I compare two tags, and never people.")
    first, second = (odds.known_tag(turn, word) for word in words)
    if first == second:
        raise UserError("That is one tag twice, which is a sure tie.")
    return show(turn, first, second)


@action("compare")
def show(turn: Turn, first: str, second: str, by_news: bool = False) -> Reply | Job:
    return turn.sized(turn.book.last_id, _compare, first, second, by_news)


def _compare(turn: Turn, first: str, second: str, by_news: bool) -> Reply:
    pools = [counts.of_tag(turn.book, tag, turn.time) for tag in (first, second)]
    tries = (comparisons.tries_by_person(turn.book, tag) for tag in (first, second))
    reply = _card(pools, worth_of_a_try(*tries), by_news=by_news)
    if any(pool.record.has_news for pool in pools):
        label = "Compare replies" if by_news else "Compare good news"
        reply.add_buttons([show.button(label, first, second, not by_news)])
    return reply


def _card(pools: list[Pool], worth: float, *, by_news: bool) -> Reply:
    """One question to a card: replies, or good news."""
    beliefs = {pool.tag: pool.record.good_news if by_news else pool.record.belief for pool in pools}

    def rows(number: int, pool: Pool) -> Markup:
        name, belief = html("{}. {}", number, text.tag(pool.tag)), beliefs[pool.tag]
        heading = (
            html("{}: {}", name, text.of(belief.hits, belief.tries))
            if by_news
            else text.replied(name, belief.hits, belief.tries)
        )
        return lines(heading, both(belief), outlook_note(pool.record))

    overdue = sum(pool.record.tally.overdue for pool in pools)
    young = sum(pool.young.total for pool in pools)
    return Reply(
        lines(
            _lead("More good news" if by_news else "More replies", beliefs, worth),
            *(rows(number, pool) for number, pool in enumerate(pools, 1)),
            None if by_news else _good_news(pools),
            line({str(number): each.bayesian for number, each in enumerate(beliefs.values(), 1)}),
            "Repeats to one person count for less." if worth < WORTH_A_NOTE else None,
            "It assumes no entry has both tags.",
            text.unconfirmed(overdue),
            f"Too new to count: {young:,}" if young else None,
        ),
        [waiting.button(None, overdue)],
    )


def _good_news(pools: list[Pool]) -> str | None:
    """With news on either side, both show it: none out of many is worth knowing too."""
    if not any(pool.record.has_news for pool in pools):
        return None
    goods = (pool.record.good_news for pool in pools)
    return "Good news: " + " · ".join(text.of(each.hits, each.tries) for each in goods)


def _lead(question: str, beliefs: dict[str, Belief], worth: float) -> Markup:
    (first, one), (second, other) = beliefs.items()
    ahead = replace(one, worth=worth).chance_better_than(replace(other, worth=worth))
    leader, chance = (first, ahead) if ahead >= 0.5 else (second, 1 - ahead)
    return lines(
        html("{} per try: {}", question, text.tag(leader)),
        f"{percent(min(chance, 0.999))} likely: {_how_sure(chance)}",
    )


def _how_sure(chance: float) -> str:
    if chance >= 0.95:
        return "fairly sure"
    return "only a lean" if chance >= 0.75 else "too close to call"
