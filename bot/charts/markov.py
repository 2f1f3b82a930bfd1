"""A fitted chain as a state diagram. Points on the plane are complex numbers, in inches."""

import cmath
import math
from bisect import bisect
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from bot.charts import style
from bot.charts.style import Page
from bot.percent import percent
from bot.stats.markov import Chain

NODE, LOOP = 0.31, 0.2  # radii
LINE, KEY_WIDTH = 0.19, 3.6
TEXT = 9  # points
LONGEST_NAME = 64
MOST_LABELLED = 4  # with more states than this, the chances go in a table
CENTRED: dict[str, Any] = {"size": TEXT, "ha": "center", "va": "center_baseline"}
ALONG = np.linspace(0, 1, 41)

_Transitions = list[list[float] | None]


@style.styled
def draw(states: Sequence[str], chain: Chain) -> bytes:
    """Shows the maximum-likelihood chances. `states[i]` names the chain's state i."""
    rows = [chain.most_likely(state) for state in range(len(states))]
    names, key = _names(states)
    if None in rows:
        key.append("Dashed: never left, so no estimate.")
    crowded = len(states) > MOST_LABELLED
    places = _places(len(states))
    reach = [(place + _outwards(place) * (NODE + 2 * LOOP)).imag for place in places]
    bottom, top = min(*reach, -0.4) - 0.1, max(*reach, 0.4) + 0.1
    table_top = 0.75 + top - bottom
    key_top = table_top + crowded * LINE * (len(states) + 1.5)

    page = Page(key_top + LINE * len(key) + 0.1, "What comes next")
    page.note(0.42, f"Shares of the steps out of each state ({chain.steps:,} in all).")
    axes = page.axes(0.65, top - bottom, left=0, right=0)
    axes.set(xlim=(-style.WIDTH / 2, style.WIDTH / 2), ylim=(bottom, top))
    axes.set_axis_off()
    for place, name, row in zip(places, names, rows, strict=True):
        _draw_state(axes, place, name, ever_left=row is not None)
    arrows = _draw_arrows(axes, places, rows)
    if crowded:
        _draw_table(page, table_top, names, rows)
    else:
        _label_arrows(axes, arrows, places)
    for index, line in enumerate(key):
        page.note(key_top + LINE * index, line)
    return page.png()


def _names(states: Sequence[str]) -> tuple[list[str], list[str]]:
    """What the circles say, and the lines of a key if they have to say numbers."""
    states = [name[:LONGEST_NAME] + "…" * (len(name) > LONGEST_NAME) for name in states]
    room = 1.8 * NODE if len(states) <= MOST_LABELLED else 0.45  # a circle, or a table's column
    if all(_drawable(state) and _inches(state) < room for state in states):
        return states, []
    numbers = [str(number) for number in range(1, len(states) + 1)]
    key = []
    for number, state in zip(numbers, states, strict=True):
        text = state if _drawable(state) else f"(state {number} in the message)"
        # The mark keeps the number on the left of a right-to-left label.
        key += _wrap(f"\N{LEFT-TO-RIGHT MARK}{number} = {text}")
    return numbers, key


def _wrap(text: str) -> list[str]:
    """By measured width, since a W is four times as wide as an i."""
    fits = bisect(range(1, len(text) + 1), KEY_WIDTH, key=lambda end: _inches(text[:end]))
    return [text] if fits == len(text) else [text[:fits], *_wrap(" " * 6 + text[fits:])]


def _drawable(text: str) -> bool:
    """Asked first, since matplotlib's warning about a missing glyph would log the user's text."""
    font = get_font(findfont(FontProperties()))
    return text.isprintable() and all(font.get_char_index(ord(letter)) for letter in text)


def _inches(text: str) -> float:
    font = FontProperties(size=TEXT)
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return width / 72


def _places(states: int) -> list[complex]:
    """Clockwise round a ring, turned so that no loop points straight at the page's side."""
    radius = {2: 0.95, 4: 1.45}.get(states, 1.25)
    first = math.pi / 2 + (math.pi / states if states in (2, 4) else 0)
    return [cmath.rect(radius, first - math.tau * index / states) for index in range(states)]


def _outwards(place: complex) -> complex:
    return place / abs(place)


def _draw_state(axes: Axes, place: complex, name: str, ever_left: bool) -> None:
    fill, dashes = (style.PALE_BLUE, "-") if ever_left else ("white", "--")
    centre = (place.real, place.imag)
    axes.add_artist(Circle(centre, NODE, facecolor=fill, edgecolor=style.INK, linestyle=dashes))
    axes.text(*centre, name, **CENTRED)


def _draw_arrows(
    axes: Axes, places: list[complex], rows: _Transitions
) -> list[tuple[np.ndarray, float]]:
    arrows = [
        (_route(source, target), chance)
        for source, row in zip(places, rows, strict=True)
        if row
        for target, chance in zip(places, row, strict=True)
        if chance
    ]
    for route, chance in arrows:
        line = Path(np.column_stack([route.real, route.imag]))
        arrow = FancyArrowPatch(path=line, arrowstyle="-|>", mutation_scale=11, color=style.BLUE)
        arrow.set_linewidth(0.5 + 2 * chance)
        axes.add_artist(arrow)
    return arrows


def _label_arrows(
    axes: Axes, arrows: list[tuple[np.ndarray, float]], places: list[complex]
) -> None:
    taken = list(places)
    for route, chance in arrows:
        spot = _clearest(route, [other for other, _ in arrows if other is not route], taken)
        taken.append(spot)
        label = percent(chance)
        axes.text(spot.real, spot.imag, label, bbox=style.BACKING, **CENTRED)


def _draw_table(page: Page, top: float, names: list[str], rows: _Transitions) -> None:
    lines = [["", *names]]
    for name, row in zip(names, rows, strict=True):
        lines.append([f"\N{LEFT-TO-RIGHT MARK}{name} →", *map(percent, row or [])])
    axes = page.axes(top, LINE * len(lines), left=page.MARGIN, right=page.MARGIN)
    axes.set(xlim=(-0.7, len(names) + 0.5), ylim=(len(names) + 0.5, -0.5))
    axes.set_axis_off()
    axes.axhline(0.5, color=style.FAINT, linewidth=1)
    for down, line in enumerate(lines):
        for across, cell in enumerate(line):
            axes.text(across, down, cell, **CENTRED)


def _route(source: complex, target: complex) -> np.ndarray:
    """Points along an arrow: a loop outside the ring, or a bow that clears the way back."""
    if source == target:
        centre = source + _outwards(source) * (NODE + 0.6 * LOOP)
        points = centre - _outwards(source) * LOOP * np.exp(-1j * math.tau * ALONG)
    else:
        heading = (target - source) / abs(target - source)
        bow = 1j * heading * (0.04 + 0.09 * np.sin(math.pi * ALONG))
        points = source + (target - source) * ALONG + bow
    return np.asarray(points[np.minimum(abs(points - source), abs(points - target)) > NODE + 0.01])


def _clearest(route: np.ndarray, others: list[np.ndarray], taken: list[complex]) -> complex:
    """The spot for an arrow's label: near its middle, away from other arrows and labels."""
    spots = route[len(route) // 5 : -len(route) // 4, np.newaxis]
    from_labels = abs(spots - np.array(taken)).min(axis=1)
    from_arrows = abs(spots - np.concatenate([taken, *others])).min(axis=1)
    off_centre = abs(spots[:, 0] - route[len(route) // 2])
    room = 2 * np.minimum(from_labels, 0.42) + np.minimum(from_arrows, 0.16) - 0.02 * off_centre
    return complex(spots[room.argmax(), 0])
