"""Plain sentences as commands: `heard back from sam` is `/replied "sam" yes`.

It finds the name, the date and the tags, and matches what is left against `phrases`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.parsing import phrases
from bot.parsing.dates import MAX_DATE_WORDS, is_when
from bot.parsing.names import in_quotes, is_tag, name_key, near_miss

MAX_WORDS = 30
NAME_WORDS = 5

_WORD = re.compile(r"[#@]?\w+(?:['’./:&+-]\w+)*|\S")
_STILL = re.compile(r"\b(?:yet|still|far)\b ?")
_LOOKS_BACK = re.compile("yesterday|ago|last|today|this|now")
_NOBODY = """he she they it him her them me i you we us my your our someone somebody nobody noone
    everyone everybody anyone one no not nothing that this who still yet all people"""


@dataclass(frozen=True, slots=True)
class Sentence:
    command: str  # or "waiting", for a sentence that says only that
    names: list[str]
    tail: str = ""  # what follows each name in the command
    lead: str = ""  # and what comes before it

    def text(self) -> str:
        return "\n".join(
            f"{self.lead} {in_quotes(each)} {self.tail}".strip() for each in self.names
        )


def read(text: str, is_known: Callable[[str], bool]) -> Sentence | None:
    """What a sentence states. A name that is known wins, but a new one is found too."""
    words = _WORD.findall(text)
    if len(words) > MAX_WORDS or "?" in words:
        return None
    tags = [word for word in words if is_tag(word)]
    words = [word for word in words if not is_tag(word)]
    known = _known_spans(words, is_known)
    for start, end, names in [*known, *([] if known else _new_spans(words))]:
        others = (at for at, to, _ in known if to <= start or at >= end)
        if any(words[at - 1 : at] != ["about"] for at in others):  # sam said no to bob
            continue
        if found := _match([*words[:start], "@", *words[end:]], names, tags):
            return found
    return None


def mentioned(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """The known names in any text."""
    spans = _known_spans(_WORD.findall(text)[:MAX_WORDS], is_known)
    return spans[0][2] if spans else []


def is_a_question(text: str) -> bool:
    first = next((word for word in map(_plain, text.split()) if word not in phrases.FILLERS), "")
    return "?" in text or first in phrases.ASKING or text.lower().endswith(" or what")


def could_be_a_name(word: str) -> bool:
    plain = _plain(word)
    return word[0].isalnum() and plain not in _vocabulary() and plain not in _NOBODY.split()


def _known_spans(
    words: list[str], is_known: Callable[[str], bool]
) -> list[tuple[int, int, list[str]]]:
    """Where known names stand, the longest first. `sam and bob` is one place with two."""
    spans = []
    for start in range(len(words)):
        for end in range(start + 1, min(start + NAME_WORDS, len(words)) + 1):
            typed = " ".join(words[start:end]).replace(" ,", ",")
            for name in dict.fromkeys([typed, re.sub("['’]?s$", "", typed)]):  # or bob's
                if name and is_known(name_key(name)):
                    spans.append((start, end, [name]))
                    break
    for start, end, names in spans:  # which grows as lists are joined
        if words[end : end + 1] in (["and"], ["&"], [","]):
            spans += [(start, to, names + more) for at, to, more in spans if at == end + 1][-1:]
    return sorted(spans, key=lambda span: span[0] - span[1])


def _new_spans(words: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    for length in (1, 2, 3):
        for start in range(len(words) - length + 1):
            name = words[start : start + length]
            if all(map(could_be_a_name, name)) and not is_when(" ".join(name)):
                yield start, start + length, [" ".join(name)]


def _match(words: list[str], names: list[str], tags: list[str]) -> Sentence | None:
    if not set(map(_plain, words)).isdisjoint(phrases.DOUBTS):
        return None
    words, date = _without_date(words)
    kept = [word for word in words if (plain := _mended(word)) and plain not in phrases.FILLERS]
    said = " ".join(map(_mended, kept))
    said, is_open = _STILL.subn("", said)
    said = said.strip()
    for (command, answer), pattern in _patterns():
        if not (found := pattern.fullmatch(said)):
            continue
        if is_open:  # not yet is not no, and `sam replied yet` is a question
            is_silence = command == "waiting" or (command, answer) == ("replied", "no")
            return Sentence("waiting", names) if is_silence else None
        note = " ".join(kept[-len(found["note"].split()) :]) if found["note"] else ""
        if answer == "good-news" and date and not _LOOKS_BACK.search(date.lower()):
            date, note = "", f"{note} {date}".strip()  # the day of the interview, not of the news
        return Sentence(
            command, names, " ".join(filter(None, [answer, date, *tags, note and f"note: {note}"]))
        )
    if invite := re.fullmatch(phrases.INVITE, said):
        return Sentence("invite", names[:1], lead=f"{invite['sign']} from")
    return None


def _without_date(words: list[str]) -> tuple[list[str], str]:
    """In `about friday` and `since friday`, the day is not when it happened."""
    for start in range(len(words)):
        before = _plain(words[start - 1]) if start else ""
        for end in range(min(start + MAX_DATE_WORDS, len(words)), start, -1):
            date = " ".join(words[start:end])
            if not (words[end - 1][-1].isalnum() and is_when(date)):
                continue
            is_past = date.endswith("ago")
            if before in ("about", "for", "re", "by", "until") and not is_past:
                return words, ""
            loose = before in ("since", "like", "about", "around")
            return words[: start - loose] + words[end:], "" if before == "since" else date
    return words, ""


def _plain(word: str) -> str:
    return re.sub("['’]", "", word.lower())


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    """A word as the tables spell it. Punctuation and emoji become nothing."""
    plain = _plain(word).replace("-", " ").strip()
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
    words = re.findall("[a-z]+", " ".join([*tables, phrases.NOTE, "still"]))
    return frozenset([*words, *phrases.FILLERS, *phrases.DOUBTS, *phrases.SPELLINGS])


@cache
def _patterns() -> list[tuple[tuple[str, str], re.Pattern[str]]]:
    before, after = (
        f"(?:{phrases.CHEER} )?",
        f"(?: {phrases.CHEER})?(?: (?P<note>{phrases.NOTE}))??",
    )
    return [
        (meaning, re.compile(f"{before}(?:{'|'.join(forms)}){after}"))
        for meaning, forms in phrases.STATEMENTS.items()
    ]
