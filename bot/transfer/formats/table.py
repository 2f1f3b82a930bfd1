"""A table of attempts, from CSV or a workbook: the rows under its header."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from sys import intern
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.errors import UserError, quoted
from bot.parsing.names import clean_name, name_key, printable
from bot.transfer.formats.answers import answers_about, first_few, loosely
from bot.transfer.formats.cells import (
    DAY,
    DateError,
    Dates,
    FutureError,
    Moment,
    is_bare_day,
    split_tags,
    unguard,
)
from bot.transfer.formats.header import NONE, SEARCHED_ROWS, Cells, Header
from bot.transfer.formats.headings import bare
from bot.transfer.formats.stages import Stages
from bot.transfer.formats.statuses import RESULTS, Statuses, known_meaning
from bot.transfer.formats.steps import Step, join_steps
from bot.transfer.limits import check_entries, check_people
from bot.transfer.records import BookRecord, Contents, EntryRecord, Options, Question
from storage.models import MAX_ENTRIES, MAX_NOTE, News, Side

# Gives a table's rows from the top, each time it is called.
RowSource = Callable[[], Iterator[Cells]]

_MAX_ROWS = 3 * MAX_ENTRIES  # empty ones included
_COLUMNS = (
    "name",
    "time",
    "clock",
    "outcome",
    "side",
    "tags",
    "news",
    "note",
    "applied",
    "settled",
)
# The `written` of a row from a table with no dates. It lets a newer copy find the row again,
# whichever day the user gives that time.
_UNDATED = 1
_DAYS_AGO = {"Today": 0, "A week ago": 7, "A month ago": 30, "Three months ago": 91}
_NO_ROLE = ("null", "nan", "n/a")
_NO_FIRM = ("null", "nan", "NaN", "N/A")  # in this case only, since Nan is a name
_NAMED = 5  # rows in one note

_NOT_ATTEMPTS = "Left out, as not an attempt"
_NO_NAME = "Left out, with no name"
_NO_DATE = "Left out, with no date that I can read"
_SPLIT = "Left out, with more cells than the header, so a cell with a comma may lack its quotes"
_FUTURE = "Left out, with a date in the future"
_REPLIED = "Counted as replied, going by the reply date"
_ODD_REPLY_DATE = "Read without a reply date that is unclear, too early or in the future"
_NOTES_CUT = f"Long notes are cut to {MAX_NOTE} characters."

_SIDES: dict[str, Side] = {"": "them", "them": "them", "me": "me"}
_NEWS: dict[str, News] = {"good": "good", "good news": "good", "bad": "bad", "bad news": "bad"}
_remembered = lru_cache(2**15)  # most cells repeat, so each distinct one is read once


class RowError(UserError):
    """An error whose message already gives the row number."""


class Remarks:
    """The rows that the preview should point out: how many of each kind, and the first few."""

    def __init__(self) -> None:
        self.sheet = ""
        self._counts: Counter[str] = Counter()
        self._named: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, remark: str, number: int, name: str) -> None:
        self._counts[remark] += 1
        if self._counts[remark] <= _NAMED:
            who = f" {quoted(name.strip())}" if name.strip() else ""
            where = f" of {quoted(self.sheet)}" if self.sheet else ""
            self._named[remark].append(f"row {number}{where}{who}")

    def notes(self) -> list[str]:
        return [
            f"{remark}: {count:,} ({', '.join(self._named[remark])}{', …' * (count > _NAMED)})."
            for remark, count in self._counts.items()
        ]


class Table:
    """Gathers the entries of one file, which in a workbook may lie on several sheets."""

    def __init__(self, options: Options) -> None:
        self.notes: list[str] = []
        self._options = options
        self._entries: list[EntryRecord] = []
        self._steps: list[Step] = []  # the same entries, of trackers only
        self._people: set[str] = set()
        self._statuses = Statuses(options)
        self._remarks = Remarks()
        self._chosen = answers_about("column", options)
        self._named_stages = list(answers_about("stage", options))
        self._headers: list[Header] = []
        self._bad_date = ""  # the first, to explain a table of which nothing is left

    def contents(self) -> Contents:
        for heading in [*self._chosen.values(), *self._named_stages]:
            if loosely(heading) != NONE and all(h.find(heading) is None for h in self._headers):
                raise UserError(f"That table has no column headed {quoted(heading)}.")
        self._statuses.ask()
        if spare := set(map(id, join_steps(self._steps, self._options))):
            self._entries = [entry for entry in self._entries if id(entry) not in spare]
            self.notes.append(f"Rows read as later steps of an application: {len(spare):,}.")
        remarks = self._remarks.notes()
        if not self._entries:
            why = " ".join([self._bad_date, *remarks]).strip()
            raise UserError(why or "That table has a header, but no rows under it.")
        return Contents(
            [BookRecord(entries=self._entries)],
            list(dict.fromkeys(remarks + self.notes)),
            of_firms=all(header.of_firms for header in self._headers),
            has_roles=any("role" in header.columns for header in self._headers),
        )

    def add(self, rows: RowSource, header: Header, sheet: str = "") -> None:
        sample = list(islice(rows(), header.number, header.number + SEARCHED_ROWS))
        header.complete(self._chosen, sample)
        for heading in self._named_stages:
            if (at := header.find(heading)) is not None and at not in header.other_statuses:
                header.stages.setdefault(at, header.cells[at])
        self._headers.append(header)
        self._remarks.sheet = sheet
        options = replace(
            self._options,
            zone=ZoneInfo("UTC") if header.in_utc else self._options.zone,
            date_order=header.date_order or self._options.date_order,
        )
        dates = Dates(options, lambda: _date_cells(rows, header))
        stages = Stages(header.stages, header.other_statuses, sample, options)
        first = len(self._entries)
        self._add_rows(rows, header, dates, stages)
        if "time" in header.columns:
            _read_midnights_as_days(self._entries[first:], dates)
        elif added := self._entries[first:]:
            time = self._day_given(dates)
            for entry in added:
                entry.time, entry.settled, entry.exact = time, None, False
        if any("".join(row).strip() for row in islice(rows(), max(header.number - 1, 0))):
            self.notes.append(f"Nothing above the header in row {header.number} is read.")
        if stages.counted:
            self.notes.append(f"Also read for outcomes: {first_few([*stages.counted])}.")
        elif not {"outcome", "settled"} & header.columns.keys():
            self.notes.append("With no column for the outcome, attempts come in as waiting.")
        if header.unread:
            self.notes.append(f"Columns not read: {first_few(header.unread)}.")
        self.notes += filter(None, (dates.note, dates.month_note))

    def _day_given(self, dates: Dates) -> int:
        if answer := self._options.answers.get("date"):
            return dates.read(answer)[0]
        today = datetime.fromtimestamp(self._options.now, self._options.zone).date()
        days = {label: str(today - timedelta(ago)) for label, ago in _DAYS_AGO.items()}
        question = "That table has no dates, so its rows will share one. About when did you write?"
        raise Question(question, "date", days, "--date DATE")

    def _add_rows(self, rows: RowSource, header: Header, dates: Dates, stages: Stages) -> None:
        name_of, meaning_of = _remembered(self._name), _remembered(self._statuses.meaning)
        side_of, tags_of = _remembered(_side), _remembered(split_tags)
        moment_of, note_of = _remembered(dates.read), _remembered(self._note)
        entries, remark, is_ours = self._entries, self._remarks.add, header.is_our_export
        is_dated, has_roles = "time" in header.columns, "role" in header.columns
        of_firms = header.of_firms
        may_be_steps = of_firms and "outcome" in header.columns
        pick = _picker(header, *_COLUMNS)
        heading = pick([*header.cells, ""])
        for number, row in _body(rows, header, lambda number: remark(_SPLIT, number, "")):
            name, time, clock, status, side, tags, news, note, applied, settled = cells = pick(row)
            meaning = meaning_of(status)
            if meaning and (header.stages or header.other_statuses) and cells != heading:
                meaning = stages.furthest(row, status, meaning)
            is_unticked = applied and known_meaning(applied) in ("no", "skip")
            if meaning == "skip" or is_unticked or cells == heading:
                remark(_NOT_ATTEMPTS, number, name)
                continue
            try:
                when = f"{time} {clock}" if clock and time else time
                moment, written = moment_of(when) if is_dated else (_UNDATED, _UNDATED)
                if (of_firms and name in _NO_FIRM) or not (person := name_of(name)):
                    remark(_NO_NAME, number, name)
                    continue
                outcome, said = RESULTS[meaning or "waiting"]
                entry = EntryRecord(person, moment, outcome, side_of(side), tags_of(tags))
                entry.written = written
                entry.note = "" if has_roles and note.lower() in _NO_ROLE else note_of(note)
                entry.news = _news(news) if news and not news.isspace() else said
                if settled and not settled.isspace():
                    if odd := _read_reply_date(entry, settled, moment_of):
                        remark(odd, number, name)
                    entry.exact &= not is_ours
            except Question, RowError:
                raise
            except DateError as error:
                if not (name + time + status).strip():
                    remark(_NOT_ATTEMPTS, number, name)
                else:
                    remark(_FUTURE if isinstance(error, FutureError) else _NO_DATE, number, name)
                    self._bad_date = self._bad_date or f"Row {number}: {error}"
                continue
            except UserError as error:
                raise RowError(f"Row {number}: {error}") from None
            if meaning is None:
                self._statuses.ask_later(status)
            entries.append(entry)
            if may_be_steps:
                self._steps.append(Step(entry, entry.note if has_roles else "", intern(status)))
            if number > MAX_ENTRIES:
                check_entries(len(entries))
        check_entries(len(entries))

    def _name(self, cell: str) -> str:
        if not name_key(cell):
            return ""
        name = clean_name(unguard(cell.strip()))
        self._people.add(name_key(name))
        check_people(len(self._people))
        return name

    def _note(self, cell: str) -> str:
        note = unguard(printable(cell))
        if len(note) > MAX_NOTE and _NOTES_CUT not in self.notes:
            self.notes.append(_NOTES_CUT)
        return note[:MAX_NOTE].rstrip()


def _picker(header: Header, *columns: str) -> Callable[[Cells], tuple[str, ...]]:
    """Picks `columns` from a row that ends in a spare empty cell, for those the table lacks."""
    return itemgetter(*(header.columns.get(column, -1) for column in columns))


def _body(
    rows: RowSource, header: Header, misshapen: Callable[[int], None] = lambda _: None
) -> Iterator[tuple[int, Cells]]:
    """The number and the cells of each row under the header, empty rows aside."""
    width = len(header.cells)
    ends_in_notes = bare(header.cells[-1]) in ("note", "notes", "comment", "comments")
    for number, row in enumerate(islice(rows(), header.number, None), header.number + 1):
        if number > _MAX_ROWS:
            raise RowError(f"That table has more than {_MAX_ROWS:,} rows.")
        if not any(row):
            continue
        if len(row) != width:
            if ends_in_notes and len(row) > width:  # typed by hand, with no quotes round a comma
                row[width - 1 :] = [", ".join(filter(None, row[width - 1 :]))]
            if "".join(row[width:]).strip():
                misshapen(number)
                continue
            row += [""] * (width - len(row))
        row.append("")
        yield number, row


def _date_cells(rows: RowSource, header: Header) -> Iterator[tuple[int, str]]:
    pick = _picker(header, "time", "settled")
    return ((number, cell) for number, row in _body(rows, header) for cell in pick(row) if cell)


def _side(cell: str) -> Side:
    if side := _SIDES.get(name_key(cell)):
        return side
    raise UserError(f"{quoted(cell.strip())} is not a side. Use them or me.")


def _news(cell: str) -> News:
    if news := _NEWS.get(name_key(cell)):
        return news
    raise UserError(f"{quoted(cell.strip())} is not news. Use good or bad, or leave it empty.")


def _read_reply_date(
    entry: EntryRecord, cell: str, moment_of: Callable[[str], Moment]
) -> str | None:
    """Gives what the preview should say about it, if anything."""
    was_waiting = entry.outcome == "waiting"
    try:
        moment, written = moment_of(cell)
    except DateError:
        if was_waiting and (said := known_meaning(cell)) in ("yes", "good", "bad"):
            entry.outcome, entry.news = RESULTS[said]
            return _REPLIED
        return _ODD_REPLY_DATE if any(map(str.isdigit, cell)) else None
    if moment <= entry.time and entry.time - moment > _leeway(written) + _leeway(entry.written):
        return _ODD_REPLY_DATE
    if was_waiting:
        entry.outcome = "yes"
    if moment > entry.time:
        entry.settled = moment
        is_later_day = written is not None and written // DAY > (entry.written or entry.time) // DAY
        entry.exact = entry.outcome == "yes" and (is_later_day or not is_bare_day(written))
    return _REPLIED if was_waiting else None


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
