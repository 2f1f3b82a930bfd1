"""Secretary mode: a person's own chats, as a connected bot is told of them.

The bot has no rights there. No method takes a connection's id to write with, so trying is a
violation.
"""

import itertools
import time
import zlib

_ids = itertools.count(1)


class Secretary:
    def __init__(self, account, owner, announced):
        assert account.secretary_mode, "the host has not switched it on"
        self._account = account
        self._owner = owner
        self.change_id(announced)

    def change_id(self, announced=True):
        """As when the owner edits the connection."""
        self.id = f"connection-{next(_ids)}"
        self._set(True, announced)

    def disconnect(self, announced=True):
        self._set(False, announced)

    def send(self, name, text="Hello there", **fields):
        """The owner writes to a contact. `fields` add to or override the message's JSON."""
        self._post(name, self._owner, text, fields)

    def receive(self, name, text="Hello there", **fields):
        self._post(name, _contact(name), text, fields)

    def _set(self, enabled, announced):
        state = {"id": self.id, "user": self._owner, "user_chat_id": self._owner["id"]}
        state |= {"date": int(time.time()), "is_enabled": enabled}
        self._account.connections[self.id] = state
        if announced:
            self._announce("business_connection", state)

    def _post(self, name, sender, text, fields):
        assert self._account.connections[self.id]["is_enabled"], "disconnected"
        chat = {"id": _contact(name)["id"], "type": "private", "first_name": name}
        if name.endswith("bot"):
            chat["username"] = name
        message = {"business_connection_id": self.id, "message_id": next(_ids), "chat": chat}
        message |= {"from": sender, "date": int(time.time())} | ({"text": text} if text else {})
        self._announce("business_message", message | fields)

    def _announce(self, kind, body):
        updates = self._account.updates
        if kind in updates.allowed or not updates.allowed:
            updates.push({kind: body}, ("connected", self._owner["id"]))


def _contact(name):
    return {
        "id": 2**32 + zlib.crc32(name.encode()),
        "is_bot": name.endswith("bot"),
        "first_name": name,
    }
