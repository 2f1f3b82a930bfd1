"""A table of attempts, from CSV or a workbook: its header, and then its rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import UserError, quoted
from bot.parsing.names import clean_name, name_key, printable
from bot.parsing.words import parse_answer
from bot.transfer.formats.cells import DAY, Dates, is_bare_day, split_tags, unguard
from bot.transfer.limits import check_entries, check_people
from bot.transfer.records import BookRecord, Contents, EntryRecord, Options, Question
from storage.models import MAX_ENTRIES, MAX_NOTE, News, Outcome, Side

Cells = list[str]  # one row of a table

# Gives a table's rows from the top, each time it is called.
RowSource = Callable[[], Iterator[Cells]]

_SEARCHED_ROWS = 50
_REQUIRED = ("name", "time", "outcome")
_WIDEST = 16_384  # a spreadsheet's last column

_MAX_ROWS = 3 * MAX_ENTRIES  # empty ones included
_COLUMNS = ("name", "time", "clock", "outcome", "side", "tags", "news", "note", "settled")

# Where a table has two headings for one column, the earlier one here wins.
_HEADINGS = {
    "name": "name, person, full name, contact name, person name, who, contact, friend, "
    "recipient, to, company, lead, client",
    "time": "datetime, date time, date and time, date, day, when, date sent, sent date, sent at, "
    "sent on, timestamp, time stamp, sent, date contacted, contacted, date applied, applied",
    "clock": "time, time of day, time sent",
    "outcome": "outcome, replied, responded, answered, heard back, got reply, did they reply, "
    "reply, response, answer, result, status",
    "side": "side",
    "tags": "tags, tag, labels, label",
    "settled": "settled, settled at, settled on, replied at, replied on, reply date, date replied",
    "news": "news",
    "note": "note, notes",
}
_MEANINGS = {
    heading.replace(" ", ""): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
# As in "Replied? (y/n)". An offset such as "(UTC+2)" is not mere decoration, and stays.
_DECORATION = re.compile(r"\((?!.*(?:utc|gmt) ?[+-]).*\)|\b(?:utc|gmt)\W*$|[\W_]")
_UTC = re.compile(r"\b(?:utc|gmt)\b", re.IGNORECASE)
_OUTCOMES: dict[str, Outcome] = {
    # A spreadsheet saves TRUE and FALSE in its own language.
    **dict.fromkeys(("t", "replied", "✓", "✔", "wahr", "vrai", "verdadero", "истина"), "yes"),
    **dict.fromkeys(("f", "no reply", "✗", "✘", "falsch", "faux", "falso", "ложь"), "no"),
    **dict.fromkeys(("waiting", "pending"), "waiting"),
    **dict.fromkeys(("skipped", "skip"), "skipped"),
}
_NOTES_CUT = f"Long notes are cut to {MAX_NOTE} characters."
_BIT = re.compile(r"([01])(?:[.,]0+)?(?:e\+0+)?")  # in whichever number format
_SIDES: dict[str, Side] = {"": "them", "them": "them", "me": "me"}
_NEWS: dict[str, News] = {"good": "good", "good news": "good", "bad": "bad", "bad news": "bad"}
_remembered = lru_cache(2**15)  # most cells repeat, so each distinct one is read once


class RowError(UserError):
    """An error whose message already gives the row number."""


class Header(Struct):
    number: int
    cells: Cells
    columns: dict[str, int]  # "clock" is a time of day kept apart from its date

    @property
    def missing(self) -> list[str]:
        return [column for column in _REQUIRED if column not in self.columns]

    @property
    def unread(self) -> list[str]:
        read = set(self.columns.values())
        return [cell for at, cell in enumerate(self.cells) if cell.strip() and at not in read]

    @property
    def is_our_export(self) -> bool:
        """Its `settled` may be only the moment of a tap."""
        return self.cells[:6] == ["name", "time", "outcome", "side", "tags", "settled"]

    @property
    def in_utc(self) -> bool:
        return bool(_UTC.search(self.cells[self.columns.get("clock", self.columns["time"])]))

    def check(self) -> None:
        """Refuse a header that lacks a column, or has one twice."""
        if len(self.missing) == len(_REQUIRED):
            raise UserError(
                "I found no header row. A table needs the headings name, time and outcome."
            )
        if self.missing:
            raise UserError(
                f"Row {self.number} looks like the header, but has no column for the "
                f"{' or the '.join(self.missing)}. It needs name, time and outcome."
            )
        read = {_meaning(self.cells[at]) for at in self.columns.values()}
        for cell in self.unread:
            if _meaning(cell) in read:
                raise UserError(f"Row {self.number} has two columns headed {quoted(cell)}.")


def find_header(rows: Iterable[Cells]) -> Header:
    """The first row that has every heading we need, or else the one that comes closest."""
    return best_header(
        Header(number, row, _columns(row))
        for number, row in enumerate(islice(rows, _SEARCHED_ROWS), start=1)
    )


def best_header(candidates: Iterable[Header]) -> Header:
    best = Header(0, [], {})
    for header in candidates:
        if not header.missing:
            return header
        if len(header.missing) < len(best.missing):
            best = header
    return best


def _columns(row: Cells) -> dict[str, int]:
    known = [(found, at) for at, cell in enumerate(row[:_WIDEST]) if (found := _meaning(cell))]
    columns = {column: at for (column, _), at in sorted(known, reverse=True)}
    if "time" not in columns and "clock" in columns:
        columns["time"] = columns.pop("clock")
    return columns


def _meaning(cell: str) -> tuple[str, int] | None:
    return _MEANINGS.get(_DECORATION.sub("", cell[:80].lower())) if cell else None


class Table:
    """Gathers the entries of one file, which in a workbook may lie on several sheets."""

    def __init__(self, options: Options) -> None:
        self.notes: list[str] = []
        self._options = options
        self._entries: list[EntryRecord] = []
        self._people: set[str] = set()

    def contents(self) -> Contents:
        if not self._entries:
            raise UserError("That table has a header, but no rows under it.")
        return Contents([BookRecord(entries=self._entries)], list(dict.fromkeys(self.notes)))

    def add(self, rows: RowSource, header: Header) -> None:
        header.check()
        options = replace(self._options, zone=ZoneInfo("UTC")) if header.in_utc else self._options
        dates = Dates(options, lambda: _date_cells(rows, header))
        first = len(self._entries)
        self._add_rows(rows, header, dates)
        _read_midnights_as_days(self._entries[first:], dates)
        if any("".join(row).strip() for row in islice(rows(), header.number - 1)):
            self.notes.append(f"Nothing above the header in row {header.number} is read.")
        if header.unread:
            self.notes.append(f"Columns not read: {first_few(header.unread)}.")
        if dates.note:
            self.notes.append(dates.note)

    def _add_rows(self, rows: RowSource, header: Header, dates: Dates) -> None:
        name_of, outcome_of = _remembered(self._name), _remembered(_outcome)
        side_of, tags_of = _remembered(_side), _remembered(split_tags)
        moment_of, note_of = _remembered(dates.read), _remembered(self._note)
        entries, idle, is_ours = self._entries, [], header.is_our_export
        heading = _picker(header)([*header.cells, ""])
        for number, cells in _body(rows, header):
            name, time, clock, outcome, side, tags, news, note, settled = cells
            try:
                moment, written = moment_of(f"{time} {clock}" if clock else time)
                entry = EntryRecord(
                    name_of(name), moment, outcome_of(outcome), side_of(side), tags_of(tags)
                )
                entry.written, entry.note = written, note_of(note)
                if news and not news.isspace():
                    entry.news = _news(news)
                if settled and not settled.isspace():
                    _settle(entry, *moment_of(settled))
                    entry.exact &= not is_ours
            except (Question, RowError):
                raise
            except UserError as error:
                if "".join(cells).strip() and cells != heading:
                    raise RowError(f"Row {number}: {error}") from None
                idle.append(str(number))
                continue
            entries.append(entry)
            if number > MAX_ENTRIES:
                check_entries(len(entries))
        check_entries(len(entries))
        if idle:
            self.notes.append(f"Rows that hold no entry: {first_few(idle, str)}.")

    def _name(self, cell: str) -> str:
        name = clean_name(unguard(cell.strip()))
        self._people.add(name_key(name))
        check_people(len(self._people))
        return name

    def _note(self, cell: str) -> str:
        note = unguard(printable(cell))
        if len(note) > MAX_NOTE and _NOTES_CUT not in self.notes:
            self.notes.append(_NOTES_CUT)
        return note[:MAX_NOTE].rstrip()


def _picker(header: Header) -> Callable[[Cells], tuple[str, ...]]:
    """Picks `_COLUMNS` from a row that ends in a spare empty cell, for those the table lacks."""
    return itemgetter(*(header.columns.get(column, -1) for column in _COLUMNS))


def _body(rows: RowSource, header: Header) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The number and the cells of each row under the header, empty rows aside."""
    width, pick = len(header.cells), _picker(header)
    for number, row in enumerate(islice(rows(), header.number, None), header.number + 1):
        if number > _MAX_ROWS:
            raise RowError(f"That table has more than {_MAX_ROWS:,} rows.")
        if not any(row):
            continue
        if len(row) != width:
            if "".join(row[width:]).strip():
                raise RowError(
                    f"Row {number} has more cells than the header. "
                    "Give the column a heading, or put quotes around a cell that was split."
                )
            row += [""] * (width - len(row))
        row.append("")
        yield number, pick(row)


