"""The cells of a table: dates as files spell them, and text that must not become a formula."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, cached_property, lru_cache

from bot.errors import UserError, quoted
from bot.parsing.dates import CLOCK_SKEW, EARLIEST, MONTHS, WEEKDAYS, noon
from bot.parsing.names import clean_tags
from bot.transfer.records import DateOrderNeeded, Options, Question
from storage.models import DateOrder

Moment = tuple[int, int | None]  # an entry's `time` and `written`

# Leading apostrophes count too, or the name '=x could not be told from a guarded =x.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
# Commas and semicolons part tags as spaces do. A tag that holds one is written after ##.
_TAG = re.compile(r"##\S+|[^\s,;]+")

DAY = 86_400
_EPOCH = datetime(1970, 1, 1)
_SERIAL_OF_EPOCH = 25_569  # spreadsheets count days from the end of 1899

# Finds the time of day in a longer text. It is loose, and `_parse_clock` is strict.
_CLOCK = re.compile(
    r"(?<![\d:])\d\d?(?::\d\d[\d:.,]*(?:\s*[ap]\.?m\.?)?|(?:\.\d\d)?\s*[ap]\.?m\b\.?)"
    r"(?:\s*(?:z|utc|gmt))?(?:\s*[+-]\d[\d:]*(?: \([a-z ]+\))?)?",
    re.IGNORECASE,
)
_CLOCK_PARTS = re.compile(
    r"(\d\d?)(?:[:.](\d\d))?(?::(\d\d)(?:[.,]\d+)?)?,?\s*(?:([ap])\.?m\.?)?"
    r"\s*(z|utc|gmt)?\s*(?:([+-])(\d\d?)(?::?([0-5]\d))?)?"
    r"(?: \([a-z ]+\))?"  # e-mail and JavaScript name the zone after its offset
)
_WORDS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d]+)|[^\s,./'’\-–‑\u200e\u200f]")
_FILLERS = {"t", "at", "of", "the", "tues", "thur", "thurs", "г", *"年月日년월일"}.union(
    WEEKDAYS, (name[:3] for name in WEEKDAYS)
)
_NUMBER = re.compile(r"(\d{5}|\d{9,10}|\d{12,13})([.,]\d+)?")
_MONTH_ONLY = re.compile(r"(20\d\d)[-/](\d\d)|(\d\d?(?=/)|[a-z]{3,9})[-/., ]+(20\d\d)")

_EPOCH_DAY = _EPOCH.toordinal()
_UTC_EPOCH = _EPOCH.replace(tzinfo=UTC)
_EARLIEST = (EARLIEST.toordinal() - _EPOCH_DAY) * DAY - 14 * 3600  # in the first zone to reach it
_NO_OFFSET = timedelta()
_ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}
_LONGEST = 80
_NO_YEAR = 1904  # stands in for a missing year: it has a 29 February, and no entry is so old
_RECENT = "recent"


class DateError(UserError):
    """A cell that gives no date that an entry can have."""


class FutureError(DateError):
    """A date that has not come yet."""


def guard(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def join_tags(tags: tuple[str, ...]) -> str:
    return guard(" ".join(f"##{tag}" if "," in tag or ";" in tag else tag for tag in tags))


def split_tags(cell: str) -> tuple[str, ...]:
    return clean_tags(_TAG.findall(unguard(cell.strip())))


class Dates:
    """Reads the date cells of one table.

    `look_ahead` gives them all with their row numbers, to tell day-first from month-first.
    """

    def __init__(self, options: Options, look_ahead: Callable[[], Iterable[tuple[int, str]]]):
        self.note: str | None = None  # tells the user how ambiguous dates were read
        self.month_note: str | None = None
        self._options = options
        self._zone, self._now = options.zone, options.now
        self._look_ahead = look_ahead
        # Even where every cell differs, their days and times of day come round again.
        self._day = cache(self._read_day)
        self._clock = lru_cache(2**17)(_parse_clock)
        self._noon = cache(self._read_noon)

    def read(self, cell: str) -> Moment:
        moment = self._read_iso(cell) or self._read_spelled(cell.strip())
        if not _EARLIEST <= moment[0] <= self._now:
            check_moment(moment[0], self._now, quoted(cell.strip()))
        return moment

    def noon_after(self, midnight: int) -> int:
        return self._noon(date.fromordinal(_EPOCH_DAY + midnight // DAY))[0]

    def _read_iso(self, cell: str) -> Moment | None:
        if cell[13:14] != ":" or cell[10] not in "T ":  # fromisoformat takes 15.30 for 15:00
            return None
        try:
            stamp = datetime.fromisoformat(cell)
        except ValueError:
            return None
        return local(stamp, self._zone)

    def _read_spelled(self, text: str) -> Moment:
        if not text:
            raise DateError("The date is missing.")
        if found := _CLOCK.search(text, text.find(":") - 2, _LONGEST):
            before, after = found.span()
            day, clock = self._day(f"{text[:before]} {text[after:]}"), self._clock(found[0])
            if clock is None:
                raise DateError(f"{quoted(found[0])} is not a time of day.")
            return local(datetime.combine(day, clock), self._zone)
        stamp = _parse_number(text)
        if stamp is None:
            return self._noon(self._day(text))
        if not self.note:
            self.note = f"Numbers are read as dates: {quoted(text)} is {_in_words(stamp)}."
        if not stamp.tzinfo and stamp.time() == time.min:
            return self._noon(stamp.date())
        return local(stamp, self._zone)

    def _read_noon(self, day: date) -> Moment:
        return noon(day, self._zone, self._now), (day.toordinal() - _EPOCH_DAY) * DAY

    def _read_day(self, text: str) -> date:
        shown = quoted(text.strip())
        days = _possible_days(text) if len(text) <= _LONGEST else {}
        days = {order: self._with_year(day, shown) for order, day in days.items()}
        if not days:
            raise DateError(f"{shown} is not a date. Give day, month and year, like 2026-03-14.")
        if not self.month_note and _first_of_month(text):
            self.month_note = f"A month with no day, such as {shown}, is read as its first day."
        if None in days:
            return days[None]
        order, source = self._order
        if order is None:
            one, other = map(_in_words, days.values())
            raise DateOrderNeeded(f"{shown} could be {one} or {other}, and no other date tells.")
        if order not in days:
            raise UserError(
                f"{shown} can only be {_ORDER_NAMES[next(iter(days)) or order]}, "
                f"but {source} is {_ORDER_NAMES[order]}."
            )
        day = days[order]
        self.note = (
            self.note or f"Dates are read {_ORDER_NAMES[order]}: {shown} is {_in_words(day)}."
        )
        return day

    def _with_year(self, day: date, shown: str) -> date:
        if day.year != _NO_YEAR:
            return day
        today = datetime.fromtimestamp(self._now, self._zone).date()
        answer = self._options.answers.get("year", "").strip().lower()
        if answer == _RECENT:
            year = today.year - ((day.month, day.day) > (today.month, today.day))
        elif answer == "skip":
            raise DateError(f"{shown} has no year.")
        elif re.fullmatch(r"[12]\d{3}", answer):
            year = int(answer)
        else:
            years = {str(year): str(year) for year in self._likely_years(today.year)}
            choices = {"The last 12 months": _RECENT} | years | {"Leave those out": "skip"}
            question = f"Dates such as {shown} have no year. When were they?"
            raise Question(question, "year", choices, "--year YEAR")
        try:
            return day.replace(year=year)
        except ValueError:
            raise DateError(f"{shown} is not a date in {year}.") from None

    def _likely_years(self, this_year: int) -> list[int]:
        """Those of the table's other dates, and then the latest."""
        cells = {_without_clock(cell) for _, cell in self._look_ahead()}
        seen = {day.year for cell in cells for day in _possible_days(cell).values()}
        years = range(this_year, EARLIEST.year - 1, -1)
        return sorted(years, key=lambda year: year not in seen)[:4]

    @cached_property
    def _order(self) -> tuple[DateOrder | None, str]:
        """The order of the first date that fits only one order, and where that is."""
        days_of = cache(_possible_days)
        for row, cell in self._look_ahead():
            match list(days_of(_without_clock(cell))):
                case [order] if order:
                    return order, f"{quoted(cell.strip())} in row {row}"
        return self._options.date_order, "your setting"


