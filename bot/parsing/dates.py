"""Typed days, times and waits. A date is in the user's time zone, and never in the future.

A general date parser would read Tom, May and "no" as dates. This one knows only `_FORMS`.
"""

import re
from calendar import isleap, monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.errors import AmbiguousError, UserError, quoted
from storage.models import MAX_WAIT_HOURS, DateOrder

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3])
} | {"sept": 9}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# Any time from here on is a positive timestamp in every zone.
EARLIEST = date(1971, 1, 1)
CLOCK_SKEW = 60  # Telegram dates our entries, and its clock may be a little ahead of ours

MAX_DATE_WORDS = 10  # on friday the 2nd of january 2026 at 5 pm

_COUNTS = {"a couple of": 2, "a couple": 2, "couple": 2, "a few": 3, "few": 3, "a": 1, "an": 1} | {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=1
    )
}
_COUNT = rf"(?P<count>[0-9]{{1,6}}|(?:{'|'.join(_COUNTS)})\b)"

_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
_UNIT = r"(?P<unit>d|day|w|wk|week|month|yr|year)s?"
_WEEKDAY = "|".join(WEEKDAYS)
SHORT_WEEKDAY = "mon|tues?|weds?|thu|thurs?|fri|sat|sun"
_ANY_WEEKDAY = f"{_WEEKDAY}|{SHORT_WEEKDAY}"
_PART_HOURS = {"morning": 9, "afternoon": 15, "evening": 19, "night": 21}
_PART = f"(?:{'|'.join(_PART_HOURS)})"
_AHEAD = (
    f"tomorrow(?: {_PART})?|next (?:week|weekend|month|year|{_ANY_WEEKDAY})"
    f"|in {_COUNT} (?:min|minute|hour|day|week|month|year)s?"
)
_LEAD = rf"(?:on )?(?:(?P<weekday>{_ANY_WEEKDAY}),? )?"

_PUNCTUATION = ".,;!"
_SHORTLY = re.compile(rf"(?:just )?now|{_COUNT} ?(?P<unit>m|min|minute|h|hr|hour)s? ago")
_INSTANT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}t[0-9:.+z-]+")
_SOME_DAY = re.compile(rf"(?:back )?in {_MONTH}")
_CLOCK_FIRST = re.compile(r"^((?:at )?[0-9:.]+ ?[ap]m|(?:at )?[0-9]+:[0-9]+),? (?![ap]m)(.+)")
_CLOCK = re.compile(
    r"""(?:^|,?\ ) (?:at\ )? (?P<hour>[0-9]{1,2})
    (?: (?::|\.(?=..\ ?[ap]m)) (?P<minute>[0-9]{2}) (?::[0-5][0-9])? | (?=\ ?[ap]m) )
    \ ?(?P<half>[ap]m)?$""",
    re.VERBOSE,
)

_WAIT = re.compile(rf"(?!an?$){_COUNT} ?(?P<unit>h|(?:hr|hour|day|wk|week|month|year)s?|d|w)?")
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}
_WAIT_EXAMPLE = "/settings wait 3 days"


@dataclass(frozen=True, slots=True)
class Now:
    """The user's clock and date order, which give "yesterday" and 03/04 their meaning."""

    time: int
    zone: ZoneInfo
    order: DateOrder | None = None

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(self.time, self.zone).date()


@dataclass(frozen=True, slots=True)
class When:
    time: int
    latest: int  # the last moment it could mean: for a bare day, that day's end
    zone: str | None = None  # set if it was typed, so that its day can stay the same


@lru_cache(maxsize=1024)  # a sentence asks again for each place where its name may be
def is_when(text: str) -> bool:
    """Whether `text` has the form of a date, as even `tomorrow` and `31 feb` do."""
    text = text.rstrip(_PUNCTUATION).lower()
    if _SHORTLY.fullmatch(text) or _INSTANT.fullmatch(text) or _SOME_DAY.fullmatch(text):
        return True
    day, clock = _day_and_clock(text)
    return _is_day(day) if day else clock is not None


def is_ahead(text: str) -> bool:
    """Whether `text` is in the future on any day, as `tomorrow` is."""
    day, _ = _day_and_clock(text.rstrip(_PUNCTUATION).lower())
    return bool(re.fullmatch(_AHEAD, day))


