"""Time zones by city, name or offset."""

import re
from functools import cache
from importlib.resources import files

from bot.errors import AmbiguousError, UserError, quoted
from bot.parsing.names import name_key, near_miss, unaccented

_OFFSET = re.compile(
    r"(?:utc|gmt)? ?(?P<sign>[+-]) ?(?P<hours>[0-9]{1,2}?)(?:[:.]?(?P<minutes>[0-9]{2}))?"
)
# Only whole hours have zones of their own. These places keep one offset all year.
_STEADY = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
# These change their clocks, so they are only offered.
_SEASONAL = {
    "-3:30": "America/St_Johns",
    "-2:30": "America/St_Johns",
    "+10:30": "Australia/Adelaide",
    "+12:45": "Pacific/Chatham",
    "+13:45": "Pacific/Chatham",
}
# Large cities that have no zone named after them, and what people call their own time.
_ELSEWHERE = {
    "America/Chicago": "austin, dallas, houston, minneapolis, nashville, central, cst, cdt",
    "America/Denver": "salt lake city, mountain, mst, mdt",
    "America/Los_Angeles": "la, portland, san diego, san francisco, seattle, pacific, pst, pdt",
    "America/New_York": "atlanta, boston, miami, nyc, philadelphia, washington, eastern, est, edt",
    "America/Sao_Paulo": "brasilia, rio, rio de janeiro",
    "America/Toronto": "ottawa",
    "Africa/Johannesburg": "cape town",
    "Asia/Dubai": "abu dhabi",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Asia/Karachi": "islamabad, lahore",
    "Asia/Kolkata": "bangalore, bengaluru, chennai, delhi, hyderabad, india, mumbai, new delhi",
    "Asia/Shanghai": "beijing, china, guangzhou, shenzhen",
    "Asia/Tokyo": "kyoto, osaka, jst",
    "Australia/Sydney": "aedt, aest",
    "Europe/Berlin": "cologne, frankfurt, germany, hamburg, munich, munchen, cest",
    "Europe/Istanbul": "ankara",
    "Europe/London": "birmingham, edinburgh, glasgow, manchester, uk, bst",
    "Europe/Madrid": "barcelona, valencia",
    "Europe/Moscow": "saint petersburg, st petersburg, москва",
    "Europe/Rome": "milan, naples",
    "Europe/Warsaw": "krakow",
    "Europe/Zurich": "geneva",
    "Pacific/Auckland": "christchurch, wellington",
}


def parse_zone(text: str) -> str:
    """The IANA name of the zone that `text` means."""
    key, zones = _key(text), _zones()
    if offset := _OFFSET.fullmatch(key):
        return _at_offset(offset, text)
    if key in zones:
        return zones[key]
    # The country in "Birmingham, Alabama" may change everything, so that is a question too.
    place = key.partition(",")[0]
    near = near_miss(place, list(zones)) if len(place) > 3 else None  # IST is no typo of EST
    raise _unknown(text, zones[near] if near else None)


def _at_offset(offset: re.Match[str], text: str) -> str:
    hours, minutes = int(offset["sign"] + offset["hours"]), offset["minutes"] or "00"
    if minutes == "00" and -12 <= hours <= 14:
        return f"Etc/GMT{-hours:+}" if hours else "UTC"  # these names count westwards
    key = f"{hours:+}:{minutes}"
    if key not in _STEADY:
        raise _unknown(text, _SEASONAL.get(key))
    return _STEADY[key]


def _unknown(text: str, guess: str | None) -> UserError:
    problem = f"I don't know {quoted(text)}."
    if guess:
        return AmbiguousError(f"{problem} Did you mean {city(guess)}?", text, {city(guess): guess})
    return UserError(f"{problem} Try the nearest capital, or an offset: UTC+2.")


def city(zone: str) -> str:
    """A zone's name as people would say it."""
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.rpartition("/")[2].replace("_", " ")


def _key(text: str) -> str:
    return unaccented(name_key(text.replace("_", " ").replace("−", "-"))).replace(". ", " ")


@cache
def _zones() -> dict[str, str]:
    # zoneinfo's own listing opens every zone's file.
    listed = files("tzdata").joinpath("zones").read_text().split()
    names = sorted(set(listed) - {"Factory"}, reverse=True)
    cities = {_key(name.rpartition("/")[2]): name for name in names if "Etc/" not in name}
    others = {each: name for name, places in _ELSEWHERE.items() for each in places.split(", ")}
    return cities | {_key(name): name for name in names} | others
