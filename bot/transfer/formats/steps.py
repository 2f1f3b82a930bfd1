"""A log with a row for each step of an application: Applied, then Interview, then Rejected."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.errors import quoted
from bot.parsing.names import name_key
from bot.transfer.formats.answers import first_few, loosely
from bot.transfer.formats.stages import FURTHEST_LAST
from bot.transfer.formats.statuses import checked
from bot.transfer.records import EntryRecord, Options, Question

_CHOICES = {"One application": "join", "Separate applications": "separate"}
_ENDINGS = ("bad", "no")


class Step(NamedTuple):
    entry: EntryRecord
    role: str
    status: str

    @property
    def meaning(self) -> str:
        return (self.entry.outcome == "yes" and self.entry.news) or self.entry.outcome


def join_steps(rows: list[Step], options: Options) -> list[EntryRecord]:
    """Brings each application's first entry up to date, and gives those that are then spare."""
    runs = [run for alike in _by_job(rows) for run in _applications(alike) if len(run) > 1]
    answer = options.answers.get("steps")
    if not answer:
        # With no role to go by, rows of one day are likelier to be for several roles.
        likely = (run for run in runs if run[0].role or run[0].entry.time != run[-1].entry.time)
        if example := next(likely, None):
            raise _question(example)
    if not answer or checked(answer, _CHOICES, "steps") == "separate":
        return []
    for run in runs:
        _update_first(run)
    return [step.entry for run in runs for step in run[1:]]


def _by_job(rows: list[Step]) -> Iterator[list[Step]]:
    """A row with no role is taken to be about the one last named at that firm."""
    jobs: defaultdict[tuple[str, str, str], list[Step]] = defaultdict(list)
    roles: dict[str, str] = {}
    for row in rows:
        firm = name_key(row.entry.name)
        role = roles[firm] = name_key(row.role) or roles.get(firm, "")
        jobs[firm, role, row.entry.side].append(row)
    return (alike for alike in jobs.values() if len(alike) > 1)


def _applications(rows: list[Step]) -> list[list[Step]]:
    runs: list[list[Step]] = []
    for row in sorted(rows, key=lambda row: (row.entry.time, row.meaning != "waiting")):
        if runs and not _starts_again(runs[-1], row):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _starts_again(run: list[Step], row: Step) -> bool:
    """Only good news comes twice in one application, and no wait follows its end."""
    if loosely(row.status) == loosely(run[0].status):
        return row.meaning != "good"
    return row.meaning == "waiting" and run[-1].meaning in _ENDINGS


def _update_first(run: list[Step]) -> None:
    first = run[0].entry
    furthest = max(run, key=lambda step: FURTHEST_LAST.index(step.meaning)).entry
    reply = next((step.entry for step in run if step.entry.outcome == "yes"), first)
    first.outcome, first.news = furthest.outcome, furthest.news
    first.tags = first.tags or furthest.tags
    if reply.settled:
        first.settled, first.exact = reply.settled, reply.exact
    elif reply.time > first.time:
        first.settled, first.exact = reply.time, True


def _question(run: list[Step]) -> Question:
    role = f" as {quoted(run[0].role)}" if run[0].role else ""
    statuses = first_few([step.status.strip() or "no status" for step in run])
    return Question(
        f"{len(run):,} rows are for {quoted(run[0].entry.name)}{role}: {statuses}. "
        "Are such rows the steps of one application?",
        "steps",
        _CHOICES,
        "--steps join or --steps separate",
    )
