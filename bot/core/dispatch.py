"""Running a command, whether it was typed or stands behind a button, and explaining a mistake."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec import Struct

from bot.core import picker, refusals
from bot.core.messages import Button, Reply, Tap
from bot.core.registry import COMMANDS, action
from bot.core.turn import Job, Pick, Turn
from bot.errors import AmbiguousError, NoticeError, PrivateOnlyError, UserError, quoted
from bot.parsing.names import near_miss
from bot.parsing.words import split_command
from storage import journal
from storage.models import Change

MAX_TEXT = 4096  # what fits in a Telegram message; the terminal has the same limit


class ChoiceError(UserError):
    """A question whose buttons finish what the message began. Each calls `resumed` first."""

    def __init__(self, question: str, choices: list[Button]) -> None:
        super().__init__(question)
        self.choices = choices


class Asked(Struct, array_like=True):
    """The message that a question is about."""

    command: str
    time: int
    source: str
    meaning: str

    @classmethod
    def by(cls, turn: Turn) -> Asked:
        return cls(turn.command, turn.time, turn.source, turn.meaning)


def run(turn: Turn, page: int = 0) -> Reply | Job:
    """Runs the turn's command. `page` is of the names that a bare one offers."""
    if turn.command not in COMMANDS:
        raise unknown(turn.command, turn.text)
    if len(turn.text) > MAX_TEXT:
        raise UserError(
            f"A message can have up to {MAX_TEXT:,} characters; that has {len(turn.text):,}."
        )
    chosen = COMMANDS[turn.command]
    if not chosen.works(private=turn.incoming.private):
        turn.require_private()
        raise UserError("That one is for groups. Here, you have the odds to yourself.", "/odds sam")
    if (
        turn.text.strip(".!?") and not chosen.arguments and chosen.name != "start"
    ):  # links add to it
        problem = f"/{chosen.name} takes nothing after it, so I did nothing."
        raise UserError(problem, chosen.examples[0])
    result = chosen.run(turn, turn.text)
    if isinstance(result, Pick):
        return picker.show(turn, result, page, partial(turn_page.later, turn.command))
    return result


def unknown(name: str, arguments: str = "") -> UserError:
    """Suggests a command only for a slip of it: /unarchive is no slip for /archive."""
    begun = (each for each in COMMANDS if len(name) > 3 and each[:4] == name[:4])
    nearest = near_miss(name[:32], list(COMMANDS)) or next(begun, None)
    example = f"/{nearest} {arguments}".strip() if nearest else "/help"
    return UserError(f"I don't know {quoted('/' + name)}.", example)


def explained[T](turn: Turn, work: Callable[[Turn], T]) -> T | Reply:
    """Does the work. If the user made a mistake, rolls it back and says what was wrong."""
    try:
        with turn.book.all_or_nothing():
            return work(turn)
    except UserError as error:
        return _explain(turn, error)


def _explain(turn: Turn, error: UserError) -> Reply:
    if isinstance(error, NoticeError) and isinstance(turn.incoming, Tap):
        return refusals.toast(error.problem)
    if isinstance(error, PrivateOnlyError):
        return refusals.private_only(turn.host.bot_name)
    note_mistake(turn)
    if isinstance(error, AmbiguousError | ChoiceError):
        turn.end_prompt()
        choices = error.choices if isinstance(error, ChoiceError) else _choices(turn, error)
        return refusals.question(error.problem, choices)
    chosen = COMMANDS.get(turn.command)
    reply = refusals.mistake(error.problem, error.example or (chosen.examples[0] if chosen else ""))
    reply.apart = not turn.meaning  # a card outlives a button that failed; a question does not
    return reply


def note_mistake(turn: Turn) -> None:
    """Notes a message that failed to log, so that an edit or a button may still mend it."""
    chosen = COMMANDS.get(turn.command)
    if not turn.meaning or (chosen and not chosen.editable):
        return
    earlier = journal.made_by(turn.book, turn.source)
    if all(each.kind == "mistake" for each in earlier):
        for each in earlier:
            turn.book.delete(each)
        turn.book.insert(Change(0, "mistake", turn.source, turn.meaning))


def _choices(turn: Turn, question: AmbiguousError) -> list[Button]:
    """A button for each reading, which runs the message again as if it had been typed so."""
    text, start = turn.text, turn.text.find(question.fragment)
    if start < 0:  # the parser saw it on one line, or in lower case
        text = text.replace("\n", " ")
        start = max(text.lower().find(question.fragment.lower()), 0)
    before, after = text[:start], text[start + len(question.fragment) :]
    return [
        retype.button(
            label, turn.command, before + new + after, turn.time, turn.source, turn.meaning
        )
        for label, new in question.choices.items()
    ]


@action("retype", draft=True)
def retype(turn: Turn, name: str, text: str, time: int, source: str, meaning: str) -> Reply | Job:
    return explained(replace(resumed(turn, Asked(name, time, source, meaning)), text=text), run)


def resumed(turn: Turn, asked: Asked) -> Turn:
    """The turn of a tap that answers a question, as if it were the message that raised it."""
    if asked.meaning and COMMANDS[asked.command].editable:
        noted = journal.made_by(turn.book, asked.source)
        if [(each.kind, each.meaning) for each in noted] != [("mistake", asked.meaning)]:
            raise NoticeError("That one is already answered.")
        turn.book.delete(noted[0])
        turn = replace(turn, time=asked.time, source=asked.source)
    return replace(turn, command=asked.command, meaning=asked.meaning)


def shortcut(label: str, command: str) -> Button:
    """A button that runs a command of our own wording."""
    return run_shortcut.button(label, command)


@action("run")
def run_shortcut(turn: Turn, typed: str) -> Reply | Job:
    name, text = split_command(typed, "") or ("help", "")
    return explained(replace(turn, command=name, text=text), run)


@action("pick")
def turn_page(turn: Turn, name: str, page: int) -> Reply | Job:
    return run(replace(turn, command=name), page)
