"""Telegram's updates in our terms. What is not meant for the bot is dropped here, unstored.

Only the fields named below are decoded. That is far quicker than python-telegram-bot's `Update`,
and it keeps out whatever else an update holds.
"""

import logging
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from bot.core.messages import (
    Blocked,
    Connected,
    Edit,
    File,
    Forward,
    Incoming,
    Joined,
    Missed,
    Moved,
    Other,
    Seen,
    Tap,
    Text,
    Upload,
)
from bot.core.registry import COMMANDS
from bot.parsing.names import MAX_LENGTH, printable
from bot.parsing.words import split_command
from storage.mailbox import WATCHED, Lane

Id = Annotated[int, Meta(gt=-(2**62), lt=2**62)]
Date = Annotated[int, Meta(ge=0, lt=2**37)]

log = logging.getLogger(__name__)

SUBSCRIBED = [
    "message",
    "edited_message",
    "callback_query",
    "my_chat_member",
    "business_connection",
    "business_message",
]
_MEDIA = (
    "animation",
    "photo",
    "sticker",
    "voice",
    "audio",
    "video",
    "video_note",
    "location",
    "contact",
    "poll",
    "dice",
    "story",
)
_STAND_INS = {1087968824, 136817688, 777000}  # for anonymous admins, channels and linked posts
_NOT_PEOPLE = {777000, 93372553}  # Telegram's own notices, and BotFather
# A message in a connected chat with any of these fields is not someone writing. A new kind counts
# until it is listed, since overlooking a reply would invent a silence.
_NOT_WRITTEN = frozenset(
    {
        "sender_business_bot",
        "pinned_message",
        "message_auto_delete_timer_changed",
        "chat_background_set",
        "proximity_alert_triggered",
        "checklist_tasks_added",
        "checklist_tasks_done",
        "poll_option_added",
        "poll_option_deleted",
        "gift",
        "unique_gift",
        "gift_upgrade_sent",
        "paid_message_price_changed",
        "successful_payment",
        "refunded_payment",
        "connected_website",
        "write_access_allowed",
    }
)


class User(Struct):
    id: Id
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""


class Chat(Struct):
    id: Id
    type: str = "private"


class Document(Struct):
    file_id: str
    file_size: Id = 0
    file_name: str = ""


class Origin(Struct):
    date: Date = 0
    sender_user: User | None = None
    sender_user_name: str = ""  # instead, if they hide their account


class Message(Struct):
    message_id: Id
    chat: Chat
    date: Date = 0
    edit_date: Id = 0
    sender: User | None = field(default=None, name="from")
    sender_chat: Any = None
    forward_origin: Origin | None = None
    text: str = ""
    caption: str = ""
    document: Document | None = None
    animation: Any = None  # a GIF, which comes with a `document` too
    photo: Any = None
    sticker: Any = None
    voice: Any = None
    audio: Any = None
    video: Any = None
    video_note: Any = None
    location: Any = None
    contact: Any = None
    poll: Any = None
    dice: Any = None
    story: Any = None
    media_group_id: str = ""
    reply_to_message: Message | None = None
    is_topic_message: bool = False
    message_thread_id: Id = 0
    new_chat_members: list[User] = []
    migrate_to_chat_id: Id = 0
    migrate_from_chat_id: Id = 0

    @property
    def is_media(self) -> bool:
        return any(getattr(self, kind) is not None for kind in _MEDIA)

    @property
    def topic(self) -> int:
        return self.message_thread_id if self.is_topic_message else 0


class CallbackQuery(Struct):
    id: str
    sender: User = field(name="from")
    message: Message | None = None
    data: str = ""


class Member(Struct):
    status: str


class Membership(Struct):
    chat: Chat
    sender: User = field(name="from")
    new_chat_member: Member
    date: Id = 0


class BusinessConnection(Struct):
    id: str
    user: User
    date: Date
    is_enabled: bool

    @property
    def event(self) -> Connected:
        return Connected(self.user.id, self.user.id, self.date, enabled=self.is_enabled)


class Contact(Chat):
    first_name: str = ""
    last_name: str = ""
    username: str = ""


class BusinessMessage(Struct):
    """A message in a connected chat. It has no field for text, captions or media."""

    business_connection_id: Annotated[str, Meta(min_length=1)]
    message_id: Id
    chat: Contact
    date: Annotated[int, Meta(gt=0, lt=2**37)]
    sender: User = field(name="from")
    is_from_offline: bool = False


class Update(Struct):
    update_id: Id
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: Membership | None = None
    business_connection: BusinessConnection | None = None
    business_message: BusinessMessage | None = None


class Route(Struct, frozen=True, array_like=True):
    """Where an answer goes, within its chat."""

    message: int = 0  # the command to quote, or the card that was tapped
    topic: int = 0
    tap: str = ""
    replaceable: bool = False


class Arrival(Struct, frozen=True, array_like=True):
    """An update as it waits in the inbox, so the order of its fields is released."""

    incoming: Incoming
    route: Route = Route()
    update_id: int | None = None  # none for what we found out ourselves
    mark: str = ""  # with the id, tells a repeat from a new update after ids have restarted
    date: int = 0  # when the user acted; for an edit, later than the message's own date
    link: str = ""  # the id of the connection that it came through, if any

    @property
    def lane(self) -> Lane:
        """Updates in one lane are handled in order."""
        return WATCHED if self.link else self.incoming.chat, self.incoming.user

    @property
    def is_answerable(self) -> bool:
        """Telling a chat that blocked us of a failure would only report the block again."""
        return not isinstance(self.incoming, (Moved, Blocked, Missed))


