"""Each command and button is declared once. Routing, help, menus and docs all read this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any, Concatenate, Literal

from msgspec import convert

from bot.core.messages import Button, Call, Reply
from bot.core.turn import Job, Pick, Turn
from bot.errors import NoticeError
from storage.models import Row

Topic = Literal["Log", "Look", "Read a sign", "Calculate", "Manage"]
Where = Literal["anywhere", "private", "group"]
Run = Callable[[Turn, str], Reply | Job | Pick]


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    arguments: str
    summary: str
    examples: Sequence[str]
    topic: Topic
    where: Where
    menu: int  # its place in the phone's menu; 0 for none
    editable: bool  # editing the message corrects what it logged
    for_anyone: bool  # works even for someone who is not, or no longer, allowed
    run: Run

    def works(self, *, private: bool) -> bool:
        return self.where != ("group" if private else "private")


@dataclass(frozen=True, slots=True)
class Action[**P, R: Reply | Job]:
    """What a button does. Call it as the function it is, or ask it for a button.

    Its name and parameters live on in old messages, so both are a released format.
    """

    name: str
    function: Callable[Concatenate[Turn, P], R]
    parameters: list[Any]  # their types
    for_anyone: bool
    draft: bool
    shared: bool

    def __call__(self, turn: Turn, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(turn, *args, **kwargs)

    def later(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        """The call that a tap will make."""
        assert not kwargs, "a button carries its arguments by position"
        return Call(self.name, tuple(map(_pack, args)), self.draft, self.shared)

    def button(self, label: str, /, *args: P.args, **kwargs: P.kwargs) -> Button:
        return Button(label, self.later(*args, **kwargs))

    def once(self, label: str, /, *args: P.args, **kwargs: P.kwargs) -> Button:
        """Of all such buttons on a reply, only the first tap counts."""
        return Button(label, self.later(*args, **kwargs), once=True)

    def run(self, turn: Turn, packed: Sequence[Any]) -> R:
        function: Callable[..., R] = self.function
        typed = zip(self.parameters, packed, strict=False)
        return function(turn, *(_unpack(turn, kind, value) for kind, value in typed))


COMMANDS: dict[str, Command] = {}
ACTIONS: dict[str, Action[..., Reply | Job]] = {}


def command[F: Run](
    usage: str,
    summary: str,
    *examples: str,
    topic: Topic,
    where: Where = "anywhere",
    menu: int = 0,
    editable: bool = False,
    for_anyone: bool = False,
) -> Callable[[F], F]:
    """Declares a command. Each example is its arguments; the first also follows any mistake."""
    name, _, arguments = usage.removeprefix("/").partition(" ")
    typed = [f"/{name} {example}".strip() for example in examples or [""]]

    def declare(run: F) -> F:
        COMMANDS[name] = Command(
            name, arguments, summary, typed, topic, where, menu, editable, for_anyone, run
        )
        return run

    return declare


def action[**P, R: Reply | Job](
    name: str, *, for_anyone: bool = False, draft: bool = False, shared: bool = False
) -> Callable[[Callable[Concatenate[Turn, P], R]], Action[P, R]]:
    """Declares what a button does.

    `draft` is for arguments that hold a user's own words. A `shared` button is the whole group's.
    """

    def declare(function: Callable[Concatenate[Turn, P], R]) -> Action[P, R]:
        _, *parameters = (each.annotation for each in signature(function).parameters.values())
        ACTIONS[name] = declared = Action(name, function, parameters, for_anyone, draft, shared)
        return declared

    return declare


def _pack(value: object) -> object:
    """A row travels as its id."""
    if isinstance(value, Row):
        return value.id
    return (value.action, *value.args) if isinstance(value, Call) else value


def _unpack(turn: Turn, kind: Any, value: Any) -> Any:
    if kind is Call:
        return Call(value[0], tuple(value[1:]))
    if not (isinstance(kind, type) and issubclass(kind, Row)):
        return convert(value, kind)
    row = turn.book.get(kind, value)
    if row is None:
        raise NoticeError(f"That {kind.__name__.lower()} is gone, so nothing was changed.")
    return row
