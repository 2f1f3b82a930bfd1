"""A message as it waits in the outbox, and the call that sends it."""

from typing import Any

from msgspec import Struct
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, InputFile, ReplyParameters

from bot.core.messages import Attachment, Joined, Key, Rank, Reply
from bot.telegram.client import tell
from bot.telegram.updates import Arrival
from storage.mailbox import Lane

_REFUSED = "Telegram would not let me send that file here. In a group, check my permissions."
_NO_PREVIEW = {"is_disabled": True}


def answer(arrival: Arrival, reply: Reply) -> Outgoing:
    """After a tap it replaces the card; in a group it quotes the command and stays in its topic."""
    incoming, route = arrival.incoming, arrival.route
    shared = bool(reply.owner and route.tap)
    in_place = shared or (route.replaceable and not (reply.apart or reply.attachment))
    quote = (reply.quote or not incoming.private) and not isinstance(incoming, Joined)
    return Outgoing(
        incoming.chat,
        reply.owner or incoming.user,
        str(reply.text),
        [list(row) for row in reply.keys],
        replaces=route.message if in_place else 0,
        quotes=route.message if quote else 0,
        topic=route.topic,
        attachment=reply.attachment,
        rank=reply.rank,
        shared=shared,
    )


class Outgoing(Struct, omit_defaults=True):
    """One message to send. It waits in the outbox in this form, so its fields are released."""

    chat: int
    user: int
    text: str
    keys: list[list[Key]] = []
    replaces: int = 0
    quotes: int = 0
    topic: int = 0
    expires: int = 0  # only a check-in does; it is also the only silent message
    attachment: Attachment | None = None
    withdrawn: bool = False  # its user has been erased since, or a newer edit has replaced it
    rank: Rank = Rank.LIVE
    shared: bool = False  # brings up to date a card of `user`'s that any member may tap

    def __post_init__(self) -> None:
        if self.expires:
            self.rank = Rank.CHECK_IN

    @property
    def lane(self) -> Lane:
        return self.chat, self.user

    @property
    def is_needless(self) -> bool:
        """A shared card is only ever edited: a copy for each tap would flood the group."""
        return self.withdrawn or (self.shared and not self.replaces)

    def fall_back(self, reason: str) -> bool:
        """After a refusal, turns into a plainer message. False if there is none left to try."""
        topic_is_shut = any(word in reason.lower() for word in ("topic", "thread"))
        if self.replaces:  # the card is gone, so send anew
            self.replaces = 0
        elif topic_is_shut and (self.topic or self.quotes):  # a quote would lead back into it
            self.topic = self.quotes = 0
        elif topic_is_shut and self.chat != self.user:  # so is General; buttons work only there
            self.chat, self.keys = self.user, []
        elif self.attachment:
            self.text, self.attachment, self.keys = _REFUSED, None, []
        else:
            return False
        return True

    async def send(self, bot: Bot) -> None:
        if self.attachment:
            await self._send_file(bot, self.attachment)
        else:  # nearly every reply; the typed methods would cost ten times as much to call
            await tell(bot, *self.call())

    async def _send_file(self, bot: Bot, file: Attachment) -> None:
        rows = [[InlineKeyboardButton.de_json(_key(key)) for key in row] for row in self.keys]
        quoted = ReplyParameters(self.quotes, allow_sending_without_reply=True)
        await (bot.send_photo if file.is_picture else bot.send_document)(
            self.chat,
            InputFile(file.content, file.name),
            caption=self.text,
            parse_mode="HTML",
            reply_markup=InlineKeyboardMarkup(rows) if rows else None,
            reply_parameters=quoted if self.quotes else None,
            message_thread_id=self.topic or None,
        )

    def call(self) -> tuple[str, dict[str, Any]]:
        """The method and parameters that send the text, or edit it in."""
        values: dict[str, Any] = {
            "chat_id": self.chat,
            "text": self.text,
            "parse_mode": "HTML",
            "link_preview_options": _NO_PREVIEW,
        }
        if self.keys:
            values["reply_markup"] = {"inline_keyboard": [[*map(_key, row)] for row in self.keys]}
        if self.replaces:
            return "editMessageText", values | {"message_id": self.replaces}
        if self.quotes:
            values["reply_parameters"] = {
                "message_id": self.quotes,
                "allow_sending_without_reply": True,
            }
        if self.topic:
            values["message_thread_id"] = self.topic
        if self.expires:
            values["disable_notification"] = True
        return "sendMessage", values


def _key(key: Key) -> dict[str, str]:
    return (
        {"text": key.label, "url": key.url}
        if key.url
        else {"text": key.label, "callback_data": key.data}
    )
