"""Chances as people type them: 5%, 0.05, 0,05, 1/20, 1 in 20, or a bare 5."""

import re
from fractions import Fraction

from bot.errors import AmbiguousError, UserError, quoted

_LONGEST = 60  # characters in one chance
_THOUSANDS = r"[1-9][0-9]{0,2}(?:[,.'][0-9]{3}|\ 000)+"
_NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?"
_LAST_CHANCE = re.compile(
    rf"""(?<![^\s,;]) (?P<all>
        (?P<part>{_THOUSANDS}|{_NUMBER}) (?:\s?/\s?|\s(?:in|of|out\sof)\s)
        (?P<whole>{_THOUSANDS}|{_NUMBER})
      | (?P<number>{_NUMBER}) (?P<percent>\s?(?:%|％|per\s?cent))?
    ) \s?[.,;!]?$""",
    re.VERBOSE | re.IGNORECASE,
)
# A last word that was surely meant as a chance. NaN is one, but Nan is somebody.
_LAST_TRY = re.compile(
    r"(?<!\S)(?:\S*[%％]|[-−+]?(?:[0-9.,/]*[0-9][0-9.,/]*(?:[eE][-+]?[0-9]+)?|nan|NaN|inf|∞))$"
)
# 5,90,20 is three numbers: a decimal has one comma, and thousands have three digits.
_TIGHT_LIST = re.compile(r"(?<!\S)[1-9][0-9]?(?:,[0-9]{1,2}){2,}(?![0-9.])")


def split_chances(text: str, most: int) -> tuple[str, list[float]]:
    """Takes up to `most` chances off the end of `text`. Returns the rest, and the chances."""
    spaced = _TIGHT_LIST.sub(lambda match: match[0].replace(",", " "), text)
    head, chances = spaced, list[float]()
    while len(chances) < most:
        start = max(0, len(head) - _LONGEST)
        if not (match := _LAST_CHANCE.search(head, start)):
            if attempt := _LAST_TRY.search(head, start):
                raise _not_a_chance(attempt[0])
            break
        if match["all"] == "1":
            before, after = spaced[: match.start()], spaced[match.end("all") :]
            choices = {meant: before + meant + after for meant in ("1%", "100%")}
            raise AmbiguousError("Is that 1 as in 1%, or as in 100%?", text, choices)
        chances.insert(0, _chance(match))
        head = head[: match.start()].rstrip()
    return text[: len(head)], chances


def _chance(match: re.Match[str]) -> float:
    if match["all"] == "50/50":  # nobody means a certainty by that
        return 0.5
    if match["whole"]:
        part, whole = _count(match["part"]), _count(match["whole"])
    else:
        part = (_count if match["number"].endswith(",000") else _decimal)(match["number"])
        whole = Fraction(100 if match["percent"] or part > 1 else 1)
    if not whole or part > whole:
        raise _not_a_chance(match["all"])
    return float(part / whole)


def _count(text: str) -> Fraction:
    """In `1 in 1,500` the comma groups thousands."""
    is_grouped = re.fullmatch(_THOUSANDS, text)
    return Fraction(re.sub("[^0-9]", "", text)) if is_grouped else _decimal(text)


def _decimal(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _not_a_chance(text: str) -> UserError:
    return UserError(f"{quoted(text)} is not a chance. Those run from 0% to 100%.")
