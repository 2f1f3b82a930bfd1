"""The errors that a user is meant to read."""


class UserError(Exception):
    """What was wrong, as plain text, and optionally a command that would have worked."""

    def __init__(self, problem: str, example: str = "") -> None:
        super().__init__(problem, example)
        self.problem = problem
        self.example = example

    def __str__(self) -> str:
        return self.problem


class AmbiguousError(UserError):
    """A question with a button for each answer, which retypes one `fragment` of the message."""

    def __init__(self, question: str, fragment: str, choices: dict[str, str]) -> None:
        super().__init__(question)
        self.fragment = fragment
        self.choices = choices


def quoted(text: str, limit: int = 40) -> str:
    """A user's words, made short and printable enough to repeat in an error."""
    shown = "".join(char if char.isprintable() else " " for char in text[: limit + 1])
    return f"“{shown[:limit]}…”" if len(shown) > limit else f"“{shown}”"


class NoticeError(UserError):
    """Why a tap did nothing. It shows as a toast, and the tapped message stays."""


class PrivateOnlyError(UserError):
    """Asked in a group, for something that belongs in the private chat."""
