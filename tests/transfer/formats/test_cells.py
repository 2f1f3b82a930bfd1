import pickle
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.transfer.records import DateOrderNeeded, Options
from tests.transfer.formats.samples import BERLIN, NOW, at, entries, reading, refusal, seeded, table


def times(*cells, **options):
    return [entry.time for entry in entries(table(*cells), **options)]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-14",
        "2026/3/14",
        "20260314",
        "14.03.2026",
        "14. 3. 2026",
        "3/14/26",
        "14-Mar-26",
        "March 14th, 2026",
        "Saturday, 14 March 2026",
        "2026 Mar 14",
        "2026年3月14日",
        "46095",
        "2026-03-14 00:00:00",
    ],
)
def test_a_day_means_local_noon(cell):
    assert times(cell) == [at("2026-03-14 12:00")]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-14 15:30",
        "2026-03-14T15:30:00.250",
        "2026-03-14T14:30Z",
        "2026-03-14 14:30:00 UTC",
        "2026-03-14T20:00+0530",
        "14.03.2026, 15:30",
        "3/14/26 3:30 PM",
        "3/14/26 3:30\u202fp.m.",
        "14 Mar 2026 at 3.30pm",
        "Sat, 14 Mar 2026 09:30:00 -0500",
        "Sat Mar 14 15:30:00 2026",
        "15:30 14/03/2026",
        "46095.6458333",
        "1773498600",
        "1773498600000",
    ],
)
def test_a_time_of_day(cell):
    assert times(cell) == [at("2026-03-14 15:30")]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-13-01",
        "30.02.2026",
        "13/13/2026",
        "Spring 2026",
        "2026",
        "7",
        "yesterday",
        "2026-03-14 25:00",
        "2026-03-14 15.30",
        "3/14/26 13:00 pm",
        "2026-03-14 15:30 EST",
        "2026-03-14+01:00",
        "15:30",
        "1970-01-01",
        "0001-01-01",
        "9999-12-31 23:59",
        "2026-10-02",
        "2026-10-01 09:05",
    ],
)
def test_what_is_not_a_past_date_is_refused(cell):
    assert refusal(table(cell)).startswith("Row 2: “")


def test_midnight_among_other_times_is_midnight():
    assert times("2026-03-14 00:00", "2026-03-15 08:00")[0] == at("2026-03-14 00:00")


def test_today_before_noon_means_now():
    assert times("2026-10-01") == [NOW]


def test_written_moves_with_neither_the_zone_nor_the_hour():
    content = table("2026-10-01", "2026-03-14 15:30", "2026-03-14T15:30+01:00")
    expected = [at("2026-10-01T00:00Z"), at("2026-03-14T15:30Z"), None]
    for options in ({}, {"zone": ZoneInfo("Asia/Tokyo"), "now": NOW + 86_400}):
        assert [entry.written for entry in entries(content, **options)] == expected


def test_an_open_order_is_asked_for():
    with pytest.raises(DateOrderNeeded, match="3 April 2026 or 4 March 2026") as caught:
        times("2026-03-14", "05/05/2026", "03/04/2026")
    assert type(pickle.loads(pickle.dumps(caught.value))) is DateOrderNeeded
    assert times("03/04/2026", date_order="dmy") == [at("2026-04-03 12:00")]
    assert times("03/04/2026", date_order="mdy") == [at("2026-03-04 12:00")]
    assert times("05/05/2026") == [at("2026-05-05 12:00")]


def test_the_files_own_dates_win_over_the_option():
    result = reading(table("03/04/2026", "3/14/2026 9:00"), date_order="dmy")
    assert result.books[0].entries[0].time == at("2026-03-04 12:00")
    assert result.notes == ["Dates are read month first: “03/04/2026” is 4 March 2026."]


def test_a_contradiction_names_both_rows():
    assert refusal(table("03/04/2026", "14/03/2026", "03/15/2026")) == (
        "Row 4: “03/15/2026” can only be month first, but “14/03/2026” in row 3 is day first."
    )


def test_options_can_be_sent_to_another_process():
    options = Options(BERLIN, NOW, 48, "dmy")
    assert pickle.loads(pickle.dumps(options)) == options


@seeded
@given(
    st.lists(st.datetimes(datetime(1971, 1, 2), datetime(2026, 9, 1)), max_size=8),
    st.sampled_from(
        ["%F %T", "%d.%m.%Y %T", "%m/%d/%y %I:%M:%S %p", "%a %d %b %Y %T", "%T %B %d, %Y"]
    ),
    st.sampled_from(["Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe"]).map(ZoneInfo),
)
def test_any_moment_in_any_spelling_agrees_with_the_standard_library(stamps, spelling, zone):
    stamps = [stamp.replace(microsecond=0, fold=0) for stamp in stamps]
    stamps += [datetime(2026, 3, 29, 2, 30), datetime(2025, 10, 26, 2, 30)]  # clocks change
    assert times(*(stamp.strftime(spelling) for stamp in stamps), zone=zone) == [
        stamp.replace(tzinfo=zone).timestamp() for stamp in stamps
    ]