def parse_when(text: str, now: Now) -> When | None:
    """None if `text` does not have the form of a date; an error if it does, but cannot be used."""
    if not is_when(text):
        return None
    typed = text.rstrip(_PUNCTUATION)
    if month := _SOME_DAY.fullmatch(typed.lower()):
        raise _ask_which_day(typed, MONTHS[month["month"]], now.today)
    try:
        meanings = _possible_times(typed.lower(), now)
    except ValueError, OverflowError:
        raise UserError(f"{quoted(typed)} is not a date on my calendar.") from None
    if now.order:
        meanings = meanings[:1] if now.order == "dmy" else meanings[-1:]
    past = [each for each in meanings if each.time <= now.time]
    if not past:
        raise UserError(f"{quoted(typed)} is in the future, and I only count what has happened.")
    if past[0].time < _midnight(EARLIEST, now):
        raise UserError(f"{quoted(typed)} is too long ago. I go back to {EARLIEST.year}.")
    if len(meanings) > 1:
        raise _ask_which_date(typed, past, now)
    return past[0]


def parse_wait(text: str) -> int:
    """In hours, which is also what a bare number means."""
    match = _WAIT.fullmatch(text.lower().rstrip("."))
    if match is None:
        raise UserError(
            f"I can't read {quoted(text)} as whole hours, days or weeks.", _WAIT_EXAMPLE
        )
    hours = _count(match) * _HOURS[(match["unit"] or "h")[0]]
    if not 1 <= hours <= MAX_WAIT_HOURS:
        raise UserError("A wait runs from an hour to a year.", _WAIT_EXAMPLE)
    return hours


def noon(day: date, zone: tzinfo, now: int) -> int:
    """The moment a bare day stands for: local noon, or `now` if today's noon is still to come."""
    moment = int(datetime.combine(day, time(12), zone).timestamp())
    if moment > now and day == datetime.fromtimestamp(now, zone).date():
        return now
    return moment


def _possible_times(text: str, now: Now) -> list[When]:
    if match := _SHORTLY.fullmatch(text):
        ago = _count(match) * (3600 if match["unit"][0] == "h" else 60) if match["unit"] else 0
        return [When(now.time - ago, now.time - ago)]
    if _INSTANT.fullmatch(text):
        return [_minute(datetime.fromisoformat(text.upper()), now)]
    day, clock = _day_and_clock(text)
    if clock is None:
        return [_loosely(each, day, now) for each in _parse_day(day, now.today)]
    days = _parse_day(day, now.today) if day else [now.today, now.today - timedelta(1)]
    meanings = [_minute(datetime.combine(each, _time(clock)), now) for each in days]
    if day:
        return meanings
    today, yesterday = meanings
    return [today if today.time <= now.time else yesterday]


def _day_and_clock(text: str) -> tuple[str, re.Match[str] | None]:
    text = _CLOCK_FIRST.sub(r"\2 \1", text)
    clock = _CLOCK.search(text)
    return (text[: clock.start()] if clock else text), clock


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    return time(hour, int(clock["minute"] or 0))


def _minute(moment: datetime, now: Now) -> When:
    seconds = int(moment.replace(tzinfo=moment.tzinfo or now.zone).timestamp())
    return When(seconds, seconds + 59)


def _loosely(day: date, typed: str, now: Now) -> When:
    """A day with no clock time: its noon, unless a part of it was named."""
    hour = next((hour for part, hour in _PART_HOURS.items() if typed.endswith(part)), 12)
    moment = _minute(datetime.combine(day, time(hour)), now).time
    end = _midnight(day + timedelta(2 if typed.endswith("weekend") else 1), now)
    return When(min(moment, now.time) if day == now.today else moment, end - 1)


def _midnight(day: date, now: Now) -> int:
    return int(datetime.combine(day, time.min, now.zone).timestamp())


def _ask_which_date(typed: str, meanings: list[When], now: Now) -> AmbiguousError:
    day, clock = _day_and_clock(typed.lower())
    days = [datetime.fromtimestamp(each.time, now.zone).date() for each in meanings]
    choices = {f"{each.day} {each:%B %Y}": f"{each}{clock[0] if clock else ''}" for each in days}
    question = f"Which date is {quoted(day)}? /settings can fix the order for good."
    return AmbiguousError(question, typed, choices)


def _ask_which_day(typed: str, month: int, today: date) -> AmbiguousError:
    first = _latest(1, month, None, today)
    days = [first.replace(day=day) for day in (1, 10, 20, 28)]
    choices = {f"{each.day} {each:%b}": str(each) for each in days if each <= today}
    return AmbiguousError(f"About when in {first:%B}?", typed, choices)


def _count(match: re.Match[str]) -> int:
    """The number that `_COUNT` matched."""
    return _COUNTS.get(match["count"]) or int(match["count"])


