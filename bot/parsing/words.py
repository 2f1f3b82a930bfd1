"""A message as a command and its arguments, and the words for yes and no."""

import re
from hashlib import blake2b
from typing import Literal

from bot.parsing.names import name_key, printable

_COMMAND = re.compile(r"/ ?(\w+|[^\s@]+)(?:@(\w+))?(?:[.,:](?!\S))?\s?(.*)", re.DOTALL | re.ASCII)

Answer = Literal["yes", "no"]

EMOJI = "✅👍❌👎"

_YES = ("yes", "y", "yep", "yeah", "yup", "true", "✅", "👍")
_NO = ("no", "n", "nope", "false", "❌", "👎")
_ANSWERS: dict[str, Answer] = {**dict.fromkeys(_YES, "yes"), **dict.fromkeys(_NO, "no")}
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


def meaning(command: str, text: str) -> str:
    """The command, and a digest that ignores case, spacing and which word was used for yes."""
    words = [parse_answer(word) or name_key(word) for word in text.replace("\n", " ; ").split()]
    return f"{command} {blake2b(' '.join(words).encode(), digest_size=6).hexdigest()}"
