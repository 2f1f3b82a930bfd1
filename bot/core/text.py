"""Small pieces of wording, in Telegram's HTML subset."""

import math
import re
from collections.abc import Iterable
from datetime import datetime

from markupsafe import Markup, escape

from bot.parsing.dates import Now
from bot.percent import round_half_up

# Escaping does not stop Telegram linking @name, /word, #tag, domains or numbers. <code> does.
_LINKABLE = re.compile(r"[@/#$]|\S[.。][^\s.]|[0-9][0-9 -]{5}")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A command that starts a word, or an example. Any other code is a user's text, and is passed over.
_COMMAND = re.compile(r"(?P<command>(?:<code>|(?<!\S))/[a-z]+)(?![\w@/])|<code>.*?</code>")
_SMALL = ("No", "One", "Two", "Three")
_PLURALS = {"entry": "entries", "person": "people"}


def html(template: str, *values: object) -> Markup:
    """Our own markup, with values that are escaped unless they are markup too."""
    return Markup(template.format(*map(escape, values)))


def lines(*parts: str | None) -> Markup:
    """One line each, leaving out any that is None."""
    return Markup("\n".join([escape(part) for part in parts if part is not None]))


def joined(separator: str, parts: Iterable[str | None]) -> Markup:
    """Leaves out any part that is empty."""
    return Markup(separator).join(filter(None, parts))


def code(text: str) -> Markup:
    """Monospace, which a tap copies."""
    return html("<code>{}</code>", text)


def shown(text: str) -> Markup:
    """A user's words, which must neither become a link nor turn our line around."""
    safe = code(text) if _LINKABLE.search(text) else escape(text)
    return html("\u2068{}\u2069", safe) if _RIGHT_TO_LEFT.search(text) else safe


def title(text: str) -> Markup:
    """`shown`, in bold where Telegram allows it: code cannot be bold."""
    return shown(text) if _LINKABLE.search(text) else html("<b>{}</b>", shown(text))


def tag(name: str) -> Markup:
    return code(f"#{name}") if _LINKABLE.search(name) else html("#{}", shown(name))


def addressed(text: str, bot_name: str) -> Markup:
    """Puts the bot's name on each command, since a group may deliver no other kind."""

    def with_name(found: re.Match[str]) -> str:
        return f"{found['command']}@{bot_name}" if found["command"] else found[0]

    return Markup(_COMMAND.sub(with_name, text))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def of(hits: int, tries: int) -> str:
    return f"{hits:,} of {tries:,}" if tries else "nothing counted yet"


def in_words(chance: float) -> str:
    """A chance as people say it, such as “about 3 in 10”."""
    if chance < 0.01:
        return "under 1 in 100"
    if chance < 0.075:
        return f"about 1 in {min((15, 20, 30, 50, 100), key=lambda n: abs(1 / n - chance))}"
    tenths = round_half_up(chance * 10)
    return f"about {tenths} in 10" if tenths < 10 else "better than 9 in 10"


def replied(subject: str, hits: int, tries: int) -> Markup:
    """The heading of a record, such as “Sam: 1 of 3 replied”."""
    return html("{}: {}{}", subject, of(hits, tries), " replied" if tries else "")


def unconfirmed(count: int) -> str | None:
    if count == 1:
        return "1 is unconfirmed, and counts as no reply."
    return f"{count:,} are unconfirmed, and count as no reply." if count else None


def span(seconds: float) -> str:
    """A length of time, in the largest unit that gives at least two."""
    for unit, length in (("month", 30 * 86400), ("day", 86400), ("hour", 3600)):
        if seconds >= 2 * length:
            return counted(int(seconds // length), unit)
    return counted(max(1, int(seconds // 60)), "minute")


def up_to(minutes: float) -> str:
    """A length of time after “within”, so it is rounded up."""
    if minutes <= 55:
        return counted(
            math.ceil(minutes) if minutes <= 10 else 5 * math.ceil(minutes / 5), "minute"
        )
    if minutes <= 60:
        return "an hour"
    hours = math.ceil(minutes / 60)
    return counted(hours, "hour") if hours <= 48 else counted(math.ceil(hours / 24), "day")


def waiting(count: int) -> str | None:
    return f"{count:,} waiting" if count else None


def counted(number: int, noun: str) -> str:
    if number != 1:
        noun = _PLURALS.get(noun, noun + "s")
    return f"{number:,} {noun}"


def too_few(tries: int) -> str | None:
    """A reminder of how little a few tries can tell."""
    if tries == 0:
        return "That is only the starting point."
    if tries < len(_SMALL):
        return f"{_SMALL[tries]} {'try' if tries == 1 else 'tries'} is very little to go on."
    return "Still a small sample." if tries < 10 else None


def day(time: int, now: Now, *, weekday: bool = True, year: bool = False) -> str:
    moment = datetime.fromtimestamp(time, now.zone)
    date = f"{moment.day} {moment:%b}"
    if year or moment.year != now.today.year:
        date += f" {moment.year}"
    return f"{moment:%a} {date}" if weekday else date


def soon(time: int, now: Now) -> str:
    """A time to come: its weekday and hour, or its date if that could mean another week."""
    if time - now.time >= 6 * 86400:
        return day(time, now, weekday=False)
    return f"{datetime.fromtimestamp(time, now.zone):%a %H:%M}"


def wait(hours: int) -> str:
    if hours > 48 and hours % 24 == 0:
        return counted(hours // 24, "day")
    return counted(hours, "hour")
