"""Chats from a file, joined on to what a book knows of them already."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Sequence
from copy import deepcopy
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from bot.parsing.names import MAX_LENGTH, clean_name, name_key, printable
from bot.timeline import OPENING_KEPT, TURNS_KEPT, Attempt, Beat, Timeline
from bot.transfer.match import Namesakes
from bot.transfer.records import MAX_CONTACT, ChatLog, EntryRecord, PersonRecord
from storage.models import Contact, Entry, Outcome, Side

LatestEntry = Callable[[int], Entry | None]  # the person's last seen entry, up to a moment


class Joined(NamedTuple):
    timeline: Timeline
    attempts: list[Attempt]
    log: ChatLog
    beyond: list[Beat]  # known messages that were followed again, after the file's
    span: tuple[int, int]  # in which `attempts` are all that there were

    def invented(self, entries: Iterable[Entry]) -> list[Entry]:
        """Those in the span that counted only because what came before them was unknown.

        A message that the file lacks may have been deleted since, so its entry stays.
        """
        real = {(attempt.time, attempt.side) for attempt in self.attempts}
        return [
            entry
            for entry in entries
            if (beat := (entry.time, entry.side)) not in real
            and (beat in self.beyond or entry.side in _sides_at(self.log, entry.time))
        ]


def one_each(logs: Iterable[ChatLog]) -> list[ChatLog]:
    """One log for each contact who has any messages."""
    found: dict[Contact, ChatLog] = {}
    for log in logs:
        if isinstance(log.contact, str):
            log.contact = log.contact[:MAX_CONTACT]
        if len(log.times):
            other = found.get(log.contact)
            found[log.contact] = _merged(other, log) if other else log
    return list(found.values())


def _merged(one: ChatLog, other: ChatLog) -> ChatLog:
    beats = sorted(
        chain(*(zip(log.times, log.sides, strict=True) for log in (one, other))), key=itemgetter(0)
    )
    return ChatLog(one.contact, one.name, [time for time, _ in beats], [side for _, side in beats])


def people(logs: Iterable[ChatLog]) -> list[PersonRecord]:
    """Apps allow longer names than we do, blank ones, and the same one twice."""
    namesakes, found = Namesakes(), []
    for log in logs:
        title = printable(log.name)[:MAX_LENGTH]
        name = clean_name(title) if name_key(title) else "Deleted account"
        found.append(PersonRecord(namesakes.claim(name), contacts=[log.contact]))
    return found


def join(log: ChatLog, known: Timeline, latest: LatestEntry, wait: int, until: int) -> Joined:
    """What the file and the stored timeline show together. The file was made at `until`."""
    start, end = log.times[0], log.times[-1]
    beats = zip(log.times, log.sides, strict=True)
    span, beyond = (start + 1, end), []
    if known.last is None or start > known.last:
        timeline = deepcopy(known)
        attempts = _follow(timeline, beats, wait, _between(log, known, latest))
    elif _begins_first(log, known.opening):
        timeline = Timeline()
        attempts = _follow(timeline, beats, wait)
        if beyond := _beyond(log, known.opening):
            attempts += timeline.run_out(min(until, beyond[0][0]), wait)
            attempts += _follow(timeline, beyond, wait, _between(log, known, latest) + known.gaps)
        span = start, timeline.last or end
        if end < known.last and len(known.opening) == OPENING_KEPT:
            timeline = _spliced(timeline, known)
    else:
        replay = _as_it_stood(start, latest(start), wait)
        attempts = _follow(replay, beats, wait)
        timeline = deepcopy(known)
        _follow(timeline, _unseen(log, known), wait)
        if end >= known.last:
            timeline.attempt = replay.attempt
            if replay.gaps and start > max(timeline.gaps, default=0):
                timeline.note_gap(start)
    goes_further = known.last is None or end > known.last
    timeline.ends_in_file = goes_further or known.ends_in_file
    attempts += timeline.run_out(until, wait)
    by_time = {each.time: each for each in attempts}

    def stored(attempt: Attempt) -> Outcome | None:
        entry = latest(attempt.time)
        return entry.imported_as if entry and entry.time == attempt.time else None

    if not goes_further and (attempt := timeline.attempt):
        # A file with no later message cannot reopen what is over, but it can hold a reaction.
        shown = by_time.get(attempt.time, attempt).outcome
        if {stored(attempt), shown} & {"yes", "no"}:
            timeline.attempt = None
    for each in by_time.values():
        if each.outcome == "skipped" and stored(each) in ("yes", "no"):
            each.outcome = "waiting"  # which says nothing against what the book knows
        elif each.outcome == "waiting" and each != timeline.attempt and not stored(each):
            each.outcome = "skipped"  # the file ends in a gap
    return Joined(timeline, list(by_time.values()), log, beyond, span)


def as_row(name: str, log: ChatLog, attempt: Attempt) -> EntryRecord:
    row = EntryRecord(name, attempt.time, attempt.outcome, attempt.side, seen=True)
    row.settled, row.exact = attempt.settled, attempt.outcome == "yes"
    if log.written and (at := _position(log, attempt.time)) is not None:
        row.written = log.written[at] or None
    return row


def _follow(
    timeline: Timeline, beats: Iterable[Beat], wait: int, gaps: Container[int] = ()
) -> list[Attempt]:
    """The attempts that the beats change or open, once for each time. `gaps` are where they end."""
    return [
        attempt
        for time, side in beats
        for attempt in timeline.see(time, side, wait, after_gap=time in gaps)
    ]


def _between(log: ChatLog, known: Timeline, latest: LatestEntry) -> list[int]:
    """Where a gap between the two would end. The same chat in another time zone leaves none."""
    if not known.opening:
        return []
    first = known.opening[0][0]
    entry = latest(first)
    is_same = entry and log.written and entry.written == log.written[0]
    return [] if is_same else [max(first, log.times[0])]


def _position(log: ChatLog, time: int) -> int | None:
    at = bisect_left(log.times, time)
    return at if at < len(log.times) and log.times[at] == time else None


def _sides_at(log: ChatLog, time: int) -> Sequence[Side | None]:
    """Messages can share a moment: some files give only the minute."""
    return log.sides[bisect_left(log.times, time) : bisect_right(log.times, time)]


def _begins_first(log: ChatLog, opening: list[Beat]) -> bool:
    first = opening[0][0]
    if log.times[0] != first:
        return log.times[0] < first
    return len(_sides_at(log, first)) >= sum(time == first for time, _ in opening)


def _beyond(log: ChatLog, opening: list[Beat]) -> list[Beat]:
    """The part of the opening that comes after the file's last message."""
    end = log.times[-1]
    tied = [beat for beat in opening if beat[0] == end]
    return tied[len(_sides_at(log, end)) :] + [beat for beat in opening if beat[0] > end]


