"""From a typed name to a person, and names as buttons for when none was typed."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from bot.core import buttons
from bot.core.messages import Call, Reply
from bot.core.registry import COMMANDS
from bot.core.text import code, html, lines
from bot.core.turn import Pick, Turn
from bot.errors import AmbiguousError, UserError, quoted
from bot.parsing.chances import split_chances
from bot.parsing.names import (
    in_quotes,
    is_quoted,
    is_tag,
    name_key,
    near_miss,
    typed_name,
    unquoted,
)
from storage import entries, people
from storage.models import MAX_PEOPLE, Person

PICKS = 6
OWNERS = 4


def resolve(turn: Turn, text: str) -> Person:
    """The person that some typed words stand for."""
    person = named(turn, typed_name(text))
    if not person.id and is_tag(text):
        raise not_a_person(text.split()[0])
    if not person.id and any(map(is_tag, text.split())) and not is_quoted(text):
        raise UserError("That has a name and a tag, and I can take only one of them here.")
    return person


def not_a_person(tag: str) -> UserError:
    return UserError("That is a tag, and this takes a person.", f"/odds #{tag.removeprefix('#')}")


def named(turn: Turn, name: str) -> Person:
    """The person of that name, who is not stored if the book has never heard of them."""
    key = name_key(name)
    blank = turn.correction.renamed.get(key) or Person(0, name, key)
    return people.find(turn.book, blank.key) or blank


def is_known(turn: Turn, text: str) -> bool:
    return people.is_known(turn.book, name_key(unquoted(text)))


def is_a_tag(turn: Turn, text: str) -> bool:
    """With its #, or without it if it is in use and is no part of anyone's name."""
    if is_known(turn, text):
        return False
    key = text.lower()
    return text.startswith("#") or (
        bool(entries.tally(turn.book, key).total) and not owners(turn, Person(0, text, key))
    )


def known(turn: Turn, text: str) -> Person:
    """The person of that name, or part of one, who must have a record."""
    person = resolve(turn, text)
    if people.is_known(turn.book, person.key):
        return person
    if meant := _meant(turn, person, text):
        return meant
    raise UserError(_nothing_on(person), "/people")


def known_or_stranger(turn: Turn, text: str) -> Person:
    """A stranger has odds too, unless their name looks like a slip."""
    person = resolve(turn, text)
    if people.is_known(turn.book, person.key):
        return person
    return _meant(turn, person, text) or person


def _meant(turn: Turn, person: Person, typed: str) -> Person | None:
    """The one person whose name this is part of. With several, or after a slip, it asks."""
    found = owners(turn, person)
    if len(found) == 1:
        return found[0]
    if found:
        choices = {buttons.label(each): in_quotes(each.name) for each in found}
        raise AmbiguousError(f"Which {quoted(person.name)}?", typed, choices)
    if other := lookalike(turn, person):
        choices = {buttons.i_meant(other): in_quotes(other.name)}
        raise AmbiguousError(_nothing_on(person), typed, choices)
    return None


def owners(turn: Turn, person: Person) -> list[Person]:
    """A few of the people in sight whose names have this one in them, as whole words."""
    return list(islice(_in_sight(turn, _longer_keys(turn, person.key)), OWNERS))


def _longer_keys(turn: Turn, key: str) -> Iterator[str]:
    for longer in people.keys_holding(turn.book, key):
        if re.search(rf"(?<!\w){re.escape(key)}(?!\w)", longer):
            yield longer


def _in_sight(turn: Turn, keys: Iterator[str]) -> Iterator[Person]:
    for key in keys:
        other = people.find(turn.book, key)
        if other and not other.archived and people.is_known(turn.book, key):
            yield other


def _nothing_on(person: Person) -> str:
    return f"I have nothing on {quoted(person.name)}."


def lookalike(turn: Turn, person: Person) -> Person | None:
    """Someone in sight whose name is this one with more to it, a slip, or one word less."""
    if not turn.book.id:
        return None
    keys = chain(_longer_keys(turn, person.key), _similar_keys(turn, person.key))
    return next(_in_sight(turn, keys), None)


def _similar_keys(turn: Turn, key: str) -> Iterator[str]:
    others = people.keys_as_long_as(turn.book, key)
    while others and (near := near_miss(key, others)):
        yield near
        others.remove(near)
    if " " in key:
        yield from (key.rpartition(" ")[0], key.partition(" ")[2])  # sam again, to sam


def enrol(turn: Turn, person: Person) -> Person | None:
    """Makes sure that a person is stored and in sight. For a new one, gives their lookalike."""
    if person.id:
        turn.book.change(person, archived=False)
        return None
    if people.is_full(turn.book):
        raise UserError(f"A book holds up to {MAX_PEOPLE:,} people. Make room first.", "/forget")
    other = lookalike(turn, person)
    turn.book.add(person)
    return other


def name_and_chance(turn: Turn, text: str) -> tuple[str, float | None]:
    """Splits `sam 40%`, but not `Agent 47` if they are known."""
    if is_known(turn, text):
        return text, None
    name, chances = split_chances(text, 1)
    return name, chances[0] if chances else None


def show(turn: Turn, pick: Pick, page: int, turn_to: Callable[[int], Call]) -> Reply:
    recent = people.recent(turn.book, page * PICKS, PICKS + 1)
    example = code(COMMANDS[turn.command].examples[0])
    if turn.prompt(turn.command):
        how = "Tap a name, or type one." if recent else html("Type a name, or {}", example)
    else:
        how = html("{} {}", "Tap a name, or type" if recent else "Type", example)
    offered = [
        choice(buttons.label(person), person)
        for person in recent[:PICKS]
        for choice in pick.choices
    ]
    paging = buttons.pages(turn_to, page, len(recent) > PICKS)
    return Reply(lines(pick.question, how), [*buttons.grid(offered, 2), paging, pick.below])
