"""/compare: which of two tags does better."""

from itertools import combinations

from markupsafe import Markup

from bot import counts
from bot.core import text
from bot.core.cards import both, line, outlook_note
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, of
from bot.core.turn import Turn
from bot.counts import Pool
from bot.errors import UserError
from bot.features import odds, waiting
from bot.percent import percent
from storage import entries


@command("/compare #a #b", "Which of two tags does better?", "#referral #cold", topic="Look")
def compare_command(turn: Turn, typed: str) -> Reply:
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
def show(turn: Turn, first: str, second: str) -> Reply:
    return _card(
        counts.of_tag(turn.book, first, turn.time), counts.of_tag(turn.book, second, turn.time)
    )


def _card(first: Pool, second: Pool) -> Reply:
    def rows(number: int, pool: Pool) -> Markup:
        tally = pool.record.tally
        head = html("{}. {}: {}", number, text.tag(pool.tag), of(tally.yes, tally.tries))
        return lines(head, both(pool.record.belief), outlook_note(pool.record))

    ahead = first.record.belief.chance_better_than(second.record.belief)
    leader, chance = (first, ahead) if ahead >= 0.5 else (second, 1 - ahead)
    overdue = first.record.tally.overdue + second.record.tally.overdue
    young = first.young.total + second.young.total
    return Reply(
        lines(
            rows(1, first),
            rows(2, second),
            line({"1": first.record.belief.bayesian, "2": second.record.belief.bayesian}),
            html(
                "Chance that {} does better: {}", text.tag(leader.tag), percent(min(chance, 0.999))
            ),
            _how_sure(chance),
            "It assumes that no entry has both.",
            text.unconfirmed(overdue),
            f"Too new to count: {young:,}" if young else None,
        ),
        [waiting.button(None, overdue)],
    )


def _how_sure(chance: float) -> str:
    if chance >= 0.95:
        return "That is fairly sure."
    return "That is a lean, not a finding." if chance >= 0.75 else "Too close to call."
