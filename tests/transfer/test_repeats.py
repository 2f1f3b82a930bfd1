"""Importing a file twice adds nothing, whatever happened in between."""

import json

import pytest

from tests.transfer.talk import (
    account,
    adds_nothing,
    chat,
    erase,
    exported,
    history,
    imported,
    table,
)

FILE = table(
    "Sam,2026-01-05,yes",
    "Sam,2026-01-05,yes",
    "Sam,2026-01-05,no",
    "Tom,2026-01-05,yes",
    "Tom,2026-01-20 23:30,no",
    "Al,2026-02-01T10:00+09:00,waiting",
    "Jo,2026-03-02,no",
)


async def mend_latest(user, name, outcome):
    """By the buttons of /history."""
    listed = await user.say(f"/history {name}")
    await listed.tap(listed.labels[0], outcome)


async def nothing(_):
    pass


async def rename(ann):
    await ann.say("/rename sam to Samuel", "/rename samuel to Sammy")


async def pass_the_name_on(ann):
    await ann.say("/rename sam to Samuel", "/rename tom to Sam")


async def merge(ann):
    await (await ann.say("/rename sam to Tom")).tap("Merge")


async def travel(ann):
    await ann.say("/timezone Auckland")


async def mend(ann):
    for name in ("sam", "tom", "jo"):
        await mend_latest(ann, name, "Replied")
    await ann.say("/replied al no")


async def move_house(ann):
    await mend(ann)
    await rename(ann)
    await travel(ann)
    everything = await exported(ann, "json")
    await erase(ann)
    await imported(ann, everything)


@pytest.mark.parametrize(
    "meanwhile", [nothing, rename, pass_the_name_on, merge, travel, mend, move_house]
)
async def test_neither_the_file_nor_an_export_adds_anything(world, ann, meanwhile):
    world.wait(hours=-3)  # so that today's row comes in before its noon
    assert "Imported 7 entries" in await imported(ann, FILE)
    earlier = [await exported(ann), await exported(ann, "json")]
    world.wait(days=1)
    await meanwhile(ann)
    for content in (FILE, *earlier, await exported(ann), await exported(ann, "json")):
        assert await adds_nothing(ann, content)


async def test_a_row_added_to_the_file_comes_in_even_if_it_equals_another(ann):
    await imported(ann, FILE)
    done = await imported(ann, FILE + "\nSam,2026-01-05,yes")
    assert "Imported 1 entry" in done
    assert "You already have 7 rows" in done
    assert "3 of 4" in await ann.say("/odds sam")


@pytest.mark.parametrize("meanwhile", [travel, lambda ann: mend_latest(ann, "sam", "Replied")])
async def test_a_row_that_was_typed_before_it_was_imported_stays_known(ann, meanwhile):
    await ann.say("/replied sam no 2026-01-05")
    content = table("Sam,2026-01-05,no", "Tom,2026-01-06,no")
    assert "Imported 1 entry" in await imported(ann, content)
    await meanwhile(ann)
    assert await adds_nothing(ann, content)


async def test_an_attempt_reopened_by_hand_is_not_settled_again(world, ann):
    await imported(ann, FILE)
    await world.sql("UPDATE entries SET outcome = 'waiting' WHERE outcome = 'no'")
    assert await adds_nothing(ann, FILE)


async def test_another_outcome_at_the_same_minute_is_pointed_out(ann):
    await imported(ann, FILE)
    card = await ann.upload(table("Tom,2026-01-20 23:30,yes"))
    assert "Nothing new" in card
    assert "yours stays" in card


async def test_an_export_from_after_a_rename_that_was_undone(ann):
    await ann.say("/replied sam no", "/rename sam to Samuel")
    everything = await exported(ann, "json")
    await ann.say("/undo")
    assert await adds_nothing(ann, everything)


async def test_a_later_chat_export_adds_what_is_new_and_settles_what_waited(world, ann):
    messages = [(0, False), (1, True), (100, False), (110, True), (200, False), (300, True)]
    first, later = account(chat(5, *messages[:3])), account(chat(5, *messages))
    await imported(ann, first)
    await ann.say("/rename alex to Sasha")
    preview = await ann.upload(later)
    assert "Import 2 entries?" in preview
    assert "It settles 1 waiting attempt." in preview
    done = await preview.tap("Import")
    assert await history(ann) == [("Sasha", each) for each in ("yes", "yes", "no", "waiting")]
    assert await adds_nothing(ann, first)
    assert await adds_nothing(ann, later)
    await done.tap("Undo")
    assert await history(ann) == [("Sasha", "yes"), ("Sasha", "waiting")]
    assert b"a secret" not in world.stored_bytes()


async def test_an_import_can_be_undone_after_what_it_settled_was_mended(ann):
    await imported(ann, table("Sam,2026-01-05,waiting"))
    done = await imported(ann, table("Sam,2026-01-05,no", "Tom,2026-01-06,no"))
    await mend_latest(ann, "sam", "Replied")
    await done.tap("Undo")
    assert await history(ann) == [("Sam", "yes")]


ALEX, OTHER_ALEX = chat(5, (0, False), (1, True)), chat(6, (2, False), (90, False))


@pytest.mark.parametrize("later", [[OTHER_ALEX], [ALEX, OTHER_ALEX], [OTHER_ALEX, ALEX]])
async def test_two_contacts_called_alex_stay_two(ann, later):
    await imported(ann, account(ALEX))
    await imported(ann, account(*later))
    assert await history(ann) == [("Alex", "yes"), ("Alex (2)", "no"), ("Alex (2)", "waiting")]
    everything = await exported(ann, "json")
    await erase(ann)
    await imported(ann, everything)
    assert await adds_nothing(ann, account(OTHER_ALEX))
    assert await adds_nothing(ann, account(OTHER_ALEX, ALEX))


async def test_a_chat_goes_to_the_person_typed_by_hand_but_a_namesakes_does_not(ann):
    await ann.say("/replied alex no")
    await imported(ann, account(ALEX))
    await imported(ann, account(OTHER_ALEX))
    assert "1 of 2" in await ann.say("/odds alex")


async def test_two_chats_of_one_merged_person_are_both_remembered(ann):
    await ann.say("/replied alex no", "/rename alex to Sasha")
    await imported(ann, account(ALEX, OTHER_ALEX | {"name": "Sasha"}))
    assert await adds_nothing(ann, account(ALEX))
    assert await adds_nothing(ann, account(OTHER_ALEX))


async def test_an_undone_alex_does_not_make_the_next_a_namesake(ann):
    await (await imported(ann, account(OTHER_ALEX))).tap("Undo")
    await imported(ann, account(ALEX))
    assert await history(ann) == [("Alex", "yes")]


async def test_a_new_chat_export_knows_an_old_one_made_in_another_time_zone(ann):
    def export(**fields):
        message = {"type": "message", "date": "2026-01-05T10:00:00", "from_id": 5} | fields
        return json.dumps({"name": "Alex", "type": "personal_chat", "id": 5, "messages": [message]})

    await imported(ann, export())
    assert "adds no attempts" in await ann.upload(
        export(from_id="user5", date_unixtime="1767603600")
    )
