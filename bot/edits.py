"""Editing a message corrects what it logged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.core import dispatch, refusals
from bot.core.dispatch import Asked, ChoiceError
from bot.core.messages import Button, Reply
from bot.core.registry import COMMANDS, action
from bot.core.turn import Correction, Job, Turn
from bot.errors import AmbiguousError, NoticeError, UserError
from bot.features import plain_words
from bot.parsing.names import name_key
from bot.parsing.words import meaning, split_command, tidy
from storage import journal, people
from storage.book import Book
from storage.models import Change, Person

SAID = "said:"  # starts the digest of a sentence
_STAYS = "What you logged before stays."
_LOGS_NOTHING = f"That edit logs nothing. {_STAYS}"

Run = Callable[[Turn], Reply | Job]


def correct(turn: Turn, typed: str) -> Reply | Job | None:
    """Takes back what the message did, and runs it again at its first date.

    Telegram also sends edits that nobody made, so one that changes nothing gets no reply.
    """
    earlier = journal.made_by(turn.book, turn.source)
    if not earlier:  # it logged nothing, or that was undone or forgotten
        return None
    latest = earlier[0]
    command = split_command(typed, "")
    if latest.meaning.startswith(SAID) and not (command and command[0] in COMMANDS):
        return _correct_sentence(turn, latest, " ".join(command) if command else typed)
    # Plain text that answered a prompt is still read as that prompt's command.
    name, text = command or (latest.meaning.partition(" ")[0], tidy(typed))
    turn = replace(turn, command=name, text=text, meaning=meaning(name, text))
    return _correct(turn, latest, dispatch.run)


def _correct_sentence(turn: Turn, latest: Change, typed: str) -> Reply | Job | None:
    stated = plain_words.statement(turn, typed)
    if not (stated and stated.sentence and COMMANDS[stated.name].editable):
        return None if latest.kind == "mistake" else refusals.mistake(_LOGS_NOTHING, "/undo")
    digest = SAID + meaning(stated.name, stated.text)
    turn = replace(turn, command=stated.name, text=stated.text, meaning=digest)
    if latest.kind == "mistake":
        return _correct(turn, latest, partial(plain_words.run, sentence=stated.sentence))
    if digest == latest.meaning:
        return None

    def button(label: str, name: str, text: str, time: int, source: str, meaning: str) -> Button:
        return confirm.button(label, Asked(name, time, source, meaning), text, latest.id)

    try:  # before the entry is taken back, which may leave its own person unknown
        plain_words.confirm_newcomers(turn, stated.sentence, button)
    except ChoiceError as question:
        return refusals.question(question.problem, question.choices)
    return _correct(turn, latest, dispatch.run)


@action("confirm_edit", draft=True)
def confirm(turn: Turn, asked: Asked, text: str, change_id: int) -> Reply | Job:
    """Makes an edit that waited for a tap, because it names someone new."""
    earlier = journal.made_by(turn.book, asked.source)
    turn = replace(turn, time=asked.time, source=asked.source, meaning=asked.meaning)
    if earlier and earlier[0].id == change_id:
        turn = replace(turn, command=asked.command, text=text)
        if reply := _correct(turn, earlier[0], dispatch.run):
            return reply
    raise NoticeError("That entry has changed since, so I left it. See /history.")


def _correct(turn: Turn, latest: Change, run: Run) -> Reply | Job | None:
    name = turn.command
    if turn.meaning == latest.meaning or not (name in COMMANDS and COMMANDS[name].editable):
        return None
    if latest.kind == "mistake":
        turn.book.delete(latest)
        return dispatch.explained(turn, run)
    if not latest.meaning:  # it was a command that cannot be edited, such as /rename
        return None
    return dispatch.explained(turn, partial(_run_again, latest, run))


def _run_again(earlier: Change, run: Run, turn: Turn) -> Reply:
    renamed = _renamed_since(turn.book, earlier)
    try:
        journal.take_back(turn.book, earlier)
    except journal.OvertakenError:
        problem = "That entry has changed since, so your edit did nothing."
        raise UserError(problem, "/history") from None
    try:
        reply = run(replace(turn, correction=Correction(len(turn.book.steps), renamed)))
    except AmbiguousError, ChoiceError:
        raise UserError(f"That edit could mean two things. {_STAYS}", "/undo") from None
    except UserError as error:
        error.problem += f" {_STAYS}"
        raise
    if isinstance(reply, Job) or journal.made_by(turn.book, turn.source)[0].id == earlier.id:
        raise UserError(_LOGS_NOTHING, "/undo")
    reply.prepend("Corrected.")
    reply.quote = True
    return reply


def _renamed_since(book: Book, change: Change) -> dict[str, Person]:
    """The message still uses the old name. Taking it back may remove them, hence a blank copy."""
    return {
        key: Person(0, person.name, person.key, former_names=person.former_names)
        for person in people.renamed(book)
        for key in map(name_key, person.former_names)
        if key in change.mentions and not people.find(book, key)
    }
