"""WhatsApp's "Export chat", from Android or iOS, in the phone's own locale. No text is kept.

Android writes `DATE, TIME - Name: text`, and iOS `[DATE, TIME] Name: text`. Other lines continue
a message.
"""

import io
import json
import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import count, groupby, pairwise, takewhile
from typing import BinaryIO

from bot.errors import UserError, quoted
from bot.parsing.dates import CLOCK_SKEW
from bot.parsing.names import name_key, near_miss, printable, unaccented
from bot.transfer.formats.cells import DAY, local
from bot.transfer.formats.whatsapp_words import DELETED, ENCRYPTED, GROUP, MISSED_CALL
from bot.transfer.records import ChatLog, Contents, DateOrderNeeded, Options, Question
from storage.models import Side

_BIDI = "\u061c\u200e\u200f\u202a-\u202e\ufeff"  # invisible, and scattered throughout
_STOP = rf"[{_BIDI}]?[./-]\s?"
_DATE = rf"\d{{1,4}}{_STOP}\d\d?{_STOP}\d{{1,4}}\b\.?"
_HALF = r"[^\d\n\[\]:-]{0,20}"  # room for "p. m.", before the hour or after the minute
_STAMP = rf"({_DATE})({_HALF}\d\d?(?:[:.]| h )\d\d)(?:(?:[:.]| min )(\d\d))?({_HALF})"
# What WhatsApp may have written in someone's name. What people type is never even captured.
_APP_TEXT = rf"(?: ?\u200e|\u200f?(?:{ENCRYPTED})).{{0,300}}|\u200f?(?:{MISSED_CALL})[ \t]*(?!.)"
_SENDER = rf"([^\n:]{{1,100}}(?::[^\s:][^\n:]{{0,40}})?):(?: ({_APP_TEXT})|(?!\S))"
_REST = rf"(?:{_SENDER}|(.{{0,300}}))"  # a line with no sender is a notice
_ANDROID = re.compile(rf"\n([{_BIDI}]*){_STAMP} [-–] {_REST}")
_IOS = re.compile(rf"\n([{_BIDI}]*)\[[{_BIDI}]*{_STAMP}\] {_REST}")
# Looser, so that a chat with strange dates is refused as a chat, and not as a table.
_CHAT = re.compile(
    r'[^\n\t;"]{0,12}\d[^\n\t;"]{3,40} [^\d\s,;]{0,4}'
    r"\d\d?(?:[:.]| h )\d\d[^\n\t,;]{0,24}(?:\]|\s[-–]) "
    r"(?:[^\n\t;]+:(?!\S)|[^\n\t;,]{20}|[^\n\t;,]*(?:\n|$))"  # a sender, or a notice's prose
)

_MEDIA = re.compile(rf"<.+>|https://|omitted|{DELETED}|^\W*\w+\s?:$")  # the last is a poll
_PICKED_UP = re.compile(r"\u200e[^\u200e\d]+\u200e\d+\s?\w+\.?(?: \d+\s?\w+\.?)?")  # Call, 5 min
_TITLE = re.compile(
    r".*WhatsApp.*? (?:-|with|mit|con|com|avec|met|med|dengan|cu|z"
    r"|s uživatelem|с контактом|с|з|مع|עם) (.+)"
    r"|(.+?)(?: ile|との|님과의|님과) ?WhatsApp.*"
)

# The hour at which each name for a part of the day begins. It lasts for up to twelve.
_PARTS_OF_DAY = {
    0: "am vorm morgens fm ap dop de vm öö sa pg pagi πμ дп ص قظ قبلازظهر לפנהצ priekšp priešpiet "
    "上午 凌晨 清晨 早上 午夜 午前 오전 새벽 सुबह पूर्वाह्न ก่อนเที่ยง damanhã damadrugada",
    6: "mittags 中午 दोपहर",
    12: "pm nachm abends em ip odp pop du nm ös ch ptg μμ пп م بظ بعدازظهر אחהצ pēcp popiet "
    "下午 傍晚 晚上 午後 오후 저녁 शाम अपराह्न หลังเที่ยง datarde danoite",
    18: "nachts रात 밤",
}
_BEGINS = {word: hour for hour, words in _PARTS_OF_DAY.items() for word in words.split()}
_FILLER = re.compile(rf"\b(?:г|ч|น|kl|klo|h|s|uhr|be|à|às)\b|[\s.,،'\"״{_BIDI}]")

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_EPOCH = datetime(1970, 1, 1)
_LAUNCH = date(2009, 1, 1)
_BUDDHIST_ERA = 543
_PASTED_DAYS = 3  # so many may be out of order even in a short chat
_TRAVEL = 26 * 3600  # the furthest that a clock can be put back
_MOST_SPELLINGS = 50_000  # of days, or of names
_UNREADABLE = -(2**40)  # stays negative whatever is added to it
_SOMEONE = "The other person"
_GREGORIAN = "Set the phone to the Gregorian calendar, and export it again."
_MESSAGE, _CALL, _NOTICE = range(3)


