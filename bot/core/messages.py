"""Messages in and replies out."""

from collections.abc import Sequence
from enum import IntEnum

from markupsafe import Markup, escape
from msgspec import Struct, field


class Upload(Struct, frozen=True):
    """A file that has been sent to the bot but not yet fetched."""

    ref: str
    size: int = 0
    name: str = ""


class Event(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    """What every kind of `Incoming` has. They wait in the inbox, so their names are released."""

    chat: int
    user: int
    time: int | None = None  # when the message was first sent, or the tap received
    user_name: str = ""
    anonymous: bool = False

    @property
    def private(self) -> bool:
        """A private chat has its user's id, and a group has its own."""
        return self.chat == self.user


class Text(Event, frozen=True):
    """A typed message."""

    text: str = ""
    source: str = ""  # names the message, and stays the same when that is edited


class Edit(Event, frozen=True):
    """The new text of an earlier message."""

    text: str = ""
    source: str = ""


class Tap(Event, frozen=True):
    """A button was pressed."""

    data: str = field(default="", name="text")
    quoted: str = ""  # the command that the tapped card answers


class File(Event, frozen=True):
    """A file was sent."""

    upload: Upload = Upload("")


class Forward(Event, frozen=True):
    """Someone's message was forwarded. Its text is not kept."""

    name: str = ""  # of its sender
    sent_at: int = 0


class Other(Event, frozen=True):
    """A sticker, a voice note, or anything else that the bot cannot read."""

    album: str = ""  # the same for each picture of one


class Connected(Event, frozen=True):
    """The user connected the bot to their own chats, or disconnected it."""

    enabled: bool = True


class Seen(Event, frozen=True):
    """A message in a connected chat of the user's. There is no field for its text."""

    contact: int = 0
    name: str = ""  # the contact's
    outgoing: bool = False


class Joined(Event, frozen=True):
    """The bot was added to a group, or unblocked."""


class Moved(Event, frozen=True):
    """A group became a supergroup, which has a new id."""

    moved_to: int = 0


class Blocked(Event, frozen=True):
    """The user has blocked the bot."""


class Missed(Event, frozen=True):
    """A check-in could not be delivered."""


Incoming = (
    Text
    | Edit
    | Tap
    | File
    | Forward
    | Other
    | Connected
    | Seen
    | Joined
    | Moved
    | Blocked
    | Missed
)


class Call(Struct, frozen=True):
    """An action's name, with its arguments as a button carries them."""

    action: str
    args: tuple[object, ...] = ()
    draft: bool = False  # `args` hold a user's words: keep them in the book, for /forget
    shared: bool = False  # any member of the group may tap it


class Button(Struct, frozen=True):
    """A button as a feature describes it. `Action.button` makes one."""

    label: str
    target: Call | str  # or a web address
    once: bool = False  # of all such buttons on a reply, only the first tap counts


class Key(Struct, frozen=True, array_like=True):
    """A button as it is sent, with its action sealed into at most 64 bytes."""

    label: str
    data: str = ""
    url: str = ""


class Attachment(Struct, frozen=True):
    name: str
    content: bytes

    @property
    def is_picture(self) -> bool:
        return self.name.endswith(".png")


class Rank(IntEnum):
    """Who goes first when messages queue. The numbers are stored, and leave room for more."""

    LIVE = 0  # a user is waiting for it
    CHECK_IN = 10
    GUEST = 20  # answers one of the few commands that strangers may use
    REFUSAL = 30  # turns a stranger away; it is not repeated, and may be dropped


class Reply(Struct):
    """One message from the bot. After a tap, it replaces the tapped message.

    `text` is Telegram's HTML subset; anything that is not `Markup` is escaped on the way in.
    A command fills `buttons`, and the app seals them into `keys`.
    """

    text: str = ""
    buttons: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None
    toast: str = ""
    apart: bool = False  # a message of its own, even after a tap
    quote: bool = False  # quotes the command even in private
    erased: bool = False  # its user is gone, so drop any work of theirs that is still queued
    # Whose card this is, if it only brings up to date one that any member may tap. It replaces the
    # tapped message whoever tapped, is never sent anew, and a newer version makes it needless.
    owner: int = 0
    keys: Sequence[Sequence[Key]] = ()
    rank: Rank = Rank.LIVE

    def __post_init__(self) -> None:
        if not isinstance(self.text, Markup):
            self.text = escape(self.text)

    def prepend(self, *lines: str) -> None:
        """Puts lines above the text, escaping any that is not `Markup`."""
        self.text = Markup("\n").join([*lines, self.text])

    def append(self, line: str) -> None:
        self.text = Markup("\n").join([self.text, line])

    def add_buttons(self, *rows: Sequence[Button]) -> None:
        self.buttons = [*self.buttons, *rows]
