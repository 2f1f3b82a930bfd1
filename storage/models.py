"""The rows of a book. Fields are named and ordered as their table's columns."""

from typing import Any, ClassVar, Literal, TypedDict

from msgspec import Struct

Outcome = Literal["yes", "no", "waiting", "skipped"]
News = Literal["good", "bad"]
Contact = int | str  # a Telegram id, or a source and a name there: "whatsapp:ann"
Side = Literal["them", "me"]
DateOrder = Literal["dmy", "mdy"]

MAX_PEOPLE = 10_000
MAX_ENTRIES = 1_000_000
MAX_NOTE = 200
MAX_WAIT_HOURS = 365 * 24
DEFAULT_WAIT_HOURS = 48


class Row(Struct, gc=False):  # rows hold no cycles, and an import makes a million
    """A row whose `id` is 0 has not been stored."""

    table: ClassVar[str]
    id: int


class Settings(Row):
    """None stands for the default."""

    table = "settings"
    timezone: str | None = None
    date_order: DateOrder | None = None
    wait_hours: int | None = None
    checkins: bool | None = None
    outlook: float | None = None
    base_rate: float | None = None
    outlook_offered: bool | None = None


class Person(Row):
    table = "people"
    name: str
    key: str
    archived: bool = False
    outlook: float | None = None
    base_rate: float | None = None
    guess: float | None = None
    guessed: int | None = None
    signs: dict[str, bool] = {}  # whether each happened
    former_names: list[str] = []
    contacts: list[Contact] = []  # who they are in the chats that were seen


class Bet(TypedDict):
    """The room's bet on an attempt, with the two estimates as they stood when it opened."""

    token: int
    bayesian: float
    frequentist: float | None
    locked: bool  # its guesses have been shown, so none may change


class Entry(Row):
    table = "entries"
    person: int
    time: int
    outcome: Outcome
    side: Side = "them"
    tags: list[str] = []
    settled: int | None = None
    sent: bool = False
    remind_from: int | None = None
    guess: float | None = None
    batch: int = 0
    written: int | None = None
    imported_as: Outcome | None = None
    follow_ups: list[int] = []
    zone: str | None = None  # the time zone that its date was typed in
    news: News | None = None  # what a reply said; it counts only on a yes
    note: str = ""
    seen: bool = False  # in a chat, live or exported; `imported_as` is then what the chat showed
    exact: bool = False  # `settled` is when the reply came, and not only when it was logged
    bet: Bet | None = None


class Guess(Row):
    table = "guesses"

    bet: int  # its token
    chance: float


class Chat(Row):
    table = "chats"

    contact: Contact
    timeline: dict[str, Any]  # a `bot.timeline.Timeline`
    lookalike: int = 0  # a person who may be the same, until the user says


class Batch(Row):
    table = "batches"
    last_id: int
    live: bool
    busy_until: int


class Tag(Row):
    table = "tags"
    name: str
    outlook: float | None = None
    wait_hours: int | None = None


class Sign(Row):
    table = "signs"
    name: str
    if_interested: float
    if_not: float


class SignOutcome(Row):
    table = "sign_outcomes"
    sign: str
    time: int
    interested: bool


class Change(Row):
    """Something to undo; or a message that a later edit may mend; or where /undo stops."""

    table = "changes"
    kind: Literal["change", "mistake", "barrier"]
    source: str = ""  # the message or tap that made it
    meaning: str = ""  # a digest of the message, to tell a real edit from a repeat
    summary: str = ""
    mentions: list[str] = []
    steps: list[Any] = []
    own_from: int = 0  # in an edit, the steps before this one took back the earlier version


class Draft(Row):
    table = "drafts"
    made: int
    content: list[Any]


class Tally(Struct):
    """How many entries have each outcome. An overdue one is waiting past its wait."""

    yes: int = 0
    no: int = 0
    waiting: int = 0
    skipped: int = 0
    overdue: int = 0
    good: int = 0  # these two are part of `yes`
    bad: int = 0

    def add(self, state: str, count: int = 1) -> None:
        name = state.removeprefix("early ")
        setattr(self, name, getattr(self, name) + count)
        if name in ("good", "bad"):
            self.yes += count

    @property
    def tries(self) -> int:
        return self.yes + self.no + self.overdue

    @property
    def total(self) -> int:
        return self.tries + self.waiting + self.skipped


TABLES = {kind.table: kind for kind in Row.__subclasses__()}
