"""/privacy, /forget and /erase. Destroying records takes one confirmation, and has no undo."""

import time

from bot.core import buttons, picker
from bot.core.messages import Reply
from bot.core.registry import action, command
from bot.core.text import counted, html, lines, shown
from bot.core.turn import Job, Pick, Turn
from bot.features import auto, export
from bot.parsing.names import name_key
from bot.transfer.apply import PAUSE_SECONDS
from storage import entries, erasure, groups, people
from storage.backups import KEEP_DAYS
from storage.models import Person

TRACES = "Any traces left in my file will be wiped shortly."
OUT_OF_REACH = (
    "I cannot reach Telegram's own copy of the chat, exports you saved, or the host's backups. "
    f"The automatic one, made before an upgrade, goes after {KEEP_DAYS} days."
)


@command("/privacy", "What I keep, and who can see it", topic="Manage", for_anyone=True)
def privacy_command(_: Turn, __: str) -> Reply:
    return _statement()


def _statement() -> Reply:
    return Reply(
        lines(
            html("<b>What I keep</b>"),
            "Your Telegram id, and the names, times, outcomes, tags, signs and settings you give "
            "me. In a group, your first name too. From a chat export, never the text.",
            html("\n<b>If you connect your chats</b> (/auto)"),
            f"Telegram sends me every message in them. {auto.KEEPS} I keep each contact's name and "
            "id, and those times, only to count for you and until you forget or erase them.",
            html("\n<b>Who can see it</b>"),
            "You, Telegram, and whoever hosts this bot. Each chat has its own book, and your "
            "private one never shows in a group. What you type in a group is public there.",
            html("\n<b>Taking it back</b>"),
            "/export gives you a copy. /forget destroys one person's record, and /erase all I "
            f"hold on you. {OUT_OF_REACH}",
        )
    )


@command("/forget NAME", "Destroy one person's record", "sam", topic="Manage", for_anyone=True)
def forget_command(turn: Turn, typed: str) -> Reply | Pick:
    if not turn.book.id:  # and asking must not start a book for a stranger
        return Reply("You have no records here, so there is nobody to forget.")
    if not typed:
        return Pick("Who should I forget? I'll ask you to confirm.", [ask_forget.button])
    person = picker.resolve(turn, typed)
    if person.id:
        return ask_forget(turn, person)
    for renamed in people.renamed(turn.book):
        if person.key in _keys(renamed):
            reply = ask_forget(turn, renamed)
            reply.prepend(html("{} is now called {}.", shown(person.name), shown(renamed.name)))
            return reply
    if erasure.has_traces(turn.book, person.key, name_key):
        return ask_forget(turn, turn.book.insert(person))  # a row for the button to name
    erasure.clear_remains(turn.book)  # an undone entry may have left some
    return _nothing_to_forget(picker.lookalike(turn, person))


@action("ask_forget", for_anyone=True)
def ask_forget(turn: Turn, person: Person) -> Reply:
    total = sum(entries.tally(turn.book, person.id, side).total for side in ("them", "me"))
    return _forget_question(person, total)


@action("forget", for_anyone=True)
def really_forget(turn: Turn, person: Person) -> Reply | Job:
    keys = _keys(person)
    entries_left = erasure.forget(turn.book, person)
    erasure.forget_names(turn.book, keys, name_key)
    return Job("files", _finish, (turn.book.id, person.id)) if entries_left else _forgotten()


def _finish(turn: Turn, book_id: int, person_id: int) -> Reply:
    """The user's next commands wait for this, so none of them counts the nameless entries."""
    connection = turn.book.connection
    while True:
        with connection.transaction():
            if not erasure.sweep_person(connection, book_id, person_id):
                return _forgotten()
        time.sleep(PAUSE_SECONDS)


def _keys(person: Person) -> set[str]:
    return {person.key, *map(name_key, person.former_names)}


@command("/erase", "Destroy all I hold on you", topic="Manage", where="private", for_anyone=True)
def erase_command(turn: Turn, _: str) -> Reply:
    books = [turn.book, *groups.books_of(turn.book)]
    reply = _erase_question(sum(map(entries.count, books)))
    if any(book.last_id for book in books):
        reply.add_buttons([export.send_export.button("Save a copy first", "json")])
    return reply


@action("erase", for_anyone=True)
def really_erase(turn: Turn) -> Reply:
    turn.require_private()
    is_connected, reply = turn.book.auto in ("on", "stopped"), _erased()
    erasure.erase_user(turn.book)
    if is_connected:
        reply.append(
            "Remove me under Settings → Chat Automation too, or I will start counting anew."
        )
    return reply


def _forget_question(person: Person, entries: int) -> Reply:
    question = html(
        "Forget {} and {}? There is no undo. To keep the record out of sight instead, use /archive",
        shown(person.name),
        counted(entries, "entry"),
    )
    if person.contacts:
        question = lines(
            question, "If their chat is connected, only /archive stops me counting it."
        )
    return Reply(question, [[really_forget.button("Forget", person), buttons.cancel("Keep")]])


def _erase_question(entries: int) -> Reply:
    question = (
        "Erase all I hold on you, here and in every group? "
        f"That is {counted(entries, 'entry')} and any settings, and there is no undo."
    )
    return Reply(question, [[really_erase.button("Erase everything"), buttons.cancel("Keep")]])


def _nothing_to_forget(lookalike: Person | None) -> Reply:
    reply = Reply("I have nothing under that name.")
    if lookalike:
        reply.add_buttons([ask_forget.button(buttons.i_meant(lookalike), lookalike)])
    return reply


def _forgotten() -> Reply:
    return Reply(lines(f"Forgotten. {TRACES}", OUT_OF_REACH))


def _erased() -> Reply:
    return Reply(lines(f"Erased. {TRACES}", OUT_OF_REACH), erased=True)
