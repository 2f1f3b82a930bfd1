"""/streaks and /markov: a Markov chain, fitted to one person or to any sequence."""

import math
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bot import counts
from bot.core import picker, text
from bot.core.cards import both
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, shown, title
from bot.core.turn import Job, Pick, Turn
from bot.errors import UserError, quoted
from bot.features import calculators, chart, waiting
from bot.parsing.sequences import parse_states
from bot.percent import percent
from bot.stats.markov import Chain
from bot.stats.rate import Belief
from storage import entries
from storage.models import Person

SEQUENCE_IN_BUTTON = 32  # bytes; a longer one is read again from the quoted command

COLUMNS = 32
FEWEST_STEPS = 5  # with fewer, no sequence can pass a check
TOO_SHORT = "That is too little to tell whether the order matters."
STREAK_STATES = ("reply", "silence")


@command("/streaks NAME", "Does their last answer predict the next?", "sam", topic="Look")
def streaks_command(turn: Turn, typed: str) -> Reply | Job | Pick:
    if not typed:
        return Pick("Whose streaks?", [show.button])
    return show(turn, picker.known(turn, typed))


@action("streaks")
def show(turn: Turn, person: Person) -> Reply | Job:
    return turn.sized(entries.tally(turn.book, person.id).total, _streaks, person)


def _streaks(turn: Turn, person: Person) -> Reply:
    overdue = counts.of_person(turn.book, person, turn.time).tally.overdue
    return waiting.caveat(_streaks_card(person, *chain_of(turn, person)), person.id, overdue)


def chain_of(turn: Turn, person: Person) -> tuple[Chain, int]:
    """A person's chain, and the state it was last in."""
    counts.catch_up(turn.book, turn.time)
    outcomes, _ = entries.outcomes(turn.book, person.id)
    sequence = [0 if replied else 1 for replied in outcomes]  # as in STREAK_STATES
    if len(sequence) < 2:
        problem = f"Too little to tell: a streak takes two outcomes for {quoted(person.name)}."
        raise UserError(problem, f"/odds {person.name}")
    return Chain.fit(sequence, 2), sequence[-1]


@command(
    "/markov SEQUENCE",
    "Fit a Markov chain to letters or words",
    "AAAWWWWAAAWW",
    "sun sun rain sun rain rain",
    topic="Calculate",
)
def markov_command(turn: Turn, typed: str) -> Reply:
    return calculators.with_example(_markov)(turn, typed)


def _markov(typed: str) -> Reply:
    states, sequence = parse_states(typed)
    short = len(ascii(typed)) <= SEQUENCE_IN_BUTTON
    picture = chart.of_markov.button("Chart", typed if short else "")
    card = _markov_card(states, Chain.fit(sequence, len(states)), sequence[-1])
    return Reply(card, [[picture]], quote=not short)


def _markov_card(states: list[str], chain: Chain, last: int) -> Markup:
    names = _short_names(states)

    def by_state(heading: str, values: Iterable[str]) -> Markup:
        pairs = zip(names, values, strict=True)
        return _flowed(heading, [html("{} {}", name, value) for name, value in pairs])

    stays = (_stay(chain.mean_stay(state)) for state in range(len(states)))
    long_run = chain.long_run
    return lines(
        html("<b>A chain of {}</b>", text.counted(chain.steps, "step")),
        "Count · maximum likelihood · Bayesian",
        *(_leaving(chain, state, names) for state in range(len(states))),
        "",
        by_state(
            html("Next, after {} (Bayesian):", names[last]), map(percent, chain.bayesian(last))
        ),
        "By maximum likelihood:",
        by_state("Long run:", map(percent, long_run)) if long_run else None,
        by_state("Mean stay:", stays),
        "Log-likelihood: " + f"{chain.log_likelihood:.2f}".replace("-", "−"),
        _checks(chain),
    )


def _flowed(heading: str, items: list[Markup]) -> Markup:
    """A list that breaks between its items, to fit a phone."""
    rows = items[:1]
    for item in items[1:]:
        longer = html("{}, {}", rows[-1], item)
        rows[-1:] = [longer] if _fits(longer) else [rows[-1], item]
    whole = html("{} {}", heading, text.joined(", ", items))
    return whole if _fits(whole) else lines(heading, *rows)


def _fits(row: Markup) -> bool:
    return len(row.striptags()) <= COLUMNS


def _leaving(chain: Chain, state: int, names: list[Markup]) -> Markup:
    shares, beliefs = chain.most_likely(state), chain.bayesian(state)
    if shares is None:
        return html("{} was never left: no estimate", names[state])
    rows = []
    for name, count, share, belief in zip(names, chain.counts[state], shares, beliefs, strict=True):
        figures = f"{count} · {percent(share)} · {percent(belief)}"
        rows.append(html("{} → {}: {}", names[state], name, figures))
    return lines(*rows)


def _stay(steps: float | None) -> str:
    return f"{round(steps, 1):g}" if steps else "unknown"


def streaks_title(person: Person) -> Markup:
    return html("{}, one try to the next", title(person.name))


def _streaks_card(person: Person, chain: Chain, last: int) -> Reply:
    def after(state: int) -> Markup:
        belief = Belief(int(chain.counts[state][0]), int(chain.counts[state].sum()))
        heading = text.replied(f"After a {STREAK_STATES[state]}", belief.hits, belief.tries)
        return lines(heading, both(belief))

    body = lines(
        streaks_title(person),
        after(0),
        after(1),
        f"\nThe last was a {STREAK_STATES[last]}, so a reply next is "
        f"{percent(chain.bayesian(last)[0])} likely.",
        _plain_checks(chain),
    )
    return Reply(body, [[chart.of_streaks.button("Chart", person)]])


def _plain_checks(chain: Chain) -> str:
    if chain.steps < FEWEST_STEPS:
        return TOO_SHORT
    return lines(
        f"Does one try predict the next? {_verdict(chain.log_factor_order)}.",
        f"Has the pattern held over time? {_verdict(chain.log_factor_steady)}.",
    )


def _checks(chain: Chain) -> str:
    if chain.steps < FEWEST_STEPS:
        return f"\n{TOO_SHORT}"
    return lines(
        f"\nDoes the last state matter?\n{_with_factor(chain.log_factor_order)}",
        f"Do both halves follow one chain?\n{_with_factor(chain.log_factor_steady)}",
    )


def _verdict(log_factor: float) -> str:
    if abs(log_factor) < math.log(3):
        return "Too little to tell"
    word = "Perhaps" if abs(log_factor) < math.log(10) else "Probably"
    return word if log_factor >= 0 else f"{word} not"


def _with_factor(log_factor: float) -> str:
    factor = math.exp(min(abs(log_factor), 10))
    size = "over 1,000" if factor >= 999.5 else f"{factor:.3g}"
    side = "for" if log_factor >= 0 else "against"
    return f"{_verdict(log_factor)}.\nBayes factor: {size} {side}"


def _short_names(states: list[str]) -> list[Markup]:
    names = [text.shorten(state, 12) for state in states]
    if len(set(names)) < len(names):
        names = [f"{name}{number}" for number, name in enumerate(names, 1)]
    return [shown(name) for name in names]


def key(states: Sequence[str]) -> Markup:
    """For the caption: a picture draws a number for any state that its font lacks."""
    numbered = [html("{}. {}", number, shown(state)) for number, state in enumerate(states, 1)]
    return html("States: {}", text.joined(", ", numbered))
