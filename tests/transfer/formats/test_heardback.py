import csv
import io
import json
import random
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features import export
from bot.parsing.names import name_key
from bot.transfer.records import VERSION, BookRecord, EntryRecord, PersonRecord
from tests.transfer.formats import samples
from tests.transfer.formats.samples import (
    BERLIN,
    NOW,
    at,
    entries,
    names,
    reading,
    refusal,
    seeded,
    times,
    write_csv,
    write_json,
)

zones = st.sampled_from(["UTC", "Pacific/Kiritimati", "Africa/Monrovia"]).map(ZoneInfo)


@st.composite
def records(draw):
    time = draw(times)
    outcome = draw(st.sampled_from(["yes", "no", "waiting", "skipped"]))
    later = st.none() | st.integers(time + 1, NOW + 1)
    return EntryRecord(
        draw(names),
        time,
        outcome,
        draw(st.sampled_from(["them", "me"])),
        tuple(draw(st.lists(samples.tags, max_size=3, unique=True))),
        None if outcome == "waiting" else draw(later),
    )


def archive(**book):
    return json.dumps({"format": "heardback", "version": 1, "books": [book]})


def test_the_csv_as_written():
    later = EntryRecord("=1+1", at("2026-07-01 09:00"), "waiting", "me")
    first = EntryRecord("Zoë, B", at("2026-03-14 15:30"), "yes", tags=("a", "b"))
    first.settled = first.time + 60
    assert write_csv([first, later], BERLIN).decode() == (
        "\ufeffname,time,outcome,side,tags,settled,news,note\r\n"
        '"Zoë, B",2026-03-14T15:30:00+01:00,yes,them,a b,2026-03-14T15:31:00+01:00,,\r\n'
        "'=1+1,2026-07-01T09:00:00+02:00,waiting,me,,,,\r\n"
    )


@seeded
@given(st.lists(records(), min_size=1, max_size=5), zones, zones)
def test_csv_comes_back_unchanged_and_holds_no_formula(history, written_in, read_in):
    content = write_csv(history, written_in)
    assert entries(content, zone=read_in) == history
    cells = [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("name", samples.AWKWARD)
def test_awkward_names(name):
    history = [EntryRecord(name, NOW, "yes")]
    assert entries(write_csv(history, BERLIN)) == history
    assert entries(write_json([BookRecord(entries=history)])) == history


def test_tags_that_hold_a_separator():
    history = [EntryRecord("Sam", NOW, "yes", tags=("=a", "b,c", "d;#e"))]
    assert entries(write_csv(history, BERLIN)) == history


def test_a_semicolon_sets_no_formula_free():
    assert b'"a;=1"' in write_csv([EntryRecord("a;=1", NOW, "yes")], BERLIN)


@seeded
@given(
    st.lists(records(), max_size=4),
    st.lists(names, max_size=3, unique_by=name_key),
    st.floats(0.01, 0.99),
)
def test_json_comes_back_unchanged(history, people, chance):
    people = [PersonRecord(name, outlook=chance, signs={"=tea": True}) for name in people]
    books = [BookRecord(people=people, entries=history), BookRecord(-5, entries=history)]
    assert reading(write_json(books)).books == books


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_released_version_opens_with_nothing_lost(version):
    content = Path(__file__).with_name(f"version_{version}.json").read_bytes()
    again = write_json(reading(content).books)
    assert json.loads(again)["books"] == json.loads(content)["books"]


def test_a_sign_is_read_as_the_bot_would_store_it():
    book = BookRecord(people=[PersonRecord("Sam", signs={"Green  TEA": True})])
    assert reading(write_json([book])).books[0].people[0].signs == {"green tea": True}


def test_an_edited_export_is_cleaned():
    entry = {"name": " @Sam\x1b ", "time": NOW, "outcome": "no", "tags": ["#Jobs", "jobs"]}
    content = json.dumps(json.loads(archive(entries=[entry])), sort_keys=True).encode("utf-16")
    assert entries(content) == [EntryRecord("Sam", NOW, "no", tags=("jobs",))]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('{"format": "heardback", "version": 99, "books": {"new": 1}}', "newer heardback"),
        ('{"format": "other", "version": 1, "books": []}', "not a valid heardback export"),
        ('{"format": "heardback", "version": 1, "books": [{}, {}]}', "two books for one chat"),
        (archive(settings={"timezone": "../UTC"}), "unknown time zone"),
        (archive(settings={"outlook": 1}), "settings.outlook"),
        (archive(people=[{"name": "Sam"}, {"name": "SAM"}]), "“SAM” twice"),
        (archive(people=[{"name": "x" * 65}]), "64 characters"),
        (archive(tags=[{"name": "a"}, {"name": "#A"}]), "tag twice"),
        (archive(entries=[{"name": "", "time": NOW, "outcome": "no"}]), "Entry 1: The name"),
        (archive(entries=[{"name": "A", "time": NOW * 2, "outcome": "no"}]), "future"),
        (archive(entries=[{"name": "A", "time": NOW, "outcome": "eh"}]), "entries[0].outcome"),
    ],
)
def test_a_bad_export_is_refused(content, problem):
    assert problem in refusal(content)


def test_a_large_export_is_zipped_and_read_back(monkeypatch):
    history = [EntryRecord("Sam", NOW, "yes")] * 100
    for content in (write_csv(history, BERLIN), write_json([BookRecord(entries=history)])):
        monkeypatch.setattr(export, "MAX_DOWNLOAD", len(content))
        assert export.to_attachment("export", iter([content]))[0].content == content
        monkeypatch.setattr(export, "MAX_DOWNLOAD", len(content) - 1)
        packed = export.to_attachment("export", iter([content]))[0]
        assert packed.name == "export.zip"
        assert len(packed.content) < len(content)
        assert entries(packed.content) == history


def test_an_export_that_no_zip_can_fit_points_to_the_command_line(monkeypatch):
    monkeypatch.setattr(export, "MAX_DOWNLOAD", 100)
    monkeypatch.setattr(export, "MAX_UPLOAD", 250)
    with pytest.raises(UserError, match="heardback export"):
        export.to_attachment("export", iter([random.Random(1).randbytes(300)]))
