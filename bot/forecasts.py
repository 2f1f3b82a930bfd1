"""Will they reply, and when? What a book holds, put through the two models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from msgspec import convert

from bot import counts
from bot.counts import Pool, Record
from bot.stats.delays import USUALLY, ReplyTimes
from bot.stats.forecast import MEMORY, forecast
from bot.timeline import Timeline, Turn
from storage import chats, entries, recent
from storage.book import Book
from storage.models import Entry, Person
from storage.recent import Known

FEWEST_DELAYS = 3  # to say anything of how fast someone is
TAG_MEMORY = 60


@dataclass(frozen=True, slots=True)
class Forecast:
    """The chance of a reply to the next message, and to one that is open, if any."""

    next_time: float
    times: ReplyTimes
    outcomes: Sequence[bool]  # the latest, oldest first
    replies: int  # in the whole record
    turns: Sequence[bool] = ()
    attempt: Entry | None = None
    deadline: int = 0
    still_coming: float | None = None  # by the deadline; None once that has passed
    is_overdue: bool = False  # if replies often come late, the deadline is then a later one


def of_person(
    book: Book, person: Person, record: Record, now: int, attempt: Entry | None = None
) -> Forecast:
    """About `attempt`, or else their latest that is open."""
    counts.catch_up(book, now)
    attempt = attempt or next(
        iter(entries.open_attempts(book, person, "them", entries.END_OF_TIME, 1)), None
    )
    theirs, turns = recent.of_person(book, person, MEMORY), _turns(book, person, now)
    outcomes, answered = (
        [each.replied for each in theirs],
        [each.delay is not None for each in turns],
    )
    everyone, mine = recent.of_everyone(book, MEMORY), recent.of_mine(book, MEMORY)
    chance_with = partial(forecast, start=record.outlook, turns=answered, mine=mine)
    open_attempts = recent.open_in_chats(book, now)
    next_time = chance_with(outcomes, everyone, open_attempts=open_attempts)

    wait = 60 * counts.wait_hours(book, attempt.tags if attempt else ())
    is_overdue = bool(attempt and counts.deadline(book, attempt) <= now)
    chance = next_time
    # An attempt must not count against itself.
    if is_overdue:
        others = map(_less_a_silence, (outcomes, everyone))
        chance = chance_with(*others, open_attempts=open_attempts)
    elif attempt and attempt.seen and open_attempts:
        chance = chance_with(outcomes, everyone, open_attempts=open_attempts - 1)
    # A chat's turns include its attempts, so only typed ones are added to them.
    timed = [
        (each.known, each.delay) for each in theirs if _is_timed(each) and not (each.seen and turns)
    ]
    timed += [(each.known, each.delay) for each in turns if each.delay]
    own, at_most = [delay / 60 for _, delay in sorted(timed)], _upper_bounds(theirs)
    if attempt and attempt.tags:  # how fast friends answer says nothing of firms
        peers = _tag_times(recent.of_tag(book, attempt.tags[0], TAG_MEMORY), chance, wait)
        times = peers
        if own or at_most:
            times = replace(peers, own=own, at_most=at_most, usually_late=peers.late)
    else:
        both_ways = [
            [each / 60 for each in recent.delays(book, side, MEMORY)] for side in ("them", "me")
        ]
        times = ReplyTimes(chance, wait, own, both_ways, at_most)
    found = Forecast(next_time, times, outcomes, record.tally.yes, answered)
    return _waiting(found, attempt, now) if attempt else found


def _waiting(found: Forecast, attempt: Entry, now: int) -> Forecast:
    waited = (now - attempt.time) / 60
    is_overdue = waited >= found.times.wait
    times = found.times.unhurried() if is_overdue else found.times
    return replace(
        found,
        times=times,
        attempt=attempt,
        deadline=attempt.time + round(60 * times.wait),
        still_coming=times.still_coming(waited),
        is_overdue=is_overdue,
    )


def _less_a_silence(outcomes: list[bool]) -> list[bool]:
    """Without the latest."""
    last = max((place for place, replied in enumerate(outcomes) if not replied), default=None)
    return [replied for place, replied in enumerate(outcomes) if place != last]


def of_tag(book: Book, pool: Pool) -> Forecast:
    chance = pool.record.belief.bayesian
    times = _tag_times(recent.of_tag(book, pool.tag, TAG_MEMORY), chance, 60 * pool.wait_hours)
    counted = recent.of_tag(book, pool.tag, TAG_MEMORY, early=False)
    return Forecast(chance, times, [each.replied for each in counted], pool.record.tally.yes)


def usually_within(times: ReplyTimes) -> int | None:
    """In minutes, if enough replies were timed. Unlike a chance, it counts the late ones too."""
    if len(times.own) < FEWEST_DELAYS:
        return None
    return replace(times, wait=max(times.wait, *times.own), at_most=()).within(USUALLY)


def _tag_times(known: list[Known], chance: float, wait: int) -> ReplyTimes:
    delays = [each.delay / 60 for each in known if _is_timed(each)]
    return ReplyTimes(chance, wait, delays, [delays], _upper_bounds(known))


def _is_timed(outcome: Known) -> bool:
    return outcome.replied and outcome.exact and outcome.delay > 0


def _upper_bounds(known: list[Known]) -> list[float]:
    """A reply that was logged with no time came no later than it was logged."""
    return [
        each.delay / 60
        for each in known
        if each.replied and each.sent and not each.exact and each.delay > 0
    ]


def _turns(book: Book, person: Person, now: int) -> list[Turn]:
    """In all their chats. An open one has run out only if its chat is being watched."""
    turns = []
    for contact in person.contacts:
        if chat := chats.find(book, contact):
            timeline = convert(chat.timeline, Timeline)
            if book.auto == "on" and timeline.is_watched(book.auto_since):
                timeline.run_out(now, 3600 * counts.wait_hours(book))
            turns += timeline.turns
    return sorted(turns, key=lambda turn: turn.known)
