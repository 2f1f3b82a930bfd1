"""The undo journal: a change is a list of steps, and any step can be reversed."""

import sqlite3
from collections.abc import Iterable

from storage import batches, entries, groups, people
from storage.book import Book, Step, Values
from storage.models import TABLES, Batch, Change, Entry, Person, Row

_ELSEWHERE = "elsewhere"  # in place of a table, in a step that links to another book's change


class OvertakenError(Exception):
    """What a change did has since been changed again, or is gone."""


def record(
    book: Book, summary: str, source: str = "", meaning: str = "", own_from: int = 0
) -> Change:
    """Closes the book's steps so far into one change."""
    mentions, steps = sorted(book.mentions), book.steps
    book.steps = []
    return book.insert(Change(0, "change", source, meaning, summary, mentions, steps, own_from))


def link(book: Book, other: Book, change: Change) -> None:
    """Makes a change in another of the user's books part of the one being made here."""
    book.steps.append(Step(_ELSEWHERE, [other.chat, other.id, change.id], None, None))


def latest(book: Book) -> Change | None:
    return book.first(Change, "AND kind != 'mistake' ORDER BY id DESC")


def made_by(book: Book, source: str) -> list[Change]:
    """What a message and its edits did, newest first."""
    if not source:
        return []
    via = "changes INDEXED BY changes_by_source"
    return book.select(Change, "AND source = ? ORDER BY id DESC", source, via=via)


def undo(book: Book, change: Change) -> bool:
    """Reverses a change and drops it. False, with nothing done, if it has been overtaken."""
    steps = _steps(change)
    try:
        with book.connection.savepoint():
            left = _reverse(book, [step for step in steps if not _hides_news(book, change, step)])
            if steps and all(step in left for step in _essential(steps)):
                raise OvertakenError
            book.delete(change)
            batches.revise(book.connection, book.id)
            for earlier in made_by(book, change.source):  # a repeat of an undone edit is no edit
                book.change(earlier, meaning=change.meaning)
    except OvertakenError:
        return False
    finally:
        book.steps = []
    return True


def take_back(book: Book, change: Change) -> None:
    """Reverses all that a message did, as the first steps of its correction."""
    steps = _steps(change)[change.own_from :]
    touched = _entries_in(steps)
    book.mentions.update(change.mentions)
    later = book.select(Change, "AND id > ?", change.id)
    if any(touched & _entries_in(_steps(each)) for each in later):
        raise OvertakenError
    left = _reverse(book, steps)
    if any(step in left for step in _essential(steps)):
        raise OvertakenError


def _steps(change: Change) -> list[Step]:
    return [Step(*step) for step in change.steps]


def _entries_in(steps: Iterable[Step]) -> set[int]:
    return {entry for step in steps if step.table == Entry.table for entry in step.ids}


def _essential(steps: list[Step]) -> list[Step]:
    """What a change was for: its entries, or else its last step. The rest are side effects."""
    return [step for step in steps if step.table in (Entry.table, Batch.table)] or steps[-1:]


def _hides_news(book: Book, change: Change, step: Step) -> bool:
    """Whether reversing a step would archive someone who has been logged again since."""
    if step.after != {"archived": False}:
        return False
    return entries.logged_since(book, step.ids[0], change.id)


def _reverse(book: Book, steps: list[Step]) -> list[Step]:
    """Gives the steps that could no longer be reversed."""
    try:
        return [step for step in reversed(steps) if not _reverse_step(book, step)]
    except sqlite3.IntegrityError as error:  # a name is taken again, or its person is gone
        raise OvertakenError from error
    finally:
        book.refresh()


def _reverse_step(book: Book, step: Step) -> bool:
    if step.table == _ELSEWHERE:
        return _undo_linked(book, *step.ids)
    kind = TABLES[step.table]
    if step.before is None:
        return _remove_added(book, kind, step.ids[0], step.after or {})
    if step.after is None:
        book.add(kind(**step.before))
        return True
    return book.change_all(kind, step.ids, step.after, step.before)


def _undo_linked(book: Book, chat: int, book_id: int, change_id: int) -> bool:
    other = Book(book.connection, groups.current_id(book.connection, chat), book.user)
    change = other.get(Change, change_id) if other.id == book_id else None
    return change is not None and undo(other, change)


def _remove_added(book: Book, kind: type[Row], row_id: int, expected: Values) -> bool:
    row = book.get(kind, row_id)
    if row is None or any(getattr(row, name) != value for name, value in expected.items()):
        return False
    if isinstance(row, Person) and not people.is_unneeded(book, row):
        return False
    book.remove(row)
    return True
