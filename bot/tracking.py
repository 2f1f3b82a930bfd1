"""The rules of attempts: opening, following up and settling one.

Everything that counts goes through here, whether it was typed or tapped. Nothing here knows of a
chat, or of wording.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot import counts
from bot.errors import UserError
from bot.parsing.dates import When
from bot.parsing.names import clean_tags
from storage import entries, people
from storage.book import Book
from storage.models import MAX_ENTRIES, Entry, Outcome, Person, Side


@dataclass(frozen=True, slots=True)
class Event:
    """The user wrote to someone (`waiting`), or learned how that went."""

    person: Person
    outcome: Outcome
    side: Side = "them"
    tags: Sequence[str] = ()


class Tracked(NamedTuple):
    entry: Entry
    how: Literal["added", "followed up", "settled"]


def track(book: Book, event: Event, when: When) -> Tracked:
    """Follows up or settles the attempt that was waiting by then, or else adds an entry."""
    attempt = entries.open_attempt(book, event.person, event.side, when.latest)
    if attempt is None:
        return Tracked(add(book, event, when), "added")
    _add_tags(book, attempt, event.tags)
    if event.outcome != "waiting":
        settle(book, attempt, event.outcome, when)
        return Tracked(attempt, "settled")
    latest = max(when.time, attempt.remind_from or attempt.time)
    book.change(attempt, sent=True, remind_from=latest if book.private else None)
    return Tracked(attempt, "followed up")


def add(book: Book, event: Event, when: When) -> Entry:
    """A new entry, whatever else is waiting."""
    if entries.is_full(book):
        raise UserError(f"A book holds up to {MAX_ENTRIES:,} entries. Make room first.", "/forget")
    entry = Entry(0, event.person.id, when.time, event.outcome, event.side, list(event.tags))
    if event.outcome == "waiting":
        entry.sent, entry.remind_from = True, when.time if book.private else None
        # Its Undo must not take with it an outcome logged later.
        return book.add(entry, undo_only_if={"outcome": "waiting"})
    book.add(entry)
    _score_guess(book, event.person, entry, when.latest)
    return entry


def settle(book: Book, attempt: Entry, outcome: Outcome, when: When) -> None:
    """`waiting` only puts off its check-in."""
    if outcome == "waiting":
        book.change(attempt, remind_from=when.time)
    else:
        book.change(
            attempt, outcome=outcome, settled=when.time if when.time > attempt.time else None
        )
        _score_guess(book, people.of_entry(book, attempt), attempt, when.latest)


def correct(book: Book, entry: Entry, outcome: Outcome, now: int) -> None:
    """Changes the outcome of an entry that already has one."""
    if outcome == "waiting":
        book.change(entry, settled=None, remind_from=now if entry.sent else None)
    book.change(entry, outcome=outcome)


def move(book: Book, entry: Entry, person: Person) -> Entry:
    """Gives an entry to another person, as if it had been logged for them."""
    known = entry.settled or entry.time
    attempt = entries.open_attempt(book, person, entry.side, entry.time)
    if attempt is None:
        book.change(entry, person=person.id)
        _score_guess(book, person, entry, known)
        return entry
    book.remove(entry)
    _add_tags(book, attempt, entry.tags)
    if entry.outcome != "waiting":
        settle(book, attempt, entry.outcome, When(known, known))
    return attempt


def due(book: Book, now: int) -> list[Entry]:
    """The attempts whose wait has run out, whether or not a check-in has mentioned them."""
    return [entry for entry in entries.waiting(book) if is_due(book, entry, now)]


def is_due(book: Book, entry: Entry, now: int) -> bool:
    return (entry.remind_from or entry.time) + 3600 * counts.wait_hours(book, entry.tags) <= now


def _add_tags(book: Book, entry: Entry, tags: Sequence[str]) -> None:
    book.change(entry, tags=list(clean_tags([*entry.tags, *tags])))


def _score_guess(book: Book, person: Person, entry: Entry, known_by: int) -> None:
    """A guess belongs to the first outcome that became known after it."""
    is_outcome = entry.side == "them" and entry.outcome in ("yes", "no")
    if person.guess is not None and is_outcome and known_by >= (person.guessed or 0):
        book.change(entry, guess=person.guess)
        book.change(person, guess=None, guessed=None)
