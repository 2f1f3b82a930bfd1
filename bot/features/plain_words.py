"""What is sent in private without a slash: sentences, forwards, and answers to our questions."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core import buttons, dispatch, picker, text
from bot.core.dispatch import Asked, ChoiceError
from bot.core.messages import Button, Reply
from bot.core.text import code, html, lines, shown
from bot.core.turn import Job, Turn
from bot.errors import quoted
from bot.features import odds, replied, sent
from bot.parsing import sentences
from bot.parsing.dates import When
from bot.parsing.names import in_quotes, name_key, typed_name
from bot.parsing.sentences import Sentence
from bot.parsing.statements import Statement
from bot.parsing.words import parse_answer, tidy
from storage import entries, people
from storage.models import Person

PROMPT_SECONDS = 15 * 60
CLOCK_SLIP_SECONDS = 86400

# In place of a command, a book's prompt may hold one of these.
_BUTTONS, _ALBUM = "?", "+"
_YES_LABEL = re.compile("Replied|I replied|I wrote to them|✅ .+|Yes, .+")
_NO_LABEL = re.compile("No reply|I didn't|❌ .+|Cancel")

_COMMAND_WORDS = {
    "undo": "undo|undo that|undo it|oops undo",
    "help": "help|help me|commands|menu|what can you do|how does this work",
    "start": "start|hi|hello|hey",
    "waiting": "waiting|who am i waiting (?:on|for)",
    "people": "people|everyone",
}
_REMARKS = {
    "All right. Nothing was changed.": "cancel|never ?mind|nvm|stop|nobody|no one",
    "Any time.": "thanks?(?: you| bot)?|thx|ty|ok|okay|cool",
    "To take back your last change: /undo": "(?:oo+|whoo+)ps|oh no|my bad|wrong|that'?s wrong",
}

# Makes a button from its label, a command and its text, and the message's time, source and meaning.
Retype = Callable[[str, str, str, int, str, str], Button]


class Command(NamedTuple):
    name: str
    text: str = ""
    sentence: Sentence | None = None  # that it was read from


def prompt(turn: Turn) -> str:
    """What the bot has just asked, if anything."""
    is_recent = -CLOCK_SLIP_SECONDS < turn.time - turn.book.prompted <= PROMPT_SECONDS
    return turn.book.prompt if is_recent else ""


def expect_answer(turn: Turn, reply: Reply) -> None:
    """Lets a typed yes or no stand for a button, if the reply has just one of its kind."""
    if not turn.incoming.private or turn.book.prompt:
        return
    yes = [key.data for row in reply.keys for key in row if _YES_LABEL.fullmatch(key.label)]
    if len(yes) == 1:
        no = [key.data for row in reply.keys for key in row if _NO_LABEL.fullmatch(key.label)]
        turn.prompt("\n".join([_BUTTONS, yes[0], no[0] if len(no) == 1 else ""]))


def button_meant(turn: Turn, typed: str) -> str:
    """The data of the button that a typed yes or no stands for, if any."""
    kind, *data = prompt(turn).split("\n")
    answer = parse_answer(typed)
    return data[answer == "no"] if kind == _BUTTONS and answer else ""


def read(turn: Turn, typed: str) -> Command | None:
    """The command that some plain text stands for."""
    bare, asked = _bare(typed), prompt(turn)
    if any(re.fullmatch(words, bare) for words in _REMARKS.values()) and not picker.is_known(
        turn, typed
    ):
        return None
    for name, words in _COMMAND_WORDS.items():
        if re.fullmatch(words, bare) and not picker.is_known(turn, typed):
            return Command(name)
    is_asked = asked[:1].isalpha()
    stated = None if picker.is_known(turn, typed) else statement(turn, typed)
    # `kim no` after /replied is that command's, and so is any new name that reads like a sentence.
    if (
        stated
        and stated.sentence
        and not (is_asked and (_newcomers(turn, stated.sentence) or asked.split()[0] == "me"))
    ):
        return stated
    if is_asked and (picker.is_known(turn, typed) or not sentences.is_small_talk(typed)):
        name, _, start = asked.partition(" ")
        return Command(name, f"{start} {tidy(typed)}".strip())
    if re.fullmatch(r"#\S+", bare):
        return Command("odds", bare)
    if person := _person_in(turn, typed):
        is_just_a_name = bare in person.key
        if is_just_a_name or sentences.is_a_question(typed):
            return Command("odds", in_quotes(person.name))
    return None


def statement(turn: Turn, typed: str) -> Command | None:
    """One sentence, or several for one command: `sam replied, nothing from bob`."""
    stated = sentences.read_all(tidy(typed), partial(people.is_known, turn.book))
    if len({each.command for each in stated}) != 1:
        return None
    whole = replace(stated[0], names=[name for each in stated for name in each.names])
    return Command(whole.command, "\n".join(each.text() for each in stated), whole)


def with_slash(turn: Turn, name: str, typed: str) -> Command:
    """`/replied sam nothing yet` means what it does without its command."""
    stated = statement(turn, typed) if name == "replied" and sentences.says_yet(typed) else None
    is_waiting = stated and stated.name == "waiting" and turn.incoming.private
    return stated if stated and is_waiting else Command(name, typed)


def run(turn: Turn, sentence: Sentence) -> Reply | Job:
    """Runs the turn's command, as a sentence gave it. It makes no new person without a tap."""
    if sentence.command == "waiting":
        return _still_waiting(turn, picker.named(turn, typed_name(sentence.names[0])))
    confirm_newcomers(turn, sentence, dispatch.retype.button)
    return dispatch.run(turn)


