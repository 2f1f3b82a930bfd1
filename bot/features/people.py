"""/people, /rename and /archive: the list of people, and changes to it."""

import re
from functools import partial

from markupsafe import Markup

from bot import counts
from bot.core import buttons, picker, text
from bot.core.buttons import Rows
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import code, html, lines, of, shown
from bot.core.turn import Job, Pick, Turn
from bot.errors import AmbiguousError, UserError
from bot.features import auto, odds, undo, waiting
from bot.parsing.names import in_quotes, name_key, typed_name
from storage import entries, people
from storage.book import Book
from storage.models import Person, Tally

PEOPLE_PER_PAGE = 10

_TO = re.compile(r"(?= to )", re.IGNORECASE)  # looks ahead, so that “to to” gives two readings


@command("/people [#tag]", "Everyone, by recent activity", "", "#jobs", topic="Look", menu=4)
def people_command(turn: Turn, typed: str) -> Reply | Job:
    if not typed:
        return show(turn)
    if not (typed.startswith("#") or picker.is_a_tag(turn, typed)):
        raise UserError("That list takes a #tag, or nothing.", f"/odds {typed}")
    return show_tag(turn, odds.known_tag(turn, typed))


@action("people")
def show(turn: Turn, page: int = 0) -> Reply:
    book = turn.book
    found = people.recent(book, page * PEOPLE_PER_PAGE, PEOPLE_PER_PAGE + 1)
    if not found:
        if page:
            return show(turn)
        raise UserError("Nobody is on the list yet.", "/replied alice yes")
    counts.catch_up(book, turn.time)
    reply = _list([(person, entries.tally(book, person.id)) for person in found], None, page)
    reply.add_buttons(*auto.merge_offers(turn))
    return reply


@action("people_tag")
def show_tag(turn: Turn, tag: str, page: int = 0) -> Reply | Job:
    return turn.sized(turn.book.last_id, _tagged, tag, page)


def _tagged(turn: Turn, tag: str, page: int) -> Reply:
    counts.catch_up(turn.book, turn.time)
    tallies = list(entries.tallies_within(turn.book, tag).items())[page * PEOPLE_PER_PAGE :]
    found = ((turn.book.get(Person, key), tally) for key, tally in tallies[: PEOPLE_PER_PAGE + 1])
    return _list([(person, tally) for person, tally in found if person], tag, page)


def _list(found: list[tuple[Person, Tally]], tag: str | None, page: int) -> Reply:
    def row(person: Person, tally: Tally) -> Markup:
        tried = of(tally.yes, tally.tries) if tally.tries or not tally.waiting else None
        return html(
            "{}: {}", shown(person.name), text.joined(" · ", [tried, text.waiting(tally.waiting)])
        )

    listed = found[:PEOPLE_PER_PAGE]
    heading = html(
        "<b>People</b>{}, most recent first", html(" in {}", text.tag(tag)) if tag else ""
    )
    names = [odds.show.button(buttons.label(person), person) for person, _ in listed]
    turn_to = partial(show_tag.later, tag) if tag else show.later
    reply = Reply(
        lines(heading, *(row(*each) for each in listed)),
        [*buttons.grid(names, 2), buttons.pages(turn_to, page, len(found) > len(listed))],
    )
    return waiting.caveat(reply, tag, sum(tally.overdue for _, tally in listed))


@command(
    "/rename OLD to NEW", "Rename someone, or merge two names", "sam to Samantha", topic="Manage"
)
def rename_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who gets a new name?", [ask_new_name.button])
    if picker.is_known(turn, typed):
        return ask_new_name(turn, picker.known(turn, typed))
    old, new = _old_and_new(turn, typed.replace("\n", " "))
    person, name = picker.known(turn, old), typed_name(new)
    key = name_key(name)
    if key == person.key:
        if new.islower() and name_key(new) == key and len(new) == len(name):
            name = new  # only the case changes, so the lower case is meant
    elif other := people.find(turn.book, key):
        if not people.is_unneeded(turn.book, other):
            return _offer_merge(person, other)
        turn.book.remove(other)
    names = shown(person.name), shown(name)
    former = _former_names(key, [*person.former_names, person.name])
    turn.book.change(person, name=name, key=key, former_names=former)
    return undo.offer(turn, html("renaming {} to {}", *names), Reply(html("{} is now {}.", *names)))


