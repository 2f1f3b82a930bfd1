"""A file held against a book, a slice at a time. Only entries near the file's rows are read."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, tzinfo
from functools import partial
from itertools import chain
from operator import attrgetter

from bot.transfer.match import SUREST, TRACKER_TESTS, Identities, match
from bot.transfer.records import Contents, EntryRecord
from storage import stretches
from storage.book import Book
from storage.models import Entry
from storage.stretches import SLACK, Stretch

ROWS_AT_A_TIME = 10_000


class Comparison:
    """Go through `pairs` first. The other methods are about the rows that it leaves."""

    def __init__(
        self, book: Book, rows: list[EntryRecord], who: Identities, kind: Contents
    ) -> None:
        self._match = partial(match, who=who, by_role=kind.has_roles)
        self._tests = TRACKER_TESTS if kind.of_firms else None
        self._book, self._rows, self._who = book, rows, who
        self._is_paired = bytearray(book.last_id + 1)  # by entry id; a set would be 60 times larger
        self._unpaired = sorted(rows, key=attrgetter("time"))  # so that a slice spans little time
        self._unpaired.sort(key=lambda row: len(who[row.name]))  # the order in which rows choose

    def pairs(self) -> Iterator[tuple[EntryRecord, Entry]]:
        """What `match` finds. Unchanged rows go first, so their entries are never held together."""
        for test in SUREST:
            left = []
            for rows in self._slices():
                found = self._match(rows, self._twins(rows).values(), tests=[test])
                yield from self._take(found.pairs)
                left += found.new_rows
            self._unpaired = left
        twins: dict[int, Entry] = {}
        for rows in self._slices():
            twins |= self._twins(rows)
        found = self._match(self._unpaired, twins.values(), tests=self._tests)
        yield from self._take(found.pairs)
        self._unpaired = found.new_rows

    def new_rows(self) -> list[EntryRecord]:
        """In the file's order."""
        if len(self._unpaired) == len(self._rows):
            return self._rows
        unpaired = set(map(id, self._unpaired))
        return [row for row in self._rows if id(row) in unpaired]

    def on_logged_days(self, zone: tzinfo) -> Iterator[EntryRecord]:
        """The new rows that share a day with an unpaired entry for their person and side."""

        def day(time: int) -> date:
            return datetime.fromtimestamp(time, zone).date()

        for rows in self._slices():
            logged = {
                (person, side, day(time))
                for entry, person, side, time in stretches.outline(self._book, self._around(rows))
                if not self._is_paired[entry]
            }
            for row in rows if logged else ():
                # What a chat shows may have been typed only once its outcome was known.
                times = {row.time, row.settled or row.time} if row.seen else {row.time}
                person = self._who[row.name][0].id
                if any((person, row.side, day(time)) in logged for time in times):
                    yield row

    def set_aside(self, entry: Entry) -> bool:
        """Keeps an entry from making any row a possible repeat. False if it is taken already."""
        was_free, self._is_paired[entry.id] = not self._is_paired[entry.id], True
        return was_free

    def _take(self, pairs: list[tuple[EntryRecord, Entry]]) -> list[tuple[EntryRecord, Entry]]:
        for _, entry in pairs:
            self._is_paired[entry.id] = True
        return pairs

    def _slices(self) -> Iterator[list[EntryRecord]]:
        for start in range(0, len(self._unpaired), ROWS_AT_A_TIME):
            yield self._unpaired[start : start + ROWS_AT_A_TIME]

    def _twins(self, rows: list[EntryRecord]) -> dict[int, Entry]:
        """The unpaired entries that share a moment with one of the rows, by id."""
        if not (around := self._around(rows)):
            return {}
        times = [row.time for row in rows]
        written = [row.written for row in rows if row.written is not None]
        found = chain(
            stretches.at_moments(self._book, around, times, written),
            stretches.moved_from(self._book, written),
        )
        return {entry.id: entry for entry in found if not self._is_paired[entry.id]}

    def _around(self, rows: list[EntryRecord]) -> list[Stretch]:
        """The days on either side of each row, joined where they overlap."""
        times: dict[int, list[int]] = defaultdict(list)
        for row in rows:
            for person in self._who[row.name]:
                if person.id:
                    times[person.id] += row.time, row.written or row.time
        return [
            Stretch(person, start, end)
            for person, moments in times.items()
            for start, end in _windows(sorted(moments))
        ]


def _windows(times: list[int]) -> Iterator[tuple[int, int]]:
    first = last = times[0]
    for time in times:
        if time - last > 2 * SLACK:
            yield first - SLACK, last + SLACK
            first = time
        last = time
    yield first - SLACK, last + SLACK
