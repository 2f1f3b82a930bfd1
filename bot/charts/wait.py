"""The chance that a reply is still coming, against the time waited. Times are in minutes."""

import math

import numpy as np
from matplotlib.axes import Axes

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent
from bot.stats.delays import ReplyTimes

HOUR, DAY = 60, 24 * 60
ROUND_TIMES = (2, 10, HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY)
TICK_GAP = 0.17  # of the axis; any closer and the labels would touch


@style.styled
def draw(times: ReplyTimes, waited: float | None, deadline: str) -> bytes:
    """`waited` is None if nothing is waiting. `deadline` reads like "by Tue 14:00"."""
    page = Page(3.9, "Is a reply still coming?")
    page.note(0.42, f"The chance of one {deadline},\nif none has come yet.")
    axes = page.axes(1.15, 2.05, right=0.4)
    minutes = np.expm1(np.linspace(0, math.log1p(times.wait), 300))
    places = [_place(minute, times.wait) for minute in minutes]
    chances = [times.still_coming(minute) or 0 for minute in minutes]
    axes.plot(places, chances, color=style.GREEN, clip_on=False)
    axes.fill_between(places, chances, color=style.GREEN, alpha=0.15, linewidth=0)
    if waited is not None and (chance := times.still_coming(waited)) is not None:
        _draw_here(axes, _place(waited, times.wait), chance)

    ticks = _ticks(times.wait)
    axes.set_xticks([_place(tick, times.wait) for tick in ticks], map(_label, ticks), size=9)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Time waited (the start is stretched)")
    axes.tick_params(pad=5)  # clear of a mark that sits on an axis
    axes.grid(axis="y", alpha=0.6)
    style.percent_ticks(axes.yaxis)
    return page.png()


def _place(minutes: float, wait: float) -> float:
    """From 0 to 1 on a log scale, since most replies come early."""
    return math.log1p(max(minutes, 0)) / math.log1p(wait)


def _draw_here(axes: Axes, place: float, chance: float) -> None:
    """The label stands above the plot, where the curve cannot run through it."""
    axes.vlines(place, 0, 1.04, color=style.INK, linewidth=1, linestyle=":", clip_on=False)
    axes.plot(place, chance, **style.FORECAST, ms=8, mec=style.INK, clip_on=False, zorder=3)
    label = f"You are here: {percent(chance)}"
    axes.text(min(max(place, 0.15), 0.8), 1.07, label, ha="center", weight="bold")


def _ticks(wait: float) -> list[float]:
    """Both ends, and the round times that fit between them."""
    ticks = [wait]
    for tick in reversed(ROUND_TIMES):
        if TICK_GAP <= _place(tick, wait) <= _place(ticks[-1], wait) - TICK_GAP:
            ticks.append(tick)
    return [0, *reversed(ticks)]


def _label(minutes: float) -> str:
    for unit, length in (("d", DAY), ("h", HOUR), ("min", 1)):
        if minutes >= length and minutes % length == 0:
            return f"{minutes / length:,.0f} {unit}"
    return "Sent"
