"""Bayes' theorem as a crowd: 20 people, 10 hangouts each, and where the sign turns up."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent, round_half_up
from bot.stats.bayes import Evidence, posterior

PEOPLE, HANGOUTS = 20, 10
CROWD_CELLS = PEOPLE * HANGOUTS


class Crowd(NamedTuple):
    """Counts of hangouts."""

    interested: int
    true_signs: int
    false_signs: int
    exact: bool

    @classmethod
    def of(cls, prior: float, evidence: Evidence) -> "Crowd":
        shares = (prior, prior * evidence.if_true, (1 - prior) * evidence.if_false)
        interested, true, false = (round_half_up(CROWD_CELLS * share) for share in shares)
        exact = all(
            math.isclose(CROWD_CELLS * share, round(CROWD_CELLS * share)) for share in shares
        )
        # Two halves that both round up would need one cell more than there is.
        return cls(interested, true, min(false, CROWD_CELLS - interested), exact)


@style.styled
def draw(prior: float, evidence: Evidence, happened: bool = True) -> bytes:
    """`evidence` is the sign's own chances, whether or not it happened."""
    seen, unseen = ("the sign", "no sign") if happened else ("no sign", "the sign")
    evidence = evidence if happened else evidence.absent()
    crowd, chance = Crowd.of(prior, evidence), posterior(prior, [evidence])
    title = f"Given {seen}: {percent(chance)} interested"
    page = Page(4.2, "These chances rule that out" if chance is None else title)
    page.note(0.42, f"{PEOPLE} people, a column each, {HANGOUTS} hangouts apiece.")
    axes = page.axes(0.7, 1.85, left=page.MARGIN, right=page.MARGIN)
    _draw_grid(axes, crowd, seen, unseen)
    page.legend(2.68, axes)
    page.note(3.65, _conclusion(crowd, seen))
    return page.png()


def _draw_grid(axes: Axes, crowd: Crowd, seen: str, unseen: str) -> None:
    column, row = np.divmod(np.arange(CROWD_CELLS), HANGOUTS)
    groups = np.split(np.arange(CROWD_CELLS), [crowd.interested])
    # Filled row by row, so that the signs are shared evenly among the people of a group.
    keen, others = (cells[np.argsort(row[cells], kind="stable")] for cells in groups)
    true, false = keen[: crowd.true_signs], others[: crowd.false_signs]
    quiet = np.setdiff1d(np.arange(CROWD_CELLS), [*true, *false])
    about = "" if crowd.exact else "≈ "
    for cells, meaning, marker, size, colour, layer in (
        (true, f"{seen}, interested", "o", 9, style.BLUE, 2),
        (false, f"{seen}, not interested", "X", 9, style.ORANGE, 2),
        (quiet, unseen, ".", 5, style.GREY, 2),
        (keen, "with someone interested", "s", 13.4, style.PALE_BLUE, 1),
    ):
        label = f"{about}{len(cells)}: {meaning}"
        x, y = column[cells], row[cells]
        axes.plot(x, y, marker, color=colour, ms=size, mew=0, zorder=layer, label=label)
    axes.set(xlim=(-0.5, PEOPLE - 0.5), ylim=(HANGOUTS - 0.5, -0.5))
    axes.set_axis_off()


def _conclusion(crowd: Crowd, seen: str) -> str:
    signs = crowd.true_signs + crowd.false_signs
    if not crowd.exact:
        return "Whole hangouts can hide a rare case.\nThe heading uses the unrounded counts."
    if not signs:
        return f"There is no hangout with {seen},\nso there is nothing to learn from it."
    return f"Count only the hangouts with {seen}:\n{crowd.true_signs} of {signs} mean interest."
