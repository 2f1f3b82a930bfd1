"""/accuracy: who predicted the book best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot import counts
from bot.core.messages import Reply
from bot.core.registry import command
from bot.core.text import counted, html, lines
from bot.core.turn import Job, Turn
from bot.errors import UserError
from bot.features import chart, waiting
from bot.stats.replay import FEWEST_TO_JUDGE, Attempt, brier, clearly_better, replay
from storage import entries, people
from storage.models import Person

MOST_REPLAYED = 100_000


@dataclass(frozen=True, slots=True)
class Contest:
    """What each predictor said before the same outcomes."""

    outcomes: Sequence[bool]
    chances: Mapping[str, Sequence[float]]


@command("/accuracy", "Who predicted your history best?", topic="Look")
def accuracy_command(turn: Turn, _: str) -> Reply | Job:
    return turn.sized(entries.count(turn.book), _accuracy)


def _accuracy(turn: Turn) -> Reply:
    everything, guessed = contests(turn)
    card = _card(everything, guessed, capped=len(everything.outcomes) == MOST_REPLAYED)
    return waiting.caveat(card, None, entries.tally(turn.book, None).overdue)


def contests(turn: Turn) -> tuple[Contest, Contest]:
    """The book replayed one step ahead: on all its outcomes, and on those that were guessed."""
    book = turn.book
    counts.catch_up(book, turn.time)
    counted = entries.latest_counted(book, MOST_REPLAYED)
    if not counted:
        raise UserError("There is nothing to score yet. Log a few outcomes.", "/replied alice yes")
    outlooks = {person.id: person.outlook for person in book.select(Person)}
    attempts = [
        Attempt(
            each.person,
            each.time,
            each.known,
            bool(each.replied),
            outlooks[each.person] or counts.outlook(book, each.tags),
        )
        for each in counted
    ]
    predictions = replay(attempts)

    def contest(rows: list[int]) -> Contest:
        chances = {
            "Frequentist": [predictions[row].frequentist for row in rows],
            "Bayesian": [predictions[row].bayesian for row in rows],
            "Forecast": [predictions[row].forecast for row in rows],
        }
        return Contest([attempts[row].replied for row in rows], chances)

    on_silence = {  # guesses that no logged outcome has taken, but an unconfirmed one has
        silent.id: person.guess
        for person in people.guessed(book)
        if (silent := entries.first_overdue_since(book, person, person.guessed or 0))
    }
    said = (on_silence.get(each.id) if each.guess is None else each.guess for each in counted)
    guesses = {row: guess for row, guess in enumerate(said) if guess is not None}
    guessed = contest(list(guesses))
    return (
        contest(list(range(len(counted)))),
        Contest(guessed.outcomes, {**guessed.chances, "Your guesses": list(guesses.values())}),
    )


def _card(everything: Contest, guessed: Contest, *, capped: bool) -> Reply:
    scope = counted(len(everything.outcomes), "outcome")
    if capped:
        scope = f"your latest {scope}"
    body = lines(
        html("<b>Who predicted best?</b>"),
        f"How far off each was, over {scope}:",
        _scores(everything),
        _guesses(guessed),
        "\nThese are Brier scores: 0 is perfect, and always saying 50% scores 0.250.",
    )
    return Reply(body, [[chart.of_accuracy.button("Chart")]])


def _guesses(guessed: Contest) -> str:
    if not guessed.outcomes:
        return "\nUse /guess to enter the contest."
    return lines(f"\nOn the {len(guessed.outcomes):,} you guessed:", _scores(guessed))


def _scores(contest: Contest) -> Markup:
    outcomes, chances = contest.outcomes, contest.chances
    scores = {name: brier(said, outcomes) for name, said in chances.items()}
    ranked = sorted(scores, key=lambda name: scores[name])
    best, second = ranked[:2]
    if len(outcomes) < FEWEST_TO_JUDGE:
        verdict = f"Too little to tell: that takes at least {FEWEST_TO_JUDGE}."
    elif clearly_better(chances[best], chances[second], outcomes):
        verdict = f"Clearly best: {best.lower()}."
    else:
        verdict = "The top two are too close to tell apart."
    return lines(*(f"{name} {scores[name]:.3f}" for name in ranked), verdict)
