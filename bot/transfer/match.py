"""Who the names in a file are, and which of its rows a book already has."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, product
from operator import attrgetter
from typing import NamedTuple

from bot.parsing.names import MAX_LENGTH, clean_name, name_key
from bot.transfer.formats.cells import is_bare_day
from bot.transfer.records import BookRecord, EntryRecord, PersonRecord
from storage.models import Contact, Entry, Person

_NUMBER = re.compile(r"(?<=.) \([0-9]+\)$")

# For each name, the person who gets its new rows, and then any others who may hold its old ones.
Identities = dict[str, list[Person]]
_Moment = Callable[[Entry | EntryRecord], int | None]
# `written` is compared first, because it stays the same when the user changes time zone.
_MOMENTS: tuple[_Moment, ...] = (attrgetter("written"), attrgetter("time"))


class Namesakes:
    """Hands out each name once: Alex, then Alex (2)."""

    def __init__(self, taken_keys: Iterable[str] = ()) -> None:
        self._taken = set(taken_keys)
        self._last_number: dict[str, int] = {}

    def claim(self, name: str) -> str:
        stem = _NUMBER.sub("", name)
        key = name_key(stem)
        while name_key(name) in self._taken:
            number = self._last_number[key] = self._last_number.get(key, 1) + 1
            suffix = f" ({number})"
            name = clean_name(stem[: MAX_LENGTH - len(suffix)] + suffix)
        self._taken.add(name_key(name))
        return name


def identify(known: list[Person], record: BookRecord) -> Identities:
    """Someone new to the book is given as a `Person` with no id."""
    described = {person.name: person for person in record.people}
    spellings = dict.fromkeys([*described, *(entry.name for entry in record.entries)])
    in_file: dict[str, PersonRecord] = {}
    for name in spellings:
        in_file.setdefault(name_key(name), described.get(name) or PersonRecord(name))

    directory = _Directory(known)
    found = {key: directory.matches(each) for key, each in in_file.items()}
    namesakes = Namesakes(person.key for person in known)
    # Names that are free go first, so that numbering a namesake cannot take one of them.
    for key in sorted(in_file, key=directory.has_name):
        each = in_file[key]
        found[key] = found[key] or [_newcomer(namesakes.claim(each.name), each)]
        earlier = directory.called(*each.former_names)  # the book may predate a rename
        found[key] = list({person.key: person for person in [*found[key], *earlier]}.values())
    return {name: found[name_key(name)] for name in spellings}


class _Directory:
    """A book's people, by every name they have had and by their chats."""

    def __init__(self, people: list[Person]) -> None:
        self._by_chat = {chat: person for person in people for chat in person.contacts}
        self._by_name = {person.key: person for person in people}
        self._by_former_name: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for name in person.former_names:
                self._by_former_name[name_key(name)].append(person)

    def has_name(self, key: str) -> bool:
        return key in self._by_name

    def called(self, *names: str) -> Iterator[Person]:
        for key in map(name_key, names):
            if key in self._by_name:
                yield self._by_name[key]
            yield from self._by_former_name.get(key, ())

    def matches(self, wanted: PersonRecord) -> list[Person]:
        """One chat is one person, and two in one app are two, whatever they are called."""
        same_chat = [self._by_chat[chat] for chat in wanted.contacts if chat in self._by_chat]
        return same_chat or [
            person
            for person in self.called(wanted.name)
            if not _sources(wanted.contacts) & _sources(person.contacts)
        ]


def _sources(contacts: list[Contact]) -> set[str]:
    return {each.partition(":")[0] if isinstance(each, str) else "telegram" for each in contacts}


def _newcomer(name: str, record: PersonRecord) -> Person:
    """Outlook, guess and signs come later: they would list the person before the import ends."""
    person = Person(0, name, name_key(name), record.archived, contacts=record.contacts)
    person.former_names = record.former_names
    return person


class Matches(NamedTuple):
    pairs: list[tuple[EntryRecord, Entry]]
    new_rows: list[EntryRecord]
    other_entries: list[Entry]


class _Likeness(NamedTuple):
    """A row and an entry are alike if these give the same for both."""

    of_row: Callable[[EntryRecord], Hashable]
    of_entry: Callable[[Entry], Hashable]


def _first_outcome(attempt: Entry | EntryRecord) -> str:
    return attempt.imported_as or attempt.outcome


# When a row and an entry, of one person and side and at one moment, are the same attempt.
# The surest come first.
_LIKENESSES = (
    _Likeness(_first_outcome, _first_outcome),
    _Likeness(attrgetter("outcome"), attrgetter("outcome")),
    # One of the two was still waiting, and the other has moved on.
    _Likeness(lambda _: True, lambda entry: "waiting" in (entry.outcome, entry.imported_as)),
    _Likeness(lambda row: row.outcome == "waiting", lambda _: True),
    # A day can hold a yes and a no. A time of day holds one attempt, even if it was corrected.
    _Likeness(lambda row: row.seen or not is_bare_day(row.written), lambda _: True),
)
_TESTS = list(product(_LIKENESSES, _MOMENTS))
SUREST = _TESTS[: len(_MOMENTS)]
# One application is one row of a tracker, whatever has become of it since.
TRACKER_TESTS = _TESTS + list(product([_Likeness(lambda _: True, lambda _: True)], _MOMENTS))


def _role(attempt: Entry | EntryRecord) -> str:
    """Whatever was noted later follows a semicolon."""
    return name_key(attempt.note.partition(";")[0])


def match(
    rows: list[EntryRecord],
    entries: Iterable[Entry],
    who: Identities,
    tests: Iterable[tuple[_Likeness, _Moment]] | None = None,
    *,
    by_role: bool = False,
) -> Matches:
    """Pairs each row and each entry at most once, and leaves the other rows in their order.

    So two equal rows are two attempts, and importing both again adds neither.
    """
    pairs: list[tuple[EntryRecord, Entry]] = []
    entries = sorted(entries, key=attrgetter("id"))
    for likeness, moment in tests or _TESTS:
        if rows and entries:
            found, rows, entries = _pair_off(rows, entries, who, likeness, moment, by_role)
            pairs += found
    return Matches(pairs, rows, entries)


def _pair_off(
    rows: list[EntryRecord],
    entries: list[Entry],
    who: Identities,
    likeness: _Likeness,
    moment: _Moment,
    by_role: bool,
) -> Matches:
    piles: dict[Hashable, list[Entry]] = defaultdict(list)
    moments = set(map(moment, rows)) - {None}
    for entry in reversed(entries):  # the oldest ends on top
        if (when := moment(entry)) in moments:
            role = _role(entry) if by_role else ""
            piles[when, entry.person, entry.side, likeness.of_entry(entry), role].append(entry)
    if not piles:
        return Matches([], rows, entries)

    pairs = []
    # A name that has passed from one person to another chooses last, as it has more to choose from.
    for row in sorted(rows, key=lambda row: len(who[row.name])):
        for person, role in product(who[row.name], [_role(row), ""] if by_role else [""]):
            if pile := piles.get((moment(row), person.id, row.side, likeness.of_row(row), role)):
                pairs.append((row, pile.pop()))
                break
    paired = set(map(id, chain.from_iterable(pairs)))
    return Matches(
        pairs,
        [row for row in rows if id(row) not in paired],
        [entry for entry in entries if id(entry) not in paired],
    )
