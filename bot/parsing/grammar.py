"""Cuts a message into entries, and lists every way that an entry fits the grammar.

    entry = NAME tail           with #tags anywhere
    tail  = [ANSWER] [WHEN]  |  WHEN ANSWER

A note is taken out first: whatever follows `note:`, or a phrase such as `on instagram`.

A name is any words at all, so `Ruby Tuesday yes` fits three times. `statements` picks one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.errors import UserError, quoted
from bot.parsing import phrases
from bot.parsing.dates import MAX_DATE_WORDS, is_when
from bot.parsing.names import in_quotes, is_quoted, is_tag, printable, split_words, unquoted
from bot.parsing.words import EMOJI, Said, parse_outcome

MAX_STATEMENTS = 50
LONGEST_NAME = 8  # words, of a name that other words may follow

_MAX_TAIL = MAX_DATE_WORDS + 1
_DASHES = {"-", "–", "—", "=", ":", ","}

_COMMAND = re.compile(r"/([a-z]+)(?:@\w+)?(?: |$)", re.IGNORECASE)
_TIGHT_COMMA = re.compile(r"(?<=[,;])(?=[^\W\d]|[#@])")
_GLUED_ANSWER = re.compile(rf"(?<=[^\s{EMOJI}])(?=[{EMOJI}])|(?<=\w)[:=](?=\w)")

_OUTCOMES = {
    "good-news": "(?:yes,? )?(?:got |with )?"
    "(?:good news|(?:an? )?(?:interview(?:ed)?|offer)|warm|said yes)",
    "bad-news": "(?:yes,? |no,? (?=rejected|declined))?(?:got |with )?"
    "(?:bad news|rejected(?: me)?|(?:a )?rejection|declined|curt|said no)",
    "no": "(?:no,? )?(?:(?:got )?ghosted(?: me)?|nothing|silence|left (?:me )?on read"
    "|no (?:reply|answer|response|news|word)"
    "|(?:did ?n[o'’]?t|never)(?: (?:repl(?:y|ied)|answer(?:ed)?|respond(?:ed)?))?)",
}
_OUTCOME = re.compile(
    "(?<=\\S) (?:{})(?=[.!]*(?:[ ,;]|$))".format(
        "|".join(f"({words})" for words in _OUTCOMES.values())
    ),
    re.IGNORECASE,
)
_FILLERS = set(phrases.FILLERS) - {"and"}
_MAX_LOOSE = 30  # words, in an entry whose fillers are worth dropping
_FOLLOW_UP = re.compile(r"(?<=\S) (?:a )?follow[- ]?up(?= |$)")
_NOTE = re.compile(r" note: ?", re.IGNORECASE)
NOTE_LEADS = {
    "a", "an", "my", "some", "the", "on", "about", "via", "re", "for", "to", "by", "with", "after",
}  # fmt: skip
_ADDRESSES = ("to", "from")


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to divide an entry's words into name, answer, date and tags."""

    words: list[str]  # of the name
    answer: Said | None
    date: str  # as typed
    tags: list[str]

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def tail(self) -> list[str]:
        return list(filter(None, [spoken(self.answer or ""), self.date, *self.tags]))

    def spelled_out(self) -> str:
        """The entry with its name in quotes, so that it has no other reading."""
        return " ".join([in_quotes(unquoted(self.name)), *self.tail])


def spoken(text: str) -> str:
    """`text` without the words that only `with_plain_outcomes` writes."""
    return re.sub("(good|bad)-news", r"\1 news", text)


def is_bare(text: str) -> bool:
    """Whether it is one word and an answer, with no note, filler or second entry to take out."""
    name, _, last = text.partition(" ")
    return last in ("yes", "no") and name.isalpha() and name not in _ADDRESSES


def split_lines(text: str, command: str) -> list[str]:
    """The lines of a message, without the command that people repeat on each."""
    lines = list(filter(None, map(printable, text.splitlines())))
    if len(lines) > MAX_STATEMENTS:
        raise too_many()
    for number, line in enumerate(lines):
        if match := _COMMAND.match(line):
            if match[1].lower() != command:
                other = quoted(match[0].strip())
                raise UserError(f"Nothing is logged yet. {other} needs a message of its own.")
            lines[number] = line[match.end() :]
    return list(filter(None, lines))


def split_at_commas(line: str, *, with_answer: bool) -> list[str]:
    """`alice yes, bob no` is two entries. `Acme, Inc. no` and `sam yes, yesterday` are one."""
    first, *pieces = _pieces(line)
    if len(pieces) > 3 * MAX_STATEMENTS:
        raise too_many()
    answered = [number for number, piece in enumerate(pieces) if answer_places(piece)]
    entries, finished = [first], _has_tail(first, with_answer)
    for number, piece in enumerate(pieces):
        more_to_come = not with_answer or number <= max(answered, default=-1)
        if finished and more_to_come and _starts_an_entry(piece):
            entries.append(piece)
        else:
            entries[-1] += piece
        finished = _has_tail(entries[-1][-2 * _MAX_TAIL :], with_answer)
    if len(entries) == 1:
        return [line]
    return [" ".join(words).rstrip(",;") for words in entries]


