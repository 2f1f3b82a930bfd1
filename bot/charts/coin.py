"""A coin's rate of heads: the five-point belief as bars, over the continuous one."""

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent
from bot.stats.coin import RATES, five_point_mean, five_point_weights
from bot.stats.rate import Belief


@style.styled
def draw(heads: int, tosses: int) -> bytes:
    weights, belief = five_point_weights(heads, tosses), Belief(heads, tosses)
    page = Page(4, f"Heads: {heads:,} of {tosses:,}")
    axes = page.axes(1.15, 2.25, left=0.3)
    tallest = max(weights)

    label = f"Five-point belief: mean {percent(five_point_mean(heads, tosses))}"
    bars = axes.bar(RATES, weights, 0.13, color=style.PALE_BLUE, edgecolor=style.BLUE, label=label)
    axes.bar_label(bars, [*map(percent, weights)], padding=4, weight="bold", bbox=style.BACKING)

    rates, heights = belief.curve()
    label = f"Continuous belief: mean {percent(belief.bayesian)}"
    axes.plot(rates, heights * tallest, color=style.INK, linewidth=1.3, label=label)
    page.legend(0.43, axes)
    page.note(0.85, "The curve is scaled to the tallest bar.")

    axes.set(xlim=(-0.1, 1.1), ylim=(0, 1.15 * tallest), yticks=[])
    axes.set_xlabel("The coin's true rate of heads")
    axes.spines["left"].set_visible(False)
    style.percent_ticks(axes.xaxis)
    return page.png()
