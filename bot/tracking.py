"""The rules of attempts: which one a message means, and opening, following up or settling it.

Everything that counts goes through here, whether it was typed, tapped or seen in a connected chat.
Nothing here knows of Telegram, or of wording.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot import counts
from bot.errors import UserError
from bot.parsing.dates import CLOCK_SKEW, When
from bot.parsing.names import clean_tags
from bot.timeline import Attempt
from storage import chats, entries, people
from storage.book import Book, Values
from storage.entries import Subject
from storage.models import MAX_ENTRIES, MAX_NOTE, Entry, News, Outcome, Person, Row, Side

How = Literal[
    "added",
    "followed up",
    "backdated",
    "settled",
    "late",
    "repeated",
    "updated",
    "good stands",
    "seen",
]

DAY = 86400
LATE_DAYS = 30  # for this long after a no, a reply is a late one to it
TAGGED_DAYS = 90  # an application is chased, and answered, for longer
SAME_REPLY_SECONDS = 3600  # one reply is often several messages
LOOKED_AT = 30  # of a person's latest entries, so that the cost is the same in any book
FOLLOW_UPS_KEPT = 20


@dataclass(frozen=True, slots=True)
class Event:
    """The user wrote to someone (`waiting`), or learned how that went."""

    person: Person
    outcome: Outcome
    side: Side = "them"
    tags: Sequence[str] = ()
    news: News | None = None
    note: str = ""
    follow_up: bool = False  # the user said so


class Meaning(NamedTuple):
    """Which attempt an event is about."""

    attempts: list[Entry]  # none for a new one, and several if only the user can tell
    runner_up: Entry | None = None  # for a new one, the attempt that it might yet be about


def meaning(book: Book, event: Event, when: When) -> Meaning:
    person, side = event.person, event.side
    if answered := _same_reply(book, event, when):
        return Meaning(answered)
    waiting = entries.open_attempts(book, person, side, when.latest, LOOKED_AT)
    if event.outcome != "waiting" and (open_ones := _fitting(waiting, event.tags)):
        return Meaning(open_ones)
    depth = LOOKED_AT if event.tags or event.news or event.outcome == "waiting" else 1
    earlier = entries.latest_by(book, person, side, when.latest, depth)
    if earlier and _was_seen(book, earlier[0], event, when):
        return Meaning(earlier[:1])
    latest = _fitting(earlier, event.tags)
    if event.outcome == "waiting":
        found = [each for each in latest if _is_followed_up(book, each, event, when)]
        found = found or [
            each for each in latest[:1] if event.follow_up and _goes_on(each, event, when)
        ]
        found = found or _logged_first(book, event, when)
        rivals = [each for each in earlier[:1] if each.outcome in ("waiting", "no")]
    else:
        within_reach = latest if event.news else latest[:1]
        found = [each for each in within_reach if _is_more_of(book, each, event, when)]
        rivals = waiting or earlier[:1]
    if found:
        return Meaning(found[:1])
    recent = (each for each in rivals if each.sent and when.time - each.time < TAGGED_DAYS * DAY)
    return Meaning([], next(recent, None))


def opened_after(book: Book, person: Person, side: Side, when: When) -> bool:
    """Whether a waiting attempt began later, so that its news cannot have come then."""
    newest = entries.open_attempts(book, person, side, entries.END_OF_TIME, 1)
    return bool(newest) and newest[0].time > when.latest


def _fitting(newest_first: list[Entry], tags: Sequence[str]) -> list[Entry]:
    """The latest for each set of tags: of those with all of `tags`, or else with no others."""
    wanted, latest = set(tags), dict[frozenset[str], Entry]()
    for entry in newest_first:
        latest.setdefault(frozenset(entry.tags), entry)
    having = [entry for own, entry in latest.items() if own >= wanted]
    if wanted and frozenset(wanted) in latest:
        return [latest[frozenset(wanted)]]
    return having or [entry for own, entry in latest.items() if own <= wanted]


def _same_reply(book: Book, event: Event, when: When) -> list[Entry]:
    """The entry that already holds a reply whose time is stated, as a forward's is."""
    if not (event.outcome == "yes" and when.zone and when.time == when.latest):
        return []
    until = when.time + SAME_REPLY_SECONDS
    nearby = entries.latest_by(book, event.person, event.side, until, LOOKED_AT)
    begun = [each for each in nearby if each.time <= when.time or not (each.sent or each.seen)]
    return [
        each
        for each in _fitting(begun, event.tags)[:1]
        if each.outcome == "yes" and when.time <= (each.settled or each.time) + SAME_REPLY_SECONDS
    ]