pack = msgspec.msgpack.Encoder().encode  # for the inbox or the outbox
unpack = msgspec.msgpack.Decoder(Arrival).decode


def translate(raw: Any, bot_id: int, bot_name: str, now: int) -> Arrival | None:
    try:
        update = msgspec.convert(raw, Update)
    except msgspec.ValidationError, UnicodeError:
        log.warning("Skipped an update that could not be read")
        return None
    incoming: Incoming | None
    link = ""
    if seen := update.business_message:
        incoming = _seen(seen, bot_id) if _NOT_WRITTEN.isdisjoint(raw["business_message"]) else None
        route, date, mark = Route(), seen.date, f"{seen.message_id}:{seen.date}"
        link = _whole(seen.business_connection_id)
    elif state := update.business_connection:
        incoming, route, date, mark = state.event, Route(), now, f"{state.date}:{state.is_enabled}"
        link = _whole(state.id)
    elif message := update.message or update.edited_message:
        incoming = _message(message, update.message is None, bot_id, bot_name)
        route, date = Route(message.message_id, message.topic), message.edit_date or message.date
        mark = f"{message.message_id}:{date}:{message.chat.id % 9973}"  # too little to name a chat
    elif tap := update.callback_query:
        (incoming, route), date, mark = _tap(tap, now), now, _whole(tap.id)
    elif change := update.my_chat_member:
        incoming, route, date, mark = _membership(change), Route(), change.date, str(change.date)
    else:
        return None
    return Arrival(incoming, route, update.update_id, mark, date or now, link) if incoming else None


def _seen(message: BusinessMessage, bot_id: int) -> Seen | None:
    """The owner of an incoming message is left as 0, since only its connection can tell."""
    chat, sender = message.chat, message.sender
    # A chat does not say that it is with a bot, but a bot's username does.
    is_bot = sender.is_bot or chat.id == bot_id or chat.username.lower().endswith("bot")
    if is_bot or message.is_from_offline or chat.id in _NOT_PEOPLE or chat.type != "private":
        return None
    outgoing = sender.id != chat.id
    owner = sender.id if outgoing else 0
    name = printable(f"{chat.first_name} {chat.last_name}")[:MAX_LENGTH]
    return Seen(owner, owner, message.date, contact=chat.id, name=name, outgoing=outgoing)


def _message(message: Message, edited: bool, bot_id: int, bot_name: str) -> Incoming | None:
    chat, sender = message.chat.id, message.sender
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
        return Moved(old, 0, moved_to=new)
    if sender is None or message.chat.type == "channel":
        return None
    anonymous = message.sender_chat is not None or sender.id in _STAND_INS
    if sender.is_bot and not anonymous:
        return None
    if any(member.id == bot_id for member in message.new_chat_members):
        return Joined(chat, sender.id, anonymous=anonymous)
    text = _whole(message.text or message.caption)
    document = None if edited or message.animation is not None else message.document
    common = (chat, sender.id, message.date or None, _name(sender, chat), anonymous)
    is_private, origin = chat == sender.id, message.forward_origin
    typed = None if origin else split_command(text, bot_name)
    if not (is_private or (typed and typed[0] in COMMANDS)):
        return None
    if document:
        name = _whole(document.file_name)
        return File(*common, Upload(_whole(document.file_id), document.file_size, name))
    if typed or (message.text and not origin and not text.startswith("/")):
        return (Edit if edited else Text)(*common, text, f"{bot_id}:{chat}:{message.message_id}")
    if edited:
        return None
    if origin and (name := _author(origin, sender)):
        return Forward(*common, name, origin.date)
    return Other(*common, _whole(message.media_group_id)) if origin or message.is_media else None


def _author(origin: Origin, forwarder: User) -> str:
    """Empty unless a forwarded message is another person's."""
    user = origin.sender_user
    if user and (user.is_bot or user.id == forwarder.id):
        return ""
    name = f"{user.first_name} {user.last_name}" if user else origin.sender_user_name
    is_own = not user and name == f"{forwarder.first_name} {forwarder.last_name}".strip()
    return "" if is_own else printable(name)[:MAX_LENGTH]


def _tap(tap: CallbackQuery, now: int) -> tuple[Tap, Route]:
    """With no message to tell us the chat, a button can only be tried on the private book."""
    user, card = tap.sender.id, tap.message or Message(0, Chat(tap.sender.id))
    asked = card.reply_to_message
    if asked and asked.message_id == card.topic:  # in a topic, all else quotes its opening
        asked = None
    someone_elses = bool(asked and asked.sender and asked.sender.id != user)
    incoming = Tap(
        card.chat.id,
        user,
        data=_whole(tap.data),
        time=now,
        user_name=_name(tap.sender, card.chat.id),
        anonymous=user in _STAND_INS,
        quoted=_whole(asked.text) if asked else "",
    )
    replaceable = bool(card.message_id and not (card.document or card.photo or someone_elses))
    return incoming, Route(card.message_id, card.topic, _whole(tap.id), replaceable)


def _membership(change: Membership) -> Incoming | None:
    present = change.new_chat_member.status not in ("left", "kicked")
    if change.chat.type == "channel" or not (present or change.chat.type == "private"):
        return None
    return (Joined if present else Blocked)(change.chat.id, change.sender.id)


def _name(user: User, chat: int) -> str:
    return "" if chat == user.id else printable(user.first_name)


def _whole(text: str) -> str:
    """Without lone surrogates, which neither SQLite nor Telegram will take."""
    return text.encode(errors="replace").decode()
