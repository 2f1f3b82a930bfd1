"""Files to read, and ways to make them."""

import io
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.errors import UserError
from bot.parsing.names import clean_name, clean_tag
from bot.timeline import Timeline
from bot.transfer import chats, export
from bot.transfer.read import read
from bot.transfer.records import Options

BERLIN = ZoneInfo("Europe/Berlin")
HOUR = 3600
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)


def at(text, zone=BERLIN):
    stamp = datetime.fromisoformat(text)
    return int(stamp.replace(tzinfo=stamp.tzinfo or zone).timestamp())


NOW = at("2026-10-01 09:00")


def reading(content, **options):
    content = content.encode() if isinstance(content, str) else content
    options = {"zone": BERLIN, "now": NOW, "wait_hours": 48} | options
    return read(io.BytesIO(content), Options(**options))


def entries(content, **options):
    """The file's rows, with its chats as they would come into an empty book."""
    found, wait = reading(content, **options), options.get("wait_hours", 48) * HOUR
    rows = [entry for book in found.books for entry in book.entries]
    for log, person in zip(found.chats, chats.people(found.chats), strict=True):
        joined = chats.join(log, Timeline(), lambda _: None, wait, found.until)
        rows += [chats.as_row(person.name, log, attempt) for attempt in joined.attempts]
    return rows


def refusal(content, **options):
    with pytest.raises(UserError) as caught:
        reading(content, **options)
    return str(caught.value)


def table(*dates):
    return "name,date,replied\n" + "".join(f'Sam,"{date}",yes\n' for date in dates)


def xlsx(hidden=(), **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _cleaned(clean, texts):
    def attempt(text):
        try:
            return clean(clean(text))
        except UserError:
            return None

    return texts.map(attempt).filter(bool)


AWKWARD = ["=1+1", "'quoted", "'=x", "''+1", "-", "@", 'a "b", c', "a;=1", "👩‍👧", "Юрий", "name"]
_texts = st.sampled_from(AWKWARD) | st.text("'=+-@\",;|\\ aé", max_size=6) | st.text(max_size=12)
names = _cleaned(clean_name, _texts)
tags = _cleaned(clean_tag, _texts)
times = st.integers(at("1971-01-02"), NOW)


def write_csv(history, zone):
    return b"".join(export.write_csv(history, zone))


def write_json(books):
    return b"".join(export.write_json((replace(book, entries=[]), book.entries) for book in books))
