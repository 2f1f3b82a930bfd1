"""One person's reply rate: what to believe now, the latest outcomes, and the way here."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

import numpy as np
from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent, percent_range
from bot.stats.rate import Belief

MOST_STEPS = 200  # a longer history is sampled evenly
MOST_MARKERS = 25
STRIP_LENGTH = 30  # any more would be too small to count on a phone


@style.styled
def draw(
    outcomes: Sequence[bool],
    times: Sequence[int],
    outlook: float,
    zone: tzinfo,
    guess: float | None,
) -> bytes:
    """Outcomes come oldest first, each with its Unix time."""
    history = _history(outcomes, outlook)
    now = history[-1]
    count = f"{now.hits:,} of {now.tries:,}" if now.tries else "nothing counted yet"
    page = Page(6.35 if now.tries else 2.8, f"Reply rate: {count}")
    curve = page.axes(0.95, 1.3)
    _draw_belief(curve, now, guess)
    page.legend(0.43, curve, columns=2)
    if now.tries:
        latest = outcomes[-STRIP_LENGTH:]
        which = "Each outcome" if len(latest) == now.tries else f"The latest {len(latest)}"
        page.heading(2.95, f"{which}, oldest first")
        page.note(3.2, "Replies are above the line, and silences below.")
        strip = page.axes(3.5, 0.36, left=page.MARGIN, right=page.MARGIN)
        _draw_strip(strip, latest)
        page.heading(4.1, "The estimates over time")
        past = page.axes(4.43, 1.4)
        _draw_history(past, history)
        _date_ticks(past, times, zone)
    return page.png()


def _history(outcomes: Sequence[bool], outlook: float) -> list[Belief]:
    """The belief before any attempt, then after each."""
    hits = np.concatenate([[0], np.cumsum(outcomes, dtype=int)])
    steps = _spread(0, len(outcomes), MOST_STEPS)
    return [Belief(int(hits[tries]), tries, outlook) for tries in steps]


def _draw_belief(axes: Axes, belief: Belief, guess: float | None) -> None:
    # The markers stand at different heights, so that equal estimates cannot hide each other.
    marks = [
        ("Bayesian", belief.bayesian, 0.5, style.BAYESIAN),
        ("Frequentist", belief.frequentist, 0.3, style.FREQUENTIST),
    ]
    if guess is not None:
        marks.append(("Your guess", guess, 0.7, style.GUESS))
    for name, chance, height, look in marks:
        label = f"{name} {percent(chance)}" if chance is not None else f"{name}: no data"
        stem = ([], []) if chance is None else ([chance, chance], [0, height])
        axes.plot(*stem, **look, markevery=[1], label=label, clip_on=False, zorder=3)

    rates, heights = belief.curve()
    low, high = belief.likely_range
    axes.plot(rates, heights, color=style.INK, linewidth=1.3)
    axes.fill_between(
        rates,
        heights,
        where=list((low <= rates) & (rates <= high)),
        color=style.PALE_BLUE,
        label=f"Likely {percent_range(low, high)}",
    )
    axes.set(xlim=(-0.02, 1.02), ylim=(0, 1.1), yticks=[], xlabel="Their true rate")
    axes.set_ylabel("How plausible")
    style.percent_ticks(axes.xaxis)


def _draw_strip(axes: Axes, outcomes: Sequence[bool]) -> None:
    """Replies lie above a line and silences below it, so that a run shows as a row."""
    slots = max(len(outcomes), STRIP_LENGTH // 2)  # a few outcomes stay close together
    size = min(10, 7 * STRIP_LENGTH / slots)
    for replied, marker, colour in (
        (True, "o", style.GREEN),
        (False, "X", style.INK),
    ):
        places = [place for place, outcome in enumerate(outcomes) if outcome == replied]
        axes.plot(places, [replied] * len(places), marker, color=colour, ms=size, mew=0)
    axes.hlines(0.5, -0.5, len(outcomes) - 0.5, color=style.FAINT, linewidth=1)
    axes.set(xlim=(-0.5, slots - 0.5), ylim=(-0.5, 1.5))
    axes.set_axis_off()


def _draw_history(axes: Axes, history: Sequence[Belief]) -> None:
    tries = [belief.tries for belief in history]
    lows, highs = zip(*(belief.likely_range for belief in history), strict=True)
    axes.fill_between(tries, lows, highs, color=style.PALE_BLUE, linewidth=0)
    marked = None if len(history) <= MOST_MARKERS else [-1]
    for look, size, estimates in (
        (style.BAYESIAN, 6, [belief.bayesian for belief in history]),
        (style.FREQUENTIST, 4, [belief.frequentist for belief in history]),
    ):
        chances = np.array(estimates, dtype=float)  # "no data" becomes a gap
        axes.plot(tries, chances, **look, markersize=size, markevery=marked)
    axes.set_ylim(-0.05, 1.05)
    axes.grid(axis="y", alpha=0.6)
    style.percent_ticks(axes.yaxis)


def _date_ticks(axes: Axes, times: Sequence[int], zone: tzinfo) -> None:
    """Attempts are evenly spaced, so a busy afternoon reads as well as a quiet year."""
    attempts = _spread(1, len(times), 3 if len(times) > 4 else 2)  # or dates would collide
    days = (datetime.fromtimestamp(times[attempt - 1], zone) for attempt in attempts)
    labels = [f"{n:,}\n{day.day} {day:%b %Y}" for n, day in zip(attempts, days, strict=True)]
    axes.set_xticks(attempts, labels, size=9)
    axes.set_xlim(-0.04 * len(times), 1.1 * len(times))


def _spread(first: int, last: int, most: int) -> list[int]:
    """At most so many whole numbers, evenly spaced, with both ends."""
    return sorted({round(number) for number in np.linspace(first, last, most)})
