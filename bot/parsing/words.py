"""A message as a command and its arguments, and the words for yes and no."""

import re
from hashlib import blake2b
from typing import Literal

from bot.parsing.names import name_key, printable

_COMMAND = re.compile(r"/ ?(\w+|[^\s@]+)(?:@(\w+))?(?:[.,:](?!\S))?\s?(.*)", re.DOTALL | re.ASCII)

Answer = Literal["yes", "no"]

Said = Literal["yes", "no", "good-news", "bad-news"]  # an answer in a logging command

EMOJI = "✅👍❌👎"

_YES = ("yes", "y", "yep", "yeah", "yup", "true", "✅", "👍")
_NO = ("no", "n", "nope", "false", "❌", "👎")
_ANSWERS: dict[str, Answer] = {**dict.fromkeys(_YES, "yes"), **dict.fromkeys(_NO, "no")}
_NEWS: dict[str, Said] = {"good-news": "good-news", "bad-news": "bad-news"}
_TRIMMINGS = " .,;!…。\ufe0f🏻🏼🏽🏾🏿"


def split_command(text: str, bot_name: str) -> tuple[str, str] | None:
    """The command's name, and its arguments on tidy lines. None if it is not for this bot."""
    match = _COMMAND.match(tidy(text))
    if match is None or (match[2] and bot_name and match[2].lower() != bot_name.lower()):
        return None
    return match[1].lower(), match[3]


def tidy(text: str) -> str:
    """`text` with printable lines, and no empty ones."""
    return "\n".join(filter(None, map(printable, text.splitlines())))


def parse_answer(word: str) -> Answer | None:
    word = word.strip().rstrip(_TRIMMINGS).lower()
    if word and word[0] in EMOJI and not word.strip(word[0] + _TRIMMINGS):
        word = word[0]  # 👍👍
    return _ANSWERS.get(word)


def parse_outcome(word: str) -> Said | None:
    """Also the two words that `grammar.with_plain_outcomes` leaves for news."""
    return parse_answer(word) or _NEWS.get(word.rstrip(_TRIMMINGS))


def meaning(command: str, text: str) -> str:
    """The command, and a digest that ignores case, spacing and which word was used for yes."""
    words = [parse_answer(word) or name_key(word) for word in text.replace("\n", " ; ").split()]
    return f"{command} {blake2b(' '.join(words).encode(), digest_size=6).hexdigest()}"
