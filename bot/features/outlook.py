"""/outlook: the reply rate that the user expects before any tries."""

from bot.core import picker, text
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import code, html, lines, shown
from bot.core.turn import Turn
from bot.errors import NoticeError, UserError
from bot.features import odds, people, undo
from bot.parsing.names import clean_tag
from bot.percent import exact_percent
from storage.models import Person, Tag

OUTLOOKS = {"hopeful": 0.75, "neutral": 0.5, "wary": 0.25}

UNSET = ("default", "unset", "reset", "off", "none")


@command(
    "/outlook [NAME|#tag] 70%",
    "How often you expect a reply, at first",
    "hopeful",
    "sam 70%",
    "#jobs wary",
    "sam default",
    topic="Manage",
)
def outlook_command(turn: Turn, typed: str) -> Reply:
    head, _, last = typed.rpartition(" ")
    word = last.lower().rstrip(".")
    if (word in OUTLOOKS or word in UNSET) and not picker.is_known(turn, typed):
        return _set_outlook(turn, _subject(turn, head), OUTLOOKS.get(word))
    head, chance = picker.name_and_chance(turn, typed)
    if chance is not None:
        if not 0.01 <= chance <= 0.99:
            raise UserError("An outlook runs from 1% to 99%: certainty could never learn.")
        return _set_outlook(turn, _subject(turn, head), chance)
    subject = _subject(turn, head)
    if isinstance(subject, Person) and not subject.id:
        raise UserError("I need a chance, or hopeful, neutral or wary.", "/outlook sam 70%")
    return _ask_outlook(turn, subject)


def _ask_outlook(turn: Turn, subject: Person | Tag | None) -> Reply:
    if subject is None:
        return _question(_whose(subject), turn.book.settings.outlook, None)
    target = subject.id if isinstance(subject, Person) else subject.name
    return _question(_whose(subject), subject.outlook, target)


@action("outlook")
def pick_outlook(turn: Turn, target: int | str | None, chance: float | None) -> Reply:
    if isinstance(target, int):
        if person := turn.book.get(Person, target):
            return _set_outlook(turn, person, chance)
        raise NoticeError("That person is gone, so nothing was changed.")
    return _set_outlook(turn, tag_settings(turn, target) if target else None, chance)


@action("crowd")
def describe_crowd(turn: Turn, chance: float, person: Person) -> Reply:
    """The one-tap outlook that /odds offers once."""
    turn.book.change(turn.book.settings, outlook=chance)
    return undo.offer(turn, "the change to your outlook", odds.show(turn, person))


def tag_settings(turn: Turn, name: str) -> Tag:
    return turn.book.tags.setdefault(name, Tag(0, name))


def _subject(turn: Turn, typed: str) -> Person | Tag | None:
    if typed.startswith("#"):
        return tag_settings(turn, clean_tag(typed))
    return picker.resolve(turn, typed) if typed else None


def _whose(subject: Person | Tag | None) -> str:
    if subject is None:
        return "outlook"
    name = shown(subject.name) if isinstance(subject, Person) else text.tag(subject.name)
    return html("outlook for {}", name)


def _set_outlook(turn: Turn, subject: Person | Tag | None, chance: float | None) -> Reply:
    whose = _whose(subject)
    news = html("Your {} is now {}.", whose, exact_percent(chance) if chance else "unset")
    summary = html("the change to your {}", whose)
    if not isinstance(subject, Person):
        turn.book.change(subject or turn.book.settings, outlook=chance)
        return undo.offer(turn, summary, Reply(news))
    lookalike = picker.enrol(turn, subject) if chance else None
    turn.book.change(subject, outlook=chance)
    reply = odds.stance(turn, subject, news)
    reply.add_buttons(*people.slip_buttons(subject, lookalike))
    return undo.offer(turn, summary, reply)


def _question(subject: str, current: float | None, target: int | str | None) -> Reply:
    choices = [
        pick_outlook.button(f"{name.capitalize()} {exact_percent(value)}", target, value)
        for name, value in OUTLOOKS.items()
    ]
    body = lines(
        html("Your {} is {}.", subject, exact_percent(current) if current else "not set"),
        "It is how often you expect a reply before any tries. Real ones soon outweigh it.",
        html("Tap one, or type {}", code("/outlook sam 70%")),
    )
    unset = [pick_outlook.button("Unset", target, None)] if current else []
    return Reply(body, [choices, unset])
