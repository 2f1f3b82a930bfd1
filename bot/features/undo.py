"""/undo, and the Undo button that every change gets."""

import re

from markupsafe import Markup

from bot.core.messages import Button, Reply
from bot.core.registry import action, command
from bot.core.text import html
from bot.core.turn import Job, Turn
from bot.errors import NoticeError
from bot.features import bets, odds
from bot.transfer import apply
from storage import entries, journal, people
from storage.models import Change

_OVERTAKEN = "Something newer is in the way, or it is already gone, so nothing was undone."
# Stored summaries that state a result, which would read as if it still held.
_STATES_A_RESULT = re.compile(r" (is|are) (now|archived|back on)\b| merged into ")


@command("/undo", "Take back your last change", topic="Log", menu=8)
def undo_command(turn: Turn, _: str) -> Reply | Job:
    begun = journal.made_by(turn.book, turn.source)
    if begun and begun[0].kind == "mistake":  # a crash interrupted this very /undo
        return Job("files", _complete, (begun[0].summary,))
    change = journal.latest(turn.book)
    if change is None:
        return Reply("There is nothing to undo.")
    if change.kind == "barrier":
        return Reply("Undo stops here, at a /forget, which cannot be taken back.")
    if journal.undo(turn.book, change):
        return _undone(turn, change)
    turn.book.delete(change)
    return Reply(f"{_OVERTAKEN} Another /undo goes further back.")


@action("undo")
def undo_card(turn: Turn, change_id: int) -> Reply | Job:
    """Takes back what a card reported, and any edits of the message behind it."""
    change = turn.book.get(Change, change_id)
    if change is None:
        raise NoticeError("That is already undone, or gone.")
    all_changes = journal.made_by(turn.book, change.source) or [change]
    undone = [journal.undo(turn.book, each) for each in all_changes]
    if any(undone):
        return _undone(turn, all_changes[0])
    return Reply(toast=_OVERTAKEN)


def _complete(turn: Turn, summary: str) -> Reply:
    apply.complete(turn.book, turn.time)
    return Reply(_headline(summary))


def _undone(turn: Turn, change: Change) -> Reply | Job:
    if not apply.is_complete(turn.book):
        turn.book.insert(Change(0, "mistake", turn.source, summary=change.summary))
        return turn.sized(turn.book.last_id, _complete, change.summary)
    headline = _headline(change.summary)
    if len(change.mentions) == 1 and people.is_known(turn.book, change.mentions[0]):
        person = people.find(turn.book, change.mentions[0])
        if person and (attempt := bets.open_attempt(turn.book, person)):
            reopened = bets.question(turn, turn.book, attempt, 0)
            reopened.prepend(headline)
            return reopened
        if person and entries.tally(turn.book, person.id).total:
            return odds.stance(turn, person, headline)
    return Reply(headline)


def _headline(summary: str) -> Markup:
    wording = "Undone: “{}” no longer holds." if _STATES_A_RESULT.search(summary) else "Undone: {}."
    return html(wording, Markup(summary))


def button(change_id: int) -> Button:
    return undo_card.button("Undo", change_id)


def offer(turn: Turn, summary: str, reply: Reply | None = None) -> Reply:
    """Records the turn's change, if there was one, and adds its Undo to the reply.

    The summary follows “Undone:”, so it names the act: “renaming Dave to Flakey”.
    """
    reply = reply or Reply(summary + ".")
    if turn.has_changes:
        reply.add_buttons([button(turn.record(summary).id)])
    return reply
