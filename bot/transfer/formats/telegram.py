"""Telegram Desktop's result.json: one chat or a whole account. No message's text is kept."""

from array import array
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import numpy as np

from bot.errors import UserError, quoted
from bot.parsing.names import printable
from bot.transfer.formats.cells import check_moment, local
from bot.transfer.formats.json_stream import JsonStream
from bot.transfer.limits import check_people
from bot.transfer.records import ChatLog, Contents, Options
from storage.models import Side

_FIELDS = {"id", "type", "date", "date_unixtime", "from_id", "reactions"}
_FIELDS |= {"action", "duration_seconds", "is_missed"}
_CALLS = ("phone_call", "conference_call")
_TELEGRAM = 777_000  # sends login codes, in what looks like a personal chat
_CALL = 0  # stands for the sender of a call that was picked up
_UNREADABLE = (AttributeError, KeyError, TypeError, ValueError, OverflowError)
_PROBLEMS_SHOWN = 3
_WHO_IS_WHO = "I can't tell who is who in that chat."


def read_chat_export(json: JsonStream, options: Options) -> Contents:
    account = _Account(json, options)
    account.read_chat(json.keys())
    json.finish()
    return account.contents()


class _Messages:
    """Who made contact when, packed tight: one chat can have millions of messages."""

    def __init__(self) -> None:
        self.times, self.written, self.senders = array("I"), array("I"), array("q")
        self.is_reaction = bytearray()
        self.is_old = False  # its senders are bare numbers
        self.problem = ""

    def add(self, time: int, written: int | None, sender: int, *, reaction: bool = False) -> None:
        self.senders.append(sender)
        self.times.append(time)
        self.written.append(written or 0)
        self.is_reaction.append(reaction)

    def log(self, contact: int, name: str, theirs: int) -> ChatLog:
        times, written = array("I"), array("I")
        sides: list[Side | None] = []
        last_writer = None
        # Messages come in the order of their ids, which for imported ones is not that of time.
        for at in np.argsort(self.times, kind="stable").data:
            sender = self.senders[at]
            if self.is_reaction[at] and sender == last_writer:
                continue  # nobody answers their own message
            if self.is_reaction[at] or sender == _CALL:
                sides.append(None)
            else:
                sides.append("me" if sender == theirs else "them")
                last_writer = sender
            times.append(self.times[at])
            written.append(self.written[at])
        return ChatLog(contact, name, times, sides, written)


