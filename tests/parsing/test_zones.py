from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given

from bot.errors import AmbiguousError, UserError
from bot.parsing.zones import city, parse_zone
from tests.parsing.aids import jumbles


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("berlin.", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("america/new_york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("München", "Europe/Berlin"),
        ("St. Petersburg", "Europe/Moscow"),
        ("Москва", "Europe/Moscow"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
    ],
)
def test_places(text, zone):
    assert parse_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *[("GMT+2", 2), ("utc + 02:00", 2), ("UTC−8", -8), ("+14", 14), ("-12", -12), ("+0", 0)],
        *[("UTC+5:30", 5.5), ("+0545", 5.75), ("+530", 5.5), ("+9.30", 9.5), ("-9:30", -9.5)],
        *[("+3:30", 3.5), ("+4:30", 4.5), ("+6:30", 6.5), ("+8:45", 8.75), ("+1000", 10)],
    ],
)
def test_an_offset_counts_eastwards_all_year(text, hours):
    zone = ZoneInfo(parse_zone(text))
    offsets = {zone.utcoffset(datetime(2026, month, 1)) for month in (1, 7)}
    assert offsets == {timedelta(hours=hours)}


def test_an_offset_is_shown_as_typed():
    assert city(parse_zone("GMT+2")) == "UTC+2"


@pytest.mark.parametrize(
    ("text", "label"), [("Berlni", "Berlin"), ("Paris, Texas", "Paris"), ("+10:30", "Adelaide")]
)
def test_a_guess_is_only_offered(text, label):
    with pytest.raises(AmbiguousError) as asked:
        parse_zone(text)
    assert city(parse_zone(asked.value.choices[label])) == label


@pytest.mark.parametrize("text", ["Narnia", "UTC-13", "UTC+15", "+2:17", "IST", "Factory"])
def test_unknown_zones(text):
    with pytest.raises(UserError, match="nearest capital"):
        parse_zone(text)


@given(jumbles("utc + - 5 :30 12 Etc/GMT / Europe Berlin"))
def test_any_zone_that_is_read_exists(text):
    try:
        zone = parse_zone(text)
    except UserError:
        return
    assert ZoneInfo(zone).key == zone
