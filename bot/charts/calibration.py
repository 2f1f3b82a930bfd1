"""What each estimate said, against what then happened."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent
from bot.stats.replay import Bin

LOOKS = {
    "Frequentist": style.FREQUENTIST,
    "Bayesian": style.BAYESIAN,
    "Forecast": style.FORECAST,
    "Your guesses": style.GUESS,
}
FEW = 10  # outcomes; a band with fewer is mostly luck, and is drawn pale
TOP, HEADING, ROW = 0.95, 0.42, 0.21  # inches


@style.styled
def draw(bins: Mapping[str, list[Bin]]) -> bytes:
    """A block for each predictor, so that none hides another, and a bar for each of its bands."""
    heights = [HEADING + ROW * len(bands) for bands in bins.values()]
    page = Page(TOP + sum(heights) + 0.2, "Did the chances come true?")
    page.note(
        0.42,
        "A bar is how often a reply came. It should end\n"
        "at the black mark: the chance that was given.",
    )
    top = TOP
    for (name, bands), height in zip(bins.items(), heights, strict=True):
        page.heading(top, name)
        if bands:
            axes = page.axes(top + 0.22, ROW * len(bands), left=1.05, right=1.1)
            _draw_bands(axes, bands, LOOKS[name]["color"])
        top += height
    if any(band.size < FEW for bands in bins.values() for band in bands):
        page.note(top - 0.05, f"Pale: fewer than {FEW} outcomes, too few to judge.")
    return page.png()


def _draw_bands(axes: Axes, bands: list[Bin], colour: str) -> None:
    for row, (said, happened, size) in enumerate(bands):
        axes.barh(row, 1, 0.6, color=style.FAINT, alpha=0.4)
        axes.barh(row, happened, 0.6, color=colour, alpha=0.35 if size < FEW else 1)
        axes.vlines(said, row - 0.45, row + 0.45, color=style.INK, linewidth=2.5, clip_on=False)
        ink = style.PALE_GREY if size < FEW else style.INK
        axes.text(-0.485, row, f"Said {percent(said)}", va="center", color=ink)
        axes.text(1.05, row, f"came {percent(happened)}", va="center", color=ink)
    axes.set(xlim=(0, 1), ylim=(len(bands) - 0.5, -0.5))
    axes.set_axis_off()
