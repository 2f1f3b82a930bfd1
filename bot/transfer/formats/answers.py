"""Asking about a table, and reading the answers, which may have been typed on a command line."""

from bot.errors import quoted
from bot.parsing.names import name_key
from bot.transfer.records import Options


def first_few(texts: list[str], limit: int = 5, length: int = 40) -> str:
    more = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(quoted(text.strip(), length) for text in texts[:limit]) + more


def loosely(text: str) -> str:
    """The form in which keys and answers are compared: without case or spacing."""
    return name_key(text).replace(" ", "").replace("_", "")


def answers_about(topic: str, options: Options) -> dict[str, str]:
    """The answers whose keys are `topic:SUBJECT`, by their subjects in loose form."""
    parts = ((*key.partition(":"), answer) for key, answer in options.answers.items())
    return {loosely(subject): answer for of, _, subject, answer in parts if loosely(of) == topic}
