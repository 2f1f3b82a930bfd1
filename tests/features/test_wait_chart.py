import pytest

from bot.features import chart


@pytest.fixture(autouse=True)
def _chart_command_draws_the_wait(monkeypatch):
    monkeypatch.setattr(chart, "of_person", chart.of_wait)


async def test_the_chart_names_the_chance_and_the_deadline(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=6)
    card = await ann.say("/chart sam")
    assert "Sam: 21% chance of a reply by " in card
    assert card.file.name == "heardback-wait.png"


async def test_the_chart_gives_no_chance_once_the_wait_is_over(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=49)
    assert "falls as a message waits" in await ann.say("/chart sam")


async def test_the_chart_needs_no_waiting_message(ann):
    assert "falls as a message waits" in await ann.say("/replied sam yes", "/chart sam")
