"""Files to send the bot, and ways to see what came of them."""

import csv
import io
import json
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from bot.transfer import apply
from tests.world import START


def table(*rows):
    return "\n".join(["name,date,replied,tags", *rows])


def chat(contact, *messages, name="Alex"):
    """Each message is the hour it was sent, from a month ago, and whether it was theirs."""
    start = START - timedelta(days=30)
    listed = [
        {
            "type": "message",
            "date_unixtime": str(int(start.timestamp()) + hour * 3600),
            "from_id": f"user{contact if theirs else 1}",
            "text": "a secret",
        }
        for hour, theirs in messages
    ]
    return {"name": name, "type": "personal_chat", "id": contact, "messages": listed}


def account(*chats):
    return json.dumps({"chats": {"list": chats}})


async def imported(user, content):
    return await (await user.upload(content)).tap("Import")


async def exported(user, kind="csv"):
    file = (await user.say(f"/export {kind}")).file
    return file and file.content


async def history(user):
    """Each entry's name and outcome, oldest first."""
    text = (await exported(user) or b"").decode("utf-8-sig")
    return [(row["name"], row["outcome"]) for row in csv.DictReader(io.StringIO(text))]


async def adds_nothing(user, content):
    card = await user.upload(content)
    return "Nothing new" in card and not card.labels


async def erase(user):
    assert "Erased" in await (await user.say("/erase")).tap("Erase everything")


class Crash(BaseException):
    """Stands for the end of the process: nothing catches it."""


@contextmanager
def after_chunks(count, happen):
    """Makes imports write two rows at a time, and has something `happen` between two chunks."""
    pauses = iter(range(1, 10**6))

    def pause(_):
        if next(pauses) == count:
            happen()

    with patch.multiple(apply, ROWS_AT_A_TIME=2, sleep=pause):
        yield


async def half_import(user, content, chunks):
    def crash():
        raise Crash

    preview = await user.upload(content)
    with after_chunks(chunks, crash):
        try:
            await preview.tap("Import")
        except Crash:
            return preview
    raise AssertionError("the import was over before the crash")