def looks_like_date(cell: str) -> bool:
    text = _without_clock(cell)
    return bool(_NUMBER.fullmatch(text) or _possible_days(text))


def _without_clock(cell: str) -> str:
    return _CLOCK.sub(" ", cell[:_LONGEST]).strip()


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def local(stamp: datetime, zone: tzinfo) -> Moment:
    """The moment of `stamp`, which is in `zone` unless it has an offset of its own."""
    # Subtracting is several times quicker than replace(tzinfo=zone).timestamp().
    if stamp.tzinfo:
        since = stamp - _UTC_EPOCH
        return since.days * DAY + since.seconds, None
    since, offset = stamp - _EPOCH, zone.utcoffset(stamp) or _NO_OFFSET
    written = since.days * DAY + since.seconds
    return written - offset.days * DAY - offset.seconds, written


def is_bare_day(written: int | None) -> bool:
    return written is not None and written % DAY == 0


def check_moment(moment: int, now: int, what: str) -> None:
    if moment > now + CLOCK_SKEW:
        raise FutureError(f"{what} is in the future.")
    if moment < _EARLIEST:
        raise DateError(f"{what} is before {EARLIEST.year}.")


def _possible_days(text: str) -> dict[DateOrder | None, date]:
    """Each day that `text` could be, by the order that reads it so; None where order is no issue.

    The result is empty if `text` is not a date. One with no year is put in `_NO_YEAR`.
    """
    if start := _first_of_month(text):
        return {None: start}
    numbers, months = [], []
    for match in _WORDS.finditer(text.lower()):
        number, word = match.groups()
        if number:
            numbers.append(number)
        elif word in MONTHS:
            months.append(str(MONTHS[word]))
        elif word not in _FILLERS:
            return {}
    if str(_NO_YEAR) in numbers:
        return {}
    if len(numbers) + len(months) == 2:
        numbers.append(str(_NO_YEAR))
    days: dict[DateOrder | None, date | None]
    match numbers, months:
        case [digits], [] if len(digits) == 8:
            days = {None: _date(digits[:4], digits[4:6], digits[6:])}
        case ([year, month, day], []) | ([year, day], [month]) if len(year) == 4:
            days = {None: _date(year, month, day)}
        case [day, year], [month]:
            days = {None: _date(year, month, day)}
        case [first, second, year], []:
            days = {"dmy": _date(year, second, first), "mdy": _date(year, first, second)}
            if days["dmy"] == days["mdy"]:
                days = {None: days["dmy"]}
        case _:
            days = {}
    return {order: found for order, found in days.items() if found}


