"""What people do in Telegram."""

import itertools
import time
from dataclasses import dataclass, field, replace

from tests.fake_telegram.chats import Chat, File
from tests.fake_telegram.secretary import Secretary
from tests.fake_telegram.waiting import until

_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


@dataclass
class Tap:
    id: str = field(default_factory=map(str, itertools.count(1)).__next__)
    answered: bool = False
    toast: str = ""

    async def answer(self):
        """Wait for the button to stop spinning. Gives the toast, which may be empty."""
        await until(lambda: self.answered)
        return self.toast


@dataclass(frozen=True)
class User:
    """One person in one place: their private chat with the current bot, a group, or a topic."""

    telegram: object
    id: int
    name: str
    group: Chat | None = None
    topic: int | None = None
    anonymous: bool = False

    @property
    def chat(self):
        if self.group:
            return self.group.moved_to or self.group
        return self.telegram.bot.private_chat(self.id)

    def within(self, group, topic=None, anonymous=False):
        """The same person as a member of `group`."""
        member = replace(self, group=group, topic=topic, anonymous=anonymous)
        member.chat.members.add(self.id)
        return member

    def say(self, text, **fields):
        """`fields` add to or override the message's JSON, such as its `date`."""
        return self._post(fields, text=text)

    async def ask(self, text, **fields):
        self.say(text, **fields)
        return await self.reply()

    async def reply(self):
        return await self.chat.reply()

    def forward(self, text):
        origin = {"type": "hidden_user", "date": int(time.time()), "sender_user_name": "Someone"}
        return self.say(text, forward_origin=origin)

    def edit(self, message, text):
        message.text = text
        message.fields["edit_date"] = int(time.time())
        self._announce("edited_message", message.json())

    def upload(self, name, content, caption="", **fields):
        file = File(name, content)
        self.telegram.bot.files[file.id] = file
        return self._post(fields, text=caption, file=file)

    def tap(self, message, label):
        """Press the first button whose label starts with `label`."""
        buttons = [button for button in message.buttons if button["text"].startswith(label)]
        assert buttons, f"no {label!r} among {message.labels}"
        return self.tap_data(message, buttons[0]["callback_data"])

    def tap_data(self, message, data):
        """Press a button that is no longer shown, or that never was."""
        tap = Tap()
        self.telegram.bot.taps[tap.id] = tap
        sender = _ANONYMOUS_ADMIN if self.anonymous else self._json()
        query = {"id": tap.id, "from": sender, "chat_instance": str(message.chat.id)}
        self._announce("callback_query", query | {"message": message.json(), "data": data})
        return tap

    def connect(self, announced=True):
        """Let the bot see this person's own chats."""
        self.chat.members.add(self.id)  # the bot may now write to them
        return Secretary(self.telegram.bot, self._json(), announced)

    def block(self):
        """Block the bot, or remove it from the group."""
        self.chat.blocked = True
        self._change_bot_status("member", "kicked")

    def unblock(self):
        self.chat.blocked = False
        self._change_bot_status("kicked", "member")

    def add_bot(self):
        self.chat.blocked = False
        self._change_bot_status("left", "member")
        self._post({"new_chat_members": [self.telegram.bot.json()]})

    def leave(self):
        self._post({"left_chat_member": self._json()})
        self.chat.members.discard(self.id)

    def open_topic(self):
        """Gives the new topic's id. Only a supergroup can have topics."""
        assert self.chat.kind == "supergroup"
        opening = self._post({"forum_topic_created": {"name": "Topic", "icon_color": 0x6FB9F0}})
        self.chat.topics.add(opening.id)
        return opening.id

    def move_to_supergroup(self, new_chat_first=False):
        """Both chats announce the move, in either order. Members follow it."""
        old, new = self.chat, self.telegram.group("supergroup")
        old.moved_to, new.members = new, old.members
        new.privacy_mode = old.privacy_mode
        notices = [
            old.add(self._json(), fields={"migrate_to_chat_id": new.id}),
            new.add(self._json(), fields={"migrate_from_chat_id": old.id}),
        ]
        for notice in reversed(notices) if new_chat_first else notices:
            self._announce("message", notice.json())
        return new

    def _json(self):
        return {"id": self.id, "is_bot": False, "first_name": self.name}

    def _post(self, fields, **content):
        chat, sender = self.chat, self._json()
        chat.members.add(self.id)
        if self.anonymous:
            sender, fields = _ANONYMOUS_ADMIN, fields | {"sender_chat": chat.json()}
        message = chat.add(sender, topic=self.topic, fields=fields, **content)
        if chat.passes_on(message, self.telegram.bot.username):
            self._announce("message", message.json())
        return message

    def _change_bot_status(self, old, new):
        def member(status):
            until_date = {"until_date": 0} if status == "kicked" else {}
            return {"status": status, "user": self.telegram.bot.json(), **until_date}

        change = {"chat": self.chat.json(), "from": self._json(), "date": int(time.time())}
        change |= {"old_chat_member": member(old), "new_chat_member": member(new)}
        self._announce("my_chat_member", change)

    def _announce(self, kind, body):
        self.telegram.bot.updates.announce(kind, body, self.chat)