def is_chat(head: str) -> bool:
    """Whether a file that begins so is a chat: it opens with a time, and someone says something."""
    head = _spaced(head)
    first = _CHAT.match(head.lstrip("\ufeff \r\n"))
    return bool(first and re.search(r"(?:\]|\s[-–]) [^\n\t;]+:\s| WhatsApp", head))


def read_whatsapp(stream: BinaryIO, options: Options) -> Contents:
    lines = _Lines(stream)
    midnights, date_note = _read_days(lines, options)
    written, senders, left_out = _messages(lines, midnights)
    writers = [lines.names[sender] for sender in dict.fromkeys(senders) if sender]
    if _is_group(lines, writers, options):
        raise UserError("That looks like a group chat. I can only count chats between two people.")
    if not writers:
        raise UserError("That WhatsApp chat has no messages.")
    times = _in_zone(written, options)
    other = _other_person(writers, lines.title, options)
    side_of: list[Side | None] = ["me" if name == other else "them" for name in lines.names]
    side_of[0] = None
    notes = [date_note]
    if left_out:
        notes.append(f"Lines left out, as they look pasted from elsewhere: {left_out:,}.")
    sides = [side_of[sender] for sender in senders]
    return Contents(
        [], notes, [ChatLog(f"whatsapp:{name_key(other)}", other, times, sides, written)]
    )


class _Lines:
    """The lines that begin like a message, packed tight. Days and names go by number."""

    def __init__(self, stream: BinaryIO) -> None:
        self.days, self.seconds, self.senders = array("i"), array("q"), array("i")
        self.kinds = bytearray()
        self.title = ""  # iOS puts its opening notice under the name of the chat
        self.about_groups: set[str] = set()  # notices
        days: dict[str, int] = defaultdict(count().__next__)
        names: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        sender_of = lru_cache(64)(lambda name: names[printable(name)])
        clock_of = lru_cache(2**13)(_read_clock)
        second_of = lru_cache(128)(lambda digits: int(digits or 0))
        for found in _scan(stream):
            marks, dates, clocks, seconds, halves, senders, texts, notices = zip(
                *found, strict=True
            )
            if not self.kinds and texts[0] and _kind(marks[0], texts[0]) == _NOTICE:
                self.title = printable(senders[0])
                notices += tuple(takewhile(bool, texts[:3]))  # later ones may be of group calls
            self.about_groups.update(each for each in notices if each and re.search(GROUP, each))
            self.days.extend(map(days.__getitem__, dates))
            minutes = map(clock_of, clocks, halves, strict=True)
            self.seconds.extend(map(int.__add__, minutes, map(second_of, seconds), strict=True))
            self.senders.extend(map(sender_of, senders))
            self.kinds.extend(map(_kind, marks, texts, strict=True))
            if max(len(days), len(names), len(self.about_groups)) > _MOST_SPELLINGS:
                raise UserError("That file has too many days or names to be one WhatsApp chat.")
        self.dates, self.names = list(days), list(names)


def _scan(stream: BinaryIO) -> Iterator[list[tuple[str, ...]]]:
    """The parts of each line that begins like a message, a block of the file at a time."""
    head = stream.read(4096)
    stream.seek(0)
    encoding = json.detect_encoding(head)
    start = "\n" + _spaced(head.decode(encoding, "replace")).lstrip()
    pattern = _IOS if _IOS.match(start) else _ANDROID
    if not pattern.match(start):
        raise UserError(
            "I can't read how that WhatsApp chat writes its dates. "
            "Set the phone to the Gregorian calendar, or to English, and export it again."
        )
    text = io.TextIOWrapper(stream, encoding)
    rest = "\n"
    try:
        while block := text.read(2**17):
            whole, _, last = (rest + _spaced(block)).rpartition("\n")
            rest = "\n" + last[:1000]  # only the start of a line matters
            if found := pattern.findall(whole):
                yield found
    except UnicodeDecodeError:
        raise UserError("That WhatsApp chat is not UTF-8. Send it as it was exported.") from None
    finally:
        text.detach()  # or it would close the caller's stream
    if found := pattern.findall(rest):
        yield found


