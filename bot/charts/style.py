"""The look that every chart shares: sized for a phone, and readable without colour."""

from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from bot.percent import percent

WIDTH = 4  # inches: shrunk to a phone's width, 10-point text is still about 10 points

# Okabe and Ito's colours stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
INK, GREY, FAINT, PALE_BLUE = "#1a1a1a", "#5c5c5c", "#dddddd", "#cce3f0"
PALE_GREY = "#8a8a8a"

# An estimate has the same colour, marker and dashes on every chart.
FREQUENTIST: dict[str, Any] = {"color": ORANGE, "marker": "s", "linestyle": "--"}
BAYESIAN: dict[str, Any] = {"color": BLUE, "marker": "o", "linestyle": "-"}
FORECAST: dict[str, Any] = {"color": GREEN, "marker": "D", "linestyle": "-."}
GUESS: dict[str, Any] = {"color": PINK, "marker": "^", "linestyle": ":"}

BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.8}  # for text that lies on a line

styled = matplotlib.rc_context(
    {
        "text.parse_math": False,  # a user's dollar signs are dollar signs
        "text.color": INK,
        "font.family": "DejaVu Sans",  # ships with matplotlib, so every host draws alike
        "font.size": 10,
        "figure.dpi": 200,
        "axes.edgecolor": GREY,
        "axes.labelcolor": GREY,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "xtick.color": GREY,
        "ytick.color": GREY,
        "grid.color": FAINT,
        "lines.linewidth": 1.8,
        "legend.frameon": False,
        "legend.borderaxespad": 0,
        "legend.borderpad": 0,
        "legend.columnspacing": 1,
        "legend.handletextpad": 0.5,
        "legend.labelspacing": 0.35,
    }
)


class Page:
    """A figure laid out by hand, in inches from its top left corner.

    Automatic layout would draw everything twice.
    """

    MARGIN = 0.15

    def __init__(self, height: float, title: str) -> None:
        self.height = height
        self.figure = Figure(figsize=(WIDTH, height))
        self.heading(0.15, title)

    def heading(self, top: float, text: str) -> None:
        self.figure.text(*self._at(top), text, va="top", size=11, weight="bold")

    def note(self, top: float, text: str) -> None:
        self.figure.text(*self._at(top), text, va="top", size=9, color=GREY, linespacing=1.3)

    def legend(self, top: float, axes: Axes, columns: int = 1) -> None:
        entries = axes.get_legend_handles_labels()
        self.figure.legend(*entries, loc="upper left", bbox_to_anchor=self._at(top), ncols=columns)

    def axes(self, top: float, height: float, left: float = 0.65, right: float = 0.3) -> Axes:
        width = WIDTH - left - right
        return self.figure.add_axes(
            (*self._at(top + height, left), width / WIDTH, height / self.height)
        )

    def png(self) -> bytes:
        file = BytesIO()
        self.figure.savefig(file, format="png")
        return file.getvalue()

    def _at(self, top: float, left: float = MARGIN) -> tuple[float, float]:
        return left / WIDTH, 1 - top / self.height


def percent_ticks(axis: Axis) -> None:
    quarters = (0, 0.25, 0.5, 0.75, 1)
    axis.set_ticks(quarters, [percent(quarter) for quarter in quarters])
