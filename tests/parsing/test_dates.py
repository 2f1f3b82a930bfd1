from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import AmbiguousError, UserError
from bot.parsing.dates import parse_wait, parse_when
from tests.parsing.aids import NOW, at, jumbles


def local(text, now=NOW):
    return f"{datetime.fromtimestamp(parse_when(text, now).time, now.zone):%F %R}"


DAYS = {
    "2026-03-02": ["today", "monday", "2 mar", "0 days ago"],
    "2026-03-01": ["Yesterday.", "a day ago", "on sun", "1d ago", "1st of March"],
    "2026-02-28": ["a couple of days ago", "at the weekend", "over the weekend", "last weekend"],
    "2026-02-25": ["on the 25th"],
    "2026-02-27": [
        "3 days ago",
        "a few days ago",
        "three days ago",
        "last friday",
        "Friday",
        "friday, 27 feb",
    ],
    "2026-02-23": ["last monday", "last week", "1 week ago"],
    "2026-01-02": ["2 jan", "2jan", "Jan 2nd", "2. jan", "2026-01-02", "2 months ago"],
    "2025-12-30": ["30 dec", "30/12", "12/30", "30.12.25", "30-Dec-2025", "dec 30, 2025"],
    "2025-03-03": ["3 mar", "3/3"],
    "2024-02-29": ["29 feb"],
    "1999-12-31": ["31/12/99"],
}


@pytest.mark.parametrize(("text", "day"), [(text, day) for day in DAYS for text in DAYS[day]])
def test_a_day_means_its_noon(text, day):
    assert local(text) == f"{day} 12:00"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("just now", "2026-03-02 15:00"),
        ("an hour ago", "2026-03-02 14:00"),
        ("20m ago", "2026-03-02 14:40"),
        ("last night", "2026-03-01 21:00"),
        ("this morning", "2026-03-02 09:00"),
        ("tonight", "2026-03-02 15:00"),
        ("at 9pm yesterday", "2026-03-01 21:00"),
        ("9:05", "2026-03-02 09:05"),
        ("5.30pm", "2026-03-01 17:30"),
        ("yesterday at 12am", "2026-03-01 00:00"),
        ("on friday the 2nd of january 2026 at 5 pm", "2026-01-02 17:00"),
        ("2026-01-02 08:30:15", "2026-01-02 08:30"),
        ("2026-01-02T08:30+02:00", "2026-01-02 06:30"),
    ],
)
def test_times(text, moment):
    assert local(text) == moment


@pytest.mark.parametrize(
    ("text", "now", "moment"),
    [
        ("yesterday", at("2026-03-02 08:00", "Australia/Melbourne"), "2026-03-01 12:00"),
        ("today", at("2026-03-02 08:00", "Australia/Melbourne"), "2026-03-02 08:00"),
        ("yesterday", at("2026-03-30 00:30", "Europe/Berlin"), "2026-03-29 12:00"),
        ("yesterday", at("2026-10-25 23:30", "Europe/Berlin"), "2026-10-24 12:00"),
        ("2 hours ago", at("2026-03-29 03:30", "Europe/Berlin"), "2026-03-29 00:30"),
        ("a month ago", at("2026-03-31 15:00"), "2026-02-28 12:00"),
        ("last night", at("2026-03-02 01:00"), "2026-03-01 21:00"),
        ("last weekend", at("2026-03-01 15:00"), "2026-02-21 12:00"),
        ("29 feb", at("2028-02-28 15:00"), "2024-02-29 12:00"),
        ("03/04", at(order="dmy"), "2025-04-03 12:00"),
        ("03/04", at(order="mdy"), "2025-03-04 12:00"),
    ],
)
def test_the_users_own_calendar(text, now, moment):
    assert local(text, now) == moment


def test_a_day_ends_after_its_repeated_hour():
    now = at("2018-02-18 15:00", "America/Sao_Paulo")
    assert parse_when("yesterday", now).latest == at("2018-02-18", "America/Sao_Paulo").time - 1


@pytest.mark.parametrize("text", ["may", "sun", "Tom", "no", "47", "2025", "march", "am", ""])
def test_these_are_not_dates(text):
    assert parse_when(text, NOW) is None


REFUSED = {
    "future": ["tomorrow", "next fri", "in 2 days", "2026-03-03", "today 16:00", "04/05/2026"],
    "calendar": ["2026-13-01", "30 feb", "29 feb 2025", "13/13", "0/5", "24:00", "monday 27 feb"],
    "too long ago": ["1970-12-31", "60 years ago"],
}


@pytest.mark.parametrize(("text", "why"), [(text, why) for why in REFUSED for text in REFUSED[why]])
def test_refusals(text, why):
    with pytest.raises(UserError, match=why):
        parse_when(text, NOW)


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        ("03/04 5PM", {"3 April 2025": "2025-04-03 17:00", "4 March 2025": "2025-03-04 17:00"}),
        ("5pm 02/04/2026", {"4 February 2026": "2026-02-04 17:00"}),
        ("in march", {"1 Mar": "2026-03-01 12:00"}),
        ("02/04/2026", {"4 February 2026": "2026-02-04 12:00"}),
    ],
)
def test_an_unclear_date_offers_the_past_readings(text, buttons):
    with pytest.raises(AmbiguousError) as asked:
        parse_when(text, NOW)
    assert {label: local(new) for label, new in asked.value.choices.items()} == buttons


ZONES = st.sampled_from(["UTC", "Pacific/Kiritimati", "America/Santiago", "Australia/Lord_Howe"])


@given(st.dates(date(1995, 1, 1), date(2026, 3, 1)), ZONES)
def test_any_past_day_reads_back(day, zone):
    for spelling in ("%F", "%d %b %Y", "%A, %B %d, %Y", "%d/%m/%y"):
        assert local(day.strftime(spelling), at(zone=zone, order="dmy")) == f"{day} 12:00"


WORDS = "0 2 29 999999 feb days years ago last on at fri 5pm 23:59 / - 9999-12-31 0001-01-01 T00"


@given(jumbles(WORDS), ZONES)
def test_no_date_is_in_the_future(text, zone):
    now = at(zone=zone)
    try:
        when = parse_when(text, now)
    except UserError:
        return
    assert when is None or 0 < when.time <= min(now.time, when.latest)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("36", 36),
        ("36h", 36),
        ("an hour", 1),
        ("3 Days.", 72),
        ("two weeks", 336),
        ("a year", 8760),
    ],
)
def test_waits(text, hours):
    assert parse_wait(text) == hours


@pytest.mark.parametrize("text", ["0", "53 weeks", "-1", "1.5 days", "30m", "a", "and", "²", ""])
def test_a_bad_wait_gets_a_working_example(text):
    with pytest.raises(UserError) as raised:
        parse_wait(text)
    assert parse_wait(raised.value.example.removeprefix("/settings wait ")) == 72


@given(jumbles("0 1 999999 a two h days weeks years ."))
def test_any_wait_that_is_read_is_in_range(text):
    try:
        hours = parse_wait(text)
    except UserError:
        return
    assert 1 <= hours <= 366 * 24