def _spaced(text: str) -> str:
    """Phones write some spaces as ones that do not break."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def _kind(mark: str, text: str) -> int:
    """iOS begins notices, calls and media with U+200E, and for media begins the line so too."""
    if not text:
        return _MESSAGE
    text = text.strip()
    if _PICKED_UP.fullmatch(text):
        return _CALL
    is_media = "\u200e" in mark and text.count("\u200e") == 1 and not text.endswith((".", "。"))
    return _MESSAGE if is_media or _MEDIA.search(text) else _NOTICE


def _read_clock(clock: str, after: str) -> int:
    """Seconds since midnight."""
    hour, minute = map(int, re.findall(r"\d+", clock))
    if part := _FILLER.sub("", re.sub(r"[\d:]", " ", f"{clock} {after}").lower()):
        if part not in _BEGINS or hour > 12:
            return _UNREADABLE
        hour = (_BEGINS[part] + (hour - _BEGINS[part]) % 12) % 24
    return hour * 3600 + minute * 60 if hour < 24 and minute < 60 else _UNREADABLE


def _read_days(lines: _Lines, options: Options) -> tuple[list[int], str]:
    """When each of the file's days began, in the order that makes most of them real and rising."""
    latest = (_EPOCH + timedelta(seconds=options.now + DAY)).date()
    readings = {
        order: [_midnight(text, order, latest) for text in lines.dates] for order in _ORDERS
    }
    runs = [day for day, _ in groupby(lines.days)]

    def faults(order: str) -> int:
        real = [readings[order][day] for day in runs if readings[order][day] >= 0]
        return len(runs) - len(real) + sum(one > two + DAY for one, two in pairwise(real))

    def span(order: str) -> int:
        return max(readings[order]) - readings[order][0]

    def first_day(order: str) -> str:
        day = _EPOCH + timedelta(seconds=readings[order][0])
        return f"{day.day} {day:%B %Y}"

    shown = quoted(printable(lines.dates[0]))
    scores = {order: faults(order) for order in _ORDERS if readings[order][0] >= 0}
    if not scores:
        raise UserError(
            f"That chat begins on {shown}, which is in the future or in a calendar that I can't "
            f"read. {_GREGORIAN}"
        )
    if min(scores.values()) > max(_PASTED_DAYS, len(runs) / 4):
        raise UserError(f"That chat's dates make no sense in a calendar that I know. {_GREGORIAN}")
    best = [order for order in scores if scores[order] == min(scores.values())]
    if len(best) > 1 and "ymd" in best:
        # Few phones write 26/03/14. Korean ones do, and otherwise the days pass for years.
        korean = re.fullmatch(r"\d\d\. \d\d?\. \d\d?\.", lines.dates[0])
        best = ["ymd"] if korean or span("ymd") < min(map(span, best[:-1])) else best[:-1]
    order = best[0]
    if readings[order] != readings[best[-1]]:
        if options.date_order is None:
            one, other = map(first_day, best)
            raise DateOrderNeeded(f"{shown} could be {one} or {other}, and no other date tells.")
        order = options.date_order
    return readings[order], f"Dates are read {_ORDERS[order]}: {shown} is {first_day(order)}."


def _midnight(text: str, order: str, latest: date) -> int:
    parts = dict(zip(order, re.findall(r"\d+", text), strict=True))
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if 2000 + year <= latest.year else 2500
    try:
        day = date(year - _BUDDHIST_ERA * (year > 2500), int(parts["m"]), int(parts["d"]))
    except ValueError:
        return _UNREADABLE
    return (day - _EPOCH.date()).days * DAY if _LAUNCH <= day <= latest else _UNREADABLE