def _is_day(text: str) -> bool:
    """Whether lower-case `text` has the form of a day, as even `31 feb` does."""
    return bool(_ANY_FORM.fullmatch(text))


def _parse_day(text: str, today: date) -> list[date]:
    """The day that `text` names. `03/04` names two, and the day-first one comes first.

    Raises ValueError or OverflowError if the calendar has no such day.
    """
    for pattern, read in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            days = read(match, today)
            return days if isinstance(days, list) else [days]
    raise ValueError(text)


def _ago(number: int, unit: str, today: date) -> date:
    if unit[0] in "dw":
        return today - timedelta(number * (7 if unit[0] == "w" else 1))
    months = number * (12 if unit[0] == "y" else 1)
    year, month = divmod(today.year * 12 + today.month - 1 - months, 12)
    return date(year, month + 1, min(today.day, monthrange(year, month + 1)[1]))


def _weekday(match: re.Match[str], today: date) -> date:
    wanted = [name[:3] for name in WEEKDAYS].index(match["weekday"][:3])
    back = (today.weekday() - wanted) % 7
    return today - timedelta(7 if back == 0 and match[0].startswith("last") else back)


def _weekend(match: re.Match[str], today: date) -> date:
    """Its Saturday. While one is going on, `last weekend` is the one before."""
    since = (today.weekday() - WEEKDAYS.index("saturday")) % 7
    return today - timedelta(since + 7 * (since < 2 and match[0].startswith("last")))


def _day_of_month(match: re.Match[str], today: date) -> date:
    day = int(match["day"])
    return _ago(day > today.day, "month", today).replace(day=day)


def _named(match: re.Match[str], today: date) -> date:
    day = _latest(int(match["day"]), MONTHS[match["month"]], match["year"], today)
    if match["weekday"] and match["weekday"][:3] != WEEKDAYS[day.weekday()][:3]:
        raise ValueError(match[0])
    return day


def _numeric(match: re.Match[str], today: date) -> list[date]:
    first, second = int(match["first"]), int(match["second"])
    orders = dict.fromkeys([(first, second), (second, first)])
    if days := [_latest(day, month, match["year"], today) for day, month in orders if month <= 12]:
        return days
    raise ValueError(match[0])


def _latest(day: int, month: int, typed_year: str | None, today: date) -> date:
    """That date. With no year given, its most recent occurrence."""
    if typed_year:
        year = int(typed_year)
        if len(typed_year) == 2:
            year += 1900 if year >= EARLIEST.year % 100 else 2000
    else:
        year = today.year - ((month, day) > (today.month, today.day))
        while (month, day) == (2, 29) and not isleap(year):
            year -= 1
    return date(year, month, day)


_DayReader = Callable[[re.Match[str], date], date | list[date]]


def _shifted(days: int) -> _DayReader:
    return lambda _, today: today + timedelta(days)


_FORMS: dict[str, _DayReader] = {
    f"(?:earlier )?today|tonight|this {_PART}": _shifted(0),
    f"yesterday(?: {_PART})?|yday|last (?:night|evening)": _shifted(-1),
    "(?:the )?day before yesterday": _shifted(-2),
    f"{_COUNT} ?{_UNIT} ago": lambda match, today: _ago(_count(match), match["unit"], today),
    "last (?P<unit>week|month|year)": lambda match, today: _ago(1, match["unit"], today),
    f"(?:last|on) (?P<weekday>{_ANY_WEEKDAY})(?: {_PART})?": _weekday,
    f"(?P<weekday>{_WEEKDAY})(?: {_PART})?": _weekday,
    "(?:last|this|(?:at|on|over) the) weekend": _weekend,
    "on the (?P<day>[0-9]{1,2})(?:st|nd|rd|th)": _day_of_month,
    f"{_LEAD}(?:the )?{_DAY}(?:[ -]| of )?{_MONTH}(?:(?:,? |-){_YEAR})?": _named,
    f"{_LEAD}{_MONTH} ?{_DAY}(?:,? {_YEAR})?": _named,
    "(?:on )?([0-9]{4})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})": (
        lambda match, _: date(*map(int, match.groups()))
    ),
    f"(?:on )?(?P<first>[0-9]{{1,2}})[/.-](?P<second>[0-9]{{1,2}})(?:[/.-]{_YEAR})?": _numeric,
    # Known only so that they are refused, rather than taken for part of a name.
    _AHEAD: _shifted(1),
}
_PATTERNS = {re.compile(form): read for form, read in _FORMS.items()}
_ANY_FORM = re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(_FORMS)))  # names may not repeat
