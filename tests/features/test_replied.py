from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot import tracking
from bot.core import picker
from storage import entries, people


async def test_two_silences(ann):
    card = await ann.say("/replied sam no", "/replied sam no")
    assert "0 of 2" in card
    assert "Bayesian 25% · frequentist 0%" in card
    assert "F────B───────────────" in card


@pytest.mark.parametrize(
    ("first", "second"),
    [("Юрий", "юрий"), ("Br\u00edd", "Bri\u0301d"), ("O'Neil", "o’neil"), ("@sam", "SAM")],
)
async def test_two_spellings_are_one_person(ann, first, second):
    assert "2 of 2" in await ann.say(f"/replied {first} yes", f"/replied {second} yes")


async def test_a_slip_is_logged_as_typed_and_mended_in_one_tap(ann):
    slip = await ann.say("/replied Bríd yes", "/replied brid no")
    assert "Brid: no reply (0 of 1)" in slip
    assert "Bríd: no reply (1 of 2)" in await slip.tap("I meant Bríd")
    assert "already" in await slip.tap("I meant Bríd")
    assert (await ann.say("/people")).labels == ["Bríd"]


async def test_mending_a_slip_settles_the_attempt_it_was_for(ann):
    slip = await ann.say("/sent alice", "/replied alcie yes")
    await slip.tap("I meant Alice")
    assert (await ann.say("/history alice")).labels == ["1 ✅"]


async def test_mending_a_slip_moves_only_its_own_entry(ann):
    slip = await ann.say("/replied tim yes", "/replied tom no")
    await ann.say("/replied tom yes")
    assert "1 of 2" in await slip.tap("I meant Tim")
    assert "1 of 1" in await ann.say("/odds tom")


async def test_a_slip_in_a_guess_can_be_mended(ann):
    slip = await ann.say("/replied alice yes", "/guess alcie 40%")
    assert "(G): 40%" in await slip.tap("I meant Alice")
    assert (await ann.say("/people")).labels == ["Alice"]


async def test_yesterday_is_the_users_yesterday(world, ann):
    world.time = datetime(2026, 3, 10, 8, tzinfo=ZoneInfo("Australia/Melbourne"))
    assert "Mon 9 Mar" in await ann.say("/timezone melbourne", "/replied sam yes yesterday")


async def test_a_backdated_entry_lands_in_its_place(ann):
    await ann.say("/replied sam yes", "/replied sam no 1 feb", "/replied sam yes 10 feb")
    assert (await ann.say("/history sam")).labels == ["1 ✅", "2 ✅", "3 ❌"]


async def test_a_known_persons_outcome_is_one_tap_from_the_menu_and_counts_once(ann):
    menu = await ann.say("/replied sam no", "/replied")
    assert "1 of 2" in await menu.tap("✅ Sam")
    assert "already" in await menu.tap("✅ Sam")
    assert "already" in await menu.tap("❌ Sam")


async def test_the_picker_pages_through_everyone(ann):
    await ann.say(*(f"/replied {letter * 4} yes" for letter in "abcdefgh"))
    assert (await (await ann.say("/odds")).tap("More")).labels == ["Bbbb", "Aaaa", "‹ Previous"]


async def test_plain_text_answers_only_a_fresh_question(world, ann):
    assert "Sam: waiting" in await ann.say("/sent", "sam")
    assert "logged nothing" in await ann.say("bob")
    assert "logged nothing" in await ann.say("/sent", "/odds 100 #", "bob")
    await ann.say("/sent")
    world.wait(hours=1)
    assert "logged nothing" in await ann.say("bob")


async def test_several_entries_are_all_or_nothing(ann):
    assert "Nothing is logged" in await ann.say("/replied alice yes\nbob maybe")
    assert "Nobody" in await ann.say("/people")
    await (await ann.say("/replied alice yes\nbob no")).tap("Undo")
    assert "Nobody" in await ann.say("/people")


async def test_your_own_side_is_kept_apart(ann):
    card = await ann.say("/replied sam no", "/me sam yes", "/me sam yes", "/odds sam")
    assert "Sam: 0 of 1" in card
    assert "You to them: 2 of 2" in await card.tap("More")


async def test_a_guess_goes_to_the_next_outcome_only(ann):
    await ann.say("/guess sam 40%", "/replied sam yes last week", "/me sam no")
    assert "(G): 40%" in await ann.say("/replied sam no")
    assert "(G)" not in await ann.say("/replied sam no")
    assert "On the 1 you guessed" in (score := await ann.say("/accuracy"))
    assert "Your guesses 0.160" in score


async def test_a_name_can_be_just_under_the_limit_but_not_over(ann):
    assert "1 of 1" in await ann.say(f"/replied {'x' * 64} yes")
    assert "up to 64" in await ann.say(f"/replied {'x' * 65} yes")


async def test_a_full_book_refuses_more_but_still_settles(ann, monkeypatch):
    for module in (people, picker):
        monkeypatch.setattr(module, "MAX_PEOPLE", 2)
    for module in (entries, tracking):
        monkeypatch.setattr(module, "MAX_ENTRIES", 3)
    await ann.say("/replied alice yes", "/sent bob")
    assert "up to 2 people" in await ann.say("/replied carol yes")
    assert "up to 3 entries" in await ann.say("/replied alice no\nalice no")
    assert "1 of 2" in await ann.say("/replied alice no")
    assert "up to 3 entries" in await ann.say("/replied alice no")
    assert "1 of 1" in await ann.say("/replied bob yes")


async def test_the_fullest_cards_still_fit_a_phone(world, ann):
    await ann.say("/outlook 70%", "/sent sam #jobs", "/me sam yes", "/invite netflix from sam")
    await ann.say("/guess sam 40%")
    assert len((await ann.say("/replied sam no 1 feb #jobs")).text.splitlines()) <= 8
    assert len((await ann.say("/odds sam")).text.splitlines()) <= 12


async def test_a_guess_is_scored_on_a_backdated_outcome_that_came_after_it(world, ann):
    old = await ann.say("/replied sam no")
    world.wait(days=1)
    await ann.say("/guess sam 90%")
    await ann.edit(old, "/replied sam no #work")
    world.wait(days=3)
    await ann.say("/replied sam yes yesterday", "/replied sam no")
    assert "Your guesses 0.010" in await ann.say("/accuracy")


@pytest.mark.parametrize("command", ["/hope #jobs", "/guess #jobs 40%", "/baserate #jobs 10%"])
async def test_a_tag_is_not_taken_for_a_person(ann, command):
    assert "That is a tag" in await ann.say("/replied acme no #jobs", command)
    assert "#jobs: 0 of 1" in await ann.say("/odds #jobs")


@pytest.mark.parametrize("typed", ["big sam", "sam lee"])
async def test_a_stray_word_offers_the_known_name(ann, typed):
    assert "I meant Sam" in (await ann.say("/replied sam no", f"/sent {typed}")).labels


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("noo", "How did it go with Sam"), ("not yet", "Log one?"), ("no reply", "(0 of 1)")],
)
async def test_other_ways_to_say_no(ann, typed, answer):
    assert answer in await ann.say(f"/replied sam {typed}")
