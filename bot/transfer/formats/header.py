"""A table's header: which row it is, and which column is which."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

from msgspec import Struct

from bot.errors import UserError, quoted
from bot.transfer.formats.answers import loosely
from bot.transfer.formats.cells import looks_like_date
from bot.transfer.formats.headings import bare, is_date_applied, is_firm, meaning
from bot.transfer.formats.statuses import known_meaning
from bot.transfer.records import Question
from storage.models import DateOrder

Cells = list[str]  # one row of a table

NONE = "none"  # the answer that a table has no such column
SEARCHED_ROWS = 50
_WIDEST = 1024  # columns
_MAX_CHOICES = 20
_REQUIRED = ("name", "time")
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
    "status|stage|outcome|result|respon[ds](?!ib)|repl[yi]|reject|offer|interview|update|state$|heard"
)
_LIKE_A_STATUS = re.compile(
    r"\b(?:reject|interview|shortlist|offer|ghost|declin|pending|no repl|no respon)", re.IGNORECASE
)
_REPLY = re.compile("(respon(se|ded)|repl(y|ied)|heardback)(received)?$")
_PERSONS = ("person", "who", "friend")


class Header(Struct):
    number: int
    cells: Cells
    columns: dict[str, int]  # "clock" is a time of day kept apart from its date

    @property
    def missing(self) -> list[str]:
        """The less is missing, the likelier that this is the header."""
        lacking = [column for column in (*_REQUIRED, "outcome") if column not in self.columns]
        return lacking if self.cells else ["header", *lacking]

    @property
    def is_usable(self) -> bool:
        return all(column in self.columns for column in _REQUIRED)

    @property
    def unread(self) -> list[str]:
        return [self.cells[at] for at in self._spare()]

    @property
    def is_our_export(self) -> bool:
        """Its `settled` may be only the moment of a tap."""
        return self.cells[:6] == ["name", "time", "outcome", "side", "tags", "settled"]

    @property
    def of_applications(self) -> bool:
        return is_date_applied(self._heading("time"))

    @property
    def of_firms(self) -> bool:
        return is_firm(self._heading("name")) or self.of_applications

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
            if column in answers and (column in self.columns or column not in _REQUIRED):
                continue
            if rivals := self._in_doubt(column, sample):
                choices = {label: label for label in map(self._label, rivals[:_MAX_CHOICES])}
                if column not in _REQUIRED:
                    choices["None of them"] = NONE
                question = f"Which column says {what}?"
                raise Question(question, f"column:{column}", choices, f"--column {column}=HEADING")
        for column in _REQUIRED:
            if column not in self.columns:
                raise UserError(
                    f"Row {self.number} looks like the header, but has no column for the {column}."
                )
        if "role" in self.columns:
            self.columns["note"] = self.columns["role"]
        for at in self._spare():
            if bare(self.cells[at]) in ("applied", "submitted"):  # a box to tick, beside the date
                self.columns["applied"] = at

    def find(self, answer: str) -> int | None:
        wanted = loosely(answer)
        named = (at for at, cell in enumerate(self.cells[:_WIDEST]) if cell.strip())
        return next((at for at in named if loosely(self._label(at)) == wanted), None)

    def _look_at(self, sample: list[Cells]) -> None:
        """Mend what the headings alone would get wrong."""
        others = {found[0] for heading in self.unread if (found := meaning(heading))}
        if self.of_applications and "time" in others:  # that Date and Time are an interview's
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
            return [at for at in cells if any(map(looks_like_date, cells[at]))]
        if column == "outcome":
            # If the name's heading is in words that we lack, the outcome's will be too.
            is_foreign = meaning(self._heading("name")) is None
            return [
                at
                for at in cells
                if _may_be_outcomes(self.cells[at], cells[at]) or (is_foreign and cells[at])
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

    def _heading(self, column: str) -> str:
        return self.cells[self.columns[column]] if column in self.columns else ""

    def _label(self, at: int) -> str:
        """A heading, numbered if it is not the first of its kind."""
        heading = " ".join(self.cells[at].split())
        before = sum(loosely(cell) == loosely(heading) for cell in self.cells[:at])
        return f"{heading} ({before + 1})" if before else heading


def _filled(rows: list[Cells], at: int) -> Cells:
    return [row[at] for row in rows if at < len(row) and row[at].strip()]


def _may_be_outcomes(heading: str, cells: Cells) -> bool:
    if _ABOUT_OUTCOME.search(bare(heading)):
        return bool(cells)
    # A plain yes or no could be about anything, and "onsite" about where the job is.
    worded = (cell for cell in cells if len(cell) > len("false") and "site" not in cell.lower())
    return any(
        known_meaning(cell) or (len(cell) < 40 and _LIKE_A_STATUS.search(cell)) for cell in worded
    )


def find_header(rows: Iterable[Cells]) -> Header:
    """The first row that has every heading we look for, or else the one that comes closest."""
    best = Header(0, [], {})
    top = [*islice(rows, SEARCHED_ROWS), []]
    for number, (row, below) in enumerate(pairwise(top), start=1):
        header = Header(number, row, _columns(row))
        if not header.missing:
            return header
        if _fit(header) > _fit(best) and (header.is_usable or _could_head(header, below)):
            best = header
    return best


def _fit(header: Header) -> tuple[int, int]:
    return -len(header.missing), len(header.columns)


def _could_head(header: Header, below: Cells) -> bool:
    """Even in unknown words, a header is a row of several cells with no date, above one with."""
    cells = [cell for cell in header.cells[:_WIDEST] if cell.strip()]
    if len(cells) < 2 or any(map(looks_like_date, cells)):
        return False
    return len(header.columns) > 1 or any(map(looks_like_date, below[:_WIDEST]))


def _columns(row: Cells) -> dict[str, int]:
    known = [(found, at) for at, cell in enumerate(row[:_WIDEST]) if (found := meaning(cell))]
    columns = {column: at for (column, _), at in sorted(known, reverse=True)}
    if "time" not in columns and "clock" in columns:
        columns["time"] = columns.pop("clock")
    return columns
