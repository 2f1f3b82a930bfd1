"""Working out what a file would do to a book. Planning writes nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import partial
from operator import attrgetter
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import asdict, replace

from bot import counts
from bot.errors import UserError
from bot.parsing.names import MAX_TAGS, name_key
from bot.timeline import Timeline
from bot.transfer import chats
from bot.transfer.compare import Comparison
from bot.transfer.match import Identities, identify
from bot.transfer.records import (
    BookRecord,
    ChatLog,
    ChatRecord,
    Contents,
    EntryRecord,
    PersonRecord,
)
from storage import bets, entries, people, stretches
from storage.book import Book
from storage.models import (
    MAX_ENTRIES,
    MAX_PEOPLE,
    Chat,
    Entry,
    Guess,
    Person,
    Row,
    Sign,
    SignOutcome,
    Tag,
    Tally,
)
from storage.stretches import Stretch

Values = dict[str, Any]  # what a change sets, by column

_SIGN_OUTCOME = attrgetter("sign", "time", "interested")
_KNOWLEDGE = {"waiting": 0, "skipped": 1, "no": 2, "yes": 3}
_REMARKS = ("news", "note", "guess")
_UNREPORTED = {"contacts", "former_names"}  # only later imports use these, so previews omit them


@dataclass(slots=True)
class Summary:
    """What a file would add to a book."""

    new: Tally = field(default_factory=Tally)
    mine: int = 0  # how many of those are the user's own side
    span: tuple[int, int] | None = None
    names: list[str] = field(default_factory=list)
    settles: int = 0
    news: int = 0  # settled entries that a tracker has news of
    tagged: int = 0  # entries already here that gain a tag
    known: int = 0  # rows that the book has already
    differing: int = 0  # how many of those have another outcome there
    same_day: int = 0  # new rows on the day of an entry for the same person
    skipped: int = 0  # how many of those are left out
    extras: bool = False  # settings, signs and the like
    invented: int = 0  # entries that earlier messages show to have been no attempts
    mends: int = 0  # outcomes of the bot's own that a chat knows better
    updates_chats: bool = False

    @property
    def is_empty(self) -> bool:
        return not (
            self.new.total
            or self.settles
            or self.news
            or self.tagged
            or self.extras
            or self.invented
            or self.updates_chats
        )


@dataclass(slots=True)
class Plan:
    book: Book
    who: dict[str, Person]  # by each name in the file
    rows: list[EntryRecord] = field(default_factory=list)  # to become entries
    # Rows that match a typed entry. Marking the entry lets the next import match it again.
    typed_twins: list[tuple[EntryRecord, Entry]] = field(default_factory=list)
    additions: list[Row] = field(default_factory=list)
    removals: list[Entry] = field(default_factory=list)
    changes: list[tuple[Row, Values]] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)

    def people_with_rows(self) -> list[Person]:
        names = dict.fromkeys(row.name for row in self.rows)
        return _distinct([self.who[name] for name in names])

    def people(self) -> list[Person]:
        """Everyone who gains an entry or is changed."""
        changed = [row for row, _ in self.changes if isinstance(row, Person)]
        return _distinct(self.people_with_rows() + changed)


def plan_import(
    book: Book,
    record: BookRecord,
    zone: tzinfo,
    *,
    skip_same_day: bool,
    file: Contents,
) -> Plan:
    """Adds the rows that the book lacks, and settles waiting entries that the file answers."""
    logs = file.chats if book.private else []
    record = replace(record, people=record.people + chats.people(logs))
    identities = identify(book.select(Person), record)
    plan = Plan(book, {name: found[0] for name, found in identities.items()})
    invented = _join_chats(book, record, logs, identities, file.until)
    comparison = Comparison(book, record.entries, identities, file)
    reconcile = _reconcile_application if file.of_firms else _reconcile
    for row, entry in comparison.pairs():
        is_from_chat = row.seen and not row.imported_as
        if values := (_reconcile_seen if is_from_chat else reconcile)(plan, row, entry):
            plan.changes.append((entry, values))
    plan.removals = list(filter(comparison.set_aside, invented))
    plan.summary.invented = len(plan.removals)
    plan.rows = comparison.new_rows()
    same_day = set(map(id, comparison.on_logged_days(zone)))
    plan.summary.same_day = len(same_day)
    if skip_same_day:
        plan.rows = [row for row in plan.rows if id(row) not in same_day]
        plan.summary.skipped = len(same_day)
    _plan_extras(plan, record, overwrite=False)
    _plan_chats(plan, record, joined=bool(logs))
    for row in plan.rows:  # a second copy of a bet would reveal its guesses early
        if row.bet and bets.find(book, row.bet.token):
            row.bet = None
    _check_room(plan)
    _summarise_rows(plan)
    return plan


def plan_merge(book: Book, later: BookRecord) -> Plan:
    """Adds every entry of `later` to the book. Where both have a setting, `later` wins."""
    known = {person.key: person for person in book.select(Person)}
    plan = Plan(book, {}, later.entries)
    for each in later.people:
        key = name_key(each.name)
        plan.who[each.name] = known.get(key) or Person(0, each.name, key)
    _plan_extras(plan, later, overwrite=True)
    return plan


def _join_chats(
    book: Book, record: BookRecord, logs: Sequence[ChatLog], who: Identities, until: int
) -> list[Entry]:
    """Puts the logs' attempts and timelines in `record`. Gives the entries that they disprove."""
    if not logs:
        return []
    wait, until = counts.wait_hours(book) * 3600, max(until, *(log.times[-1] for log in logs))
    record.entries, record.chats, invented = list(record.entries), list(record.chats), []
    for log, named in zip(logs, record.people[-len(logs) :], strict=True):
        person = who[named.name][0]
        latest = partial(stretches.latest_seen, book, person.id)
        stored = book.first(Chat, "AND contact = ?", named.contacts[0]) if person.id else None
        known = convert(stored.timeline, Timeline) if stored else Timeline()
        joined = chats.join(log, known, latest, wait, until)
        record.entries += [chats.as_row(named.name, log, each) for each in joined.attempts]
        record.chats.append(ChatRecord(named.contacts[0], joined.timeline))
        invented += joined.invented(stretches.seen(book, Stretch(person.id, *joined.span)))
    record.entries.sort(key=attrgetter("time"))
    return list(filter(_is_untouched, invented))


