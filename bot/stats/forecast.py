"""The forecast: one person's recent replies, leaning on how everyone has answered lately."""

from collections.abc import Iterable

import numpy as np

DEFAULT_START = 0.6
PERSON_FADE, PERSON_PULL = 0.9, 3
EVERYONE_FADE, EVERYONE_PULL = 0.93, 6
START_PULL = 3
TURN_WEIGHT = 0.5
MEMORY = 150  # outcomes older than this weigh under 0.002% together


def forecast(
    person: Iterable[bool],
    everyone: Iterable[bool],
    start: float | None,
    turns: Iterable[bool] = (),
    mine: Iterable[bool] = (),
    open_attempts: int = 0,
) -> float:
    """The chance of a reply, from outcomes in the order they became known.

    The last three come only from chats that were seen: the user's turns with this person, whether
    the user answered others, and how many other attempts are still within their wait.
    """
    return from_tallies(
        person=faded(person, PERSON_FADE),
        everyone=faded(everyone, EVERYONE_FADE),
        start=DEFAULT_START if start is None else start,
        turns=faded(turns, PERSON_FADE),
        mine=faded(mine, EVERYONE_FADE),
        open_attempts=open_attempts,
    )


def faded(outcomes: Iterable[float], fade: float) -> tuple[float, float]:
    """Hits and tries, where each new outcome shrinks all earlier ones."""
    hits = tries = 0.0
    for replied in outcomes:
        hits, tries = fade * hits + replied, fade * tries + 1
    return hits, tries


def from_tallies[N: (float, np.ndarray)](
    *,
    person: tuple[N, N],
    everyone: tuple[N, N],
    start: N,
    turns: tuple[N, N],
    mine: tuple[N, N],
    open_attempts: N,
) -> N:
    """The sum itself, for one forecast or a whole history. Each rate leans on the one before."""
    start = _leaning(*mine, start, START_PULL)
    usual = _leaning(everyone[0], everyone[1] + open_attempts, start, EVERYONE_PULL)
    hits, tries = (own + TURN_WEIGHT * talk for own, talk in zip(person, turns, strict=True))
    return _leaning(hits, tries, usual, PERSON_PULL)


def _leaning[N: (float, np.ndarray)](hits: N, tries: N, prior: N, pull: float) -> N:
    rate: N = (hits + pull * prior) / (tries + pull)
    return rate