def _messages(lines: _Lines, midnights: list[int]) -> tuple[array[int], array[int], int]:
    """Each message's local time and sender (0 for a call), and how many lines were left out.

    A line that goes back in time was pasted, unless a change of clocks can explain it. Then it
    keeps its place in the file, and takes the time of the line before.
    """
    written, senders = array("q"), array("i")
    ignored = {number for number, name in enumerate(lines.names) if name in ("", "Meta AI")}
    known: set[int] = set()
    crowded = len(lines.names) - len(ignored) > 2
    latest = pasted = unreadable = 0
    columns = zip(lines.days, lines.seconds, lines.senders, lines.kinds, strict=True)
    for day, second, sender, kind in columns:
        time = midnights[day] + second
        if time < 0:
            unreadable += 1
        elif kind == _NOTICE or sender in ignored:
            continue
        elif time < latest and (
            time < latest - _TRAVEL
            or (crowded and sender not in known)
            or sender in senders[bisect_left(written, time) : bisect_right(written, time)][:99]
        ):
            pasted += 1
        else:
            if time > latest:
                latest = time
            known.add(sender)
            written.append(latest)
            senders.append(sender if kind == _MESSAGE else 0)
    if unreadable > len(lines.days) / 20:
        raise UserError(
            f"I can't read the date or time of {unreadable:,} of that chat's {len(lines.days):,} "
            "messages. Set the phone to the Gregorian calendar and the 24-hour clock, "
            "and export it again."
        )
    return written, senders, pasted + unreadable


def _in_zone(written: array[int], options: Options) -> array[int]:
    times = array("q")
    latest = offset = until = 0
    for stamp in written:
        if stamp >= until:
            until = stamp - stamp % 900 + 900  # clocks change on a quarter of an hour
            offset = local(_EPOCH + timedelta(seconds=stamp), options.zone)[0] - stamp
        if stamp + offset > latest:
            latest = stamp + offset
        times.append(latest)
    if latest > options.now + CLOCK_SKEW:
        raise UserError(
            f"That chat ends in the future, if its times are in {options.zone}. "
            "Set your time zone, and send it again."
        )
    return times


def _is_group(lines: _Lines, writers: list[str], options: Options) -> bool:
    """Even if only two of its members wrote. A contact may have a name such as Acme group."""
    names = {*writers, lines.title} - {""}
    if len(names) > 2 or any(re.search(rf'(?:{GROUP}) ["“„«][^"”“»]*$', name) for name in names):
        return True  # a colon in a group's name makes its notice look like a sender
    if len(names) < 2:
        names.add(_name_in(options.file_name))
    anyone = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    return any(re.search(GROUP, anyone.sub("", printable(each))) for each in lines.about_groups)


def _other_person(writers: list[str], title: str, options: Options) -> str:
    if len(writers) == 1:
        title = title or _name_in(options.file_name)
        if name_key(title) == name_key(writers[0]):
            return writers[0]
        writers = [*writers, title or _SOMEONE]
    answer = options.answers.get("me", "")
    me = _closest(answer, writers)
    if me is None:
        one, other = map(quoted, writers)
        question = "Which one is you?"
        if answer:
            question = f"That chat is between {one} and {other}. {question}"
        raise Question(question, "me", {name: name for name in writers}, "--me NAME")
    other = writers[1 - writers.index(me)]
    if other == _SOMEONE:
        raise UserError(
            "Only you wrote in that chat, so it doesn't say who it is with. "
            "Name the file “WhatsApp Chat with NAME.txt”, and send it again."
        )
    return other


def _name_in(file_name: str) -> str:
    stem = re.sub(r"(?: ?\(\d+\))?\.(?:txt|zip)$", "", printable(file_name.replace("_", " ")))
    match = _TITLE.fullmatch(stem)
    return match[1] or match[2] if match else ""


def _closest(answer: str, names: list[str]) -> str | None:
    """The one name that was meant: in full, by how one of its words begins, or with a typo."""
    typed, keys = name_key(answer), {name: name_key(name) for name in names}
    start = f" {unaccented(typed)}"
    for matches in (
        [name for name in names if name == answer],
        [name for name in names if keys[name] == typed],
        [name for name in names if typed and start in f" {unaccented(keys[name])}"],
    ):
        if matches:
            return matches[0] if len(matches) == 1 else None
    typo = typed and near_miss(typed, list(keys.values()))
    return next((name for name in names if keys[name] == typo), None)
