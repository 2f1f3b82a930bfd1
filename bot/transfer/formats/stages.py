"""Columns such as Interview and Rejected, where a tick or a date says that it came to that."""

import re

from bot.errors import quoted
from bot.transfer.formats.answers import answers_about, loosely
from bot.transfer.formats.cells import looks_like_date
from bot.transfer.formats.headings import is_plain_stage, stage_meaning
from bot.transfer.formats.statuses import REPLY_CHOICES, checked, known_meaning
from bot.transfer.records import Options, Question

# The furthest one counts. Good news stands, as it does when a rejection is typed later.
FURTHEST_LAST = ("waiting", "no", "yes", "bad", "good", "skipped", "skip")
_IGNORE = "ignore"
_CHOICES = REPLY_CHOICES | {"Ignore that column": _IGNORE}
_TICK = re.compile(r"[x☑☒]\W*|\d\d?(\.0)?|done|completed?|scheduled|passed|failed", re.IGNORECASE)
_NOTHING = re.compile(r"(no|not|none|nan?|n/a|nat|tb[acd])\b|[☐?\-–— ]+$", re.IGNORECASE)
_STEP_NAMED = re.compile(r"\b(interview|screen|offer|assessment|onsite|round)", re.IGNORECASE)


def _is_empty(cell: str) -> bool:
    return known_meaning(cell) in ("no", "waiting", "skip") or bool(_NOTHING.match(cell))


def _is_mark(cell: str) -> bool:
    return bool(_TICK.fullmatch(cell) or known_meaning(cell) or looks_like_date(cell))


def _is_before(meaning: str, other: str) -> bool:
    return FURTHEST_LAST.index(meaning) < FURTHEST_LAST.index(other)


def _tells_of_a_step(cell: str, said: str | None) -> bool:
    """Loose, since it only leads to a question."""
    return said == "good" if said else bool(_STEP_NAMED.search(cell)) and not _NOTHING.match(cell)


def _question(cell: str, heading: str, status: str, when: str) -> Question:
    beside = f", and the status {quoted(status.strip())}" if status.strip() else ""
    return Question(
        f"A row has {quoted(cell.strip())} under {quoted(heading)}{beside}. "
        f"What does it mean when that column {when}?",
        f"stage:{heading}",
        _CHOICES,
        '--stage "HEADING=ANSWER"',
    )


def is_stage(heading: str, sample: list[str]) -> bool:
    """A column of recruiters' names or of notes on interviews is not one."""
    marks = sum(_is_mark(cell.strip()) or _is_empty(cell.strip()) for cell in sample)
    return bool(stage_meaning(heading)) and 2 * marks >= len(sample)


class Stages:
    """What one table's columns say besides its status. Each is given as a position and heading."""

    def __init__(
        self,
        headings: dict[int, str],
        other_statuses: dict[int, str],
        sample: list[list[str]],
        options: Options,
    ) -> None:
        self.counted: dict[str, None] = {}  # the headings that have changed an outcome
        self._headings, self._other_statuses = headings, other_statuses
        self._given = {
            heading: checked(answer, _CHOICES, "a stage")
            for heading, answer in answers_about("stage", options).items()
        }
        # An x is a tick, unless the table has other ticks.
        cells = (cell for row in sample for at, cell in enumerate(row) if at in headings)
        self._x_is_no = any(known_meaning(cell) == "yes" for cell in cells)

    def furthest(self, row: list[str], status: str, meaning: str) -> str:
        """What a row comes to, given its status and what that means."""
        for at, heading in self._other_statuses.items():
            said, given = known_meaning(row[at]), self._given.get(loosely(heading))
            if given == _IGNORE:
                continue
            if meaning == "waiting" and said in ("skip", "yes", "good", "bad"):
                meaning, self.counted[heading] = said, None
            elif _is_before(meaning, given or "good") and _tells_of_a_step(row[at], said):
                if not given:
                    when = "names a step such as an interview"
                    raise _question(row[at], heading, status, when)
                meaning, self.counted[heading] = given, None
        may_differ = bool(status.strip()) and meaning != "yes"
        for at, heading in self._headings.items():
            cell, given = row[at].strip(), self._given.get(loosely(heading))
            if given == _IGNORE or _is_empty(cell) or (self._x_is_no and cell in ("x", "X")):
                continue
            said = known_meaning(cell)
            reached = said if said in ("good", "bad") else given or stage_meaning(heading)
            if not reached or not _is_before(meaning, reached):
                continue
            if not given and (may_differ or not (is_plain_stage(heading) and _is_mark(cell))):
                raise _question(cell, heading, status if may_differ else "", "is filled in")
            meaning, self.counted[heading] = reached, None
        return meaning
