"""A reply's news and an entry's note, out to a file and back."""

import csv
import io
import json

import pytest

from tests.transfer.talk import adds_nothing, erase, exported, imported

NOTES = ["=1+1", "'=x", "a;=1+1", 'say "hi", <b>', "-", "ü" * 200, ""]


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows([("name", "date", "outcome", "news", "note"), *rows])
    return text.getvalue()


def archive(*extras):
    entries = [{"name": "Acme", "time": 1_700_000_000, "outcome": "yes"} | each for each in extras]
    return json.dumps({"format": "heardback", "version": 1, "books": [{"entries": entries}]})


async def stored(user):
    (book,) = json.loads(await exported(user, "json"))["books"]
    return [(entry.get("news"), entry.get("note", "")) for entry in book["entries"]]


@pytest.mark.parametrize("kind", ["csv", "json"])
async def test_they_come_back(ann, kind):
    pairs = list(zip(["good", "bad", None] * 3, NOTES, strict=False))
    await imported(ann, archive(*({"news": news, "note": note} for news, note in pairs)))
    file = await exported(ann, kind)
    await erase(ann)
    await imported(ann, file)
    assert await stored(ann) == pairs
    assert await adds_nothing(ann, file)


async def test_a_note_is_no_formula(ann):
    await imported(ann, archive({"note": "=1+1"}, {"note": "a;=1+1"}))
    _, first, second = (await exported(ann)).splitlines()
    assert first.endswith(b",'=1+1")
    assert second.endswith(b',"a;=1+1"')


async def test_a_note_is_put_on_one_line_and_a_long_one_is_cut(ann):
    rows = [
        ("Acme", "2025-01-02", "yes", "Good", " a\n b\x07"),
        ("Bo", "2025-01-02", "no", "", "x" * 201),
    ]
    preview = await ann.upload(table(*rows))
    assert "cut to 200 characters" in preview
    await preview.tap("Import")
    assert await stored(ann) == [("good", "a b"), (None, "x" * 200)]


async def test_other_news_is_refused_by_its_row(ann):
    assert "Row 2: “meh” is not news" in await ann.upload(table(("A", "2025-01-02", "yes", "meh")))


@pytest.mark.parametrize("extra", [{"news": "meh"}, {"note": "x" * 201}])
async def test_an_edited_export_is_checked(ann, extra):
    assert "not a valid heardback export" in await ann.upload(archive(extra))


@pytest.mark.parametrize(("mine", "kept"), [("", "theirs"), ("mine", "mine")])
async def test_a_row_that_settles_brings_its_news_and_undo_takes_it_back(ann, mine, kept):
    await imported(ann, table(("Acme", "2025-01-02", "waiting", "", mine)))
    done = await imported(ann, table(("Acme", "2025-01-02", "yes", "bad", "theirs")))
    assert await stored(ann) == [("bad", kept)]
    await done.tap("Undo")
    assert await stored(ann) == [(None, mine)]
