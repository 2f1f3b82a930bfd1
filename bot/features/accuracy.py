"""/accuracy: who predicted the book best."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from msgspec import convert

from bot import counts
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import counted, html, lines
from bot.core.turn import Job, Turn
from bot.errors import UserError
from bot.features import bets, chart, waiting
from bot.stats.replay import FEWEST_TO_JUDGE, Attempts, Seen, brier, clearly_best, replay
from bot.timeline import Timeline
from storage import entries, people, replays
from storage.bets import count_guesses
from storage.book import Book
from storage.models import Person

MOST_REPLAYED = 100_000


@dataclass(frozen=True, slots=True)
class Contest:
    """What each predictor said before the same outcomes."""

    outcomes: Sequence[bool]
    chances: Mapping[str, np.ndarray]


@command("/accuracy", "Who predicted your history best?", topic="Look")
def accuracy_command(turn: Turn, _: str) -> Reply | Job:
    guesses = 0 if turn.incoming.private else count_guesses(turn.book)
    return turn.sized(guesses, bets.ranking) if guesses else of_book(turn)


@action("accuracy")
def of_book(turn: Turn) -> Reply | Job:
    return turn.sized(entries.count(turn.book), _accuracy)


def _accuracy(turn: Turn) -> Reply:
    everything, guessed = contests(turn)
    card = _card(everything, guessed, capped=len(everything.outcomes) == MOST_REPLAYED)
    return waiting.caveat(card, None, entries.tally(turn.book, None).overdue)


def contests(turn: Turn) -> tuple[Contest, Contest]:
    """The book replayed one step ahead: on all its outcomes, and on those that were guessed."""
    book = turn.book
    counts.catch_up(book, turn.time)
    rows = replays.latest_counted(book, MOST_REPLAYED)
    if not len(rows):
        raise UserError("There is nothing to score yet. Log a few outcomes.", "/replied alice yes")
    replied, outlooks = rows["replied"], _outlooks(book, rows)
    attempts = Attempts(rows["person"], rows["time"], rows["known"], replied, outlooks)
    said = replay(attempts, _seen(book, rows))
    chances = {
        "Frequentist": said.frequentist,
        "Bayesian": said.bayesian,
        "Forecast": said.forecast,
    }
    guesses = _guesses_made(book, rows)
    guessed = ~np.isnan(guesses)
    with_guesses = chances | {"Your guesses": guesses}
    return (
        Contest(replied.tolist(), chances),
        Contest(
            replied[guessed].tolist(), {name: each[guessed] for name, each in with_guesses.items()}
        ),
    )


def _outlooks(book: Book, rows: np.ndarray) -> np.ndarray:
    own = {person.id: person.outlook for person in book.select(Person)}
    by_tags = {tags: counts.outlook(book, json.loads(tags)) for tags in set(rows["tags"])}
    pairs = zip(rows["person"].tolist(), rows["tags"], strict=True)
    return np.array([own[person] or by_tags[tags] or np.nan for person, tags in pairs])


def _seen(book: Book, rows: np.ndarray) -> Seen:
    turns = [
        (person, each.known, each.delay is not None)
        for person, timeline in replays.timelines(book)
        for each in convert(timeline, Timeline).turns
    ]
    over = np.column_stack([rows["time"], rows["known"]])[rows["seen"]]
    still_open = [(time, np.inf) for time in replays.seen_waiting(book)]
    return Seen(turns, replays.seen_answers(book, MOST_REPLAYED), np.vstack([over, *still_open]))


def _guesses_made(book: Book, rows: np.ndarray) -> np.ndarray:
    """NaN where there was none. An unconfirmed silence takes a guess that no outcome has yet."""
    guesses = rows["guess"].copy()
    for person in people.guessed(book):
        if silent := entries.first_overdue_since(book, person, person.guessed or 0):
            guesses[(rows["id"] == silent.id) & np.isnan(guesses)] = person.guess
    return guesses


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
    outcomes, chances = np.array(contest.outcomes), contest.chances
    scores = {name: brier(said, outcomes) for name, said in chances.items()}
    ranked = sorted(scores, key=lambda name: scores[name])
    best, *rivals = ranked
    if len(outcomes) < FEWEST_TO_JUDGE:
        verdict = f"Too little to tell: that takes at least {FEWEST_TO_JUDGE}."
    elif clearly_best(chances[best], (chances[name] for name in rivals), outcomes):
        verdict = f"Clearly best: {best.lower()}."
    else:
        verdict = "No clear winner: the lead could be luck."
    return lines(*(f"{name} {scores[name]:.3f}" for name in ranked), verdict)