def _is_application(attempt: Entry, when: When) -> bool:
    """Whether it is tagged, and young enough to be chased or to have news."""
    return bool(attempt.tags) and when.time - attempt.time < TAGGED_DAYS * DAY


def _goes_on(attempt: Entry, event: Event, when: When) -> bool:
    """Whether an answered application goes on. To type its tag again starts another."""
    is_answered = attempt.sent and attempt.outcome == "yes"
    return is_answered and _is_application(attempt, when) and not event.tags


def _was_seen(book: Book, attempt: Entry, event: Event, when: When) -> bool:
    """Whether the user is only typing what a chat has already shown."""
    if not attempt.seen or event.outcome not in ("waiting", attempt.outcome):
        return False
    since = attempt.time if event.outcome == "waiting" else attempt.settled or attempt.time
    return when.time - since < 3600 * counts.wait_hours(book, attempt.tags)


def _is_followed_up(book: Book, attempt: Entry, event: Event, when: When) -> bool:
    if attempt.outcome not in ("waiting", "no"):
        return False
    is_recent = when.time - attempt.time < TAGGED_DAYS * DAY
    if _is_application(attempt, when) or (event.follow_up and is_recent):
        return True
    is_open = attempt.sent or attempt.outcome == "waiting"
    return is_open and when.time < counts.deadline(book, attempt)


def _logged_first(book: Book, event: Event, when: When) -> list[Entry]:
    """People log the reply, and only then remember to say when they wrote."""
    later = entries.first_after(book, event.person, event.side, when.time)
    if (
        later is None
        or later.sent
        or later.seen
        or later.batch
        or not _fitting([later], event.tags)
    ):
        return []
    return [later] if later.time - when.time < TAGGED_DAYS * DAY else []


def _is_more_of(book: Book, attempt: Entry, event: Event, when: When) -> bool:
    """Whether it is more from an application, a late reply, or the same silence said again."""
    if event.news and _is_application(attempt, when):
        return True
    if event.outcome == "yes" and _goes_on(attempt, event, when):
        return True
    if attempt.seen and attempt.outcome == "skipped":
        return when.time - attempt.time < LATE_DAYS * DAY
    if not ((attempt.sent or attempt.seen) and attempt.outcome == "no"):
        return False
    if event.outcome == "yes":
        window = (TAGGED_DAYS if attempt.tags else LATE_DAYS) * DAY
    else:
        window = 3600 * counts.wait_hours(book, attempt.tags)
    return when.time - (attempt.settled or attempt.time) < window


