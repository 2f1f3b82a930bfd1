"""What each estimate said, against what then happened."""

import math
from collections.abc import Mapping

from bot.charts import style
from bot.charts.style import Page
from bot.stats.replay import Bin

LOOKS = {
    "Frequentist": style.FREQUENTIST,
    "Bayesian": style.BAYESIAN,
    "Forecast": style.FORECAST,
    "Your guesses": style.GUESS,
}


@style.styled
def draw(bins: Mapping[str, list[Bin]]) -> bytes:
    page = Page(4.9, "Did the chances come true?")
    axes = page.axes(0.95, 2.9, left=0.85, right=0.25)
    axes.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8)
    largest = max((band.size for bands in bins.values() for band in bands), default=1)
    for name, bands in bins.items():
        look = LOOKS[name]
        said, happened = [band.predicted for band in bands], [band.observed for band in bands]
        axes.plot(said, happened, **look, linewidth=1.2, markevery=[], fillstyle="none", label=name)
        # Hollow, so that estimates which agree do not hide each other.
        axes.scatter(
            said,
            happened,
            [20 + 110 * math.sqrt(band.size / largest) for band in bands],
            marker=look["marker"],
            facecolors="none",
            edgecolors=look["color"],
            linewidths=1.6,
            zorder=3,
        )
    page.legend(0.43, axes, columns=2)
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel="Chance given", ylabel="Really replied")
    axes.grid(alpha=0.6)
    style.percent_ticks(axes.xaxis)
    style.percent_ticks(axes.yaxis)
    page.note(
        4.45, "The diagonal is perfect; above it is too gloomy.\nBigger marks hold more attempts."
    )
    return page.png()
