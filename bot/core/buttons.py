"""Buttons that many replies share."""

from collections.abc import Callable, Sequence

from bot.core.messages import Button, Call, Reply
from bot.core.registry import action
from bot.core.text import shorten
from bot.core.turn import Turn
from storage.models import Person

Rows = list[list[Button]]


def cancel(label: str = "Cancel") -> Button:
    return do_nothing.button(label)


def label(person: Person) -> str:
    return shorten(person.name, 24)


def i_meant(person: Person) -> str:
    return f"I meant {label(person)}"


def grid(buttons: Sequence[Button], width: int) -> Rows:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def pages(turn_to: Callable[[int], Call], page: int, more: bool) -> list[Button]:
    row = []
    if page > 0:
        row.append(Button("‹ Previous", turn_to(page - 1)))
    if more:
        row.append(Button("More ›", turn_to(page + 1)))
    return row


def ticked(text: str, chosen: bool) -> str:
    return f"✓ {text}" if chosen else text


@action("cancel", for_anyone=True)
def do_nothing(_: Turn) -> Reply:
    return Reply("All right. Nothing was changed.")
