"""Walking through JSON too large to hold, one value at a time."""

import codecs
import re
from collections.abc import Callable, Container, Iterator, Mapping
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
            yield self._keys()

    def values(self, key: str) -> Iterator[Any]:
        """Each plain value in the list that comes next. Of an object, the one under `key`."""
        self._enter_list()
        for kind, value in iter(self._events.__next__, ("end_array", None)):
            if kind == "start_map":
                for each in self._keys():
                    if each == key:
                        yield self.take()
                    else:
                        self.take()
            elif kind in _STEPS:
                self._leave()
            else:
                yield value

    def records(
        self, wanted: Container[str], nested: Mapping[str, Callable[[], Any]] = {}
    ) -> Iterator[dict[str, Any]]:
        """The wanted plain fields of each object in the list that comes next.

        A key in `nested` has its value read from this cursor by the function given for it.
        """
        events = self._events
        for _ in self._items():
            record = {}
            for kind, key in events:
                if kind == "end_map":
                    break
                if key in nested:
                    record[key] = nested[key]()
                    continue
                kind, value = next(events)
                if kind in _STEPS:
                    self._leave()
                elif key in wanted:
                    record[key] = value
            yield record

    def finish(self) -> None:
        """Read to the end, so that whatever is wrong there comes to light."""
        next(self._events, None)

    def _keys(self) -> Iterator[str]:
        return (key for _, key in iter(self._events.__next__, ("end_map", None)))

    def _enter_list(self) -> None:
        if not self._enter("start_array"):
            raise UserError("That JSON has something else where a list should be.")

    def _items(self) -> Iterator[None]:
        self._enter_list()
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
                    raise UserError("That JSON is nested too deeply to be an export.")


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
                raise UserError("That JSON has a value far too long to be part of an export.")
            yield events
            events.clear()
    except (ijson.JSONError, UnicodeError):  # their words may quote a message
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
