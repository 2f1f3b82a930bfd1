"""One bot's account, and the Bot API methods under their own names."""

import re

from tests.fake_telegram import rules
from tests.fake_telegram.chats import Chat
from tests.fake_telegram.faults import BLOCKED, QUERY_TOO_OLD, ApiError, bad_request
from tests.fake_telegram.rules import require
from tests.fake_telegram.updates import Updates, Webhook


class Account:
    def __init__(self, bot_id, groups, webhook_port):
        self.id = bot_id
        self.token = f"{bot_id}:loopback-only_token-for-tests_{bot_id}"
        self.username = "heardback_bot"
        self.updates = Updates(webhook_port)
        self.groups = groups
        self.private_chats = {}  # each bot has its own, so their message ids start again
        self.menus = {}  # by the type of their scope
        self.files = {}
        self.taps = {}
        self.secretary_mode = True  # the switch in BotFather
        self.connections = {}

    def json(self):
        return {"id": self.id, "is_bot": True, "first_name": "Bot", "username": self.username}

    def private_chat(self, user_id):
        return self.private_chats.setdefault(user_id, Chat(user_id, "private"))

    def reachable_chat(self, chat_id):
        chat = self.private_chats.get(chat_id) or self.groups.get(chat_id)
        if chat_id > 0 and not (chat and chat.members):
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if not chat:
            raise bad_request("chat not found")
        if chat.moved_to:
            upgraded = "group chat was upgraded to a supergroup chat"
            raise bad_request(upgraded, migrate_to_chat_id=chat.moved_to.id)
        if chat.blocked:
            kicked = ApiError(403, "Forbidden: bot was kicked from the group chat")
            raise BLOCKED if chat.kind == "private" else kicked
        return chat


