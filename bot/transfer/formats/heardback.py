"""Our own JSON export, read back. It may have been edited, so it is checked like any input."""

from collections.abc import Iterable
from functools import cache
from typing import Literal
from zoneinfo import available_timezones

import msgspec

from bot.errors import UserError, quoted
from bot.parsing.dates import CLOCK_SKEW
from bot.parsing.names import clean_name, clean_tag, clean_tags, name_key, printable
from bot.timeline import OPENING_KEPT, TURNS_KEPT, Timeline
from bot.transfer.formats.cells import check_moment
from bot.transfer.limits import check_entries, check_people
from bot.transfer.records import VERSION, Archive, BookRecord, Contents, Options
from storage.models import MAX_ENTRIES, MAX_NOTE

_MAX_BOOKS = 1000
_MAX_OBJECTS = 3 * MAX_ENTRIES


class _Envelope(msgspec.Struct):
    """An `Archive` with its books unread, since a newer version may shape them differently."""

    format: Literal["heardback"]
    version: int
    books: msgspec.Raw = msgspec.Raw(b"null")


class _Unread(msgspec.Struct, gc=False):
    """Any object, at next to no cost in memory."""


def read_archive(content: bytes, encoding: str, options: Options) -> Contents:
    if content.count(b"{") > _MAX_OBJECTS:
        raise UserError(f"An export can have up to {_MAX_OBJECTS:,} records.")
    try:
        if encoding != "utf-8":
            content = content.decode(encoding).encode()
        envelope = msgspec.json.decode(content, type=_Envelope)
        if envelope.version > VERSION:
            raise UserError("That export is from a newer heardback. Update the bot to import it.")
        if envelope.version < 1:
            raise UserError("That export has a version that never existed.")
        if len(msgspec.json.decode(envelope.books, type=list[_Unread])) > _MAX_BOOKS:
            raise UserError(f"An export can have up to {_MAX_BOOKS:,} books.")
        books = msgspec.json.decode(content, type=Archive).books
    except msgspec.ValidationError as error:
        cause = printable(str(error))
        cause = cause if len(cause) <= 160 else f"{cause[:80]}…{cause[-80:]}"
        raise UserError(f"That is not a valid heardback export: {cause}.") from None
    except msgspec.DecodeError, UnicodeError:
        raise UserError("That JSON is damaged or cut short. Export it again.") from None
    except RecursionError:
        raise UserError("That JSON is nested too deeply to be an export.") from None
    try:
        if len({book.group for book in books}) < len(books):
            raise UserError("It has two books for one chat.")
        for book in books:
            _clean_entries(book, options.now)
            _clean_people(book)
            _check_chats(book, options.now)
            _clean_the_rest(book, options.now)
    except UserError as error:
        raise UserError(f"I can't import that export. {error}") from None
    return Contents(books)


def _clean_entries(book: BookRecord, now: int) -> None:
    check_entries(len(book.entries))
    name_of, tags_of = cache(clean_name), cache(clean_tags)
    for number, entry in enumerate(book.entries, start=1):
        try:
            entry.name, entry.tags = name_of(entry.name), tags_of(entry.tags)
            entry.note = printable(entry.note)[:MAX_NOTE]  # normalising can lengthen it
            check_moment(entry.time, now, "Its time")
            if entry.settled is not None:
                check_moment(entry.settled, now, "The time it was settled")
            _check_zone(entry.zone)
        except UserError as error:
            raise UserError(f"Entry {number}: {error}") from None


def _check_zone(zone: str | None) -> None:
    if zone is not None and zone not in _zones():
        raise UserError(f"It has an unknown time zone, {quoted(zone)}.")


def _clean_people(book: BookRecord) -> None:
    check_people(len(book.people))
    for person in book.people:
        person.name = clean_name(person.name)
        person.former_names = [clean_name(name) for name in person.former_names]
        signs = [_clean_sign(sign) for sign in person.signs]
        _check_distinct(signs, "sign")
        person.signs = dict(zip(signs, person.signs.values(), strict=True))
    listed = [person.name for person in book.people]
    _check_distinct(listed, "person")
    check_people(len(set(map(name_key, {*listed, *(entry.name for entry in book.entries)}))))


def _check_chats(book: BookRecord, now: int) -> None:
    unused = {contact for person in book.people for contact in person.contacts}
    for number, chat in enumerate(book.chats, start=1):
        if chat.contact not in unused:
            raise UserError(f"Chat {number} is listed twice, or is with none of its people.")
        unused.remove(chat.contact)
        if not _is_possible(chat.timeline, now):
            raise UserError(f"Chat {number} has a timeline that no messages could give.")


def _is_possible(timeline: Timeline, now: int) -> bool:
    attempt, turns = timeline.attempt, timeline.turns
    if timeline.last is None:
        return timeline == Timeline()
    times = [time for time, _ in timeline.opening] + [timeline.last]
    begun = [timeline.turn, attempt.time if attempt else None, *timeline.gaps]
    return (
        0 < len(timeline.opening) <= OPENING_KEPT
        and len(turns) <= TURNS_KEPT
        and len(timeline.gaps) <= OPENING_KEPT + 1
        and times == sorted(times)
        and 0 <= times[0] <= timeline.last <= now + CLOCK_SKEW
        and all(0 <= time <= timeline.last for time in begun if time is not None)
        and all(0 <= (turn.delay or 0) <= turn.known <= now + CLOCK_SKEW for turn in turns)
        and (attempt is None or (attempt.outcome, attempt.settled) == ("waiting", None))
    )


def _clean_the_rest(book: BookRecord, now: int) -> None:
    _check_zone(book.settings.timezone)
    check_entries(len(book.tags) + len(book.signs) + len(book.sign_outcomes))
    for tag in book.tags:
        tag.name = clean_tag(tag.name)
    for sign in book.signs:
        sign.name = _clean_sign(sign.name)
    for outcome in book.sign_outcomes:
        outcome.sign = _clean_sign(outcome.sign)
        check_moment(outcome.time, now, f"An outcome of {quoted(outcome.sign)}")
    if len({tag.name for tag in book.tags}) < len(book.tags):
        raise UserError("It lists a tag twice.")
    _check_distinct((sign.name for sign in book.signs), "sign")


def _clean_sign(name: str) -> str:
    """A sign is stored, and looked up, by its key."""
    return clean_name(name_key(clean_name(name, "sign")), "sign")


def _check_distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if (key := name_key(name)) in seen:
            raise UserError(f"It lists the {what} {quoted(name)} twice.")
        seen.add(key)


_zones = cache(available_timezones)
