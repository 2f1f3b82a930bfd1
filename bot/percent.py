"""Chances as people read them, in messages and on charts."""

import math


def percent(chance: float | None) -> str:
    """Whole, with halves rounded up. Only a certainty is 0% or 100%."""
    if chance is None:
        return "no data"
    whole = round_half_up(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def percent_range(low: float, high: float) -> str:
    start, end = percent(low), percent(high)
    if start == end:
        return end
    if start.startswith("<") or end.startswith(">"):
        return f"{start} to {end}"
    return f"{start[:-1]}–{end}"


def exact_percent(chance: float) -> str:
    """A chance that the user chose, repeated as given so that the working adds up."""
    return f"{chance * 100:.4f}".rstrip("0").rstrip(".") + "%"


def round_half_up(number: float) -> int:
    return math.floor(number + 0.5 + 1e-9)  # 23/40 is a hair under 57.5% in binary
