"""Walking through JSON too large to hold, one value at a time."""

import codecs
import re
from collections.abc import Container, Iterator
from itertools import chain
from typing import Any, BinaryIO

import ijson

from bot.errors import UserError
from bot.transfer.limits import MAX_PIECE

_Token = tuple[str, Any]

_CHUNK = 2**16
_MAX_DEPTH = 64
_ESCAPE_CHARACTERS = "\\ux0123456789abcdefABCDEF"
_LONE_SURROGATE = re.compile(
    r"\\u[dD](?:[89abAB]\w\w(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]\w\w\\u[dD])[c-fC-F]\w\w)"
)
_TOO_DEEP = "That JSON is nested too deeply to be an export."
_TOO_LONG = "That JSON has a value far too long to be part of an export."
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class JsonStream:
    """A cursor. After each key or item that it yields, the caller must take or skip the value."""

    def __init__(self, stream: BinaryIO, encoding: str) -> None:
        self._events = chain.from_iterable(_batches(stream, encoding))

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next; none if something else does."""
        if self._enter("start_map"):
            for kind, key in self._events:
                if kind == "end_map":
                    return
                yield key

    def first_key(self, among: Container[str]) -> str | None:
        for key in self.keys():
            if key in among:
                return key
            self.take()
        return None

    def take(self) -> Any:
        """The next value if it is a plain one. A list or an object is skipped, and gives None."""
        kind, value = next(self._events)
        if kind in _STEPS:
            self._leave()
        return value

    def objects(self) -> Iterator[Iterator[str]]:
        """The keys of each object in the list that comes next."""
        for _ in self._items():
            yield (key for _, key in iter(self._events.__next__, ("end_map", None)))

    def whole(self) -> Any:
        """The next value, with all that is in it. It must be small."""
        return self._build(*next(self._events))

    def records(self, wanted: Container[str]) -> Iterator[dict[str, Any]]:
        """The wanted fields of each object in the list that comes next."""
        events = self._events
        for _ in self._items():
            record = {}
            for kind, key in events:
                if kind == "end_map":
                    break
                kind, value = next(events)
                if key in wanted:
                    record[key] = self._build(kind, value) if kind in _STEPS else value
                elif kind in _STEPS:
                    self._leave()
            yield record

    def finish(self) -> None:
        """Read to the end, so that whatever is wrong there comes to light."""
        next(self._events, None)

    def _build(self, kind: str, value: Any) -> Any:
        builder, depth, size = ijson.ObjectBuilder(), 0, 0
        while True:
            builder.event(kind, value)
            depth += _STEPS.get(kind, 0)
            size += len(repr(value))
            if not depth:
                return builder.value
            if depth > _MAX_DEPTH:
                raise UserError(_TOO_DEEP)
            if size > MAX_PIECE:
                raise UserError(_TOO_LONG)
            kind, value = next(self._events)

    def _items(self) -> Iterator[None]:
        if not self._enter("start_array"):
            raise UserError("That JSON has something else where a list should be.")
        for kind, _ in self._events:
            if kind == "end_array":
                return
            if kind != "start_map":
                raise UserError("That JSON has something else where an object should be.")
            yield

    def _enter(self, expected: str) -> bool:
        kind, _ = next(self._events)
        if kind != expected and kind in _STEPS:
            self._leave()
        return kind == expected

    def _leave(self) -> None:
        depth = 1
        for kind, _ in self._events:
            if kind in _STEPS:
                depth += _STEPS[kind]
                if not depth:
                    return
                if depth > _MAX_DEPTH:
                    raise UserError(_TOO_DEEP)


def _batches(stream: BinaryIO, encoding: str) -> Iterator[list[_Token]]:
    decoder = codecs.getincrementaldecoder(encoding)()
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    held, unfinished = "", 0
    try:
        while chunk := stream.read(_CHUNK):
            text = held + decoder.decode(chunk)
            whole = text.rstrip(_ESCAPE_CHARACTERS)  # the rest may be half of an escape
            held = text[len(whole) :]
            if whole:
                parser.send(_repaired(whole))
            unfinished = 0 if events else unfinished + len(chunk)
            if unfinished > MAX_PIECE:
                raise UserError(_TOO_LONG)
            yield events
            events.clear()
    except ijson.JSONError, UnicodeError:  # their words may quote a message
        raise UserError("That JSON is damaged. Export it again.") from None
    try:
        parser.close()
    except ijson.JSONError:
        raise UserError("That JSON is cut short. Export it again.") from None
    yield events


def _repaired(text: str) -> bytes:
    r"""Valid JSON, from the \x0C that Telegram Desktop writes and from halves of emoji."""
    # With escaped backslashes out of the way, each one that is left starts an escape.
    text = text.replace("\\\\", r"\u005c").replace(r"\x", r"\u00")
    return _LONE_SURROGATE.sub("", text).encode()
