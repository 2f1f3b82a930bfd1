"""Plain sentences as commands: `heard back from sam` is `/replied "sam" yes`.

It finds the name, the date and the tags, and matches what is left against `phrases`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from bot.parsing import phrases
from bot.parsing.dates import MAX_DATE_WORDS, is_ahead, is_when
from bot.parsing.names import in_quotes, is_tag, name_key, near_miss

MAX_WORDS = 30
MAX_CLAUSES = 20
NAME_WORDS = 5

IsKnown = Callable[[str], bool]  # takes a name's key

_WORD = re.compile(r"[#@]?\w+(?:['’./:&+-]\w+)*|\S")
_JOINT = re.compile(r"([\n,;]|[.!]+ | (?:but|and|then) )", re.IGNORECASE)
_ASIDE = re.compile(rf"\b(?:{phrases.ASIDES})\b", re.IGNORECASE)
_HOPING = re.compile(phrases.HOPING, re.IGNORECASE)
_STILL = ("yet", "still", "far")
_LOOKS_BACK = re.compile("yesterday|ago|last|today|this|now", re.IGNORECASE)
_SMALL_WORDS = {
    *phrases.FILLERS, *phrases.ASKING, *phrases.NEGATIONS, *phrases.PRONOUNS, *phrases.NOBODY
} - {*phrases.NAMES_TOO}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Sentence:
    command: str  # or "waiting", for a sentence that says only that
    names: list[str]
    answer: str = ""
    date: str = ""
    tags: tuple[str, ...] = ()
    note: str = ""
    lead: str = ""  # what comes before each name in the command

    def text(self) -> str:
        tail = [self.answer, self.date, *self.tags, self.note and f"note: {self.note}"]
        return "\n".join(
            " ".join(filter(None, [self.lead, in_quotes(name), *tail])) for name in self.names
        )


class Span(NamedTuple):
    """Where a name, or a list of them, stands among some words."""

    start: int
    end: int
    names: list[str]


def read_all(text: str, is_known: IsKnown) -> list[Sentence]:
    """What each clause states: `sam replied but bob didn't`. Nothing, unless all are understood."""
    if _has_question_mark(text):
        return []
    is_known = cache(is_known)
    if whole := read(text, is_known):
        return [whole]
    found: list[Sentence] = []
    clause = ""
    for part in _JOINT.split(text.rstrip(".!,; "), MAX_CLAUSES):
        clause += part if clause or not _JOINT.fullmatch(part) else ""
        if _JOINT.fullmatch(part) or not clause.strip():
            continue
        if found and (outcome := _outcome_of(found[-1], clause, is_known)):
            found[-1], clause = outcome, ""
        elif clause != text and (stated := read(clause, is_known)):
            found, clause = [*found, stated], ""
    about = [(name_key(name), each.date) for each in found for name in each.names]
    is_whole = not _meant(_WORD.findall(clause)) and not _is_doubted(clause)
    return found if is_whole and len(set(about)) == len(about) else []


def _outcome_of(sent: Sentence, clause: str, is_known: IsKnown) -> Sentence | None:
    """`texted sam and she replied` is one attempt, as is `texted sam, nothing yet`."""
    if sent.command != "sent" or len(sent.names) > 1:
        return None
    name, words = sent.names[0], _WORD.findall(clause)
    named = " ".join(name if _plain(word) in phrases.PRONOUNS else word for word in words)
    said = read(named, is_known) or read(f"{clause} from {name}", is_known)
    if not said or [*map(name_key, said.names)] != [name_key(name)]:
        return None
    if said.command != "replied":
        return sent if said.command == "waiting" else None
    tags = sent.tags + said.tags
    return replace(said, date=said.date or sent.date, tags=tags, note=said.note or sent.note)


def read(text: str, is_known: IsKnown) -> Sentence | None:
    """What one clause states. A name that is known wins, but a new one is found too."""
    words = _WORD.findall(_HOPING.sub("🤞", _ASIDE.sub("", text)))
    if len(words) > MAX_WORDS or _has_question_mark(text):
        return None
    if re.search(phrases.SUPPOSING, text.lower()):
        return None
    tags = tuple(filter(is_tag, words))
    words = [word for word in words if not is_tag(word)]
    known = list(_known_spans(words, is_known))
    for start, end, names in _candidates(words, known):
        others = (at for at, to, _ in known if to <= start or at >= end)
        if any(words[at - 1 : at] != ["about"] for at in others):  # sam said no to bob
            continue
        if found := _match([*words[:start], "@", *words[end:]], names):
            is_either = "or" in words[start:end] and len(names) > 1
            is_neither = start and (found.answer == "no" or found.command == "waiting")
            return None if is_either and not is_neither else replace(found, tags=tags)
    return None


def mentioned(text: str, is_known: IsKnown) -> list[str]:
    """The known names in any text. In `will sam reply`, Sam comes before Will."""
    spans = sorted(_known_spans(_WORD.findall(text)[:MAX_WORDS], is_known), key=_longest_first)
    return sorted((span.names[0] for span in spans), key=is_everyday)


def has_a_pronoun(text: str) -> bool:
    return any(_plain(word) in phrases.PRONOUNS for word in _WORD.findall(text))


def says_yet(text: str) -> bool:
    return any(word in _STILL for word in _WORD.findall(text))


def looks_back(date: str) -> bool:
    """Whether a date says that it is past, as `friday` and `10 march` do not."""
    return bool(_LOOKS_BACK.search(date))


def is_a_question(text: str) -> bool:
    first = next((word for word in map(_plain, text.split()) if word not in phrases.FILLERS), "")
    return _has_question_mark(text) or first in phrases.ASKING or text.lower().endswith(" or what")


def is_small_talk(text: str) -> bool:
    """`what` and `oh no`, unlike a name."""
    words = [_plain(word) for word in _WORD.findall(text) if word[0].isalnum()]
    return _has_question_mark(text) or (bool(words) and _SMALL_WORDS.issuperset(words))


def is_everyday(word: str) -> bool:
    return _plain(word) in _vocabulary()


def could_be_a_name(word: str) -> bool:
    return word[0].isalnum() and (_plain(word) in phrases.NAMES_TOO or not is_everyday(word))


def _has_question_mark(text: str) -> bool:
    return any(mark in text for mark in phrases.QUESTION_MARKS)


def _is_doubted(text: str) -> bool:
    return any(_plain(word) in phrases.DOUBTS for word in _WORD.findall(text))


def _candidates(words: list[str], known: list[Span]) -> list[Span]:
    """Where the name may be: the known ones, longest first, and then the new, shortest first."""
    new = [
        span
        for span in _new_spans(words)
        if all(span.end <= each.start or span.start >= each.end for each in known)
    ]
    listed = _with_lists(words, known, {"and", "&", ",", "or", "nor"})
    mixed = _with_lists(words, [*listed, *new], {"and"})[len(listed) :]
    spans = [*sorted(listed, key=_longest_first), *mixed]
    # In `my mum` and `the guardian`, the first word may or may not be part of the name.
    led = [each for each in spans if each.start and _plain(words[each.start - 1]) in ("my", "the")]
    return [*spans, *(each._replace(start=each.start - 1) for each in led)]


def _longest_first(span: Span) -> int:
    return span.start - span.end


def _with_lists(words: list[str], spans: list[Span], joints: set[str]) -> list[Span]:
    """`sam and bob` is one place with two names."""
    spans = [*spans]
    for start, end, names in spans:  # which grows as lists are joined
        if joints.intersection(words[end : end + 1]):
            spans += [Span(start, to, names + more) for at, to, more in spans if at == end + 1][-1:]
    return spans


def _known_spans(words: list[str], is_known: IsKnown) -> Iterator[Span]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + NAME_WORDS, len(words)) + 1):
            typed = " ".join(words[start:end]).replace(" ,", ",")
            for name in dict.fromkeys([typed, re.sub("['’]?s$", "", typed)]):  # or bob's
                if name and is_known(name_key(name)):
                    yield Span(start, end, [name])
                    break


def _new_spans(words: list[str]) -> Iterator[Span]:
    fits = [
        could_be_a_name(word) or (at > 0 and word.istitle() and _plain(word) not in _SMALL_WORDS)
        for at, word in enumerate(words)
    ]
    for length in (1, 2, 3):
        for start in range(len(words) - length + 1):
            end = start + length
            first = fits[start] or (length > 1 and _plain(words[start]) == "the")
            middle = all(fits[at] or words[at] in ("&", "of") for at in range(start + 1, end - 1))
            name = " ".join(words[start:end])
            if first and middle and fits[end - 1] and not is_when(name):
                yield Span(start, end, [name])


def _match(words: list[str], names: list[str]) -> Sentence | None:
    if _is_doubted(" ".join(words)):
        return None
    words, date = _without_date(words)
    meant = _meant(words)
    is_open = any(word in _STILL for word in meant.values())
    meant = {at: word for at, word in meant.items() if word not in _STILL}
    said, last = " ".join(meant.values()), max(meant)
    is_plain = words[last].lower() == "no" and last - 1 in meant
    if said.endswith(" no") and len(meant) > 2 and not is_plain:  # sam replied, oh wait no
        return None
    for (command, answer), pattern in _patterns():
        if not (found := pattern.fullmatch(said)):
            continue
        if is_open:  # not yet is not no, and `sam replied yet` is a question
            is_silence = command == "waiting" or (command, answer) == ("replied", "no")
            return Sentence("waiting", names) if is_silence else None
        if command not in ("sent", "waiting") and set(words) & set(phrases.HOPES):
            return None
        note = _as_typed(found["note"] or "", words, meant)
        is_just_late = answer == "no" and note.lower().startswith("within")
        if is_just_late or re.fullmatch(phrases.UNREAD_DATE, note.lower()):
            return None
        is_arranged = re.search(phrases.APPOINTMENT, said) and not looks_back(date)
        if answer == "good-news" and (is_arranged or is_ahead(date)):
            date, note = "", f"{note} {date}".strip()
        return Sentence(command, names, answer, date, note=note)
    if invite := re.fullmatch(phrases.INVITE, said):
        return Sentence("invite", names[:1], lead=f"{invite['sign']} from")
    return None


def _meant(words: list[str]) -> dict[int, str]:
    """The words that carry meaning, as the tables spell them, by their places."""
    mended = enumerate(map(_mended, words))
    return {at: word for at, word in mended if word and word not in phrases.FILLERS}


def _as_typed(ending: str, words: list[str], meant: dict[int, str]) -> str:
    """The user's own words for the ending of what they meant."""
    places = [at for at, word in meant.items() for _ in word.split()]
    typed = words[places[-len(ending.split())] : places[-1] + 1] if ending else []
    return " ".join(typed).replace(" ,", ",")


