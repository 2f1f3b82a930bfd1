"""/settings and /timezone."""

from datetime import datetime

from bot import counts
from bot.core import buttons, dispatch, text
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import code, html, lines
from bot.core.turn import Job, Turn
from bot.errors import UserError, quoted
from bot.features import outlook, undo
from bot.parsing.dates import Now, parse_wait
from bot.parsing.names import clean_tag
from bot.parsing.words import parse_answer
from bot.parsing.zones import city, parse_zone
from bot.transfer import apply
from storage.models import Settings, Tag

_ORDERS = {"dmy": "dmy", "day/month": "dmy", "mdy": "mdy", "month/day": "mdy", "ask": None}
ORDERS = {"dmy": "day/month", "mdy": "month/day", None: "ask each time"}
TAGS_SHOWN = 10
_CITIES = ("Los Angeles", "New York", "London", "Berlin", "Kolkata", "Sydney")


@command(
    "/settings [wait|order|checkins]",
    "Time zone, dates, wait and check-ins",
    "wait 3 days",
    "wait #jobs 2 weeks",
    "order dmy",
    "checkins off",
    "",
    topic="Manage",
    menu=11,
)
def settings_command(turn: Turn, typed: str) -> Reply | Job:
    words = typed.split()
    tags = [word for word in words if word.startswith("#")]
    name, *values = [word for word in words if word not in tags] or [""]
    value = " ".join(values).lower().rstrip(".")
    if tags and name.lower() != "wait":
        raise UserError("Only the wait can be set for a tag.", "/settings wait #jobs 2 weeks")
    match name.lower().replace("-", ""):
        case "wait" if value:
            what, news = "the wait", _set_wait(turn, tags, value)
        case "order" | "dates" if value:
            what, news = "the date order", _set_order(turn, value)
        case "checkins" | "checkin" if value:
            what, news = "check-ins", _set_checkins(turn, value)
        case "timezone" | "zone":
            return timezone_command(turn, " ".join(values))
        case "" | "wait" | "order" | "dates" | "checkins" | "checkin":
            return _overview(turn)
        case _:
            raise UserError(f"There is no setting called {quoted(name)}.")
    reply = _overview(turn)
    reply.prepend(news + ".", "")
    undo.offer(turn, f"the change to {what}", reply)
    return turn.sized(0 if apply.is_complete(turn.book) else turn.book.last_id, _applied, reply)


def _applied(turn: Turn, reply: Reply) -> Reply:
    apply.complete(turn.book, turn.time)
    return reply


def _overview(turn: Turn) -> Reply:
    book, private = turn.book, turn.incoming.private
    wait, tags = counts.wait_hours(book), list(book.tags.values())
    return _card(book.settings, wait, tags, turn.now, private=private)


def _set_wait(turn: Turn, typed_tags: list[str], value: str) -> str:
    book, hours = turn.book, None if value in outlook.UNSET else parse_wait(value)
    if len(typed_tags) > 1:
        raise UserError("Set the wait for one tag at a time.", "/settings wait #jobs 2 weeks")
    tags = [clean_tag(tag) for tag in typed_tags]
    book.change(outlook.tag_settings(turn, tags[0]) if tags else book.settings, wait_hours=hours)
    scope = html(" for {}", text.tag(tags[0])) if tags else ""
    return html("The wait{} is now {}", scope, text.wait(counts.wait_hours(book, tags)))


def _set_order(turn: Turn, value: str) -> str:
    if value not in _ORDERS:
        raise UserError("The order is dmy, mdy or ask.", "/settings order dmy")
    turn.book.change(turn.book.settings, date_order=_ORDERS[value])
    return f"The date order is now: {ORDERS[_ORDERS[value]]}"


def _set_checkins(turn: Turn, value: str) -> str:
    answer = {"on": "yes", "off": "no"}.get(value) or parse_answer(value)
    if answer is None:
        raise UserError("Check-ins are on or off.", "/settings checkins off")
    if not turn.incoming.private:
        raise UserError("I never check in within a group, so there is nothing to set.", "/settings")
    turn.book.change(turn.book.settings, checkins=answer == "yes")
    return f"Check-ins are now {'on' if answer == 'yes' else 'off'}"


@command("/timezone CITY", "Set your time zone", "Berlin", "New York", "UTC+2", topic="Manage")
def timezone_command(turn: Turn, typed: str) -> Reply:
    if not typed:
        return _zone_question(turn.now, can_type=turn.prompt("timezone"))
    zone = parse_zone(typed)
    turn.book.change(turn.book.settings, timezone=zone)
    reply = Reply(f"Your time zone is now {local_time(turn.now)}.")
    return undo.offer(turn, f"changing your time zone to {city(zone)}", reply)


@action("ask_zone")
def ask_zone(turn: Turn) -> Reply:
    reply = timezone_command(turn, "")
    reply.apart = True  # the attempt's card keeps its buttons
    return reply


def local_time(now: Now) -> str:
    return f"{city(str(now.zone))}, where it is {datetime.fromtimestamp(now.time, now.zone):%H:%M}"


def _card(settings: Settings, wait: int, tags: list[Tag], now: Now, *, private: bool) -> Reply:
    def option(label: str, chosen: bool, value: str) -> Button:
        return dispatch.shortcut(buttons.ticked(label, chosen), f"/settings {value}")

    checkins = settings.checkins is not False
    waits = [(tag.name, tag.wait_hours) for tag in tags if tag.wait_hours]
    body = lines(
        html("<b>Settings</b>{}", "" if private else " for you in this group"),
        f"Time zone: {local_time(now)}",
        f"Dates like 03/04: {ORDERS[settings.date_order]}",
        f"Wait for a reply: {text.wait(wait)}",
        *(html("· {}: {}", text.tag(tag), text.wait(hours)) for tag, hours in waits[:TAGS_SHOWN]),
        f"· and {len(waits) - TAGS_SHOWN:,} more tags" if len(waits) > TAGS_SHOWN else None,
        f"Check-ins: {'on' if checkins else 'off'}" if private else None,
        html("Any other wait: {}", code("/settings wait #jobs 2 weeks")),
    )
    others = [dispatch.shortcut("Time zone", "/timezone")]
    if private:
        switch = "off" if checkins else "on"
        others.append(dispatch.shortcut(f"Turn check-ins {switch}", f"/settings checkins {switch}"))
    rows = [
        [option(text.wait(hours), hours == wait, f"wait {hours}") for hours in (24, 48, 168)],
        [
            option(ORDERS[order].capitalize(), order == settings.date_order, f"order {order}")
            for order in ("dmy", "mdy")
        ],
        others,
    ]
    return Reply(body, rows)


def _zone_question(now: Now, *, can_type: bool) -> Reply:
    how = "Tap a city, or type yours." if can_type else code("/timezone Melbourne")
    cities = [dispatch.shortcut(name, f"/timezone {name}") for name in _CITIES]
    return Reply(lines(f"Your time zone is {local_time(now)}.", how), buttons.grid(cities, 3))