def _date_cells(rows: RowSource, header: Header) -> Iterator[tuple[int, str]]:
    for number, (_, time, *_, settled) in _body(rows, header):
        yield number, time
        if settled:
            yield number, settled


def _outcome(cell: str) -> Outcome:
    word = name_key(cell)
    if bit := _BIT.fullmatch(word):
        return "yes" if bit[1] == "1" else "no"
    if outcome := parse_answer(word) or _OUTCOMES.get(word):
        return outcome
    problem = f"{quoted(cell.strip())} is not an outcome" if word else "The outcome is missing"
    raise UserError(f"{problem}. Use yes, no, waiting or skipped.")


def _side(cell: str) -> Side:
    if side := _SIDES.get(name_key(cell)):
        return side
    raise UserError(f"{quoted(cell.strip())} is not a side. Use them or me.")


def _news(cell: str) -> News:
    if news := _NEWS.get(name_key(cell)):
        return news
    raise UserError(f"{quoted(cell.strip())} is not news. Use good or bad, or leave it empty.")


def _settle(entry: EntryRecord, moment: int, written: int | None) -> None:
    if entry.outcome == "waiting":
        raise UserError("It is still waiting, yet has a time when it was settled.")
    if moment > entry.time:
        entry.settled = moment
        is_later_day = written is not None and written // DAY > (entry.written or entry.time) // DAY
        entry.exact = entry.outcome == "yes" and (is_later_day or not is_bare_day(written))
    elif entry.time - moment > _leeway(written) + _leeway(entry.written):
        raise UserError("It is settled before it happened.")


def _leeway(written: int | None) -> int:
    """How far a moment may be from the truth: a bare day's noon is only the middle of it."""
    return DAY // 2 - 1 if is_bare_day(written) else 0


def _read_midnights_as_days(entries: list[EntryRecord], dates: Dates) -> None:
    """If every time is 00:00, the table holds only days, so each entry moves to noon."""
    if all(is_bare_day(entry.written) for entry in entries):
        for entry in entries:
            entry.time = dates.noon_after(entry.written or 0)
            if entry.settled and entry.settled <= entry.time:
                entry.settled, entry.exact = None, False


def first_few(texts: list[str], show: Callable[[str], str] = quoted, limit: int = 5) -> str:
    more = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(show(text.strip()) for text in texts[:limit]) + more