def _unseen(log: ChatLog, known: Timeline) -> Iterable[Beat]:
    """The part of the file that comes after the timeline's last message."""
    last = known.last or 0
    first = bisect_right(log.times, last)
    if len(known.opening) < OPENING_KEPT and log.times[0] < last:  # it tells how many were tied
        first = min(first, bisect_left(log.times, last) + sum(t == last for t, _ in known.opening))
    return islice(zip(log.times, log.sides, strict=True), first, None)


def _spliced(earlier: Timeline, later: Timeline) -> Timeline:
    cut = earlier.last or 0
    turns = [turn for turn in earlier.turns if turn.known < cut]
    turns += [turn for turn in later.turns if turn.known >= cut]
    attempt = deepcopy(later.attempt)
    timeline = Timeline(
        earlier.opening, later.last, attempt, later.turn, turns[-TURNS_KEPT:], earlier.gaps
    )
    if later.gaps and later.gaps[-1] > cut:
        timeline.note_gap(later.gaps[-1])
    return timeline


def _as_it_stood(start: int, entry: Entry | None, wait: int) -> Timeline:
    """Enough of a timeline to find attempts from `start` on, going by the entry before it."""
    timeline = Timeline(last=start)
    if entry is None or entry.time + wait < start:
        return timeline
    if entry.imported_as == "yes" and (entry.settled or entry.time) <= start:
        return timeline
    timeline.attempt = Attempt(entry.time, entry.side)
    if entry.imported_as == "skipped":  # nobody saw what came between it and the file
        timeline.gaps = [start]
    return timeline