def _is_untouched(entry: Entry) -> bool:
    added = entry.sent or entry.tags or entry.note or entry.news or entry.guess is not None
    return entry.outcome == entry.imported_as and not added


def _plan_chats(plan: Plan, record: BookRecord, *, joined: bool) -> None:
    """Stores timelines. Unless they were joined to the book's own, only the later one counts."""
    gaining = {person.key for person in plan.people()}
    kept = [
        each
        for each in record.people
        if plan.who[each.name].id or plan.who[each.name].key in gaining
    ]
    contacts = {contact for each in kept for contact in each.contacts}
    for chat in record.chats:
        if chat.contact not in contacts:
            continue
        stored = plan.book.first(Chat, "AND contact = ?", chat.contact)
        if stored is None:
            plan.additions.append(Chat(0, chat.contact, to_builtins(chat.timeline)))
        else:
            known = convert(stored.timeline, Timeline)
            is_later = (chat.timeline.last or 0) > (known.last or 0)
            if known == chat.timeline or not (joined or is_later):
                continue
            plan.changes.append((stored, {"timeline": to_builtins(chat.timeline)}))
        plan.summary.updates_chats = True


def _settlement(row: EntryRecord) -> Values:
    outcome = row.outcome
    return {"outcome": outcome, "imported_as": outcome, "settled": row.settled, "exact": row.exact}


def _reconcile_seen(plan: Plan, row: EntryRecord, entry: Entry) -> Values:
    """A chat settles what was unknown, and adds a reply that was missed. The user's word stands."""
    values: Values = {} if entry.seen else {"seen": True}
    if entry.imported_as is None:
        values["imported_as"] = row.outcome
    is_users = entry.outcome != (entry.imported_as or "waiting")
    if not is_users and _KNOWLEDGE[row.outcome] > _KNOWLEDGE[entry.outcome]:
        values |= _settlement(row)
        values |= {name: getattr(row, name) for name in _REMARKS if not getattr(entry, name)}
        plan.summary.settles += entry.outcome == "waiting"
        plan.summary.mends += entry.outcome != "waiting"
    else:
        plan.summary.known += 1
        plan.summary.differing += row.outcome not in ("waiting", entry.outcome, entry.imported_as)
        is_sooner = row.outcome == "yes" and (row.settled or 0) < (entry.settled or 0)
        if row.outcome == entry.outcome and row.exact and (is_sooner or not entry.exact):
            values |= {"settled": row.settled, "exact": True}
    values = _changed(entry, values)
    plan.summary.updates_chats |= bool(values)
    return values


def _reconcile(plan: Plan, row: EntryRecord, entry: Entry) -> Values:
    """A row that matches an entry may settle it if it is waiting, but changes no other outcome."""
    if row.written and not entry.written:
        plan.typed_twins.append((row, entry))
    differs = row.outcome not in ("waiting", entry.outcome, entry.imported_as)
    if not (differs and entry.outcome == "waiting"):
        plan.summary.known += 1
        plan.summary.differing += differs
        return {}
    plan.summary.settles += 1
    guess = {"guess": row.guess} if entry.guess is None else {}
    note = {"note": row.note} if row.note and not entry.note else {}
    return {**_settlement(row), "news": row.news, **guess, **note}