def _first_of_month(text: str) -> date | None:
    """For a month with no day, such as 2026-03 or March 2026."""
    if not (found := _MONTH_ONLY.fullmatch(text.strip().lower())):
        return None
    month = found[2] or found[3]
    return _date(found[1] or found[4], str(MONTHS.get(month, month)), "1")


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    century = 0 if len(year) == 4 else 1900 if int(year) > 70 else 2000
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _parse_clock(text: str) -> time | None:
    """A time of day, with its offset from UTC if it gives one."""
    match = _CLOCK_PARTS.fullmatch(text.lower())
    if not match:
        return None
    hour, minute, second, half, utc, sign, off_hours, off_minutes = match.groups("")
    hours = int(hour)
    if half:
        if hours > 12:
            return None
        hours = hours % 12 + (12 if half == "p" else 0)
    try:
        zone = UTC if utc else None
        if sign:
            offset = timedelta(hours=int(off_hours), minutes=int(off_minutes or 0))
            zone = timezone(-offset if sign == "-" else offset)
        return time(hours, int(minute or 0), int(second or 0), tzinfo=zone)
    except ValueError:
        return None


def _parse_number(text: str) -> datetime | None:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    digits = match[1]
    if len(digits) > 5:
        return datetime.fromtimestamp(int(digits) // (1000 if len(digits) > 10 else 1), UTC)
    days = float(text.replace(",", ".")) - _SERIAL_OF_EPOCH
    return _EPOCH + timedelta(seconds=round(days * DAY))
