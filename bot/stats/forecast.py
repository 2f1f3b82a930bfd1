"""The forecast: one person's recent replies, leaning on how everyone has answered lately."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from bot.stats.bayes import Evidence, posterior

DEFAULT_START = 0.6
PERSON_FADE, PERSON_PULL = 0.9, 3
EVERYONE_FADE, EVERYONE_PULL = 0.93, 6
MEMORY = 150  # outcomes older than this weigh under 0.002% together


@dataclass(slots=True)
class Fading:
    """A tally in which each new outcome shrinks all earlier ones."""

    fade: float
    hits: float = 0
    tries: float = 0

    def learn(self, outcomes: Iterable[bool]) -> "Fading":
        for replied in outcomes:
            self.hits = self.fade * self.hits + replied
            self.tries = self.fade * self.tries + 1
        return self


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
    answered, talk = Fading(EVERYONE_FADE).learn(mine), Fading(PERSON_FADE).learn(turns)
    own, others = Fading(PERSON_FADE).learn(person), Fading(EVERYONE_FADE).learn(everyone)
    start = (answered.hits + 3 * (DEFAULT_START if start is None else start)) / (answered.tries + 3)
    usual = (others.hits + EVERYONE_PULL * start) / (others.tries + EVERYONE_PULL + open_attempts)
    return (own.hits + talk.hits / 2 + PERSON_PULL * usual) / (
        own.tries + talk.tries / 2 + PERSON_PULL
    )


def blend(person: Fading, everyone: Fading, start: float | None) -> float:
    start = DEFAULT_START if start is None else start
    usual = (everyone.hits + EVERYONE_PULL * start) / (everyone.tries + EVERYONE_PULL)
    return (person.hits + PERSON_PULL * usual) / (person.tries + PERSON_PULL)


def still_coming(chance: float, waited_minutes: float, wait_minutes: float) -> float | None:
    """The chance of a reply in what is left of the wait; None once that has run out."""
    waited_minutes = max(waited_minutes, 0)
    if waited_minutes >= wait_minutes:
        return None
    # Reply delays spread about evenly over the logarithm of time.
    slower = 1 - math.log1p(waited_minutes) / math.log1p(wait_minutes)
    return posterior(chance, [Evidence(if_true=slower, if_false=1)])
