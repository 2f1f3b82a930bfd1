"""Counting by itself: the messages of connected chats, applied to a book as they come.

None of it is recorded for Undo. It calls a wait a silence only if the bot was looking throughout.
"""

from collections.abc import Sequence

from msgspec import convert, to_builtins

from bot import counts, tracking
from bot.parsing.dates import When
from bot.parsing.names import MAX_LENGTH, clean_name, name_key, printable
from bot.timeline import Attempt, Beat, Timeline
from storage import chats, entries, people
from storage.book import Book
from storage.connection import Connection
from storage.models import Chat, Person, Side

KEPT_BY_TELEGRAM = 24 * 3600  # after longer out of reach, messages have been lost


def see(book: Book, contact: int, name: str, beats: Sequence[Beat]) -> None:
    """Takes the next messages of one chat."""
    chat = chats.find(book, contact) or Chat(0, contact, {})
    person = chats.person_of(book, contact) or _meet(book, chat, name)
    if person is None:
        return
    timeline, wait = convert(chat.timeline, Timeline), 3600 * counts.wait_hours(book)
    for time, side in beats:
        if timeline.last is not None and time < timeline.last:
            _see_late(book, person, time, side, wait)
            continue
        after_gap = not timeline.is_watched(book.auto_since)
        for attempt in timeline.see(time, side, wait, after_gap=after_gap):
            if not _waits_longer(book, person, attempt):
                tracking.observe(book, person, attempt)
        timeline.ends_in_file = False
        if person.archived:
            timeline.turn = None
    _settle_others(book, person, beats)
    book.update(chat, timeline=to_builtins(timeline))


def _waits_longer(book: Book, person: Person, attempt: Attempt) -> bool:
    """A tag can give an attempt more time than the book's wait, by which its chat goes."""
    if attempt.outcome != "no" or not book.tags:
        return False
    entry = chats.latest_seen(book, person, attempt.side, attempt.time, attempt.time)
    return entry is not None and counts.deadline(book, entry) > (attempt.settled or 0)


def _see_late(book: Book, person: Person, time: int, side: Side | None, wait: int) -> None:
    """A message that was overtaken, or that an export has shown, can still be a reply."""
    answered: Side = "me" if side == "them" else "them"
    if entry := chats.latest_seen(book, person, answered, time - wait, time):
        tracking.settle_seen(book, entry, "yes", time)


def _settle_others(book: Book, person: Person, beats: Sequence[Beat]) -> None:
    """A reply also answers what the timeline does not hold open, such as a /sent in mid-chat."""
    replies = [time for time, side in beats if side == "me"]
    if not replies:
        return
    for attempt in entries.open_attempts(book, person, "them", replies[-1], tracking.LOOKED_AT):
        time = next((each for each in replies if each >= attempt.time), None)
        if time is None or time > counts.deadline(book, attempt):
            continue
        if attempt.seen:
            tracking.settle_seen(book, attempt, "yes", time)
        else:
            tracking.settle(book, attempt, "yes", When(time, time))
            book.change(attempt, exact=True)


def _meet(book: Book, chat: Chat, name: str) -> Person | None:
    """A new contact is a new person. Someone of a like name is only noted, to offer a merge."""
    if people.is_full(book):
        return None
    name = printable(name)[:MAX_LENGTH]
    name = stem = clean_name(name) if name_key(name) else "Someone"
    key, number = name_key(name), 1
    for alike in (key, key.partition(" ")[0], *people.keys_holding(book, f"{key} ")):
        other = people.find(book, alike)
        if other and not any(isinstance(each, int) for each in other.contacts):
            chat.lookalike = chat.lookalike or other.id
    while people.find(book, name_key(name)):
        number += 1
        name = f"{stem[: MAX_LENGTH - 8].rstrip()} ({number})"
    return book.insert(Person(0, name, name_key(name), contacts=[chat.contact]))


def look_away(book: Book) -> None:
    """The silences that were seen to their end stand. Nobody can say how the rest ended."""
    until, wait = chats.last_listened(book.connection), 3600 * counts.wait_hours(book)
    for chat in chats.with_open_turns(book):
        timeline = convert(chat.timeline, Timeline)
        if timeline.is_watched(book.auto_since):
            timeline.run_out(until, wait)
            book.update(chat, timeline=to_builtins(timeline))
    for attempt in chats.watched(book):
        tracking.settle_seen(book, attempt, "skipped", None)


def listened(connection: Connection, until: int) -> None:
    """All that Telegram held until then is handled, so a wait that ended by then was a silence."""
    for book in chats.with_waits_ending(connection, until):
        counts.catch_up(book, until)
        for attempt in chats.watched(book):
            if (ended := counts.deadline(book, attempt)) >= until:
                continue
            if attempt.time < book.auto_since:  # it lay in the inbox while the bot was away
                tracking.settle_seen(book, attempt, "skipped", None)
            else:
                tracking.settle_seen(book, attempt, "no", ended)
    chats.mark_listened(connection, until)


def resume(connection: Connection, now: int) -> None:
    """Before a backlog is handled: was the bot away for so long that some of it is lost?"""
    oldest_kept = now - KEPT_BY_TELEGRAM
    if 0 < chats.last_listened(connection) < oldest_kept:
        for book in chats.connected(connection):
            look_away(book)
            book.mark(auto_since=max(book.auto_since, oldest_kept))
        chats.mark_listened(connection, now)
