"""Invented files to import. They are seeded, and their settled history ends a week ago."""

import csv
import random
import time
from datetime import UTC, datetime
from pathlib import Path

DAY = 86_400
SMALL, LARGE = 10, 100_000
CONTACTS = 1000
WAITING = 20_000
CHATS, EXCHANGES = 3, 1000

_MESSAGE = """\
    {{
     "id": {id},
     "type": "message",
     "date": "{date:%Y-%m-%dT%H:%M:%S}",
     "date_unixtime": "{time}",
     "from": "Contact {sender}",
     "from_id": "user{sender}",
     "text": "{text}",
     "text_entities": [
      {{
       "type": "plain",
       "text": "{text}"
      }}
     ]
    }}"""


def book(folder: Path, rows: int) -> Path:
    """Five years as CSV: a quarter alice's, a quarter sam's, the rest among 1,000 contacts."""
    path = folder / f"book-{rows}.csv"
    if path.exists():
        return path
    chance, span = random.Random(rows), 5 * 365 * DAY
    first = int(time.time()) - 7 * DAY - span
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "time", "outcome", "tags"])
        for row in range(rows):
            name = f"Contact {row // 2 % CONTACTS}" if row % 2 else ("alice", "sam")[row // 2 % 2]
            when = datetime.fromtimestamp(first + row * span // rows, UTC).isoformat()
            outcome = "yes" if chance.random() < 0.6 else "no"
            table.writerow([name, when, outcome, ("#jobs", "#cold", "#referral", "", "")[row % 5]])
    return path


def waiting_book(folder: Path, rows: int) -> Path:
    """Waiting attempts tagged #jobs: a quarter alice's, the rest among 1,000 contacts.

    The first half are over a week old, so overdue. The second half are from the last day.
    """
    path, now = folder / f"waiting-{rows}.csv", int(time.time())
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "time", "outcome", "tags"])
        for row in range(rows):
            name = f"Contact {row % CONTACTS}" if row % 4 else "alice"
            first, span = (now - 365 * DAY, 700 * DAY) if row < rows // 2 else (now - DAY, DAY)
            when = datetime.fromtimestamp(first + row * span // rows, UTC).isoformat()
            table.writerow([name, when, "waiting", "#jobs"])
    return path


def chat_export(folder: Path, size: int) -> Path:
    """An account of about `size` bytes, laid out as Telegram Desktop does.

    Its chats are few and long, so a reader that holds one chat at a time does not pass for one
    that streams. Exchanges are three days apart, which makes each exactly one attempt.
    """
    length = max(1, round(size / (CHATS * EXCHANGES * len(_message(1000, 10**9, 2)))))
    first = int(time.time()) - (7 + 3 * EXCHANGES) * DAY
    path = folder / f"result-{size}.json"
    with path.open("w", encoding="utf-8") as file:
        file.write('{\n "chats": {\n  "list": [')
        for chat in range(CHATS):
            contact = chat + 2  # the account's owner is user 1
            file.write(f'{"," if chat else ""}\n  {{\n   "name": "Contact {contact}",\n')
            file.write(f'   "type": "personal_chat",\n   "id": {contact},\n   "messages": [')
            for count in range(EXCHANGES * length):
                exchange, turn = divmod(count, length)
                speaker = exchange + (turn if exchange % 3 else 0)  # every third is unanswered
                when = first + exchange * 3 * DAY + turn * 10
                file.write(",\n" if count else "\n")
                file.write(_message(count + 1, when, (1, contact)[speaker % 2]))
            file.write("\n   ]\n  }")
        file.write("\n  ]\n }\n}\n")
    return path


def whatsapp_chat(folder: Path, messages: int) -> Path:
    """Ann and Bo on Android, in exchanges three days apart, which makes each one attempt."""
    chance, length = random.Random(messages), max(2, messages // EXCHANGES)
    first = int(time.time()) - (7 + 3 * EXCHANGES) * DAY
    texts = ["ok", "Are we still on for Thursday, or not?", "<Media omitted>", "Yes 🙂\nAt eight"]
    path = folder / "WhatsApp Chat with Bo.txt"
    with path.open("w", encoding="utf-8") as file:
        for count in range(EXCHANGES * length):
            exchange, turn = divmod(count, length)
            when = datetime.fromtimestamp(first + exchange * 3 * DAY + turn * 100, UTC)
            sender = chance.choice(["Ann", "Bo"])
            file.write(f"{when:%d/%m/%Y, %H:%M} - {sender}: {chance.choice(texts)}\n")
    return path


def _message(number: int, when: int, sender: int) -> str:
    date, text = datetime.fromtimestamp(when, UTC), "Are we still on for Thursday, or not?"
    return _MESSAGE.format(id=number, date=date, time=when, sender=sender, text=text)