class _Account:
    def __init__(self, json: JsonStream, options: Options) -> None:
        self._json = json
        self._options = options
        self._chats: list[ChatLog] = []
        self._owner: object = None
        self._problems: list[tuple[str, str]] = []  # the name of a chat, and why it is left out
        self._skipped = 0
        self._end = 0  # the export was made no earlier than its last message, in whichever chat

    def read_chat(self, keys: Iterator[str]) -> None:
        """One chat, or the account, which is the same object with `chats` for `messages`."""
        about: dict[str, Any] = {}
        messages = None
        for key in keys:
            if key == "messages":
                messages = self._read_messages(about.get("type", "personal_chat"))
            elif key == "chats":
                self._read_chats()
            elif key == "personal_information":
                owner = {field: self._json.take() for field in self._json.keys()}  # noqa: SIM118
                self._owner = owner.get("user_id")
            elif key in ("name", "type", "id"):
                about[key] = self._json.take()
            else:
                self._json.take()
        if messages is None:
            return
        if about.get("type") != "personal_chat" or about.get("id") == _TELEGRAM:
            self._skipped += 1
        else:
            self._add(about, messages)

    def contents(self) -> Contents:
        if not self._chats:
            problems = (problem for _, problem in self._problems)
            raise UserError(next(problems, "That export has no messages in one-to-one chats."))
        notes = [
            f"Left out the chat {quoted(name)}. {problem}"
            for name, problem in self._problems[:_PROBLEMS_SHOWN]
        ]
        if more := len(self._problems[_PROBLEMS_SHOWN:]):
            notes.append(f"Other chats left out as unreadable: {more:,}.")
        if self._skipped:
            notes.append(f"Chats left out for not being one-to-one: {self._skipped:,}.")
        return Contents([], notes, self._chats, self._end)

    def _read_chats(self) -> None:
        for key in self._json.keys():  # noqa: SIM118 - a cursor, not a dict
            if key != "list":
                self._json.take()
                continue
            for keys in self._json.objects():
                self.read_chat(key if key != "chats" else "" for key in keys)  # one level only

    def _read_messages(self, kind: object) -> _Messages:
        messages = _Messages()
        for message in self._json.records(_FIELDS):
            if messages.problem or (message.get("type") == "unsupported" and "date" not in message):
                continue
            try:
                time, written = self._moment(message)
                self._end = max(self._end, time)
                if kind == "personal_chat" and (sender := _sender(message)) is not None:
                    messages.is_old |= isinstance(message.get("from_id"), int)
                    messages.add(time, written, sender)
                    if "reactions" in message:
                        self._add_reactions(messages, message["reactions"], time, written, sender)
            except UserError as error:
                messages.problem = error.problem
            except _UNREADABLE:
                which = quoted(str(message.get("id", "?")))
                messages.problem = f"Message {which} has no readable type, date or sender."
        return messages

    def _add_reactions(
        self, messages: _Messages, reactions: Any, sent: int, sent_local: int | None, author: int
    ) -> None:
        """A reaction has only a local time, so it is placed by its distance from its message."""
        for each in (each for kind in reactions for each in kind.get("recent", ())):
            if "date" not in each or (sender := _id(each["from_id"])) == author:
                continue
            time, written = local(datetime.fromisoformat(each["date"]), self._options.zone)
            if written and sent_local:
                time = sent + written - sent_local
            messages.add(max(sent, min(time, self._options.now)), written, sender, reaction=True)

    def _moment(self, message: dict[str, Any]) -> tuple[int, int | None]:
        """Unix time, and local time, which is all that old exports have to match rows by."""
        time, written = 0, None
        if "date" in message or "date_unixtime" not in message:
            time, written = local(datetime.fromisoformat(message["date"]), self._options.zone)
        time = int(message.get("date_unixtime", time))
        check_moment(time, self._options.now, "A message's date")
        return time, written

    def _add(self, about: dict[str, Any], messages: _Messages) -> None:
        name, contact = printable(str(about.get("name") or "")), about.get("id")
        if not isinstance(contact, int) or not 0 < contact < 2**63:
            self._problems.append((name, _WHO_IS_WHO))
            return
        contact = _id(contact) if messages.is_old else contact
        senders = set(messages.senders) - {_CALL}
        # Where the other person writes under another id, the owner's tells the two apart.
        others = [each for each in senders if each != self._owner] if self._owner else []
        theirs = others[0] if len(others) == 1 and self._owner in senders else contact
        if messages.problem or len(senders - {theirs}) > 1:
            self._problems.append((name, messages.problem or _WHO_IS_WHO))
        elif senders:
            self._chats.append(messages.log(contact, name, theirs))
            check_people(len(self._chats))


def _sender(message: dict[str, Any]) -> int | None:
    """Who wrote, or None for what is not contact: a missed call, a pinned message and such."""
    if message["type"] == "message":
        return _id(message["from_id"])
    if message["type"] not in ("service", "unsupported"):
        raise ValueError
    picked_up = message.get("action") in _CALLS and "duration_seconds" in message
    return _CALL if picked_up and not message.get("is_missed") else None


def _id(value: object) -> int:
    """New exports write user123, and old ones 123 or 123 + 2³²."""
    if isinstance(value, int) and value >> 32 == 1:
        return value - 2**32
    return int(str(value).removeprefix("user").replace("channel", "-"))
