"""Bayes' theorem as a crowd: 20 people, 10 hangouts each, and where the sign turns up."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent, round_half_up
from bot.stats.bayes import Evidence, posterior

COLUMNS, ROWS = 20, 10
CROWD_CELLS = COLUMNS * ROWS
ENOUGH = 10  # cases of the rarer kind, for a count to show the chance
LARGEST_CROWD = 1_000_000


class Words(NamedTuple):
    """What the picture is of."""

    case: str
    layout: str
    sign: str
    no_sign: str
    true: str
    false: str
    all_true: str
    verdict: str


HANGOUTS = Words(
    "hangout",
    f"{COLUMNS} people, a column each, {ROWS} hangouts apiece.",
    "the sign",
    "no sign",
    "interested",
    "not interested",
    "with someone interested",
    "mean interest",
)
CASES = Words(
    "case",
    f"{CROWD_CELLS} cases, a mark each.",
    "the evidence",
    "no evidence",
    "true",
    "false",
    "true, with or without it",
    "are true",
)


class Crowd(NamedTuple):
    """Counts of cells."""

    interested: int
    true_signs: int
    false_signs: int
    exact: bool

    @classmethod
    def of(cls, prior: float, evidence: Evidence) -> Crowd:
        shares = (prior, prior * evidence.if_true, (1 - prior) * evidence.if_false)
        interested, true, false = (round_half_up(CROWD_CELLS * share) for share in shares)
        exact = all(
            math.isclose(CROWD_CELLS * share, round(CROWD_CELLS * share)) for share in shares
        )
        # Two halves that both round up would need one cell more than there is.
        return cls(interested, true, min(false, CROWD_CELLS - interested), exact)


@style.styled
def draw(prior: float, evidence: Evidence, happened: bool = True, words: Words = HANGOUTS) -> bytes:
    """`evidence` is the sign's own chances, whether or not it happened."""
    if not happened:
        evidence, words = evidence.absent(), words._replace(sign=words.no_sign, no_sign=words.sign)
    crowd, chance = Crowd.of(prior, evidence), posterior(prior, [evidence])
    title = f"Given {words.sign}: {percent(chance)} {words.true}"
    page = Page(4.2, "These chances rule that out" if chance is None else title)
    page.note(0.42, words.layout)
    axes = page.axes(0.7, 1.85, left=page.MARGIN, right=page.MARGIN)
    _draw_grid(axes, crowd, words)
    page.legend(2.68, axes)
    page.note(3.65, _conclusion(crowd, prior, evidence, words))
    return page.png()


def _draw_grid(axes: Axes, crowd: Crowd, words: Words) -> None:
    column, row = np.divmod(np.arange(CROWD_CELLS), ROWS)
    groups = np.split(np.arange(CROWD_CELLS), [crowd.interested])
    # Filled row by row, so that the signs are shared evenly among the people of a group.
    keen, others = (cells[np.argsort(row[cells], kind="stable")] for cells in groups)
    true, false = keen[: crowd.true_signs], others[: crowd.false_signs]
    quiet = np.setdiff1d(np.arange(CROWD_CELLS), [*true, *false])
    for cells, meaning, marker, size, colour, layer in (
        (true, f"{words.sign}, {words.true}", "o", 9, style.BLUE, 2),
        (false, f"{words.sign}, {words.false}", "X", 9, style.ORANGE, 2),
        (quiet, words.no_sign, ".", 5, style.GREY, 2),
        (keen, words.all_true, "s", 13.4, style.PALE_BLUE, 1),
    ):
        count = len(cells) if crowd.exact else f"≈ {len(cells)}" if len(cells) else "Under 1"
        label = f"{count}: {meaning}"
        x, y = column[cells], row[cells]
        axes.plot(x, y, marker, color=colour, ms=size, mew=0, zorder=layer, label=label)
    axes.set(xlim=(-0.5, COLUMNS - 0.5), ylim=(ROWS - 0.5, -0.5))
    axes.set_axis_off()


def _conclusion(crowd: Crowd, prior: float, evidence: Evidence, words: Words) -> str:
    """Where the grid is too small to count in, it counts in a larger crowd."""
    shares = (prior * evidence.if_true, (1 - prior) * evidence.if_false)
    if not any(shares):
        return f"There is no {words.case} with {words.sign},\nso there is nothing to learn from it."
    size, which = CROWD_CELLS, f"Count only the {words.case}s"
    if not crowd.exact:
        size = 1000
        while size < LARGEST_CROWD and size * min(filter(None, shares)) < ENOUGH:
            size *= 10
        which = f"Of {size:,} {words.case}s, take those"
    true, false = (round_half_up(size * share) for share in shares)
    if (shares[0] and not true) or (shares[1] and not false):
        return "Some cases are too rare to count.\nThe heading uses the unrounded counts."
    return f"{which} with {words.sign}:\n{true:,} of {true + false:,} {words.verdict}."
