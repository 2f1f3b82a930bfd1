"""Carrying out a plan, without holding the database for long."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from operator import attrgetter
from time import sleep

from msgspec import to_builtins

from bot import counts
from bot.errors import UserError
from bot.transfer.plan import Plan
from storage import batches, entries
from storage.book import Book
from storage.models import Batch, Entry

Clock = Callable[[], float]
Transaction = Callable[[], AbstractContextManager[None]]

ROWS_AT_A_TIME = 1000
ROWS_SORTED_TOGETHER = 20_000
PAUSE_SECONDS = 0.001  # between transactions, so that a waiting writer gets in
_INTERRUPTED = "Your book changed during the import, so nothing was imported. Please try again."


def clear_leftovers(book: Book) -> None:
    """Deletes what undone or interrupted imports left, so that a plan cannot build on it."""
    while batches.has_leftovers(book):
        with book.connection.transaction():
            batches.sweep_book(book)
        sleep(PAUSE_SECONDS)


def stage(plan: Plan, clock: Clock, transaction: Transaction) -> Batch:
    """Writes the new people and entries in short transactions. They stay hidden until `finish`."""
    book, newcomers = plan.book, [person for person in plan.people() if not person.id]
    with transaction():
        current = Book(book.connection, book.chat, book.user)
        if (current.id, current.last_id) != (book.id, book.last_id):
            raise UserError(_INTERRUPTED)
        batch = batches.begin(book, len(newcomers) + len(plan.rows), int(clock()))

    def in_chunks[T](write: Callable[[Book, list[T]], None], items: Iterable[T]) -> None:
        for chunk in _chunks(items, ROWS_AT_A_TIME):
            with transaction():
                _renew(book, batch, clock)
                write(book, chunk)
                counts.catch_up(book, int(clock()))  # or the first card would do it all at once
            sleep(PAUSE_SECONDS)

    for number, person in enumerate(newcomers, batch.id + 1):
        person.id = number
    in_chunks(batches.write, newcomers)
    rows = _entries(plan, batch, first_id=batch.id + 1 + len(newcomers))
    # Some indexes run by person and some by time. This way a chunk touches few pages of either.
    for stretch in _chunks(rows, ROWS_SORTED_TOGETHER):
        in_chunks(batches.write, sorted(stretch, key=attrgetter("person")))
    twins = ((entry.id, row.written, row.outcome) for row, entry in plan.typed_twins)
    in_chunks(batches.note_spellings, twins)
    revisions = ((row, values) for row, values in plan.changes if isinstance(row, Entry))
    in_chunks(lambda book, chunk: batches.write_revisions(book, batch, chunk), revisions)
    return batch


def finish(plan: Plan, batch: Batch, clock: Clock) -> None:
    """Makes the staged rows visible and applies the other changes. One /undo reverts it all."""
    book = plan.book
    _renew(book, batch, clock)
    batches.finish(book, batch)
    for entry in plan.removals:
        book.remove(entry)
    for row in plan.additions:
        book.add(row)
    for row, values in plan.changes:
        if not isinstance(row, Entry):
            book.change(row, **values)


def is_complete(book: Book) -> bool:
    return not (batches.is_revising(book) or entries.moving_from(book))


def complete(book: Book, now: int) -> None:
    """After `finish`, a new wait or their Undo, does what did not fit in that transaction."""
    while not is_complete(book):
        with transaction_for(book)():
            if entries.moving_from(book):
                counts.move_deadlines(book, now)
            else:
                batches.revise(book.connection, book.id)
                counts.catch_up(book, now)  # reopened attempts need their deadlines
        if not book.connection.in_transaction:
            sleep(PAUSE_SECONDS)


def transaction_for(book: Book) -> Transaction:
    """A job opens its own transactions. Work that is small runs inside its command's."""
    return nullcontext if book.connection.in_transaction else book.connection.transaction


def _entries(plan: Plan, batch: Batch, first_id: int) -> Iterator[Entry]:
    for number, row in enumerate(plan.rows, first_id):
        yield Entry(
            number,
            plan.who[row.name].id,
            row.time,
            row.outcome,
            row.side,
            list(row.tags),
            row.settled,
            row.sent,
            row.remind_from,
            row.guess,
            batch.id,
            row.written,
            row.imported_as or row.outcome,
            list(row.follow_ups),
            row.zone,
            row.news,
            row.note,
            row.seen,
            row.exact,
            to_builtins(row.bet) if row.bet else None,
        )


def _chunks[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _renew(book: Book, batch: Batch, clock: Clock) -> None:
    if not batches.renew(book, batch, int(clock())):
        raise UserError(_INTERRUPTED)
