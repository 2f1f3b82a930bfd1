"""Names and tags: how they are cleaned and quoted, and when two spellings are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from bot.errors import UserError, quoted

MAX_LENGTH = 64
MAX_TAGS = 10

_QUOTES = '"“”„'
_PHRASE = rf"(?:[{_QUOTES}][^{_QUOTES}]+[{_QUOTES}]|«[^«»]+»|「[^「」]+」)[.,;:]?"
_WORD = re.compile(rf"{_PHRASE}(?!\S)|\S+")
_TWO_PHRASES = re.compile(rf"{_PHRASE} (?:.* )?{_PHRASE}")
_WRAPPED = re.compile(rf"(?:[{_QUOTES}](.+)[{_QUOTES}]|«(.+)»|「(.+)」)[.,;:]?")

# Controls, direction marks, surrogates and non-characters. Joiners stay: emoji need them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
# What one keyboard adds or spells differently from the next.
_QUIRKS = str.maketrans("‘’ʼ`´′“”„‐‑–—", "''''''\"\"\"----", "\u200c\u200d\ufe0e\ufe0f")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SLICE = 4 * MAX_LENGTH  # holds any name, even decomposed


def clean_name(text: str, what: str = "name") -> str:
    """A name as it will be stored and shown."""
    name = printable(text)
    name = name.lstrip("@ ") or name
    if not name_key(name):
        raise UserError(f"The {what} is missing.")
    if len(name) > MAX_LENGTH:
        raise UserError(f"A {what} can have up to {MAX_LENGTH} characters; that has {len(name)}.")
    return name


@lru_cache(maxsize=1024)
def typed_name(text: str) -> str:
    """A name from a phone: without stray punctuation, and capitalised if it has no capitals."""
    name = unquoted(printable(text)).strip()
    abbreviated = " " in name or "." in name.rstrip(".")  # Acme Inc. and J.R. keep their stops
    name = clean_name(name.rstrip(",: " if abbreviated else ",:.") or name)
    capitalised = " ".join(word[0].title() + word[1:] for word in name.split())
    same = len(capitalised) == len(name) and name_key(capitalised) == name_key(name)
    return capitalised if name.islower() and same else name


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The form in which names are compared: without case, @ or keyboard quirks."""
    folded = _normalised("NFKC", printable(name).translate(_QUIRKS)).casefold()
    key = " ".join(folded.replace("i\u0307", "i").split())  # the dot that Turkish İ leaves
    return key.lstrip("@ ").rstrip(".,: ") or key


def near_miss(key: str, known: list[str]) -> str | None:
    """The known key that differs from `key` by its accents, or else by one typo."""
    typed, *others = unaccented("\n".join([key, *known])).split("\n")
    typos = 1 if len(typed) > 2 else 0  # any two initials are one typo apart
    match = process.extractOne(typed, others, scorer=OSA.distance, score_cutoff=typos)
    return known[match[2]] if match else None


def is_tag(word: str) -> bool:
    return word.startswith("#") and bool(word.strip("#.,;:!?"))


def clean_tag(text: str) -> str:
    """One tag, in lower case and without its #."""
    tag = printable(text.lower()).lstrip("#").rstrip(".,;:!?")
    if not tag or " " in tag:
        raise UserError(f"{quoted(text)} is not a tag. A tag is one word, like #jobs.")
    if len(tag) > MAX_LENGTH:
        raise UserError(f"A tag can have up to {MAX_LENGTH} characters; that has {len(tag)}.")
    return tag


def clean_tags(words: Iterable[str]) -> tuple[str, ...]:
    """An entry's tags, each once, in the order given."""
    tags = tuple(dict.fromkeys(map(clean_tag, words)))
    if len(tags) > MAX_TAGS:
        raise UserError(f"An entry can have up to {MAX_TAGS} tags; that has {len(tags)}.")
    return tags


def split_words(line: str) -> list[str]:
    """The words of a line, where a phrase in quotes counts as one."""
    return _WORD.findall(line)


def unquoted(text: str) -> str:
    """`text` without the quotes around it. `"Ben" and "Jerry"` has none."""
    match = _WRAPPED.fullmatch(text)
    return match[match.lastindex or 0] if match and not _TWO_PHRASES.fullmatch(text) else text


def is_quoted(text: str) -> bool:
    return unquoted(text) != text


def in_quotes(name: str) -> str:
    """`name` as one word, in a kind of quotes that it does not hold itself."""
    spellings = (f'"{name}"', f"«{name}»", f"「{name}」")
    return next((each for each in spellings if re.fullmatch(_PHRASE, each)), spellings[0])


def printable(text: str) -> str:
    """`text` on one line, with single spaces and no control characters."""
    line = " ".join(text.split())
    if line.isascii() and line.isprintable():
        return line
    return _normalised("NFC", " ".join(_UNPRINTABLE.sub("", line).split()))


def _normalised(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """A slice at a time, because a pile of accents takes quadratic time to put in order."""
    starts = range(0, len(text), _SLICE)
    return "".join([unicodedata.normalize(form, text[start : start + _SLICE]) for start in starts])


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", _normalised("NFD", text))
