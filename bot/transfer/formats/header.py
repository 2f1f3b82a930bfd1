"""A table's header: which row it is, and which column is which."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from bot.errors import UserError, quoted
from bot.transfer.formats.answers import loosely
from bot.transfer.formats.cells import looks_like_date
from bot.transfer.formats.headings import (
    bare,
    is_date_applied,
    is_firm,
    is_foreign,
    meaning,
    stage_meaning,
)
from bot.transfer.formats.stages import is_stage
from bot.transfer.formats.statuses import known_meaning
from bot.transfer.records import Question
from storage.models import DateOrder

Cells = list[str]  # one row of a table

NONE = "none"  # the answer that a table has no such column
SEARCHED_ROWS = 50
_WIDEST = 1024  # columns
_MAX_CHOICES = 20
_ASKED = {
    "name": "who you wrote to",
    "time": "when you wrote or applied",
    "outcome": "how it went",
    "role": "the role",
    "settled": "when they replied",
}
_UTC = re.compile(r"\b(?:utc|gmt)\b", re.IGNORECASE)
_ORDER = re.compile(r"(?<![\w/.-])(?:(dd?[/.-]mm?)|mm?[/.-]dd?)\b", re.IGNORECASE)
_ABOUT_OUTCOME = re.compile(
    "statu|stage|outcome|result|respon[ds](?!ib)|repl[yi]|reject|offer|interview|update|state$|heard"
)
_LIKE_A_STATUS = re.compile(
    r"\b(?:reject|interview|shortlist|offer|ghost|declin|pending|no repl|no respon)", re.IGNORECASE
)
_REPLY = re.compile("(respon(se|ded)|repl(y|ied)|heardback)(received)?$")
_ABOUT_JOBS = re.compile("applied|interview|offer", re.IGNORECASE)
_HISTORY = re.compile("(application|stage|status)?(history|timeline)")
_PERSONS = ("person", "who", "friend")


class Header(Struct):
    number: int  # 0 if the table has none; then the cells are numbered examples
    cells: Cells
    columns: dict[str, int]  # "clock" is a time of day kept apart from its date
    stages: dict[int, str] = {}  # the heading of each column that is for one stage
    other_statuses: dict[int, str] = {}  # likewise, such as Decision when Stage was chosen
    has_job_statuses: bool = False
    is_shifted: bool = False  # the headings may not be over their own cells

    @property
    def missing(self) -> list[str]:
        return [column for column in ("name", "time", "outcome") if column not in self.columns]

    @property
    def fit(self) -> tuple[int, ...]:
        """The greater, the likelier that this is the header."""
        return -len(self.missing), len(self.columns), _width(self.cells)

    @property
    def is_usable(self) -> bool:
        return "name" in self.columns and "time" in self.columns

    @property
    def unread(self) -> list[str]:
        read = self.stages | self.other_statuses
        return [self.cells[at] for at in self._spare() if at not in read]

    @property
    def is_our_export(self) -> bool:
        """Its `settled` may be only the moment of a tap."""
        return self.cells[:6] == ["name", "time", "outcome", "side", "tags", "settled"]

    @property
    def of_applications(self) -> bool:
        return is_date_applied(self._heading("time"))

    @property
    def of_firms(self) -> bool:
        return is_firm(self._heading("name")) or self.of_applications or self.has_job_statuses

    @property
    def in_utc(self) -> bool:
        return bool(_UTC.search(self._heading("clock") or self._heading("time")))

    @property
    def date_order(self) -> DateOrder | None:
        """As in "Date (MM/DD)"."""
        found = _ORDER.search(self._heading("time"))
        return None if not found else "dmy" if found[1] else "mdy"

    def complete(self, answers: dict[str, str], sample: list[Cells]) -> None:
        """Take the user's choice of columns, and ask about any that is still in doubt.

        `sample` is the first few rows under the header.
        """
        if not self.cells:
            raise UserError("I found no header row. A table needs headings, such as name and date.")
        self._look_at(sample)
        for column, answer in answers.items():
            self._choose(column, answer)
        for column, what in _ASKED.items():
            if column in answers and (column in self.columns or column != "name"):
                continue
            if rivals := self._in_doubt(column, sample):
                choices = {label: label for label in map(self._label, rivals[:_MAX_CHOICES])}
                if column != "name":
                    choices["None of them"] = NONE
                question = f"Which column says {what}?"
                raise Question(question, f"column:{column}", choices, f"--column {column}=HEADING")
        if "name" not in self.columns:
            raise UserError("That table has no column for the name.")
        self._add_the_rest(sample)

    def find(self, answer: str) -> int | None:
        wanted = loosely(answer)
        named = (at for at, cell in enumerate(self.cells[:_WIDEST]) if cell.strip())
        return next((at for at in named if loosely(self._label(at)) == wanted), None)

    def _add_the_rest(self, sample: list[Cells]) -> None:
        """The columns that only add to the chosen ones."""
        self.has_job_statuses = any(map(_ABOUT_JOBS.search, self._under("outcome", sample)))
        if "role" in self.columns:
            self.columns["note"] = self.columns["role"]
        for at in self._spare():
            if bare(self.cells[at]) in ("applied", "submitted"):  # a box to tick, beside the date
                self.columns["applied"] = at
            elif "outcome" in self.columns and (
                self._rivals("outcome", self.cells[at]) or _HISTORY.fullmatch(bare(self.cells[at]))
            ):
                self.other_statuses[at] = self._label(at)
        if self.of_firms or "outcome" not in self.columns:
            self.stages = self._stages(sample)

    def _look_at(self, sample: list[Cells]) -> None:
        """Mend what the headings alone would get wrong."""
        times = self._under("time", sample)
        if times and all(map(known_meaning, times)):  # that Applied is a box to tick
            del self.columns["time"]
        elif times and not any(map(_may_be_a_date, times)) and self._dated(sample):
            self.columns, self.is_shifted = {}, True
        others = {found[0] for heading in self.unread if (found := meaning(heading))}
        is_an_interviews = self.of_applications and "time" in others
        if is_an_interviews or (times and all(":" in cell for cell in times)):
            self.columns.pop("clock", None)
        for at, heading in enumerate(self.cells[:_WIDEST]):
            if "settled" in self.columns or not _REPLY.match(bare(heading)):
                continue
            if (cells := _filled(sample, at)) and all(map(looks_like_date, cells)):
                # It says when, so another column may say how it went.
                rest = _columns([*self.cells[:at], "", *self.cells[at + 1 :]])
                self._assign("settled", at)
                if "outcome" in rest:
                    self._assign("outcome", rest["outcome"])

    def _stages(self, sample: list[Cells]) -> dict[int, str]:
        places = self._spare()
        if stage_meaning(self._heading("settled")) == "bad":  # a rejection's date is news too
            places.append(self.columns["settled"])
        return {
            at: self._label(at) for at in places if is_stage(self.cells[at], _filled(sample, at))
        }

    def _assign(self, column: str, at: int) -> None:
        self.columns = {other: place for other, place in self.columns.items() if place != at}
        self.columns[column] = at

    def _choose(self, column: str, answer: str) -> None:
        if column not in _ASKED:
            raise UserError(f"{quoted(column)} is not a column to choose. Use {', '.join(_ASKED)}.")
        if (at := self.find(answer)) is not None:
            self._assign(column, at)
        elif loosely(answer) == NONE:
            self.columns.pop(column, None)

    def _in_doubt(self, column: str, sample: list[Cells]) -> list[int]:
        """The columns to choose from, or none if there is nothing to ask."""
        cells = {at: _filled(sample, at) for at in self._spare()}
        if column in self.columns:
            rivals = [at for at in cells if cells[at] and self._rivals(column, self.cells[at])]
            return sorted([self.columns[column], *rivals]) if rivals else []
        if column == "name":
            return [at for at in cells if not all(map(looks_like_date, cells[at]))]
        if column == "time":
            return self._dated(sample)
        if column == "outcome":
            any_may_be = is_foreign(self._heading("name")) or self.is_shifted
            stages = self._stages(sample)
            return [
                at
                for at, filled in cells.items()
                if filled and at not in stages
                if any_may_be or _may_be_outcomes(self.cells[at], filled)
            ]
        return []

    def _rivals(self, column: str, heading: str) -> bool:
        """Whether `heading` could serve as well as the one that was picked for `column`."""
        found = meaning(heading)
        if not found or found[0] != column:
            return False
        if found == meaning(self._heading(column)):
            return True
        if column == "name":
            return is_firm(self._heading(column)) and bare(heading) in _PERSONS
        # A tracker with both Status and Response may keep the news in either.
        return column == "outcome" and self.of_firms

    def _spare(self) -> list[int]:
        read = set(self.columns.values())
        return [
            at for at, cell in enumerate(self.cells[:_WIDEST]) if cell.strip() and at not in read
        ]

    def _dated(self, sample: list[Cells]) -> list[int]:
        return [at for at in self._spare() if any(map(looks_like_date, _filled(sample, at)))]

    def _under(self, column: str, sample: list[Cells]) -> Cells:
        return _filled(sample, self.columns[column]) if column in self.columns else []

    def _heading(self, column: str) -> str:
        return self.cells[self.columns[column]] if column in self.columns else ""

    def _label(self, at: int) -> str:
        """A heading, numbered if it is not the first of its kind."""
        heading = " ".join(self.cells[at].split())
        before = sum(loosely(cell) == loosely(heading) for cell in self.cells[:at])
        return f"{heading} ({before + 1})" if before else heading


def _filled(rows: list[Cells], at: int) -> Cells:
    return [row[at] for row in rows if at < len(row) and row[at].strip()]


def _may_be_a_date(cell: str) -> bool:
    """Even one that we cannot read, such as "3 août"."""
    return any(map(str.isdigit, cell)) and "://" not in cell


def _may_be_outcomes(heading: str, cells: Cells) -> bool:
    if _ABOUT_OUTCOME.search(bare(heading)):
        return True
    # A plain yes or no could be about anything, and "onsite" about where the job is.
    worded = (cell for cell in cells if len(cell) > len("false") and "site" not in cell.lower())
    return any(
        known_meaning(cell) or (len(cell) < 40 and _LIKE_A_STATUS.search(cell)) for cell in worded
    )


def find_header(rows: Iterable[Cells]) -> Header:
    """The first row that has every heading we look for, or else the one that comes closest."""
    top = list(islice(rows, SEARCHED_ROWS))
    dated = [row for row in top if _width(row) > 1 and _has_date(row)]
    candidates, to_beat = [], 1
    for number, row in enumerate(top, start=1):
        header = Header(number, row, _columns(row))
        if not header.missing:
            return header
        # Even in unknown words, a header has no date, and is wider than any dated row above it.
        is_wide = _width(row) > to_beat
        if header.is_usable:
            candidates.append(header)
        elif is_wide and _has_date(row):
            to_beat = _width(row)
        elif is_wide and (dated or "name" in header.columns):
            candidates.append(header)
    if candidates:
        return max(candidates, key=lambda header: header.fit)
    with_status = (row for row in top if _width(row) > 1 and any(map(_ABOUT_JOBS.match, row)))
    example = max(dated or with_status, key=len, default=[])[:_WIDEST]
    return Header(0, [f"{at}: {cell.strip()[:30]}" for at, cell in enumerate(example, 1)], {})


def _width(row: Cells) -> int:
    return sum(bool(cell.strip()) for cell in row[:_WIDEST])


def _has_date(row: Cells) -> bool:
    return any(map(looks_like_date, row[:_WIDEST]))


def _columns(row: Cells) -> dict[str, int]:
    known = [(found, at) for at, cell in enumerate(row[:_WIDEST]) if (found := meaning(cell))]
    columns = {column: at for (column, _), at in sorted(known, reverse=True)}
    if "time" not in columns and "clock" in columns:
        columns["time"] = columns.pop("clock")
    return columns
