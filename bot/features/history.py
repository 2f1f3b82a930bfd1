"""/history: one person's entries, and changing or deleting any of them."""

from functools import partial

from markupsafe import Markup

from bot import counts, tracking
from bot.core import buttons, cards, picker, text
from bot.core.cards import outcome
from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, title
from bot.core.turn import Pick, Turn
from bot.errors import NoticeError, UserError, quoted
from bot.features import replied, sent, undo
from bot.parsing.dates import Now
from storage import entries, people
from storage.models import Entry, Outcome, Person

ENTRIES_PER_PAGE = 8

_MARKS = {"yes": "✅", "no": "❌", "waiting": "⏳", "skipped": "➖"}
CHOICES: dict[Outcome, str] = {
    "yes": "Replied",
    "no": "No reply",
    "waiting": "Still waiting",
    "skipped": "Don't count",
}


@command("/history NAME", "Dated entries; change or delete any", "sam", topic="Look", menu=6)
def history_command(turn: Turn, typed: str) -> Reply | Pick:
    if not typed:
        return Pick("Whose history?", [show.button])
    return show(turn, picker.known(turn, typed))


@action("history")
def show(turn: Turn, person: Person, page: int = 0) -> Reply:
    found = entries.history(turn.book, person, page * ENTRIES_PER_PAGE, ENTRIES_PER_PAGE + 1)
    if not found:
        if page:
            return show(turn, person)
        raise UserError(f"{quoted(person.name)} has no entries.", f"/replied {person.name} yes")
    more = len(found) > ENTRIES_PER_PAGE
    return _list(person, found[:ENTRIES_PER_PAGE], page, more, turn.now)


@action("entry")
def show_entry(turn: Turn, entry: Entry, page: int) -> Reply:
    return _entry_card(people.of_entry(turn.book, entry), entry, page, turn.now)


def _list(person: Person, entries: list[Entry], page: int, more: bool, now: Now) -> Reply:
    rows = (html("{}. {}", number, _row(each, now)) for number, each in enumerate(entries, 1))
    picks = [
        show_entry.button(f"{number} {_MARKS[each.outcome]}", each, page)
        for number, each in enumerate(entries, 1)
    ]
    return Reply(
        lines(html("{}, newest first", title(person.name)), *rows, "Tap a number to change it."),
        [*buttons.grid(picks, 4), buttons.pages(partial(show.later, person), page, more)],
    )


def _entry_card(person: Person, chosen: Entry, page: int, now: Now) -> Reply:
    changes = [
        mend.button(label, chosen, state)
        for state, label in CHOICES.items()
        if state != chosen.outcome
    ]
    changes += late_button(chosen)
    leave = [delete.button("Delete", chosen), show.button("Back", person, page)]
    return Reply(
        lines(title(person.name), _row(chosen, now, tags=None), "Change it to:"),
        [*buttons.grid(changes, 2), leave],
    )


def _row(each: Entry, now: Now, tags: int | None = 2) -> Markup:
    dated = f"{text.day(each.time, now)}: {outcome(each)}"
    unshown = "…" if tags and len(each.tags) > tags else ""
    return text.joined(" ", [dated, *map(text.tag, each.tags[:tags]), unshown])


@action("late")
def replied_late(turn: Turn, entry: Entry) -> Reply:
    if entry.outcome != "no":
        raise _already_says(entry)
    tracking.settle(turn.book, entry, "yes", turn.when())
    reply = replied.recorded(turn, replied.standing(turn, entry))
    reply.toast = "Changed to a late reply."
    return reply


@action("mend")
def mend(turn: Turn, entry: Entry, outcome: Outcome) -> Reply:
    if entry.outcome == outcome:
        raise _already_says(entry)
    if entry.outcome == "waiting":
        return sent.settle(turn, entry, outcome)
    tracking.correct(turn.book, entry, outcome, turn.time)
    return replied.recorded(turn, replied.standing(turn, entry), dated=True)


def _already_says(entry: Entry) -> NoticeError:
    return NoticeError(f"That one already says: {cards.outcome(entry)}.")


@action("delete")
def delete(turn: Turn, entry: Entry) -> Reply:
    person = people.of_entry(turn.book, entry)
    turn.book.remove(entry)
    what = html("{} on {}", cards.summary(person, entry), text.day(entry.time, turn.now))
    record = counts.of_person(turn.book, person)
    reply = cards.stance(person, record, html("Deleted: {}.", what))
    reply.add_buttons([show.button("History", person)])
    return undo.offer(turn, html("deleting {}", what), reply)


def late_button(entry: Entry) -> list[Button]:
    """Empty unless the entry is a silence of theirs."""
    if entry.outcome == "no" and entry.side == "them":
        return [replied_late.button("They replied late", entry)]
    return []
