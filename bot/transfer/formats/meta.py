"""Instagram and Messenger JSON: one file, or all the files of a download. No text is kept."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

import numpy as np

from bot.errors import UserError
from bot.parsing.names import name_key, printable
from bot.transfer.formats.cells import check_moment
from bot.transfer.formats.json_stream import JsonStream
from bot.transfer.formats.zips import mended
from bot.transfer.limits import check_people
from bot.transfer.records import ChatLog, Contents, Options, Question
from storage.models import Side

_Kind = Literal["message", "call", "reaction"]

_SIGNATURE = re.compile(
    r'\A\s*\{\s*"participants"\s*:|"(threadName|thread_path|sender_name|senderName)"\s*:\s*"'
)
PART = re.compile(r"message_\d+\.json$")
_FIELDS = {"sender_name", "senderName", "timestamp_ms", "timestamp"}
_FIELDS |= {"type", "content", "call_duration", "missed", "reactions"}
# Newer exports have no `type`, and write these as if someone had typed them.
_NOTICE = re.compile(
    r"You are now connected on Messenger\.?|You can now (message and call|call) each other.*"
    r"|Say hi to your new Facebook friend, .*|.{1,64} started (an audio call|a video chat)"
)
_REACTION = re.compile(r"Liked a message|(.{1,64} r|R)eacted .{1,40} to your message ?")
_NO_CHATS = "That export has no messages in one-to-one chats. More than two names make a group."
_WHO_IS_WHO = "I can't tell who is who in that chat."


def is_chat(head: str) -> bool:
    return bool(_SIGNATURE.search(head))


def read_meta(files: Iterable[tuple[str, JsonStream]], options: Options) -> Contents:
    """Takes each file with its path in the download."""
    threads, problems = _read_threads(files, options.now)
    pairs = [thread for thread in threads if not thread.is_group and thread.times]
    user = _find_user([thread for thread in pairs if len(thread.names) == 2], options)
    chats = []
    for thread in pairs:
        if (other := thread.other(user)) is None:
            problems.append(_WHO_IS_WHO)
        else:
            chats.append(thread.log(other))
    uses = Counter(chat.contact for chat in chats)  # namesakes, where the files have no ids
    problems += ["Those chats have the same name." for chat in chats if uses[chat.contact] > 1]
    chats = [chat for chat in chats if uses[chat.contact] == 1 and chat.times]
    if not chats:
        raise UserError(problems[0] if problems else _NO_CHATS)
    check_people(len(chats))
    left_out = {
        "not being one-to-one": sum(thread.is_group for thread in threads),
        "being damaged, or unclear about who is who": len(problems),
    }
    notes = [f"Chats left out for {why}: {count:,}." for why, count in left_out.items() if count]
    return Contents([], notes, chats)


class _Thread:
    """One chat, packed tight: it can have millions of messages."""

    def __init__(self) -> None:
        self.id = self.title = ""
        self.names: set[str] = set()
        self.is_group = False
        self.times: dict[tuple[str, _Kind], array[int]] = defaultdict(partial(array, "q"))  # in ms

    def meet(self, name: str) -> None:
        if not self.is_group:
            self.names.add(name)
            self.is_group = len(self.names) > 2

    def join(self, part: _Thread) -> None:
        self.id, self.title = self.id or part.id, self.title or part.title
        self.is_group |= part.is_group
        for name in part.names:
            self.meet(name)
        for key, times in part.times.items():
            self.times[key] += times

    def titled(self) -> str | None:
        """Whom the chat is named after. An encrypted one has a number after the name."""
        spellings = (self.title, re.sub(r"_\d+$", "", self.title))
        return next((name for name in spellings if name in self.names), None)

    def other(self, user: set[str]) -> str | None:
        """Who is not the user, if that can be told."""
        titled, others = self.titled(), self.names - user
        if len(self.names) == 1:  # notes to self, or the other is named in the title alone
            return self.title if self.title and titled is None else None
        return others.pop() if len(others) == 1 else titled

    def log(self, other: str) -> ChatLog:
        keys = list(self.times)
        moments = np.concatenate(list(self.times.values()))
        sources = np.repeat(np.arange(len(keys), dtype="B"), [len(self.times[k]) for k in keys])
        order = np.argsort(moments, kind="stable")
        times = array("q")
        sides: list[Side | None] = []
        writer = None
        for moment, source in zip(moments[order].data, sources[order].data, strict=True):
            name, kind = keys[source]
            if kind == "message":
                writer = name
                sides.append("me" if name == other else "them")
            elif kind == "call" or name != writer:  # nobody's reaction answers their own message
                sides.append(None)
            else:
                continue
            times.append(moment // 1000)
        return ChatLog(f"meta:{self.id or name_key(other)}", other, times, sides)


def _read_threads(
    files: Iterable[tuple[str, JsonStream]], now: int
) -> tuple[list[_Thread], list[str]]:
    """The chats with their parts joined, and what is wrong with each of the rest."""
    threads: dict[str, _Thread] = defaultdict(_Thread)
    problems, keys = {}, {}
    for path, json in files:
        folder = PART.sub("", path)
        try:
            part = _read_part(json, now)
        except UserError as error:
            problems[folder] = str(error)
        else:
            keys[folder] = part.id or folder
            threads[keys[folder]].join(part)
    for folder in problems.keys() & keys.keys():  # a missing part would look like a long silence
        threads.pop(keys[folder], None)
    return list(threads.values()), list(problems.values())


def _read_part(json: JsonStream, now: int) -> _Thread:
    part = _Thread()
    for key in json.keys():  # noqa: SIM118 - a cursor, not a dict
        if key == "messages":
            _read_messages(json, part, now)
        elif key == "participants":
            for each in _listed(json.whole()):
                part.meet(_name(each.get("name") if isinstance(each, dict) else each))
        elif key in ("title", "threadName"):
            part.title = _name(json.take())
        elif key == "thread_path":  # inbox/NAME_ID, of which only the id never changes
            part.id = re.split("[/_]", str(json.take() or ""))[-1]
        elif key == "thread_type":
            part.is_group |= json.take() == "RegularGroup"
        else:
            json.take()
    json.finish()
    return part


def _read_messages(json: JsonStream, part: _Thread, now: int) -> None:
    names: dict[object, str] = {}  # mended once, and not for each message

    def add(who: object, kind: _Kind, time: object) -> None:
        if part.is_group:
            return
        if not isinstance(who, str) or not isinstance(time, int | float):
            raise UserError("A message in that chat has no readable time or sender.")
        if who not in names:
            names[who] = _name(who)
            part.meet(names[who])
        seconds = time / 1000 if time > 10**11 else time  # reactions are timed in seconds
        check_moment(int(seconds), now, "A message's date")
        part.times[names[who], kind].append(round(seconds * 1000))

    for message in json.records(_FIELDS):
        sender = message.get("sender_name", message.get("senderName"))
        if kind := _kind(message):
            add(sender, kind, message.get("timestamp_ms", message.get("timestamp")))
        for each in _listed(message.get("reactions")):
            if isinstance(each, dict) and each.get("timestamp") and each.get("actor") != sender:
                add(each.get("actor"), "reaction", each["timestamp"])


def _kind(message: dict[str, Any]) -> _Kind | None:
    """None for what is not contact: a missed call or a notice."""
    if "call_duration" in message or message.get("type") == "Call":
        return "call" if message.get("call_duration") and not message.get("missed") else None
    text = str(message.get("content"))
    if message.get("type") in ("Subscribe", "Unsubscribe") or _NOTICE.fullmatch(text):
        return None
    return "reaction" if _REACTION.fullmatch(text) else "message"


def _find_user(pairs: list[_Thread], options: Options) -> set[str]:
    """The user's name, or names: Instagram and Messenger may each have their own."""
    everyone = {name for thread in pairs for name in thread.names}
    if "me" in options.answers:
        answer = name_key(options.answers["me"])
        if named := {name for name in everyone if name_key(name) == answer}:
            return named
    titled = [(thread, name) for thread in pairs if (name := thread.titled()) is not None]
    if titled:
        return {name for thread, other in titled for name in thread.names - {other}}
    in_all = everyone.intersection(*(thread.names for thread in pairs))
    if len(in_all) == 2:
        choices = {name: name for name in sorted(in_all) if name}
        raise Question("Which one is you?", "me", choices, "--me NAME")
    return in_all


def _name(value: object) -> str:
    return printable(mended(str(value or ""), "latin-1"))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