def track(book: Book, event: Event, when: When, attempt: Entry | None) -> tuple[Entry, How]:
    """Applies an event to the attempt that it is about, or else adds an entry."""
    if attempt is None:
        return _add(book, event, when), "added"
    book.change(attempt, tags=list(clean_tags([*attempt.tags, *event.tags])))
    if event.note not in attempt.note:
        book.change(attempt, note="; ".join(filter(None, [attempt.note, event.note]))[-MAX_NOTE:])
    if event.news:
        _note_news(book, event, when, attempt)
    if event.news and attempt.outcome == "yes":
        return attempt, "updated" if attempt.news == event.news else "good stands"
    if attempt.seen and event.outcome in ("waiting", attempt.outcome):
        return attempt, "seen"
    if event.outcome == attempt.outcome != "waiting":
        if attempt.outcome == "no" and when.time > (attempt.settled or attempt.time):
            book.change(attempt, settled=when.time)  # so that saying it daily stays one silence
        return attempt, "repeated"
    if event.outcome != "waiting":
        how: How = "late" if attempt.outcome == "no" else "settled"
        settle(book, attempt, event.outcome, when)
        return attempt, how
    if attempt.outcome != "waiting" and not attempt.sent and when.time < attempt.time:
        book.change(attempt, time=when.time, settled=attempt.time, sent=True, zone=when.zone)
        return attempt, "backdated"
    follow_ups = sorted([*attempt.follow_ups, max(when.time, attempt.time)])[-FOLLOW_UPS_KEPT:]
    # A check-in that is still to come keeps its time. If it has been, the follow-up gets its own.
    remind_from = attempt.remind_from or (when.time if attempt.sent else attempt.time)
    book.change(
        attempt, sent=True, follow_ups=follow_ups, remind_from=remind_from if book.private else None
    )
    return attempt, "followed up"


def _note_news(book: Book, event: Event, when: When, attempt: Entry) -> None:
    """News that answers an untagged message is also the first news of an application before it."""
    about = [attempt]
    if not attempt.tags:
        earlier = entries.latest_by(book, event.person, event.side, attempt.time, LOOKED_AT)
        about += [each for each in earlier if _goes_on(each, event, when) and not each.news][:1]
    for each in about:
        if each.news != "good":  # an interview still happened, whatever came next
            book.change(each, news=event.news)


def _add(book: Book, event: Event, when: When) -> Entry:
    if entries.is_full(book):
        raise UserError(f"A book holds up to {MAX_ENTRIES:,} entries. Make room first.", "/forget")
    score_on_silence(book, event.person, when.latest)
    tags = list(event.tags)
    entry = Entry(0, event.person.id, when.time, event.outcome, event.side, tags, zone=when.zone)
    entry.news, entry.note = event.news, event.note
    if event.outcome == "waiting":
        entry.sent, entry.remind_from = True, when.time if book.private else None
        # Its Undo must not take with it an outcome logged later.
        return book.add(entry, undo_only_if={"outcome": "waiting"})
    book.add(entry)
    _score_guess(book, event.person, entry, when.latest)
    return entry


def settle(book: Book, attempt: Entry, outcome: Outcome, when: When) -> None:
    """`waiting` only asks for another check-in."""
    if outcome == "waiting":
        book.change(attempt, remind_from=when.time)
        return
    settled = when.time if when.time > attempt.time else None
    book.change(attempt, outcome=outcome, settled=settled, zone=attempt.zone or when.zone)
    # A tap says only that the reply had come by then. A typed time says when, and so does a
    # typed day, if the delay was long beside it.
    is_stated = when.latest - when.time <= CLOCK_SKEW or when.time - attempt.time >= 2 * DAY
    book.change(attempt, exact=outcome == "yes" and bool(when.zone) and is_stated)
    _score_guess(book, people.of_entry(book, attempt), attempt, when.latest)


def observe(book: Book, person: Person, seen: Attempt) -> None:
    """Applies what a chat shows of an attempt. What the user has said of it stands."""
    entry = chats.latest_seen(book, person, seen.side, seen.time, seen.time)
    if entry is None and seen.outcome == "waiting":
        _open_seen(book, person, seen)
    elif entry and seen.outcome != "waiting":
        settle_seen(book, entry, seen.outcome, seen.settled)


def _open_seen(book: Book, person: Person, seen: Attempt) -> None:
    typed = typed_and_open(book, person, seen.side, seen.time + CLOCK_SKEW)
    if typed:
        book.change(typed[0], time=seen.time, seen=True, imported_as="waiting", remind_from=None)
    elif not (person.archived or entries.is_full(book)):
        entry = Entry(
            0, person.id, seen.time, "waiting", seen.side, imported_as="waiting", seen=True
        )
        book.add(entry)


