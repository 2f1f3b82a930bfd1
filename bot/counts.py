"""A book's counts, read with the right outlook and wait.

An attempt past its wait counts as no reply so far, since people log good news and ignore the rest.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.stats.rate import NEUTRAL, Belief
from storage import entries
from storage.book import Book
from storage.models import DEFAULT_WAIT_HOURS, Entry, Person, Side, Tally

RECENT = 20
MOVED_AT_A_TIME = 1000


@dataclass(frozen=True, slots=True)
class Record:
    """Counts, and the outlook they are read with, if one is set."""

    tally: Tally
    outlook: float | None = None

    @property
    def belief(self) -> Belief:
        return Belief(self.tally.yes, self.tally.tries, self.outlook or NEUTRAL)

    @property
    def has_news(self) -> bool:
        return bool(self.tally.good or self.tally.bad)

    @property
    def good_news(self) -> Belief:
        """How often a try brings a reply that was called good."""
        return replace(self.belief, hits=self.tally.good)


@dataclass(frozen=True, slots=True)
class Pool:
    """A tag's record, and apart from it the attempts that are too young to count."""

    tag: str
    record: Record
    young: Tally
    wait_hours: int


def outlook(book: Book, tags: Iterable[str]) -> float | None:
    """That of the first tag that has one, else the book's."""
    set_by_tags = (book.tags[tag].outlook for tag in tags if tag in book.tags)
    return next(filter(None, set_by_tags), book.settings.outlook)


def wait_hours(book: Book, tags: Iterable[str] = ()) -> int:
    """The longest that any of the tags asks for, else the book's."""
    set_by_tags = [book.tags[tag].wait_hours or 0 for tag in tags if tag in book.tags]
    return max(set_by_tags, default=0) or book.settings.wait_hours or DEFAULT_WAIT_HOURS


def deadline(book: Book, attempt: Entry) -> int:
    """The wait runs from the first message, whatever follows it."""
    return attempt.time + 3600 * wait_hours(book, attempt.tags)


def catch_up(book: Book, now: int) -> bool:
    """Tells storage which waits are over by now. Whatever reads its counts calls this first.

    It touches only the attempts that have changed since last time. False if there were none.
    """
    moved = False
    while entries.moving_from(book):
        move_deadlines(book, now)
        moved = True
    stale = entries.with_stale_deadlines(book, now)
    _set_deadlines(book, stale, now)
    return moved or bool(stale)


def move_deadlines(book: Book, now: int) -> None:
    """One slice of the work that a new wait brings."""
    book.refresh()  # an import may have brought the wait, on a tag that is new
    start = entries.moving_from(book)
    end = start + MOVED_AT_A_TIME
    _set_deadlines(book, entries.attempts_numbered(book, start, end), now)
    book.mark(moving_from=end if end <= book.last_id else 0)


def _set_deadlines(book: Book, attempts: list[tuple[int, list[str]]], now: int) -> None:
    by_wait = defaultdict(list)
    for entry_id, tags in attempts:
        by_wait[wait_hours(book, tags)].append(entry_id)
    for hours, ids in by_wait.items():
        entries.set_deadlines(book, ids, 3600 * hours, now)


def of_person(book: Book, person: Person, now: int, side: Side = "them") -> Record:
    """With no outlook of their own, a person takes that of the tags on their recent entries."""
    tally = entries.tally(book, person.id, side)
    if (tally.waiting or tally.overdue) and catch_up(book, now):
        tally = entries.tally(book, person.id, side)
    if side == "me":
        return Record(tally)
    recent = entries.history(book, person, 0, RECENT) if book.tags else []
    tags = [tag for entry in recent if entry.side == "them" for tag in entry.tags]
    return Record(tally, person.outlook or outlook(book, tags))


def of_tag(book: Book, tag: str, now: int) -> Pool:
    """Yeses arrive early and noes late, so attempts younger than the wait are set apart."""
    catch_up(book, now)
    tally, young = Tally(), Tally()
    for state, number in entries.states(book, tag):
        (young if state.startswith(("early", "waiting")) else tally).add(state, number)
    return Pool(tag, Record(tally, outlook(book, [tag])), young, wait_hours(book, [tag]))
