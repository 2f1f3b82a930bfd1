"""Chats and their messages: as a user sees them, and as Telegram describes them to a bot."""

import itertools
import re
import time
from collections import deque
from dataclasses import dataclass, field

from tests.fake_telegram.rules import utf16_length
from tests.fake_telegram.waiting import until


@dataclass
class File:
    name: str
    content: bytes = field(repr=False)
    kind: str = "document"
    id: str = field(default_factory=map("file{}".format, itertools.count(1)).__next__)

    def json(self):
        return {"file_id": self.id, "file_unique_id": self.id, "file_size": len(self.content)}


@dataclass(eq=False)
class Message:
    chat: Chat = field(repr=False)
    id: int
    sender: dict = field(repr=False)
    text: str = ""  # without markup; a file's is its caption
    html: str | None = field(default=None, repr=False)  # as the bot sent it; a user's has none
    keyboard: list = field(default_factory=list)
    file: File | None = None
    quoted: Message | None = field(default=None, repr=False)
    topic: int | None = None
    silent: bool = False
    fields: dict = field(default_factory=dict, repr=False)  # add to or override the JSON
    date: int = field(default_factory=lambda: int(time.time()))

    @property
    def buttons(self):
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self):
        return [button["text"] for button in self.buttons]

    @property
    def deleted(self):
        return self.id not in self.chat.by_id

    def delete(self):
        del self.chat.by_id[self.id]

    def json(self, nested=False):
        body = {"message_id": self.id, "chat": self.chat.json()}
        if self.deleted:
            return body | {"date": 0}
        body |= {"date": self.date, "from": self.sender, **self._content()}
        if self.keyboard:
            body["reply_markup"] = {"inline_keyboard": self.keyboard}
        if self.topic:
            body |= {"message_thread_id": self.topic, "is_topic_message": True}
        # In a topic, whatever quotes nothing else quotes the message that opened the topic.
        quoted = self.quoted or self.chat.by_id.get(self.topic)
        if quoted and not quoted.deleted and not nested:
            body["reply_to_message"] = quoted.json(nested=True)
        return body | self.fields

    def _content(self):
        body = {}
        if self.file and self.file.kind == "photo":
            body["photo"] = [self.file.json() | {"width": 800, "height": 600}]
        elif self.file:
            body["document"] = self.file.json() | {"file_name": self.file.name}
        text, entities = ("caption", "caption_entities") if self.file else ("text", "entities")
        if self.text:
            body[text] = self.text
        if command := re.match(r"/\w+(@\w+)?", self.text, re.ASCII):
            length = utf16_length(command[0])
            body[entities] = [{"type": "bot_command", "offset": 0, "length": length}]
        return body


class Chat:
    def __init__(self, chat_id, kind):
        self.id = chat_id
        self.kind = kind
        self.by_id = {}
        self.members = set()
        self.topics = set()
        self.blocked = False  # in a group: the bot has been removed
        self.moved_to = None
        self.privacy_mode = False
        self.unread = deque()  # what the bot has sent or edited, until `reply` takes it
        self._ids = itertools.count(1)

    @property
    def messages(self):
        return list(self.by_id.values())

    @property
    def bot_messages(self):
        return [message for message in self.messages if message.html is not None]

    async def reply(self):
        """The next message that the bot sends or edits here."""
        await until(lambda: self.unread)
        return self.unread.popleft()

    async def replies(self, count):
        return [await self.reply() for _ in range(count)]

    def passes_on(self, message, bot_name):
        """In privacy mode, a bare command is only sure to arrive if the bot spoke last."""
        if not (self.privacy_mode and message.text):
            return True
        command = message.text.split()[0].lower()
        spoke_last = len(self.messages) > 1 and self.messages[-2].html is not None
        is_ours = command.endswith(f"@{bot_name}") if "@" in command else spoke_last
        return command.startswith("/") and is_ours

    def add(self, sender, **content):
        message = Message(self, next(self._ids), sender, **content)
        self.by_id[message.id] = message
        return message

    def json(self):
        body = {"id": self.id, "type": self.kind}
        body["first_name" if self.kind == "private" else "title"] = "Chat"
        return body | ({"is_forum": True} if self.topics else {})
