"""Telegram Desktop's result.json: one chat or a whole account. No message's text is kept."""

from array import array
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import numpy as np

from bot.errors import UserError, quoted
from bot.parsing.names import MAX_LENGTH, clean_name, name_key, printable
from bot.transfer.formats.cells import check_moment, local
from bot.transfer.formats.json_stream import JsonStream
from bot.transfer.limits import check_entries, check_people
from bot.transfer.match import Namesakes
from bot.transfer.records import BookRecord, Contents, Options, PersonRecord
from bot.transfer.timeline import Contact, expire, find_attempts

_FIELDS = {"id", "type", "date", "date_unixtime", "from_id", "action", "duration_seconds"}
_TELEGRAM = 777_000  # sends login codes, in what looks like a personal chat
_CALL = 0  # stands for the sender of a call that was picked up


def read_chat_export(json: JsonStream, options: Options) -> Contents:
    account = _Account(json, options)
    account.read_chat(json.keys())
    json.finish()
    return account.contents()


class _Timeline:
    """Who made contact when, packed tight: one chat can have millions of messages."""

    def __init__(self) -> None:
        self.times, self.written, self.senders = array("q"), array("q"), array("q")
        self.is_old = False  # its senders are bare numbers

    def contacts(self, other: int) -> Iterator[Contact]:
        # Messages come in the order of their ids, which for imported ones is not that of time.
        for at in np.argsort(self.times, kind="stable").data:
            sender = self.senders[at]
            yield (
                self.times[at],
                self.written[at] or None,
                None if sender == _CALL else "me" if sender == other else "them",
            )


class _Account:
    def __init__(self, json: JsonStream, options: Options) -> None:
        self._json = json
        self._options = options
        self._wait = options.wait_hours * 3600
        self._book = BookRecord()
        self._namesakes = Namesakes()
        self._skipped = 0
        self._end = 0  # the export was made no earlier than its last message, in whichever chat

    def read_chat(self, keys: Iterator[str]) -> None:
        """One chat, or the account, which is the same object with `chats` for `messages`."""
        about: dict[str, Any] = {}
        timeline = None
        for key in keys:
            if key == "messages":
                timeline = self._read_messages(about.get("type", "personal_chat"))
            elif key == "chats":
                self._read_chats()
            elif key in ("name", "type", "id"):
                about[key] = self._json.take()
            else:
                self._json.take()
        if timeline is None:
            return
        if about.get("type") != "personal_chat" or about.get("id") == _TELEGRAM:
            self._skipped += 1
        else:
            self._add(about, timeline)

    def contents(self) -> Contents:
        entries = self._book.entries
        if not entries:
            raise UserError("That export has no messages in one-to-one chats.")
        for entry in entries:
            expire(entry, self._wait, self._end + 1)
        entries.sort(key=lambda entry: entry.time)
        notes = [
            "An attempt is a message after 24 hours of silence, and a reply counts within "
            f"{self._options.wait_hours} h. No message text is kept."
        ]
        if self._skipped:
            notes.append(f"Chats left out for not being one-to-one: {self._skipped:,}.")
        return Contents([self._book], notes)

    def _read_chats(self) -> None:
        for key in self._json.keys():  # noqa: SIM118 - a cursor, not a dict
            if key != "list":
                self._json.take()
                continue
            for keys in self._json.objects():
                self.read_chat(key if key != "chats" else "" for key in keys)  # one level only

    def _read_messages(self, kind: object) -> _Timeline:
        timeline = _Timeline()
        for message in self._json.records(_FIELDS):
            if message.get("type") == "unsupported" and "date" not in message:
                continue
            try:
                time, written = self._moment(message)
                self._end = max(self._end, time)
                if kind == "personal_chat" and (sender := _sender(message)) is not None:
                    timeline.is_old |= isinstance(message.get("from_id"), int)
                    timeline.senders.append(sender)
                    timeline.times.append(time)
                    timeline.written.append(written or 0)
            except (KeyError, TypeError, ValueError, OverflowError):
                which = quoted(str(message.get("id", "?")))
                raise UserError(f"Message {which} has no readable type, date or sender.") from None
        return timeline

    def _moment(self, message: dict[str, Any]) -> tuple[int, int | None]:
        """Unix time, and local time, which is all that old exports have to match rows by."""
        time, written = 0, None
        if "date" in message or "date_unixtime" not in message:
            time, written = local(datetime.fromisoformat(message["date"]), self._options.zone)
        time = int(message.get("date_unixtime", time))
        check_moment(time, self._options.now, "A message's date")
        return time, written

    def _add(self, about: dict[str, Any], timeline: _Timeline) -> None:
        other: Any = about.get("id")
        title = printable(str(about.get("name") or ""))
        known = isinstance(other, int) and 0 < other < 2**63
        other = _id(other) if known and timeline.is_old else other
        if not known or len(set(timeline.senders) - {other, _CALL}) > 1:
            raise UserError(f"I can't tell who is who in the chat {quoted(title)}.")
        entries = list(find_attempts("", timeline.contacts(other), self._wait))
        if entries:
            name = self._namesakes.claim(_name(title))
            for entry in entries:
                entry.name = name
            self._book.people.append(PersonRecord(name, contacts=[other]))
            self._book.entries += entries
            check_people(len(self._book.people))
            check_entries(len(self._book.entries))


def _name(title: str) -> str:
    """Telegram allows longer names than we do, and blank ones."""
    title = title[:MAX_LENGTH]
    return clean_name(title) if name_key(title) else "Deleted account"


def _sender(message: dict[str, Any]) -> int | None:
    """Who wrote, or None for what is not contact: a missed call, a pinned message and such."""
    if message["type"] == "message":
        return _id(message["from_id"])
    if message["type"] not in ("service", "unsupported"):
        raise ValueError
    picked_up = message.get("action") == "phone_call" and "duration_seconds" in message
    return _CALL if picked_up else None


def _id(value: object) -> int:
    """New exports write user123, and old ones 123 or 123 + 2³²."""
    if isinstance(value, int) and value >> 32 == 1:
        return value - 2**32
    return int(str(value).removeprefix("user").replace("channel", "-"))