def _reconcile_application(plan: Plan, row: EntryRecord, entry: Entry) -> Values:
    """A newer copy of a tracker may also bring a late reply, news, a role or a tag."""
    is_late = (entry.outcome, row.outcome) == ("no", "yes") and entry.imported_as != "yes"
    values = _settlement(row) if is_late else {}
    if (is_late or entry.outcome == "yes") and row.news and entry.news not in ("good", row.news):
        values["news"] = row.news
    if values:
        plan.summary.news += 1
    else:
        values = _reconcile(plan, row, entry)
    if tags := [tag for tag in row.tags if tag not in entry.tags]:
        values["tags"] = [*entry.tags, *tags][:MAX_TAGS]
        plan.summary.tagged += 1
    if row.note and not entry.note:
        values["note"] = row.note
    return values


def _plan_extras(plan: Plan, record: BookRecord, *, overwrite: bool) -> None:
    """Copies settings, tags, signs and people. The book's own values stay, unless `overwrite`."""
    book = plan.book
    signs = {sign.name: sign for sign in book.select(Sign)}
    counterparts: list[tuple[Row, Struct]] = [(book.settings, record.settings)]
    counterparts += [(book.tags.get(tag.name) or Tag(0, tag.name), tag) for tag in record.tags]
    counterparts += [(signs[sign.name], sign) for sign in record.signs if sign.name in signs]
    for row, source in counterparts:
        _change(plan, row, _values_to_take(row, source, overwrite))
    _plan_people(plan, record.people, overwrite)

    plan.additions += [Sign(0, **asdict(sign)) for sign in record.signs if sign.name not in signs]
    outcomes = Counter(map(_SIGN_OUTCOME, record.sign_outcomes))
    if not overwrite:
        outcomes -= Counter(map(_SIGN_OUTCOME, book.select(SignOutcome)))
    plan.additions += [SignOutcome(0, *each) for each in outcomes.elements()]
    guessed = {guess.bet for guess in book.select(Guess)} if record.guesses else set()
    chances = {each.bet: each.chance for each in record.guesses if each.bet not in guessed}
    plan.additions += [Guess(0, *each) for each in chances.items()]
    plan.summary.extras |= bool(plan.additions)


def _plan_people(plan: Plan, records: list[PersonRecord], overwrite: bool) -> None:
    in_use = {person.id for person in people.in_use(plan.book)}
    wanted: dict[str, tuple[Person, Person]] = {}  # after a merge, two records are one person
    for record in records:
        person = plan.who[record.name]
        _, draft = wanted.get(person.key, (person, person))
        # Someone already here may since have used up that guess, or come out of the archive.
        is_current = overwrite or person.id not in in_use
        wanted[person.key] = person, _combined(draft, record, overwrite, is_current)
    for person, draft in wanted.values():
        _change(plan, person, asdict(draft))


def _combined(person: Person, record: PersonRecord, overwrite: bool, is_current: bool) -> Person:
    former = {name_key(name): name for name in record.former_names + person.former_names}
    former.pop(person.key, None)
    values = _values_to_take(person, record, overwrite) | {
        "archived": record.archived if is_current else person.archived,
        "signs": person.signs | record.signs if overwrite else record.signs | person.signs,
        "former_names": list(former.values()),
        "contacts": list(dict.fromkeys(person.contacts + record.contacts)),
    }
    if not is_current:
        values |= {"guess": person.guess, "guessed": person.guessed}
    return replace(person, **values)


def _values_to_take(row: Row, source: Struct, overwrite: bool) -> Values:
    return {
        field: value
        for field, value in asdict(source).items()
        if value is not None and (overwrite or getattr(row, field) is None)
    }


def _changed(row: Row, values: Values) -> Values:
    return {name: value for name, value in values.items() if value != getattr(row, name)}


def _change(plan: Plan, row: Row, values: Values) -> None:
    if changed := _changed(row, values):
        plan.changes.append((row, changed))
        plan.summary.extras |= bool(changed.keys() - _UNREPORTED)


def _check_room(plan: Plan) -> None:
    everyone = {person.key for person in people.in_use(plan.book) + plan.people()}
    for total, limit, what in (
        (len(everyone), MAX_PEOPLE, "people"),
        (entries.count(plan.book) + len(plan.rows), MAX_ENTRIES, "entries"),
    ):
        if total > limit:
            raise UserError(f"A book holds up to {limit:,} {what}, and that would make {total:,}.")


def _summarise_rows(plan: Plan) -> None:
    summary, rows = plan.summary, plan.rows
    summary.new = Tally()
    for state, count in Counter(
        (row.outcome == "yes" and row.news) or row.outcome for row in rows
    ).items():
        summary.new.add(state, count)
    summary.mine = sum(row.side == "me" for row in rows)
    summary.span = _span(rows)
    summary.names = [person.name for person in plan.people_with_rows()]


def _span(rows: list[EntryRecord]) -> tuple[int, int] | None:
    times = [row.time for row in rows]
    return (min(times), max(times)) if times else None


def _distinct(people: list[Person]) -> list[Person]:
    return list({person.key: person for person in people}.values())
