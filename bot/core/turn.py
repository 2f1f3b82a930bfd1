"""What a command is given, and what it may give back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from zoneinfo import ZoneInfo

from bot.core.messages import Button, Incoming, Reply, Upload
from bot.errors import PrivateOnlyError
from bot.parsing.dates import CLOCK_SKEW, Now, When
from storage import journal
from storage.book import Book
from storage.models import Change, Person

QUICK_ROWS = 1000  # work on this many entries takes a few milliseconds


@dataclass(frozen=True, slots=True)
class Host:
    """Where the bot is running."""

    clock: Callable[[], float]
    default_zone: ZoneInfo
    bot_name: str = ""  # none in the terminal
    can_connect: bool = True  # to users' own chats; the host allows that in BotFather


@dataclass(frozen=True, slots=True)
class Job:
    """Slow work, to be run where it holds up nobody else. After a crash it is run again.

    The frontend first fetches `upload`, and finds which of `groups` the user is in.
    """

    worker: Literal["charts", "files"]
    work: Callable[..., Reply]  # takes a Turn, then `args`
    args: tuple[object, ...] = ()
    upload: Upload | None = None
    groups: tuple[int, ...] = ()
    source: str = ""  # of the turn that began it


@dataclass(frozen=True, slots=True)
class Pick:
    """A command was given no name, and asks for one. Each recent person gets the `choices`."""

    question: str
    choices: Sequence[Callable[[str, Person], Button]]  # given a label
    below: Sequence[Button] = ()


@dataclass(frozen=True, slots=True)
class Correction:
    """What an edit did before running its message again."""

    steps: int  # how many of the book's steps took back the earlier version
    renamed: Mapping[str, Person]  # by the old keys that the message may still use


@dataclass(frozen=True, slots=True)
class Turn:
    """One message or tap, with the one book that it may read and change."""

    host: Host
    incoming: Incoming
    book: Book
    time: int  # when the user acted, which may be long ago after downtime
    source: str = ""  # names the message, or the once-only buttons that were tapped
    command: str = ""
    text: str = ""  # what followed the command
    meaning: str = ""  # a digest of the message, if an edit may correct it
    correction: Correction = Correction(0, {})

    @property
    def now(self) -> Now:
        settings = self.book.settings
        zone = ZoneInfo(settings.timezone) if settings.timezone else self.host.default_zone
        return Now(self.time, zone, settings.date_order)

    def when(self, typed: When | None = None) -> When:
        """When something happened: as typed, or else now. It means no later than now."""
        now = self.time + CLOCK_SKEW  # a tap is dated by our clock, and a message by Telegram's
        if typed is None:
            return When(self.time, now)
        return When(typed.time, min(typed.latest, now), self.now.zone.key)

    @property
    def has_changes(self) -> bool:
        return len(self.book.steps) > self.correction.steps

    def record(self, summary: str) -> Change:
        """Makes all that this turn has written into one change, which Undo takes back."""
        return journal.record(self.book, summary, self.source, self.meaning, self.correction.steps)

    def prompt(self, start: str) -> bool:
        """Lets the next plain message complete a command. Groups deliver no plain messages."""
        if self.incoming.private:
            self.book.mark(prompt=start, prompted=self.time)
        return self.incoming.private

    def end_prompt(self) -> None:
        if self.book.prompt:
            self.book.mark(prompt="")

    def require_private(self) -> None:
        if not self.incoming.private:
            raise PrivateOnlyError("That works in the private chat only.")

    def sized(self, rows: int, work: Callable[..., Reply], *args: object) -> Reply | Job:
        """Does work here if it is small, and as a job if it is not."""
        return work(self, *args) if rows <= QUICK_ROWS else Job("files", work, args)