def _pieces(line: str) -> list[list[str]]:
    pieces: list[list[str]] = [[]]
    for word in split_words(line):
        for part in [word] if is_quoted(word) else _TIGHT_COMMA.split(word):
            pieces[-1].append(part)
            if part.endswith((",", ";")):
                pieces.append([])
    return list(filter(None, pieces))


def _has_tail(words: list[str], with_answer: bool) -> bool:
    if with_answer:
        return bool(answer_places(words))
    tags_or_commas = is_tag(words[-1]) or words[-1].endswith(",")
    dated = tags_or_commas and any(each.tail for each in readings(words, with_answer=False))
    return dated or words[-1].endswith(";") or is_quoted(words[0])


def _starts_an_entry(piece: list[str]) -> bool:
    plain, _ = without_tags(piece)
    is_year = len(plain) == 1 and plain[0].rstrip(",;.").isdigit()
    return not is_year and _read_tail(plain, with_answer=False) is None


def split_after_answers(words: list[str]) -> list[str]:
    """Splits entries that have no commas between them: `alice yes today and bob no`."""
    entries, start = [], 0
    *inner, last = answer_places(words)
    for place in inner:
        if place > start:
            ends = range(place + 1, min(place + _MAX_TAIL, last) + 1)
            end = max(end for end in ends if _is_tail(words[place:end]))
            if end < last:
                entries.append(" ".join(words[start:end]))
                start = end + (end + 1 < last and words[end].lower() in ("and", "&"))
    return [*entries, " ".join(words[start:])]


def _is_tail(words: list[str]) -> bool:
    return _read_tail(without_tags(words)[0], with_answer=True) is not None


def unglued(entry: str) -> str:
    """`sam👍`, `sam,yes` and `sam:yes` with a space before the answer."""
    return _TIGHT_COMMA.sub(" ", _GLUED_ANSWER.sub(" ", entry, count=1))


def too_many() -> UserError:
    return UserError(
        f"One message can log up to {MAX_STATEMENTS}. For more, send a file.", "/import"
    )


def readings(words: list[str], *, with_answer: bool) -> Iterator[Reading]:
    """The shortest name comes first, and names that hold a #word come last."""
    plain, tags = without_tags(words)
    for end in range(max(1, len(plain) - _MAX_TAIL), len(plain) + 1):
        if tail := _read_tail(plain[end:], with_answer=with_answer):
            dashed = end > 1 and plain[end - 1] in _DASHES and any(tail)  # sam - yes
            yield Reading(plain[: end - dashed], *tail, tags)
    if tags:
        first = words.index(tags[0])
        last = words.index(tags[1], first + 1) if tags[1:] else len(words)
        for end in range(max(first + 1, len(plain) - _MAX_TAIL), last + 1):
            if tail := _read_tail(plain[end - 1 :], with_answer=with_answer):
                yield Reading(words[:end], *tail, tags[1:])


def _read_tail(words: list[str], *, with_answer: bool) -> tuple[Said | None, str] | None:
    """The answer and the date, if `words` hold nothing else."""
    answer = None
    if with_answer and words:
        if answer := parse_outcome(words[0]):
            echoed = words[1:] and words[1][0] in EMOJI and parse_outcome(words[1]) == answer
            words = words[2:] if echoed else words[1:]  # yes 👍
        elif answer := parse_outcome(words[-1]):
            words = words[:-1]
    date = " ".join(words)
    return (answer, date.rstrip(",;")) if not date or is_when(date) else None


def without_tags(words: list[str]) -> tuple[list[str], list[str]]:
    """The plain words, and the tags."""
    return [word for word in words if not is_tag(word)], list(filter(is_tag, words))


def answer_places(words: list[str]) -> list[int]:
    """Where the answers are. The first word is a name, even if it is No."""
    return [place for place, word in enumerate(words) if place and parse_outcome(word)]


def with_plain_outcomes(line: str, knows: Callable[[str], bool]) -> str:
    """Puts one word that `parse_outcome` reads in place of `rejected`, `left on read` and so on.

    It must be all that its entry says: `no offer` and `offer declined` are left as they are.
    """

    def plain(found: re.Match[str]) -> str:
        before = line[: found.start()]
        rest, _ = without_tags(re.split("[,;]", line[found.end() :].lstrip(".!"))[0].split())
        ends_entry = _read_tail(rest, with_answer=False) or rest[0] in NOTE_LEADS
        if not ends_entry or _ends_in_quotes(before, line) or knows(line[: found.end()]):
            return found[0]
        own = _pieces(before)[-1]
        is_led = talk_begins(own, knows) < len(own) or (own[1:] and own[-1] in NOTE_LEADS)
        return found[0] if is_led else f" {list(_OUTCOMES)[(found.lastindex or 0) - 1]}"

    return _OUTCOME.sub(plain, line, count=2 * MAX_STATEMENTS)


