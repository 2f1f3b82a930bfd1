from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.parsing.names import MAX_LENGTH, name_key
from bot.transfer.match import identify, match
from bot.transfer.records import BookRecord, EntryRecord, PersonRecord
from storage.models import Entry, Person

DAY, HOUR = 86400, 3600
WHO = {name: [Person(number, name, name)] for number, name in enumerate("ab", 1)}
outcomes = st.sampled_from(["yes", "no", "waiting", "skipped"])


@st.composite
def rows(draw):
    """Of so few people and moments that many collide."""
    day = draw(st.integers(1000, 1001)) * DAY
    noon = day + 12 * HOUR
    name, side = draw(st.sampled_from("ab")), draw(st.sampled_from(["them", "me"]))
    written = draw(st.sampled_from([None, day, noon]))
    return EntryRecord(name, noon, draw(outcomes), side, written=written)


files = st.lists(rows(), max_size=12)


def book_of(file):
    return [
        Entry(number, WHO[row.name][0].id, row.time, row.outcome, row.side, **source(row))
        for number, row in enumerate(file, 1)
    ]


def source(row):
    return {"written": row.written, "imported_as": row.outcome}


@given(files, files)
def test_each_row_and_entry_is_used_once_and_only_for_its_own_attempt(file, other):
    book = book_of(other)
    pairs, new, rest = match(file, book, WHO)
    assert sorted(map(id, [row for row, _ in pairs] + new)) == sorted(map(id, file))
    assert sorted(map(id, [entry for _, entry in pairs] + rest)) == sorted(map(id, book))
    for row, entry in pairs:
        assert (WHO[row.name][0].id, row.side, row.time) == (entry.person, entry.side, entry.time)


@given(files, st.integers(-26, 26), st.data())
def test_a_file_is_known_in_any_order_zone_and_state_of_repair(file, hours, data):
    book = [replace(entry, outcome=data.draw(outcomes)) for entry in book_of(file)]
    again = [replace(row, time=row.time + hours * HOUR * bool(row.written)) for row in file]
    pairs, new, _ = match(data.draw(st.permutations(again)), book, WHO)
    assert new == []
    assert all(row.outcome == entry.imported_as for row, entry in pairs)


@given(files, files)
def test_a_file_that_has_grown_adds_just_its_new_rows(file, more):
    def attempts(some):
        return Counter((row.name, row.time, row.side, row.outcome) for row in some)

    assert attempts(match(more + file, book_of(file), WHO).new_rows) == attempts(more)


titles = st.sampled_from(["Alex", "ALEX", "Alex (2)", "Alex (3)", "x" * MAX_LENGTH])
contacts = st.lists(
    st.tuples(titles, st.integers(1, 6)), unique_by=(lambda c: name_key(c[0]), lambda c: c[1])
)


@given(contacts, contacts)
def test_one_chat_is_one_person_and_two_are_two(in_book, in_file):
    known = [Person(chat, name, name_key(name), contacts=[chat]) for name, chat in in_book]
    record = BookRecord(people=[PersonRecord(name, contacts=[chat]) for name, chat in in_file])
    found = identify(known, record)
    assert all(found[name][0].contacts == [chat] for name, chat in in_file)
    everyone = known + [person for person, *_ in found.values() if not person.id]
    assert len({person.key for person in everyone}) == len(everyone)
    assert len(everyone) == len({chat for _, chat in in_book + in_file})
    assert all(len(person.name) <= MAX_LENGTH for person in everyone)