def _without_date(words: list[str]) -> tuple[list[str], str]:
    """In `about friday`, `about dinner on friday` and `since friday`, it did not happen then."""
    plain, passed = list(map(_plain, words)), 0
    topic = next((at for at, word in enumerate(plain) if re.fullmatch(phrases.TOPICS, word)), 99)
    for start in range(len(words)):
        before = plain[start - 1] if start else ""
        for end in range(min(start + MAX_DATE_WORDS, len(words)), max(start, passed), -1):
            date = " ".join(words[start:end])
            if not (words[end - 1][-1].isalnum() and is_when(date)):
                continue
            is_object = before in ("about", "for", "re", "by", "until") and plain[end - 1] != "ago"
            if is_object or (topic < start and not looks_back(date)):
                passed = end
                break
            loose = before in ("since", "like", "about", "around", "over")
            return words[: start - loose] + words[end:], "" if before == "since" else date
    return words, ""


def _plain(word: str) -> str:
    return re.sub("['’]", "", word.lower())


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    """A word as the tables spell it. Punctuation and emoji become nothing."""
    plain = _plain(word).replace("-", " ").strip()
    if plain not in _vocabulary():
        plain = re.sub(r"([a-z])\1{2,}", r"\1", plain)  # repliedddd
    plain = phrases.SPELLINGS.get(plain, plain)
    if plain != "@" and not plain[:1].isalnum():
        return ""
    if len(plain) < 5 or plain in _vocabulary():
        return plain
    # With another last letter it is another tense: `message sam` is a plan, not a slip.
    alike = [each for each in _vocabulary() if (each[0], each[-1]) == (plain[0], plain[-1])]
    return near_miss(plain, sorted(alike)) or plain


@cache
def _vocabulary() -> frozenset[str]:
    tables = [*(each for some in phrases.STATEMENTS.values() for each in some), phrases.INVITE]
    words = re.findall("[a-z]+", " ".join([*tables, phrases.NOTE]))
    lists = [*_SMALL_WORDS, *phrases.NAMES_TOO, *phrases.DOUBTS, *phrases.SPELLINGS]
    return frozenset([*words, *lists])


@cache
def _patterns() -> list[tuple[tuple[str, str], re.Pattern[str]]]:
    def pattern(forms: list[str], answer: str) -> re.Pattern[str]:
        after = "" if answer == "no" else f"(?: {phrases.CHEER})?"  # sam no wait yes
        note = f"(?: (?P<note>{phrases.NOTE}))??"
        return re.compile(f"(?:{phrases.CHEER} )?(?:{'|'.join(forms)}){after}{note}")

    return [(meaning, pattern(forms, meaning[1])) for meaning, forms in phrases.STATEMENTS.items()]