def typed_and_open(book: Book, person: Person, side: Side, time: int) -> list[Entry]:
    """The attempts that no chat has shown, and that were within their wait then. Newest first."""
    waiting = entries.open_attempts(book, person, side, time, LOOKED_AT)
    return [each for each in waiting if not each.seen and time <= counts.deadline(book, each)]


def settle_seen(book: Book, entry: Entry, outcome: Outcome, settled: int | None) -> None:
    """A reply overrules what the bot itself had concluded, however late it is delivered."""
    is_untouched = entry.outcome == entry.imported_as != "yes"
    if entry.outcome == "waiting" or (is_untouched and outcome == "yes"):
        book.change(
            entry, outcome=outcome, imported_as=outcome, settled=settled, exact=outcome == "yes"
        )
        _score_guess(book, people.of_entry(book, entry), entry, settled or entry.time)


def drop_typed_twins(book: Book, person: Person) -> None:
    """After a merge, removes the typed entries that repeat one that was seen."""
    for entry in entries.history(book, person, 0, LOOKED_AT):
        start = entry.time - 3600 * counts.wait_hours(book, entry.tags)
        twin = chats.latest_seen(book, person, entry.side, start, entry.time + CLOCK_SKEW)
        if twin and not entry.seen and entry.outcome in ("waiting", twin.outcome):
            book.remove(entry)
            event = Event(person, twin.outcome, entry.side, entry.tags, entry.news, entry.note)
            track(book, event, When(twin.time, twin.time), twin)


def confirmations(book: Book, subject: Subject, due_by: int, now: int) -> list[tuple[Row, Values]]:
    """The changes that settle as no reply all that was overdue by then."""
    silence = {"outcome": "no", "settled": now}
    changes: dict[int, tuple[Row, Values]] = {
        attempt.id: (attempt, silence) for attempt in entries.overdue(book, subject, due_by)
    }
    for person in people.guessed(book):
        silent = entries.first_overdue_since(book, person, person.guessed or 0)
        if silent and silent.id in changes and silent.guess is None:
            changes[silent.id] = silent, {**silence, "guess": person.guess}
            changes[person.id] = person, {"guess": None, "guessed": None}
    return list(changes.values())


def correct(book: Book, entry: Entry, outcome: Outcome, now: int) -> None:
    """Changes the outcome of an entry that already has one."""
    if outcome == "waiting":
        book.change(entry, settled=None, remind_from=now if entry.sent else None)
    book.change(entry, outcome=outcome, news=None)


def move(book: Book, entry: Entry, person: Person) -> Entry:
    """Gives an entry to another person, as if it had been logged for them."""
    event = Event(person, entry.outcome, entry.side, entry.tags, entry.news, entry.note)
    known = entry.settled or entry.time
    found = meaning(book, event, When(entry.time, entry.time)).attempts
    if not found:
        book.change(entry, person=person.id)
        _score_guess(book, person, entry, known)
        return entry
    book.remove(entry)
    return track(book, event, When(known, known, entry.zone), found[0])[0]


def score_on_silence(book: Book, person: Person, now: int) -> None:
    """A silence scores a guess too, or guesses would be scored on good news alone."""
    if person.guess is not None:
        counts.catch_up(book, now)
        if silent := entries.first_overdue_since(book, person, person.guessed or 0):
            _hand_over_guess(book, person, silent)


def _score_guess(book: Book, person: Person, entry: Entry, known_by: int) -> None:
    """A guess belongs to the first outcome that became known after it."""
    is_outcome = entry.side == "them" and entry.outcome in ("yes", "no")
    if person.guess is not None and is_outcome and known_by >= (person.guessed or 0):
        _hand_over_guess(book, person, entry)


def _hand_over_guess(book: Book, person: Person, entry: Entry) -> None:
    if entry.guess is None:
        book.change(entry, guess=person.guess)
        book.change(person, guess=None, guessed=None)