# ruff: noqa: N802
class Methods:
    """A method or parameter that is not spelled out here is a violation."""

    def __init__(self, account):
        self._account = account
        self._updates = account.updates

    async def getMe(self):
        return self._account.json() | {"can_connect_to_business": self._account.secretary_mode}

    async def getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):  # noqa: ASYNC109
        require(offset >= 0, "a negative offset drops pending updates")
        require(1 <= limit <= 100, "limit must be from 1 to 100")
        self._subscribe(allowed_updates)
        return await self._updates.poll(offset, limit, timeout)

    async def setWebhook(self, url, secret_token=None, max_connections=40, **subscription):
        require(re.match(r"https?://\w", url), "bad webhook: invalid webhook URL specified")
        valid_secret = secret_token is None or re.fullmatch("[A-Za-z0-9_-]{1,256}", secret_token)
        require(valid_secret, "secret token contains unallowed characters")
        self._subscribe(**subscription)
        self._updates.webhook = Webhook(url, secret_token, max_connections)
        self._updates.end_poll()
        return True

    async def deleteWebhook(self, drop_pending_updates=False):
        self._subscribe(drop_pending_updates=drop_pending_updates)
        self._updates.webhook = None
        return True

    async def getWebhookInfo(self):
        webhook = self._updates.webhook
        info = {"url": webhook.url if webhook else "", "has_custom_certificate": False}
        if webhook and webhook.failed_at:
            info |= {"last_error_date": webhook.failed_at, "last_error_message": "Wrong response"}
        return info | {"pending_update_count": len(self._updates.pending)}

    async def setMyCommands(self, commands, scope=None):
        rules.check_commands(commands)
        self._account.menus[scope["type"] if scope else "default"] = commands
        return True

    async def sendMessage(self, chat_id, text, parse_mode=None, **options):
        visible = rules.check_text(_visible(text, parse_mode))
        return self._send(chat_id, {"text": visible, "html": text}, **options)

    async def sendPhoto(self, chat_id, photo, **options):
        return self._send_file(chat_id, photo, "photo", **options)

    async def sendDocument(self, chat_id, document, **options):
        return self._send_file(chat_id, document, "document", **options)

    async def editMessageText(
        self, chat_id, message_id, text, parse_mode=None, reply_markup=None,
        link_preview_options=None,
    ):  # fmt: skip
        visible = rules.check_text(_visible(text, parse_mode))
        message = self._own_message(chat_id, message_id)
        require(not message.file, "there is no text in the message to edit")
        return _edit(message, visible, text, reply_markup)

    async def editMessageCaption(
        self, chat_id, message_id, caption="", parse_mode=None, reply_markup=None
    ):
        visible = rules.check_caption(_visible(caption, parse_mode))
        message = self._own_message(chat_id, message_id)
        require(message.file, "there is no caption in the message to edit")
        return _edit(message, visible, caption, reply_markup)

    async def editMessageReplyMarkup(self, chat_id, message_id, reply_markup=None):
        message = self._own_message(chat_id, message_id)
        return _edit(message, message.text, message.html, reply_markup)

    async def answerCallbackQuery(self, callback_query_id, text="", show_alert=False):
        rules.check_toast(text)
        tap = self._account.taps.pop(callback_query_id, None)
        if not tap:
            raise QUERY_TOO_OLD
        tap.answered, tap.toast = True, text
        return True

    async def getFile(self, file_id):
        file = self._account.files.get(file_id)
        if not file:
            raise bad_request("invalid file_id")
        if len(file.content) > rules.MAX_DOWNLOAD:
            raise bad_request("file is too big")
        return file.json() | {"file_path": f"documents/{file_id}"}

    async def getChatMember(self, chat_id, user_id):
        present = user_id in self._account.reachable_chat(chat_id).members
        user = {"id": user_id, "is_bot": False, "first_name": "Member"}
        return {"status": "member" if present else "left", "user": user}

    async def getBusinessConnection(self, business_connection_id):
        if business_connection_id not in self._account.connections:
            raise bad_request("business connection not found")
        return self._account.connections[business_connection_id]

    def _subscribe(self, allowed_updates=None, drop_pending_updates=False):
        require(not drop_pending_updates, "pending updates must never be dropped")
        if allowed_updates is not None:
            self._updates.allowed = allowed_updates

    def _own_message(self, chat_id, message_id):
        message = self._account.reachable_chat(chat_id).by_id.get(message_id)
        if not message:
            raise bad_request("message to edit not found")
        require(message.sender["id"] == self._account.id, "message can't be edited")
        return message

    def _send_file(self, chat_id, file, kind, caption="", parse_mode=None, **options):
        rules.check_upload(kind, file.content)
        file.kind = kind
        visible = rules.check_caption(_visible(caption, parse_mode))
        return self._send(chat_id, {"text": visible, "html": caption, "file": file}, **options)

    def _send(
        self, chat_id, content, reply_markup=None, reply_parameters=None, message_thread_id=None,
        disable_notification=False, link_preview_options=None,
    ):  # fmt: skip
        keyboard = _keyboard(reply_markup)
        chat = self._account.reachable_chat(chat_id)
        require(message_thread_id in {None, *chat.topics}, "message thread not found")
        message = chat.add(
            self._account.json(),
            keyboard=keyboard,
            quoted=_quoted(chat, **reply_parameters) if reply_parameters else None,
            topic=message_thread_id,
            silent=disable_notification,
            **content,
        )
        chat.unread.append(message)
        return message.json()


def _edit(message, visible, html, reply_markup):
    keyboard = _keyboard(reply_markup)
    if (message.html, message.keyboard) == (html, keyboard):
        raise bad_request("message is not modified: specified new message content is the same")
    message.text, message.html, message.keyboard = visible, html, keyboard
    message.chat.unread.append(message)
    return message.json()


def _visible(text, parse_mode):
    require(parse_mode in (None, "HTML"), "unsupported parse_mode")
    return rules.strip_html(text) if parse_mode else text


def _keyboard(reply_markup):
    rows = reply_markup["inline_keyboard"] if reply_markup else []
    rules.check_keyboard(rows)
    return rows


def _quoted(chat, message_id, allow_sending_without_reply=False):
    if message_id not in chat.by_id and not allow_sending_without_reply:
        raise bad_request("message to be replied not found")
    return chat.by_id.get(message_id)
