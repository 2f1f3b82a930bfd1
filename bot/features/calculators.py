"""/coin, /fair and /bayes: calculators, which store nothing and show their working."""

from collections.abc import Callable
from decimal import Decimal
from itertools import accumulate

import numpy as np

from bot.core import signs
from bot.core.cards import line
from bot.core.messages import Reply
from bot.core.registry import COMMANDS, command
from bot.core.text import code, html, lines, of
from bot.core.turn import Turn
from bot.errors import UserError
from bot.features import chart
from bot.parsing.chances import split_chances
from bot.parsing.sequences import parse_tosses
from bot.percent import exact_percent, percent
from bot.stats import coin
from bot.stats.bayes import Evidence, posterior
from bot.stats.rate import Belief, uncertain

TOSSES_SHOWN = 10


def with_example(calculate: Callable[[str], Reply]) -> Callable[[Turn, str], Reply]:
    """Given nothing to work on, a calculator works its first example."""

    def run(turn: Turn, typed: str) -> Reply:
        if typed:
            return calculate(typed)
        example = COMMANDS[turn.command].examples[0]
        reply = calculate(example.partition(" ")[2])
        reply.prepend(html("For example, {}", code(example)), "")
        return reply

    return run


@command("/coin HHT", "Beliefs about a coin, toss by toss", "HHT", topic="Calculate")
@with_example
def coin_command(typed: str) -> Reply:
    return _coin_card(parse_tosses(typed))


@command(
    "/fair HH [BIAS] [PRIOR]", "Fair coin or biased coin?", "HH", "HHTH 75% 90%", topic="Calculate"
)
@with_example
def fair_command(typed: str) -> Reply:
    head, chances = split_chances(typed, 2)
    tosses = parse_tosses(head)
    return _fair_card(sum(tosses), len(tosses), *chances)


@command(
    "/bayes PRIOR IF_TRUE IF_FALSE",
    "Bayes' theorem on any three chances",
    "5% 90% 20%",
    "1/1000 99% 5%",
    topic="Calculate",
)
@with_example
def bayes_command(typed: str) -> Reply:
    rest, chances = split_chances(typed, 3)
    if rest or len(chances) < 3:
        raise UserError("I need three chances: the prior, then the evidence if true, and if false.")
    return _bayes_card(chances[0], Evidence(*chances[1:]))


def _coin_card(tosses: list[bool]) -> Reply:
    heads, total = list(accumulate(tosses, initial=0)), len(tosses)
    belief, five_point = Belief(heads[-1], total), coin.five_point_mean(heads[-1], total)

    def row(count: int) -> str:
        before = coin.five_point_mean(heads[count - 1], count - 1)
        given = before if tosses[count - 1] else uncertain(1 - before)
        so_far = Belief(heads[count], count)
        after = (so_far.frequentist, coin.five_point_mean(heads[count], count), so_far.bayesian)
        face = "H" if tosses[count - 1] else "T"
        return face.ljust(4) + "".join(percent(chance).rjust(6) for chance in (given, *after))

    first = max(1, total - TOSSES_SHOWN + 1)
    table = ["Toss  Odds  Freq  Five  Cont", *map(row, range(first, total + 1))]
    weights = ", ".join(map(percent, coin.five_point_weights(belief.hits, total)))
    body = lines(
        html("<b>Heads: {}</b>", of(belief.hits, total)),
        f"The last {TOSSES_SHOWN} tosses:" if first > 1 else None,
        html("<pre>{}</pre>", "\n".join(table)),
        "Odds is how likely that toss looked beforehand, on the five-point belief. The other "
        "columns are three estimates of heads next:",
        f"Frequentist {percent(belief.frequentist)}",
        f"Five-point belief {percent(five_point)}",
        f"Continuous belief {percent(belief.bayesian)}",
        line({"F": belief.frequentist, "5": five_point, "C": belief.bayesian}),
        f"Five-point allows only five coins, with heads 0, ¼, ½, ¾ or all of the time. They began "
        f"equally likely, and are now {weights}.",
    )
    return Reply(body, [[chart.of_coin.button("Chart", belief.hits, total)]])


def _fair_card(heads: int, tosses: int, bias: float = 1.0, prior: float = 0.5) -> Reply:
    chance = coin.chance_fair(heads, tosses, bias, prior)
    if chance is None:
        raise UserError("No coin you allow could land like that, so there is no answer.")
    logs = coin.log_likelihood(heads, tosses, np.array([0.5, bias]))
    if_fair, if_biased = (Decimal(float(log)).exp() for log in logs)  # too small for floats
    fair_share, biased_share = if_fair * Decimal(prior), if_biased * Decimal(1 - prior)
    return Reply(
        lines(
            html("<b>Chance the coin is fair: {}</b>", percent(chance)),
            f"You saw heads in {of(heads, tosses)}. The other coin shows heads "
            f"{exact_percent(bias)} of the time.",
            "\nChance beforehand × chance of those tosses:",
            f"Fair: {exact_percent(prior)} × {_short(if_fair)} = {_short(fair_share)}",
            f"Biased: {exact_percent(1 - prior)} × {_short(if_biased)} = {_short(biased_share)}",
            "\nThe fair coin's share:",
            f"{_short(fair_share)} ÷ {_short(fair_share + biased_share)} = {percent(chance)}",
        )
    )


def _short(number: Decimal) -> str:
    return f"{float(number):.4g}" if number > 1e-300 or not number else f"{number:.4g}"


def _bayes_card(prior: float, evidence: Evidence) -> Reply:
    after = posterior(prior, [evidence])
    working = signs.working(prior, evidence, "True, with the evidence", "False, with the evidence")
    return Reply(
        lines(
            html("<b>{} before, {} after</b>", percent(prior), percent(after)),
            line({"○": prior, "●": after}),
            working,
        ),
        [[chart.of_bayes.button("Chart", prior, *evidence)]],
    )
