"""What a file holds, once read. `Archive` is also the JSON export, field for field.

Times are Unix seconds. A released field keeps its name and meaning for good.
"""

from collections.abc import Sequence
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct, field

from bot.errors import UserError
from bot.timeline import Timeline
from storage.models import MAX_NOTE, MAX_WAIT_HOURS, Contact, DateOrder, News, Outcome, Side

VERSION = 1
MAX_CONTACT = 200  # characters

Time = Annotated[int, Meta(ge=0, lt=2**37)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Outlook = Annotated[float, Meta(ge=0.01, le=0.99)]
Hours = Annotated[int, Meta(ge=1, le=MAX_WAIT_HOURS)]
TelegramId = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
SourceAndName = Annotated[str, Meta(pattern="^[a-z]+:", max_length=MAX_CONTACT)]
Token = Annotated[int, Meta(ge=0, lt=2**48)]
GroupId = Annotated[int, Meta(ge=-(2**63), lt=0)]  # a private chat has its user's id, above 0


class BetRecord(Struct, gc=False):
    token: Token
    bayesian: Chance
    frequentist: Chance | None
    locked: bool


class GuessRecord(Struct):
    bet: Token
    chance: Chance


class EntryRecord(Struct, omit_defaults=True, gc=False):
    name: str
    time: Time
    outcome: Outcome
    side: Side = "them"
    tags: tuple[str, ...] = ()
    settled: Time | None = None
    sent: bool = False  # opened with /sent
    remind_from: Time | None = None  # a check-in is owed one wait after this
    guess: Chance | None = None
    # A time that the file gave with no offset, read as if it were UTC. Unlike `time`, it does
    # not move with the time zone or the hour of the import, so it tells a row seen before.
    # For a day with no time, it is that day's midnight.
    written: Time | None = None
    imported_as: Outcome | None = None  # its outcome in that file, if it has changed since
    follow_ups: Annotated[tuple[Time, ...], Meta(max_length=100)] = ()
    zone: str | None = None  # the time zone that its date was typed in
    news: News | None = None  # what a reply said; it counts only on a yes
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    seen: bool = False  # in a chat, live or exported
    exact: bool = False  # `settled` is when the reply came, and not only when it was logged
    bet: BetRecord | None = None


class PersonRecord(Struct, omit_defaults=True):
    name: str
    archived: bool = False
    outlook: Outlook | None = None
    base_rate: Chance | None = None
    guess: Chance | None = None
    guessed: Time | None = None
    signs: dict[str, bool] = {}  # whether each happened
    former_names: list[str] = []
    contacts: list[TelegramId | SourceAndName] = []  # who they are in the chats that were seen


class ChatRecord(Struct):
    contact: TelegramId | SourceAndName
    timeline: Timeline


class TagRecord(Struct, omit_defaults=True):
    name: str
    outlook: Outlook | None = None
    wait_hours: Hours | None = None


class SignRecord(Struct, omit_defaults=True):
    name: str
    if_interested: Chance
    if_not: Chance


class SignOutcomeRecord(Struct):
    sign: str
    time: Time
    interested: bool


class SettingsRecord(Struct, omit_defaults=True):
    timezone: str | None = None
    date_order: DateOrder | None = None
    wait_hours: Hours | None = None
    checkins: bool | None = None
    outlook: Outlook | None = None
    base_rate: Chance | None = None
    outlook_offered: bool | None = None


class BookRecord(Struct, omit_defaults=True):
    """Entries name their person; `people` lists at least those with more to say about them."""

    group: GroupId | None = None  # None for the private book
    settings: SettingsRecord = field(default_factory=SettingsRecord)
    people: list[PersonRecord] = []
    tags: list[TagRecord] = []
    signs: list[SignRecord] = []
    sign_outcomes: list[SignOutcomeRecord] = []
    chats: list[ChatRecord] = []
    guesses: list[GuessRecord] = []
    entries: list[EntryRecord] = []


class Archive(Struct):
    format: Literal["heardback"]
    version: int
    books: list[BookRecord]


class ChatLog(Struct):
    """Who wrote when in a one-to-one chat, oldest first. It holds no text."""

    contact: Contact
    name: str  # as the file has it, which may be blank or too long
    times: Sequence[int]
    sides: Sequence[Side | None]  # as in `bot.timeline.Beat`
    written: Sequence[int] = ()  # each time as `EntryRecord.written`, if the file has local ones


class Contents(Struct):
    """A file as read: its books, and anything about it that the preview should mention."""

    books: list[BookRecord]
    notes: list[str] = []
    chats: list[ChatLog] = []  # for the private book
    until: int = 0  # the file was made no earlier than this, nor than its chats' last message
    of_firms: bool = False  # a tracker of applications, which is offered a tag
    has_roles: bool = False  # its notes are roles, which tell two attempts at one firm apart


class Options(Struct, frozen=True):
    zone: ZoneInfo  # for times that name no offset
    now: int
    wait_hours: int
    date_order: DateOrder | None = None  # for a file whose own dates do not settle it
    answers: dict[str, str] = {}  # by the key of each `Question` so far
    file_name: str = ""


class Question(UserError):  # noqa: N818 - more a question than an error
    """What a file cannot tell: ask, then read it again with the answer under `key`."""

    def __init__(self, question: str, key: str, choices: dict[str, str], option: str) -> None:
        super().__init__(question)
        self.key = key
        self.choices = choices  # label: answer
        self.option = option  # how to answer on the command line, such as "--me NAME"


class DateOrderNeeded(Question):
    """Every date could be day first or month first. The answer is `Options.date_order`."""

    def __init__(self, question: str, *_: str) -> None:  # unpickling passes a UserError's two
        choices = {"Day first": "dmy", "Month first": "mdy"}
        super().__init__(question, "date_order", choices, "--date-order dmy or --date-order mdy")
