import json
import random
import subprocess
import sys
import zipfile
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.transfer import limits
from bot.transfer.limits import MB
from bot.transfer.records import BookRecord, EntryRecord
from tests.transfer.formats.samples import (
    BERLIN,
    NOW,
    entries,
    reading,
    refusal,
    seeded,
    table,
    unzipped,
    write_csv,
    write_json,
    xlsx,
    zipped,
)
from tests.transfer.formats.test_telegram import ME, SAM, account, chat, message

HEADER = b"name,date,replied\n"
ARCHIVE = Path(__file__).with_name("version_1.json").read_bytes()
CHATS = account(chat(message(0, ME), message(1, SAM))).encode()
ROWS = [["name", "date", "replied"], ["Sam", "2026-03-14", "yes"]]
WORKBOOK = xlsx(Log=ROWS)
TABLE = table("2026-03-14T10:00+01:00", "3/14/26 3:30 PM", "46095").encode()

READ_UNDER_A_CAP = """
import resource, sys, zoneinfo
from bot.errors import UserError
from bot.transfer.formats import delimited, heardback, telegram, workbook
from bot.transfer.read import read
from bot.transfer.records import Options
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + 100 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        with open(path, "rb") as file:
            read(file, Options(zoneinfo.ZoneInfo("UTC"), 2 * 10**9, 48))
        print("read")
    except UserError as error:
        print(ascii(str(error)))
"""


def python(*arguments):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", *arguments]
    return subprocess.check_output(command, cwd=root, text=True, timeout=120).splitlines()


def rezipped(old, new):
    return zipped({name: part.replace(old, new) for name, part in unzipped(WORKBOOK).items()})


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_each_is_refused_by_its_cause_within_100_mb(tmp_path):
    ours = b'{"format": "heardback", "version": 1, "books": ['
    cases = [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xd0\xcf\x11\xe0", "Office file"),
        (random.Random(1).randbytes(MB), "not UTF-8"),
        (b"Dear diary,\n", "no header"),
        (b'{"a": 1}', "neither books nor chats"),
        (ARCHIVE[:-50], "cut short"),
        (CHATS[:-50], "cut short"),
        (CHATS + b"}", "damaged"),
        (WORKBOOK[:-50], "cut short"),
        (b"[" * 5 * MB, "nested too deeply"),
        (b'{"messages": [' + b'{"a":' * MB, "nested too deeply"),
        (ours + b"[" * MB, "nested too deeply"),
        (ours + b"{}," * 2 * MB + b"{}]}", "1,000 books"),
        (ours + b"{}," * 4 * MB + b"{}]}", "3,000,000 records"),
        (b'{"messages": [{"text": "' + b"z" * 20 * MB, "too long"),
        (b'{"messages": [{"id": ' + b"9" * 5000 + b"}]}", "damaged"),
        (HEADER + b"," * 20 * MB, "too long"),
        (HEADER + b'"' + b"a\n" * 10 * MB, "unclosed quote"),
        (HEADER + b"\n" * 20 * MB, "3,000,000 rows"),
        (zipped({"a.csv": bytes(200 * MB + 1)}), "the limit is 200 MB"),
        (zipped({"a.zip": WORKBOOK}), "a zip inside a zip"),
        (zipped({"a.csv": TABLE, "b.csv": TABLE}), "zip of one file"),
        (zipped({"a.csv": TABLE}, zipfile.ZIP_BZIP2), "rare kind"),
        (rezipped(b'r="C2"', b'r="CV500000"'), "column CV and row 500,000"),
        (rezipped(b"</sheetData>", b"</sheet"), "damaged"),
        ((HEADER, 200 * MB + 1), "the limit is 200 MB"),
        ((b"\0\0\0\x18ftypmp42", 199 * MB), "not text"),
        ((CHATS, 2048 * MB + 1), "the limit is 2 GB"),
    ]
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (content, _) in zip(paths, cases, strict=True):
        start, size = content if isinstance(content, tuple) else (content, len(content))
        with path.open("wb") as file:
            file.write(start)
            file.truncate(size)
    answers = zip(python(READ_UNDER_A_CAP, *paths), cases, strict=True)
    assert [(answer, cause) for answer, (_, cause) in answers if cause not in answer] == []


def test_importing_the_interface_loads_no_reader():
    (loaded,) = python("import sys, bot.transfer.read, bot.transfer.export; print(*sys.modules)")
    assert not {"ijson", "python_calamine", "numpy"} & set(loaded.split())


@pytest.mark.parametrize(
    ("kind", "limit"),
    [*product(["csv", "json"], ["MAX_PEOPLE", "MAX_ENTRIES"]), ("chats", "MAX_PEOPLE")],
)
def test_just_under_and_just_over_a_books_limits(kind, limit, monkeypatch):
    history = [EntryRecord(name, NOW, "no") for name in "ABC"]
    content = {
        "csv": write_csv(history, BERLIN),
        "json": write_json([BookRecord(entries=history)]),
        "chats": account(*(chat(message(0, ME), id=other) for other in (5, 6, 7))),
    }[kind]
    monkeypatch.setattr(limits, limit, 3)
    assert len(entries(content)) == 3
    monkeypatch.setattr(limits, limit, 2)
    assert "A book holds up to 2 " in refusal(content)


pieces = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([byte]) for byte in b'"\\,:[]{}<>-0\n'), b"null", b"99999999999", b"\\ud800"]
)
edits = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 8), pieces), min_size=1, max_size=3)


def damaged(content, edits):
    for place, cut, piece in edits:
        place %= len(content) + 1
        content = content[:place] + piece + content[place + cut :]
    return content


def assert_read_or_refused(content):
    with suppress(UserError):
        books = reading(content).books
        assert reading(write_json(books)).books == books


@pytest.mark.parametrize("sample", [TABLE, ARCHIVE, CHATS, WORKBOOK, zipped({"a": TABLE})], ids=len)
@seeded
@given(edits)
def test_damage_gives_valid_records_or_a_refusal(sample, edits):
    assert_read_or_refused(damaged(sample, edits))


@seeded
@given(st.sampled_from(sorted(unzipped(WORKBOOK))), edits)
def test_damage_inside_a_workbook(part, edits):
    parts = unzipped(WORKBOOK)
    assert_read_or_refused(zipped(parts | {part: damaged(parts[part], edits)}))


@seeded
@given(
    st.sampled_from(["name", "type", "id", "date_unixtime", "from_id", "messages"]),
    st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists, max_leaves=3),
)
def test_any_value_in_a_chat_export(key, value):
    assert_read_or_refused(json.dumps(chat(message(0, ME)) | {key: value}))
    assert_read_or_refused(json.dumps(chat(message(0, ME) | {key: value})))
