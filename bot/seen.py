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
        was_watched = (timeline.last or 0) >= book.auto_since
        for attempt in timeline.see(time, side, wait):
            if attempt.outcome != "no" or was_watched or _opened_live(book, person, attempt):
                tracking.observe(book, person, attempt)
        if person.archived:
            timeline.turn = None
    _settle_typed(book, person, beats)
    book.update(chat, timeline=to_builtins(timeline))


def _opened_live(book: Book, person: Person, attempt: Attempt) -> bool:
    entry = chats.latest_seen(book, person, attempt.side, attempt.time, attempt.time)
    return entry is not None and not entry.batch


def _see_late(book: Book, person: Person, time: int, side: Side | None, wait: int) -> None:
    """A message that was overtaken, or that an export has shown, can still be a reply."""
    answered: Side = "me" if side == "them" else "them"
    if entry := chats.latest_seen(book, person, answered, time - wait, time):
        tracking.settle_seen(book, entry, "yes", time)


def _settle_typed(book: Book, person: Person, beats: Sequence[Beat]) -> None:
    """A /sent in the middle of a conversation is no attempt by the rule, but it gets answered."""
    replies = [time for time, side in beats if side == "me"]
    if not replies:
        return
    for attempt in entries.open_attempts(book, person, "them", replies[-1], tracking.LOOKED_AT):
        time = next((each for each in replies if each >= attempt.time), None)
        if time and not attempt.seen and time <= counts.deadline(book, attempt):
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


def close_waits(book: Book, until: int) -> None:
    """Everything sent before `until` has been seen, so a wait that ended by then was a silence."""
    counts.catch_up(book, until)
    for attempt in chats.watched(book):
        if (ended := counts.deadline(book, attempt)) < until:
            tracking.settle_seen(book, attempt, "no", ended)


def look_away(book: Book) -> None:
    """Nobody can say how the open attempts ended."""
    for attempt in chats.watched(book):
        tracking.settle_seen(book, attempt, "skipped", None)
    chats.drop_open_turns(book.connection, book.id)


def listened(connection: Connection, until: int) -> None:
    """Notes that all that Telegram held until then has been handled."""
    for book in chats.watching(connection, until):
        close_waits(book, until)
    chats.mark_listened(connection, until)


def resume(connection: Connection, now: int) -> None:
    """Before a backlog is handled: was the bot away for so long that some of it is lost?"""
    if 0 < chats.last_listened(connection) < now - KEPT_BY_TELEGRAM:
        for book in chats.watching(connection, entries.END_OF_TIME):
            look_away(book)
        chats.drop_open_turns(connection)
        chats.mark_listened(connection, now)