def confirm_newcomers(turn: Turn, sentence: Sentence, button: Retype) -> None:
    """Raises a question if the sentence names someone new."""
    if not (new := _newcomers(turn, sentence)):
        return
    person = picker.named(turn, typed_name(new[0]))
    choices = {}
    for other in picker.owners(turn, person) or filter(None, [picker.lookalike(turn, person)]):
        choices[buttons.i_meant(other)] = in_quotes(other.name)
    everyone = text.shorten(", ".join(map(typed_name, new)), 24)
    choices[f"Yes, add {everyone}"] = in_quotes(new[0])
    asked = (turn.time, turn.source, turn.meaning)
    offered = [
        button(label, turn.command, turn.text.replace(in_quotes(new[0]), name), *asked)
        for label, name in choices.items()
    ]
    question = f"I don't know {quoted(person.name)} yet. Add them, and log that?"
    raise ChoiceError(question, [*offered, buttons.cancel()])


def _newcomers(turn: Turn, sentence: Sentence) -> list[str]:
    return [name for name in sentence.names if not picker.is_known(turn, name)]


def _still_waiting(turn: Turn, person: Person) -> Reply:
    person = next(iter([] if person.id else picker.owners(turn, person)), person)
    if entries.open_attempts(turn.book, person, "them", entries.END_OF_TIME, 1):
        reply = odds.show(turn, person)
        reply.prepend("Still waiting. Nothing was changed.")
        return reply
    start = replied.log_chosen.once(
        "I wrote to them", _asked(turn), [Statement(person.name)], "them"
    )
    problem = html("I have no message to {} waiting. Log one?", shown(person.name))
    return Reply(problem, [[start, buttons.cancel()]])


def not_understood(turn: Turn, typed: str) -> Reply:
    for remark, words in _REMARKS.items():
        if re.fullmatch(words, _bare(typed)):
            turn.end_prompt()
            return Reply(remark)
    if person := _person_in(turn, typed) or _pronoun_owner(turn, typed):
        turn.end_prompt()
        answers = [
            replied.log_picked.once("They replied", person, "them", "yes"),
            replied.log_picked.once("No reply", person, "them", "no"),
        ]
        others = [sent.send.once("I wrote", person), odds.show.button("Odds", person)]
        return Reply(html("I logged nothing. About {}:", shown(person.name)), [answers, others])
    examples = html("Try {} or {}, or see /help", code("texted sam"), code("sam replied"))
    return Reply(lines("I didn't follow that, so I logged nothing.", examples), apart=True)


def _person_in(turn: Turn, typed: str) -> Person | None:
    """Someone whom the text names, in full or else in part."""
    if picker.is_known(turn, typed):
        return picker.known(turn, typed)
    for name in sentences.mentioned(typed, partial(people.is_known, turn.book)):
        return people.find(turn.book, name_key(name))
    for word in _bare(typed).split()[: sentences.MAX_WORDS]:
        if len(word) > 2 and sentences.could_be_a_name(word):
            for owner in picker.owners(turn, Person(0, word, name_key(word))):
                return owner
    return None


def _pronoun_owner(turn: Turn, typed: str) -> Person | None:
    """In `he replied`, whoever has the only attempt that is waiting."""
    attempts = entries.waiting(turn.book, None, 0, 2) if sentences.has_a_pronoun(typed) else []
    return people.of_entry(turn.book, attempts[0]) if len(attempts) == 1 else None


def _bare(typed: str) -> str:
    return name_key(typed).strip(".!? ")


def _asked(turn: Turn) -> Asked:
    return Asked("replied", turn.time, "", "")


def offer_forward(turn: Turn, name: str, sent_at: int) -> Reply:
    """A forwarded message is a reply, at its own time, from someone who may have another name."""
    if not name_key(name):
        return other(turn, "") or Reply()
    sender = picker.named(turn, typed_name(name))
    candidates = [sender]
    if not picker.is_known(turn, name):
        alike = picker.owners(turn, sender) or [*filter(None, [picker.lookalike(turn, sender)])]
        candidates = [*alike, sender]
    time = min(sent_at or turn.time, turn.time)

    def count_for(person: Person) -> Button:
        stated = [Statement(person.name, "yes", When(time, time))]
        label = f"Yes, from {buttons.label(person)}"
        return replied.log_chosen.once(label, _asked(turn), stated, "them")

    question = html(
        "Count that as a reply from {}, on {}?", shown(sender.name), text.day(time, turn.now)
    )
    rows = [*([count_for(each)] for each in candidates), [buttons.cancel()]]
    return Reply(lines(question, "I have not kept its text."), rows)


def other(turn: Turn, album: str) -> Reply | None:
    """An album gets one answer, not one for each picture."""
    if album:
        if prompt(turn) == _ALBUM + album:
            return None
        turn.prompt(_ALBUM + album)
    example = html("Try {}, or forward me their message.", code("sam replied"))
    return Reply(lines("I can't read that, so I logged nothing.", example), apart=True)
