"""Tosses and states, for the calculators."""

import re

from bot.errors import UserError, quoted
from bot.parsing.names import clean_name, name_key
from bot.parsing.words import parse_answer

MAX_STATES = 6
_SEPARATORS = re.compile(r"(?:->|[\s,;→、，])+")
_CHAINED = re.compile(r"\w+(?:[-/>]\w+)+")  # A-B-A, whereas in +-+ the dash is a state
_TOSSES = {"h": True, "head": True, "heads": True, "t": False, "tail": False, "tails": False}
# One letter or emoji, with whatever marks, tones and joined parts belong to it.
_SYMBOL = re.compile("[🇦-🇿]{2}|.(?:[\u0300-\u036f\ufe0f\u20e3🏻-🏿]|\u200d.)*")


def parse_tosses(text: str) -> list[bool]:
    """True for heads, or for yes."""
    words = _items(text)
    runs = {word: _run_of_tosses(word) for word in dict.fromkeys(words)}
    if not runs:
        raise UserError("The tosses are missing. Use H and T.")
    return [toss for word in words for toss in runs[word]]


def _run_of_tosses(word: str) -> list[bool]:
    symbols = [word] if _toss(word) is not None else _SYMBOL.findall(word)
    heads = {}
    for symbol in set(symbols):
        if (toss := _toss(symbol)) is None:
            raise UserError(f"{quoted(word)} is not a run of tosses. Use H and T.")
        heads[symbol] = toss
    return [heads[symbol] for symbol in symbols]


def _toss(word: str) -> bool | None:
    answer = parse_answer(word)
    return answer == "yes" if answer else _TOSSES.get(word.lower())


def parse_states(text: str) -> tuple[list[str], list[int]]:
    """The states in order of appearance, and the sequence as their numbers."""
    items = _items(text)
    if len(items) == 1 or _are_runs_of_letters(items):
        items = _SYMBOL.findall("".join(items))
    states: dict[str, str] = {}  # by key
    numbers: dict[str, int] = {}  # by spelling
    for item in dict.fromkeys(items):
        name = clean_name(item, "state")
        states.setdefault(name_key(name), name)
        numbers[item] = list(states).index(name_key(name))
        if len(states) > MAX_STATES:
            break
    if not 2 <= len(states) <= MAX_STATES:
        found = "more" if len(states) > MAX_STATES else len(states)
        raise UserError(f"A chain needs 2 to {MAX_STATES} different states; that has {found}.")
    return list(states.values()), [numbers[item] for item in items]


def _items(text: str) -> list[str]:
    text = text.rstrip(".")
    if _CHAINED.fullmatch(text):
        return re.split("[-/>]", text)
    return list(filter(None, _SEPARATORS.split(text)))


def _are_runs_of_letters(words: list[str]) -> bool:
    """`AAA WWWW AAA WW` is only spaced for the eye: it uses a few letters over and over."""
    spellings = "".join({word.casefold() for word in words})
    letters = len(set(spellings))
    return letters <= MAX_STATES and len(spellings) > 2 * letters
