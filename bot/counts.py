"""A book's counts, read with the right outlook and wait."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.stats.rate import NEUTRAL, Belief
from storage import entries
from storage.book import Book
from storage.models import DEFAULT_WAIT_HOURS, Person, Side, Tally

RECENT = 20


@dataclass(frozen=True, slots=True)
class Record:
    """Counts, and the outlook they are read with, if one is set."""

    tally: Tally
    outlook: float | None = None

    @property
    def belief(self) -> Belief:
        return Belief(self.tally.yes, self.tally.tries, self.outlook or NEUTRAL)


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


def of_person(book: Book, person: Person, side: Side = "them") -> Record:
    """With no outlook of their own, a person takes that of the tags on their recent entries."""
    tally = entries.tally(book, person.id, side)
    if side == "me":
        return Record(tally)
    recent = entries.history(book, person, 0, RECENT) if book.tags else []
    tags = [tag for entry in recent if entry.side == "them" for tag in entry.tags]
    return Record(tally, person.outlook or outlook(book, tags))


def of_tag(book: Book, tag: str, now: int) -> Pool:
    """Yeses arrive early and noes late, so attempts younger than the wait are set apart."""
    wait, tally, young = wait_hours(book, [tag]), entries.tally(book, tag), Tally()
    for entry in entries.sent_since(book, now - wait * 3600):
        if tag in entry.tags and entry.outcome != "skipped":
            tally.add(entry.outcome, -1)
            young.add(entry.outcome)
    return Pool(tag, Record(tally, outlook(book, [tag])), young, wait)
