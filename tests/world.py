"""The bot on a real database, with a clock to move by hand and people to talk to it.

ann = world.user()
card = await ann.say("/replied sam no")
assert "0 of 1" in card
await card.tap("Undo")
"""

import itertools
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.app import Allowed, App
from bot.core import refusals
from bot.core.messages import Edit, File, Incoming, Reply, Tap, Text, Upload
from bot.core.turn import Host
from bot.telegram.outbox import Outgoing
from bot.terminal.shell import ask
from storage import maintenance, migrations
from storage.database import Database
from tests.fake_telegram import rules

START = datetime(2026, 3, 2, 12, tzinfo=UTC)  # a Monday
GROUP = -100


class World:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "heardback.db"
        self.time = START
        self.allowed = Allowed(everyone=True)
        self.numbers = itertools.count(1)

    async def __aenter__(self):
        migrations.prepare(self.path)
        self.database = await Database(self.path).__aenter__()
        return self

    async def __aexit__(self, *_):
        await self.database.close()

    @property
    def app(self):
        return App(Host(self.now, ZoneInfo("UTC"), "heardback_bot"), self.allowed)

    def now(self):
        return self.time.timestamp()

    def wait(self, **duration):
        self.time = self.time.astimezone(UTC) + timedelta(**duration)

    def user(self, user_id=1, name="Ann"):
        return User(self, user_id, user_id, name)

    async def restart(self):
        await self.database.close()
        await self.__aenter__()

    async def check_ins(self):
        made = await self.database.write(self.app.check_ins)
        return [Card(self.user(each.user), each.reply) for each in made]

    async def tidy(self):
        await maintenance.tidy(self.database, int(self.now()))

    async def sql(self, query, *values):
        return await self.database.write(lambda db: db.execute(query, values).fetchall())

    def stored_bytes(self):
        return b"".join(file.read_bytes() for file in self.folder.glob("heardback.db*"))


@dataclass(frozen=True)
class User:
    world: World
    id: int
    chat: int
    name: str
    anonymous: bool = False
    member_of: tuple = ()  # the groups that Telegram would confirm

    def within(self, chat=GROUP, **changes):
        return replace(self, chat=chat, **changes)

    async def say(self, *messages):
        """Gives the answer to the last, or None if there was none."""
        for text in messages:
            source = str(next(self.world.numbers))
            card = await self.do(Text, text=text, source=source, time=int(self.world.now()))
        return card

    async def edit(self, card, text):
        """Edits the message that `card` answered."""
        return await self.do(Edit, text=text, source=card.asked.source, time=card.asked.time)

    async def tap(self, card, label):
        return await self.do(Tap, data=card.key(label).data, quoted=getattr(card.asked, "text", ""))

    async def upload(self, content, name=""):
        file = self.world.folder / f"upload-{next(self.world.numbers)}"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return await self.do(File, upload=Upload(str(file), name=name))

    async def do(self, kind, **fields):
        world = self.world
        incoming = kind(self.chat, self.id, user_name=self.name, anonymous=self.anonymous, **fields)
        reply = await ask(world.app, world.database, incoming, self.member_of)
        return reply and Card(self, reply, incoming)


@dataclass
class Card:
    """A reply as its user sees it. Making one checks it against Telegram's rules."""

    user: User = field(repr=False)
    reply: Reply = field(repr=False)
    asked: Incoming = field(default=Text(0, 0), repr=False)

    def __post_init__(self):
        assert self.reply.text != refusals.our_fault().text, "a bug: see the captured log"
        self.text = rules.strip_html(self.reply.text)
        self.toast, self.file = self.reply.toast, self.reply.attachment
        self.labels = [key.label for row in self.reply.keys for key in row]
        rules.check_toast(self.toast)
        if not self.toast:
            (rules.check_caption if self.file else rules.check_text)(self.text)
        _, values = Outgoing(0, 0, "", self.reply.keys).call()
        rules.check_keyboard(values.get("reply_markup", {}).get("inline_keyboard", []))

    def __contains__(self, words):
        return words in self.text or words in self.toast

    def __str__(self):
        keys = [" ".join(f"[{key.label}]" for key in row) for row in self.reply.keys]
        toast, file = self.toast and f"(toast) {self.toast}", self.file and f"({self.file.name})"
        return "\n".join(filter(None, [toast, file, self.text, *keys]))

    __repr__ = __str__

    def key(self, label):
        """The button with that label, or else the first whose label starts so."""
        keys = [key for row in self.reply.keys for key in row if key.label.startswith(label)]
        assert keys, f"no {label!r} among {self.labels}"
        return min(keys, key=lambda key: key.label != label)

    async def tap(self, *labels):
        """Taps one button after another, each on the answer to the last."""
        card = self
        for label in labels:
            card = await self.user.tap(card, label)
        return card
