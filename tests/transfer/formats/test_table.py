import csv
import io
from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.transfer.records import EntryRecord
from tests.transfer.formats.samples import at, entries, names, reading, refusal, seeded, xlsx

ROWS = [
    ["name", "date", "replied", "tags"],
    ["Zoë Muñoz", "2026-02-17", "yes", "climbing"],
    ["Bakers, Ltd", "2026-05-03", "no", ""],
]
HISTORY = [
    ("Zoë Muñoz", at("2026-02-17 12:00"), "yes", ("climbing",)),
    ("Bakers, Ltd", at("2026-05-03 12:00"), "no", ()),
]


def saved(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def history(content):
    return [(entry.name, entry.time, entry.outcome, entry.tags) for entry in entries(content)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_usual_separator_and_encoding(separator, encoding):
    assert history(saved(ROWS, encoding, delimiter=separator)) == HISTORY


@pytest.mark.parametrize(
    "content",
    [
        saved([["Who wrote back"], [], *ROWS]),
        saved([["[2026] name, date"], *ROWS]),
        saved([ROWS[0], [], ROWS[1], ["", " ", "", ""], ROWS[2], [], []]),
        saved([row[::-1] for row in ROWS]),
        saved([["", *row, "note"] for row in ROWS]),
        saved([[" Person ", "DATE SENT", "Replied? (y/n)", "Tag"], *ROWS[1:]]),
        saved([*ROWS[:2], ROWS[0], ROWS[2][:3]]),
        saved(ROWS, lineterminator="\r"),
        saved(ROWS, quoting=csv.QUOTE_ALL),
        b"sep=;\r\n" + saved(ROWS, delimiter=";"),
        b"sep=^\r\n" + saved(ROWS, delimiter="^"),
        xlsx(Log=[["Who wrote back"], [], *ROWS]),
        xlsx(About=[["Kept since spring"]], Empty=[], Log=[[None, *row] for row in ROWS]),
        xlsx(Winter=ROWS[:2], Spring=ROWS[::2], Old=ROWS, hidden=["Old"]),
    ],
    ids=range(14),
)
def test_the_layout_does_not_change_the_history(content):
    assert history(content) == HISTORY


@pytest.mark.parametrize(
    ("yes", "no"),
    [("TRUE", "FALSE"), ("Yes.", " no "), ("1", "0"), ("1,00", "0.0"), ("✅", "👎"), ("Y", "N")],
)
def test_outcomes_as_spreadsheets_spell_them(yes, no):
    rows = [ROWS[0], ["A", "2026-01-05", yes], ["A", "2026-01-05", no]]
    assert [entry.outcome for entry in entries(saved(rows))] == ["yes", "no"]


def test_a_workbooks_own_types():
    rows = [
        ["name", "date", "time", "replied"],
        [7, date(2026, 3, 4), time(18, 30), True],
        ["Sam", datetime(2026, 3, 4, 7, 5), None, 0],
        ["Sam", 46085, None, 1],
    ]
    assert [row[:3] for row in history(xlsx(Log=rows))] == [
        ("7", at("2026-03-04 18:30"), "yes"),
        ("Sam", at("2026-03-04 07:05"), "no"),
        ("Sam", at("2026-03-04 12:00"), "yes"),
    ]


def test_every_column():
    content = (
        "Settled,Side,Tags,Outcome,Time,Name\n"
        '2026-03-05T08:00Z,Me,"#Work, old;new",no,2026-03-04T08:00Z,@sam\n'
    )
    assert entries(content) == [
        EntryRecord(
            "sam",
            at("2026-03-04T08:00Z"),
            "no",
            "me",
            ("work", "old", "new"),
            settled=at("2026-03-05T08:00Z"),
        )
    ]


def test_settled_on_the_same_bare_day_is_not_later():
    (entry,) = entries("name,time,outcome,settled\nSam,2026-03-04 20:00,yes,2026-03-04")
    assert entry.settled is None


def test_a_heading_can_say_utc():
    (entry,) = entries("name,Time (UTC),outcome\nSam,2026-03-04 20:00,yes")
    assert entry.time == at("2026-03-04T20:00Z")


def test_whatever_is_not_read_is_pointed_out():
    rows = [["My list"], [*ROWS[0], "status"], ROWS[1], ["", "", "", "", "call back"]]
    assert reading(xlsx(Log=rows, Sums=[[1]])).notes == [
        "Left out, as not an attempt: 1 (row 4).",
        "Nothing above the header in row 2 is read.",
        "Columns not read: “status”.",
        "Sheets not read, being hidden or short of headings: “Sums”.",
    ]
    assert reading(saved(ROWS)).notes == []


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("x" * 65 + ",2026-03-04,yes", "Row 4: A name can have up to 64"),
        ("Sam,2026-03-04,yes,us", "Row 4: “us” is not a side."),
        ('"Sam,2026-03-04,yes\nAl,2026-03-04,no', "Row 4 has a stray or unclosed quote."),
    ],
)
def test_a_bad_row_is_named_by_number_and_cause(row, problem):
    content = f"name,date,replied,side,settled\nAl,03/04/2026,no\n\n{row}\n"
    assert refusal(content, date_order="dmy").startswith(problem)


def test_a_bad_row_in_a_workbook_has_the_number_that_the_spreadsheet_shows():
    rows = [[], [], ROWS[0], ["x" * 65, "2026-03-04", "no"]]
    assert refusal(xlsx(One=ROWS, Two=rows)).startswith("Sheet “Two”. Row 4: A name")


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([["Dear diary"], ["no news"]], "no header row"),
        (ROWS[:1], "no rows under it"),
        ([["date", "replied"], ["2026-01-05", "no"]], "no column for the name"),
    ],
)
def test_a_bad_header(rows, problem):
    assert problem in refusal(saved(rows))
    assert problem in refusal(xlsx(Log=rows))


def test_a_quote_that_only_another_separator_would_open():
    rows = [ROWS[0], ["Sam,", "2026-01-05", "no", 'a;"'], *[["Al", "2026-01-05", "no"]] * 9000]
    assert len(entries(saved(rows))) == 9001


@seeded
@given(
    st.lists(st.tuples(names, st.dates(date(1971, 1, 1), date(2026, 9, 1))), min_size=1),
    st.permutations(range(4)),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_in_any_layout(people, order, separator, encoding):
    rows = [ROWS[0], *([f"x{name}"[:60] + "x", day, "no", ""] for name, day in people)]
    content = saved([[row[at] for at in order] for row in rows], encoding, delimiter=separator)
    expected = entries(saved(rows, "utf-8-sig"))
    assert entries(content) == expected
    assert [entry.time for entry in expected] == [at(f"{day} 12:00") for _, day in people]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Michał", "cp1250"), ("Юрий", "cp1251"), ("José", "cp1252"), ("José", "mac_roman")],
)
def test_an_old_code_page_is_refused_and_never_garbled(name, encoding):
    assert "not UTF-8" in refusal(saved([ROWS[0], [name, "2026-01-05", "no"]], encoding))