def _old_and_new(turn: Turn, typed: str) -> tuple[str, str]:
    readings = [(typed[: to.start()], typed[to.start() + 4 :]) for to in _TO.finditer(typed)]
    if not readings and len(words := typed.split()) == 2:
        readings = [(words[0], words[1])]
    if not readings:
        raise UserError("I need the old name, then “to”, then the new one.")
    known = [reading for reading in readings if picker.is_known(turn, reading[0])]
    if len(known) > 1:
        choices = {old: f"{in_quotes(old)} to {in_quotes(new)}" for old, new in known}
        raise AmbiguousError("Which of them gets the new name?", typed, choices)
    return (known or readings)[0]


def _former_names(key: str, candidates: list[str]) -> list[str]:
    """Kept so that importing an old file again adds nothing."""
    return list({name_key(name): name for name in candidates if name_key(name) != key}.values())


@action("rename")
def ask_new_name(turn: Turn, person: Person) -> Reply:
    start = f"rename {in_quotes(person.name)} to"
    how = "Type the new name." if turn.prompt(start) else code(f"/{start} NEW")
    return Reply(lines(html("What should {} be called?", shown(person.name)), how))


@action("meant_person")
def merge_slip(turn: Turn, slip: Person, other: Person) -> Reply:
    """Entries logged under the slip since then may be for someone else, so then it asks."""
    if entries.history(turn.book, slip, skip=0, limit=1):
        return _offer_merge(slip, other)
    return merge(turn, slip, other)


def _offer_merge(person: Person, other: Person) -> Reply:
    question = html(
        "You already have {1}. Merge {0} into {1}? Their entries go together by date, and Undo "
        "parts them again.",
        shown(person.name),
        shown(other.name),
    )
    return Reply(question, [[merge.button("Merge", person, other), buttons.cancel()]])


def join(book: Book, person: Person, other: Person) -> None:
    """Gives `other` all that `person` has, and removes `person`."""
    people.move_entries(book, person, other)
    book.remove(person)
    inherited = {
        field: getattr(person, field)
        for field in ("outlook", "base_rate", "guess", "guessed")
        if getattr(other, field) is None
    }
    book.change(
        other,
        **inherited,
        archived=person.archived and other.archived,
        signs=person.signs | other.signs,
        former_names=_former_names(
            other.key, [*other.former_names, *person.former_names, person.name]
        ),
        contacts=list(dict.fromkeys(other.contacts + person.contacts)),
    )


@action("merge")
def merge(turn: Turn, person: Person, other: Person) -> Reply:
    join(turn.book, person, other)
    names = shown(person.name), shown(other.name)
    reply = odds.stance(turn, other, html("{} merged into {}.", *names))
    return undo.offer(turn, html("merging {} into {}", *names), reply)


@command("/archive NAME", "Keep a record, but out of sight", "sam", topic="Manage")
def archive_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Who should go out of sight?", [set_archived.button])
    person = picker.known(turn, typed)
    if person.archived:
        restore = set_archived.button("Restore", person, False)
        return Reply(html("{} is already archived.", shown(person.name)), [[restore]])
    return set_archived(turn, person)


@action("archive")
def set_archived(turn: Turn, person: Person, archived: bool = True) -> Reply:
    turn.book.change(person, archived=archived)
    name = shown(person.name)
    if not archived:
        reply = Reply(html("{} is back on your lists.", name))
        return undo.offer(turn, html("restoring {}", name), reply)
    note = ": out of lists and check-ins, with the record kept. Logging again brings them back."
    return undo.offer(turn, html("archiving {}", name), Reply(html("{} is archived{}", name, note)))


def slip_buttons(person: Person, other: Person | None) -> Rows:
    """The way back from a slip that logged no entry."""
    if other is None:
        return []
    return [[merge_slip.button(buttons.i_meant(other), person, other)]]