def known_length(words: list[str], knows: Callable[[str], bool]) -> int:
    """How many of the first words are a known name, at most."""
    ends = range(min(len(words), LONGEST_NAME), 0, -1)
    return next((end for end in ends if knows(" ".join(words[:end]))), 0)


def talk_begins(words: list[str], knows: Callable[[str], bool]) -> int:
    """The place of the first answer, outcome or negation after the name, or else the end."""
    for place in range(known_length(words, knows) or 1, len(words)):
        word = words[place]
        if _is_negation(word.lower()) or parse_outcome(word) or _starts_with_outcome(words[place:]):
            return place
    return len(words)


def is_qualified(said: list[str], unnoted: list[str]) -> bool:
    """Whether the words after a name negate an outcome, or bury it among others."""
    answers = list(map(parse_outcome, said))
    outcomes = [at for at in range(len(said)) if _starts_with_outcome(said[at:])]
    is_negated = any(at and answers[at - 1] == "no" for at in outcomes) or any(
        _is_negation(word) and not parse_outcome(word) for word in unnoted
    )
    return is_negated or (bool(outcomes) and not any(answers))


def _is_negation(word: str) -> bool:
    return re.sub("['’,]", "", word) in phrases.NEGATIONS


def _starts_with_outcome(words: list[str]) -> bool:
    return bool(_OUTCOME.match(" ".join(["@", *words[:_MAX_TAIL]]), 1))


def without_fillers(line: str, knows: Callable[[str], bool]) -> str:
    """`to sam again` and `sam finally yes`, without the words that a sentence would ignore too."""
    if not any(is_filler(word) or word in _ADDRESSES for word in line.split()):
        return line
    return " ".join(word for piece in _pieces(line) for word in _meant(piece, knows))


def is_filler(word: str) -> bool:
    return word.rstrip(".,;!") in _FILLERS


def _meant(words: list[str], knows: Callable[[str], bool]) -> list[str]:
    if words[0] in _ADDRESSES and words[1:] and not known_length(words, knows):
        words = words[1:]
    if len(words) > _MAX_LOOSE:
        return words
    start = known_length(words, knows) or (1 if is_quoted(words[0]) else talk_begins(words, knows))
    kept = words[:start]
    for place, word in enumerate(words[start:], start):
        if word in NOTE_LEADS:  # a note keeps all its words
            return kept + words[place:]
        rest = [each for each in without_tags(words[place:])[0] if not is_filler(each)]
        ends_name = _is_tail(rest) or rest[0] in NOTE_LEADS or _starts_with_outcome(rest)
        if not (is_filler(word) and ends_name):  # Kim So Yeon
            kept.append(word)
        elif word.endswith((",", ";")):
            kept[-1] += word[-1]
    return kept


def split_note(line: str) -> tuple[str, str]:
    """The line without what follows `note:`, and that. Tags at its end stay with the line."""
    entry, *noted = _NOTE.split(line, maxsplit=1)
    words, tags = "".join(noted).split(), list[str]()
    while words and is_tag(words[-1]) and not words[-1][1].isdigit():
        tags.insert(0, words.pop())
    return " ".join([entry, *tags]), " ".join(words)


def split_follow_up(entry: str) -> tuple[str, bool]:
    """The entry without the word `follow-up`, and whether it had it outside quotes."""
    found = _FOLLOW_UP.search(entry)
    if not found or _ends_in_quotes(entry[: found.start()], entry):
        return entry, False
    return entry[: found.start()] + entry[found.end() :], True


def _ends_in_quotes(start: str, line: str) -> bool:
    words = split_words(start)
    return words != split_words(line)[: len(words)]


def split_phrase(words: list[str], name_ends: int, *, with_answer: bool) -> tuple[list[str], str]:
    """Takes out a phrase that follows the name: `sam a text yesterday`, `sam yes on instagram`."""
    for start in range(name_ends, min(len(words), name_ends + _MAX_TAIL)):
        if words[start] not in NOTE_LEADS or _read_tail(words[start:], with_answer=with_answer):
            continue
        for end in range(max(start + 2, len(words) - _MAX_TAIL), len(words) + 1):
            if _read_tail(words[name_ends:start] + words[end:], with_answer=with_answer):
                if with_answer and {"yes", "no"}.intersection(words[start:end]):
                    return words, ""  # no on insta yes on whatsapp
                return words[:start] + words[end:], " ".join(words[start:end])
    return words, ""
