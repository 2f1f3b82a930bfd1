"""What a logging command says: NAME [yes|no] [WHEN] [#tag], once or several times.

`grammar` cuts a message up and lists the ways to read each entry, and this picks one: a name
in quotes, else a known name, else the shortest. If doubt remains, `clarify` words a question.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.errors import AmbiguousError, UserError, quoted
from bot.parsing import clarify, grammar, sentences
from bot.parsing.clarify import Mistakes
from bot.parsing.dates import Now, When, is_ahead, parse_when
from bot.parsing.grammar import LONGEST_NAME, Reading, answer_places, readings, without_tags
from bot.parsing.names import (
    MAX_LENGTH,
    clean_tags,
    is_quoted,
    is_tag,
    name_key,
    split_words,
    typed_name,
    unquoted,
)
from bot.parsing.words import Answer, Said, parse_outcome
from storage.models import MAX_NOTE, News

_MEANS: dict[Said | None, tuple[Answer | None, News | None]] = {
    "yes": ("yes", None),
    "good-news": ("yes", "good"),
    "bad-news": ("yes", "bad"),
    "no": ("no", None),
    None: (None, None),
}
_YEAR = re.compile("[0-9]{4}")


@dataclass(frozen=True, slots=True)
class Statement:
    name: str
    answer: Answer | None = None
    when: When | None = None
    tags: tuple[str, ...] = ()
    attempt: int = 0  # the entry that it is about, once the user has said which
    news: News | None = None
    note: str = ""
    follow_up: bool = False  # the user said so
    maybe_ahead: str = ""  # its date as typed, if that may be the day of an interview to come


@dataclass(frozen=True, slots=True)
class Reader:
    command: str
    now: Now
    is_known: Callable[[str], bool]  # takes a name's key
    answers: tuple[str, str] | None  # how to offer yes and no; None where there is no outcome

    def read(self, text: str) -> list[Statement]:
        if self.answers and grammar.is_bare(text):  # most messages, so spare them the tidying
            return self._read_entry(text)
        lines = grammar.split_lines(text, self.command)
        typed = [entry for line in lines for entry in self._entries(line)]
        if not typed:
            raise UserError("The name is missing.")
        statements: list[Statement] = []
        for number, entry in enumerate(typed):
            try:
                statements += self._statements(entry)
            except UserError as error:
                _widen(error, text, typed, number)
                raise
            if max(len(typed), len(statements)) > grammar.MAX_STATEMENTS:
                raise grammar.too_many()
        return statements

    def _entries(self, line: str) -> list[str]:
        line, note = grammar.split_note(line)
        line = grammar.without_fillers(line, self._knows)
        if self.answers:
            line = grammar.with_plain_outcomes(line, self._knows)
        return [_noted(each, note) for each in self._split(line)]

    def _split(self, line: str) -> list[str]:
        if "," not in line and ";" not in line:
            return [line]
        parts = grammar.split_at_commas(line, with_answer=bool(self.answers))
        is_one = len(parts) > 1 and self._known(self._readings(line))
        return [line] if is_one else parts

    def _statements(self, entry: str) -> list[Statement]:
        rest, note = grammar.split_note(entry)
        if self.answers:
            self._check_outcome(rest, entry, self.answers)
            return self._with_note(rest, note)
        unmarked, is_follow_up = grammar.split_follow_up(rest)
        if not is_follow_up or self._known(self._readings(rest)):
            return self._with_note(rest, note)
        return [replace(each, follow_up=True) for each in self._with_note(unmarked, note)]

    def _with_note(self, rest: str, note: str) -> list[Statement]:
        if not note and not grammar.NOTE_LEADS.isdisjoint(rest.split()):
            rest, note = self._without_phrase(rest)
        if not note:
            return self._read_entry(rest)
        if len(note) > MAX_NOTE:
            raise UserError(f"A note can have up to {MAX_NOTE} characters; that has {len(note)}.")
        try:
            return [replace(each, note=note) for each in self._read_entry(rest)]
        except AmbiguousError as question:
            for label, lines in question.choices.items():
                question.choices[label] = f"{lines}\n".replace("\n", f" note: {note}\n").rstrip()
            raise

    def _check_outcome(self, rest: str, entry: str, labels: tuple[str, str]) -> None:
        """`not yet`, `no offer` and `never said yes` hold an outcome's word, and mean another."""
        words, tags = without_tags(split_words(rest))
        named = grammar.known_length(words, self._knows)
        said = words[named or 1 :]
        unnoted = list(takewhile(lambda word: word not in grammar.NOTE_LEADS, said))
        talk = grammar.talk_begins(words, self._knows)
        if talk < len(words) and sentences.says_yet(" ".join(unnoted)):
            raise UserError("Not yet is not a no, so I logged nothing.", "/waiting")
        if grammar.is_qualified(said, unnoted):
            date = next(readings(words, with_answer=False)).date
            reading = Reading(words[: named or talk], None, "" if is_ahead(date) else date, tags)
            question = clarify.how_it_went(reading, labels, entry, news=self.command != "me")
            for whole in [each for each in self._readings(rest) if each.answer and not named][:1]:
                question.choices |= clarify.really_a_name("", whole, entry).choices  # why not cafe
            raise question

    def _without_phrase(self, entry: str) -> tuple[str, str]:
        """After a known name or an answer, a phrase is a note. After a new name, it asks."""
        if self._known(self._readings(entry)):
            return entry, ""
        words, tags = without_tags(split_words(entry))
        ends = range(1, min(len(words), LONGEST_NAME))
        sure = [end for end in ends if self._is_a_name(" ".join(words[:end]))][-1:]
        sure = sure or (answer_places(words)[:1] if self.answers else [])
        for end in [*sure, *ends]:
            kept, note = grammar.split_phrase(words, end, with_answer=bool(self.answers))
            if not note:
                continue
            if clarify.looks_like_a_date(note):
                break
            if end in sure and not (note.startswith("the ") and not note.islower()):
                return " ".join(kept + tags), note
            if not note.islower() and end not in sure:  # Stoke on Trent
                break
            whole = self._usual(self._readings(entry), entry).spelled_out()
            choices = {
                "It is a note": " ".join([*kept, *tags, "note:", note]),
                "Part of the name": whole,
            }
            raise AmbiguousError(f"Is {quoted(note)} part of the name?", entry, choices)
        return entry, ""

    def _is_a_name(self, text: str) -> bool:
        return is_quoted(text) or all(map(self._knows, clarify.joined_names(text) or [text]))

    def _read_entry(self, entry: str) -> list[Statement]:
        options = self._readings(entry)
        if certain := _in_quotes(options) or self._known(options):
            return [self._statement(self._pick(certain, entry), entry)]
        if self._has_glued_answer(entry):
            return self._read_entry(grammar.unglued(entry))
        reading = self._pick(clarify.rivals(self._usual(options, entry), options), entry)
        return [self._statement(each, entry) for each in self._newcomers(reading, entry)]

    def _usual(self, options: list[Reading], entry: str) -> Reading:
        """With no known name to go by: the shortest that leaves an answer, if one is needed."""
        words = split_words(entry)
        options = [each for each in options if not any(map(is_tag, each.words))]
        usual = next((each for each in options if each.answer), options[0] if options else None)
        if usual is None or clarify.lacks_a_name(usual, with_answer=bool(self.answers)):
            raise self._mistakes.no_name(words)
        if self.answers and not usual.answer:
            if answer_places(without_tags(words)[0]):
                raise self._mistakes.unread_tail(words)
            if len(usual.words) > 1:
                self._when(usual, entry)
                if parse_outcome(usual.words[0]):
                    raise self._mistakes.answer_first(usual)
                end = grammar.known_length(usual.words, self._knows)
                end = end or len(usual.words) - clarify.is_hedge(usual.words[-1])
                typed_name(name := " ".join(usual.words[:end]))
                raise clarify.how_it_went(replace(usual, words=[name]), self.answers, entry)
        return usual

    def _readings(self, entry: str) -> list[Reading]:
        """In `Li Sun 2 jan`, Sun can belong to the date only if that was a Sunday."""
        return [
            each
            for each in readings(split_words(entry), with_answer=bool(self.answers))
            if not (clarify.starts_with_short_weekday(each.date) and self._date_problem(each))
        ]

    def _known(self, options: list[Reading]) -> list[Reading]:
        return [each for each in options if self._knows(each.name)]

    def _knows(self, name: str) -> bool:
        return len(name) <= 2 * MAX_LENGTH and self.is_known(name_key(unquoted(name)))

    def _has_glued_answer(self, entry: str) -> bool:
        before, after = split_words(entry), split_words(grammar.unglued(entry))
        return bool(self.answers and not answer_places(before) and answer_places(after))

    def _pick(self, rivals: list[Reading], entry: str) -> Reading:
        """The one reading that can be used. With several, the user picks."""
        shortest, longest = rivals[0], rivals[-1]
        usable = [each for each in rivals if each is longest or not self._date_problem(each)]
        if len(usable) > 1:
            raise clarify.which_name(usable, entry)
        if usable[0] is not shortest and not self._knows(longest.name):
            raise clarify.really_a_name(self._date_problem(shortest), longest, entry)
        return usable[0]

    def _date_problem(self, reading: Reading) -> str:
        try:
            parse_when(reading.date, self.now)
        except UserError as error:
            return "" if isinstance(error, AmbiguousError) else error.problem
        return ""

    def _newcomers(self, reading: Reading, entry: str) -> list[Reading]:
        """The reading of a name that is not known, unless that looks like a typo."""
        typed_name(reading.name)  # one that is too long is not worth a question
        if is_quoted(reading.name):
            return [reading]
        if stray := clarify.stray_answer(reading.words):
            raise clarify.ask_about_answer(stray, reading, entry)
        if len(names := clarify.joined_names(reading.name)) > 1:
            each_one = [replace(reading, words=[name]) for name in names]
            known, has_and = [*map(self._knows, names)], " and " in reading.name.lower()
            if all(known) or (has_and and any(known) and all(" " not in each for each in names)):
                return each_one
            if has_and or len(clarify.listed_names(reading.name)) > 1:  # but not Marks & Spencer
                raise clarify.one_or_several(reading, each_one, entry)
        if stray := clarify.stray_date(reading):
            raise clarify.ask_about_date(stray, reading, entry)
        named = grammar.known_length(reading.words, self._knows)
        if length := clarify.remark_begins(reading, named):
            raise clarify.note_or_name(reading, length, entry)
        return [reading]

    def _statement(self, reading: Reading, entry: str) -> Statement:
        name, tags = typed_name(reading.name), clean_tags(reading.tags)
        if reading.answer == "good-news" and is_ahead(reading.date):  # the day of the interview
            return Statement(name, "yes", None, tags, news="good", note=reading.date)
        when = self._when(reading, entry)
        if self.answers and not reading.answer:
            raise clarify.how_it_went(reading, self.answers, entry)
        answer, news = _MEANS[reading.answer]
        ahead = reading.date if news == "good" and not _is_plainly_past(reading.date) else ""
        return Statement(name, answer, when, tags, news=news, maybe_ahead=ahead)

    def _when(self, reading: Reading, entry: str) -> When | None:
        try:
            return parse_when(reading.date, self.now) if reading.date else None
        except AmbiguousError as error:
            choices = {label: replace(reading, date=date) for label, date in error.choices.items()}
            raise clarify.ask(error.problem, entry, choices) from None
        except UserError as error:
            raise self._mistakes.bad_date(error.problem) from None

    @property
    def _mistakes(self) -> Mistakes:
        return Mistakes(self.command, bool(self.answers))


def _is_plainly_past(date: str) -> bool:
    return sentences.looks_back(date) or bool(_YEAR.search(date))


def _noted(entry: str, note: str) -> str:
    return f"{entry} note: {note}" if note else entry


def _in_quotes(options: list[Reading]) -> list[Reading]:
    return [each for each in options[:1] if len(each.words) == 1 and is_quoted(each.name)]


def _widen(error: UserError, message: str, typed: list[str], number: int) -> None:
    """Says which entry an error is in, and makes its buttons retype the whole message."""
    if len(typed) > 1:
        error.problem = f"Nothing is logged yet. In {quoted(typed[number])}: {error.problem}"
    error.problem = grammar.spoken(error.problem)
    if isinstance(error, AmbiguousError):
        # The same words may stand twice in a message, so each button retypes all of it.
        error.fragment = message
        error.choices = {
            label: "\n".join([*typed[:number], entry, *typed[number + 1 :]])
            for label, entry in error.choices.items()
        }
