"""/history: one person's entries, and changing or deleting any of them."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from bot import counts, tracking
from bot.core import buttons, cards, picker, text
from bot.core.cards import outcome
from bot.core.messages import Button, Call, Reply
from bot.core.registry import action, command
from bot.core.text import html, lines, shown, title
from bot.core.turn import Job, Pick, Turn
from bot.errors import NoticeError, UserError, quoted
from bot.features import odds, replied, sent, undo
from bot.parsing.names import MAX_TAGS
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


@command(
    "/history NAME|#tag",
    "Dated entries; change or delete any",
    "sam",
    "#jobs",
    topic="Look",
    menu=6,
)
def history_command(turn: Turn, typed: str) -> Reply | Job | Pick:
    if not typed:
        return Pick("Whose history?", [show.button])
    if picker.is_a_tag(turn, typed):
        return show_tag(turn, odds.known_tag(turn, typed))
    return show(turn, picker.known(turn, typed))


@action("history")
def show(turn: Turn, person: Person, page: int = 0) -> Reply:
    found = entries.history(turn.book, person, page * ENTRIES_PER_PAGE, ENTRIES_PER_PAGE + 1)
    if not found:
        if page:
            return show(turn, person)
        raise UserError(f"{quoted(person.name)} has no entries.", f"/replied {person.name} yes")
    rows = [_row(turn, each) for each in found]
    return _list(title(person.name), found, rows, page, partial(show.later, person))


@action("history_tag")
def show_tag(turn: Turn, tag: str, page: int = 0) -> Reply | Job:
    return turn.sized(turn.book.last_id, _tagged, tag, page)


def _tagged(turn: Turn, tag: str, page: int) -> Reply:
    found = entries.tagged(turn.book, tag, page * ENTRIES_PER_PAGE, ENTRIES_PER_PAGE + 1)
    if not found:
        raise UserError(f"I have no entries tagged {quoted('#' + tag)} there.", "/people")
    rows = [
        html("{}, {}", shown(people.of_entry(turn.book, each).name), _row(turn, each, tags=0))
        for each in found
    ]
    return _list(text.tag(tag), found, rows, page, partial(show_tag.later, tag), tag)


def _list(
    whose: Markup,
    found: list[Entry],
    rows: list[Markup],
    page: int,
    turn_to: Callable[[int], Call],
    tag: str = "",
) -> Reply:
    listed = list(enumerate(found[:ENTRIES_PER_PAGE], 1))
    numbered = (html("{}. {}", number, rows[number - 1]) for number, _ in listed)
    picks = [
        show_entry.button(f"{number} {_MARKS[each.outcome]}", each, page, tag)
        for number, each in listed
    ]
    return Reply(
        lines(html("{}, newest first", whose), *numbered, "Tap a number to change it."),
        [*buttons.grid(picks, 4), buttons.pages(turn_to, page, len(found) > len(listed))],
    )


@action("entry")
def show_entry(turn: Turn, entry: Entry, page: int, tag: str = "") -> Reply:
    person = people.of_entry(turn.book, entry)
    changes = [
        mend.button(label, entry, state)
        for state, label in CHOICES.items()
        if state != entry.outcome
    ]
    back = show_tag.button("Back", tag, page) if tag else show.button("Back", person, page)
    days = dict.fromkeys(cards.day(entry, turn.now, time) for time in entry.follow_ups)
    body = lines(
        title(person.name),
        _row(turn, entry, tags=MAX_TAGS),
        note_line(entry),
        f"Follow-ups: {', '.join(days)}" if days else None,
        "Change it to:",
    )
    changes += late_button(entry)
    return Reply(body, [*buttons.grid(changes, 2), [delete.button("Delete", entry), back]])


def _row(turn: Turn, entry: Entry, tags: int = 2) -> Markup:
    is_overdue = entry.outcome == "waiting" and counts.deadline(turn.book, entry) <= turn.time
    said = f"{cards.day(entry, turn.now)}: {'no reply so far' if is_overdue else outcome(entry)}"
    if entry.follow_ups:
        times = f" ×{len(entry.follow_ups)}" if len(entry.follow_ups) > 1 else ""
        said += f", followed up{times}"
    unshown = "…" if tags and len(entry.tags) > tags else ""
    note = html("({})", shown(text.shorten(entry.note, 32))) if entry.note and tags <= 2 else ""
    return text.joined(" ", [said, *map(text.tag, entry.tags[:tags]), unshown, note])


def note_line(entry: Entry) -> Markup | None:
    return html("Note: {}", shown(entry.note)) if entry.note else None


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
    what = html("{} on {}", cards.summary(person, entry), cards.day(entry, turn.now))
    reply = odds.stance(turn, person, html("Deleted: {}.", what))
    reply.add_buttons([show.button("History", person)])
    return undo.offer(turn, html("deleting {}", what), reply)


def late_button(entry: Entry) -> list[Button]:
    """Empty unless the entry is a silence of theirs."""
    if entry.outcome == "no" and entry.side == "them":
        return [replied_late.button("They replied late", entry)]
    return []
