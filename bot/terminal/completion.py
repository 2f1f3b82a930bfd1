"""Tab completion: commands, and then names or files."""

from collections.abc import Iterable

from prompt_toolkit import completion
from prompt_toolkit.document import Document

from bot.core.registry import COMMANDS


class Completion(completion.Completer):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def get_completions(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> Iterable[completion.Completion]:
        command, space, typed = document.text_before_cursor.partition(" ")
        if not command.startswith("/"):
            return []
        if not space:
            usable = (each for each in COMMANDS.values() if each.works(private=True))
            return _starting(command, {f"/{each.name}": each.summary for each in usable})
        chosen = COMMANDS.get(command[1:].lower())
        if chosen and chosen.name == "import":
            files = completion.PathCompleter(expanduser=True)
            return files.get_completions(Document(typed), complete_event)
        if chosen and ("NAME" in chosen.arguments or "OLD" in chosen.arguments):
            return _starting(typed, dict.fromkeys(self._names, ""))
        return []


def _starting(typed: str, summaries: dict[str, str]) -> list[completion.Completion]:
    return [
        completion.Completion(option, -len(typed), display_meta=summary)
        for option, summary in summaries.items()
        if option.casefold().startswith(typed.casefold())
    ]
