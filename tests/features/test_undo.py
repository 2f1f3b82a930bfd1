import pytest


async def test_an_old_cards_undo_removes_its_own_entry_after_a_restart(world, ann):
    old = await ann.say("/replied sam no")
    await ann.say("/replied sam yes")
    await world.restart()
    assert "1 of 1" in await old.tap("Undo")
    assert "already undone" in await old.tap("Undo")
    assert "1 of 1" in await ann.say("/odds sam")


async def test_an_old_button_never_finds_a_newer_entry(ann):
    old = await ann.say("/replied sam no")
    await ann.say("/undo", "/replied alice no")
    assert "gone" in await old.tap("They replied late")
    assert "gone" in await old.tap("Why?")


async def test_undoing_a_first_entry_keeps_what_was_set_since(ann):
    first = await ann.say("/replied sam no")
    await ann.say("/outlook sam 70%")
    await first.tap("Undo")
    assert "70% outlook" in await ann.say("/odds sam")


async def test_undo_says_when_its_entry_is_already_gone(ann):
    logged = await ann.say("/replied alice yes", "/replied sam no")
    await logged.tap("They replied late")
    await logged.tap("Undo")
    assert "nothing was undone" in await ann.say("/undo")
    assert "Undone: Alice" in await ann.say("/undo")


async def test_an_attempts_old_undo_spares_its_outcome(ann):
    opened = await ann.say("/sent sam")
    await ann.say("/replied sam yes")
    assert "nothing was undone" in await opened.tap("Undo")
    assert "1 of 1" in await ann.say("/odds sam")


async def test_a_blocked_undo_works_once_the_way_is_clear(ann):
    await ann.say("/replied alice yes, alcie no")
    merged = await (await ann.say("/rename alcie to alice")).tap("Merge")
    await ann.say("/replied alcie yes")
    assert "in the way" in await merged.tap("Undo")
    await ann.say("/undo")
    assert "Undone" in await merged.tap("Undo")
    assert "0 of 1" in await ann.say("/odds alcie")


async def test_undo_with_a_name_does_not_guess(ann):
    await ann.say("/replied bob yes", "/replied alice yes", "/undo bob")
    assert (await ann.say("/people")).labels == ["Alice", "Bob"]


async def test_an_old_undo_does_not_archive_someone_logged_since(ann):
    revived = await ann.say("/replied sam yes", "/archive sam", "/replied sam no")
    await ann.say("/sent sam")
    await revived.tap("Undo")
    assert "Sam: 1 of 1 · 1 waiting" in await ann.say("/people")


async def test_a_new_attempt_brings_someone_out_of_the_archive(ann):
    await (await ann.say("/sent sam", "/archive sam", "/sent sam")).tap("New attempt")
    assert "2 waiting" in await ann.say("/people")


async def test_forgetting_a_name_with_no_record_never_shifts_undo_unasked(ann):
    await (await ann.say("/replied alice yes", "/replied alcie no")).tap("I meant")
    question = await ann.say("/replied bob")
    assert "nothing under that name" in await ann.say("/forget typo")
    assert "Bob: replied" in await question.tap("Replied")
    await (await ann.say("/forget alcie")).tap("Forget")
    assert "stops here" in await ann.say("/undo")
    assert "1 of 2" in await ann.say("/odds alice")


@pytest.mark.parametrize("others", [[], ["/replied sam yes"]])
async def test_an_edit_follows_a_rename(ann, others):
    card = await ann.say("/replied sam no")
    await ann.say(*others, "/rename sam to Samantha")
    await ann.edit(card, "/replied sam yes")
    assert (await ann.say("/people")).labels == ["Samantha"]


async def test_a_guess_cannot_be_edited_once_it_is_scored(ann):
    guess = await ann.say("/guess sam 40%")
    assert "(G): 50%" in await ann.edit(guess, "/guess sam 50%")
    await ann.say("/replied sam no")
    assert "changed since" in await ann.edit(guess, "/guess sam 4%")


async def test_merged_histories_interleave_and_part_again(ann):
    await ann.say("/replied alice yes 1 feb\nalcie no 2 feb\nalice yes 3 feb", "/outlook alcie 20%")
    merged = await (await ann.say("/rename alcie to alice")).tap("Merge")
    assert "20% outlook" in merged
    assert (await ann.say("/history alice")).labels == ["1 ✅", "2 ❌", "3 ✅"]
    await ann.say("/undo")
    assert (await ann.say("/history alice")).labels == ["1 ✅", "2 ✅"]
    assert (await ann.say("/history alcie")).labels == ["1 ❌"]
    assert "outlook" not in await ann.say("/odds alice")


async def test_nothing_is_merged_until_asked(ann):
    await ann.say("/replied alice yes", "/guess bob 40%")
    await (await ann.say("/rename bob to alice")).tap("Cancel")
    assert (await ann.say("/people")).labels == ["Alice", "Bob"]


async def test_a_rename_can_change_only_the_case(ann):
    assert "Bell Hooks is now bell hooks" in await ann.say(
        "/replied bell hooks yes", "/rename bell hooks to bell hooks"
    )


async def test_a_rename_finds_the_right_to(ann):
    await ann.say("/replied Back to Work yes")
    assert "Back to Work is now Acme" in await ann.say("/rename back to work to Acme")


async def test_a_rename_is_not_undone_onto_a_name_taken_since(ann):
    renamed = await ann.say("/replied sam yes", "/rename sam to samuel")
    await ann.say("/replied sam no")
    assert "in the way" in await renamed.tap("Undo")
    assert (await ann.say("/people")).labels == ["Sam", "Samuel"]


async def test_one_row_of_history_can_be_changed_on_any_page(ann):
    await ann.say("/replied " + "\n".join(f"sam no {day} feb" for day in range(1, 11)))
    row = await (await ann.say("/history sam")).tap("More", "2")
    assert "Sun 1 Feb" in row
    assert "1 of 10" in await row.tap("Replied")
    assert "1 of 9" not in await row.tap("Replied")
    assert "0 of 9" in await row.tap("Delete")
    assert "gone" in await row.tap("Delete")


async def test_an_edit_corrects_its_entry_at_its_first_date(world, ann):
    card = await ann.say("/replied sam yes")
    world.wait(days=1)
    await ann.say("/sent alice")
    assert "Alice: no reply (0 of 1)" in await ann.edit(card, "/replied alice no")
    assert "1. Tue 3 Mar: waiting\n2. Mon 2 Mar: no reply" in await ann.say("/history alice")
    assert (await ann.say("/people")).labels == ["Alice"]


async def test_a_message_can_be_edited_back_and_forth(ann):
    card = await ann.say("/sent sam", "/replied sam yes")
    for answer, count in [("no", "0 of 1"), ("yes", "1 of 1"), ("no", "0 of 1")]:
        assert count in await ann.edit(card, f"/replied sam {answer}")
    await card.tap("Undo")
    assert (await ann.say("/history sam")).labels == ["1 ⏳"]


async def test_an_edit_that_means_the_same_does_nothing(ann):
    card = await ann.say("/replied sam no")
    await card.tap("They replied late")
    assert await ann.edit(card, "/Replied  SAM 👎") is None
    assert "1 of 1" in await ann.say("/odds sam")


@pytest.mark.parametrize("removal", ["undo", "forget", "erase", "delete"])
async def test_no_edit_brings_an_entry_back(ann, removal):
    card = await ann.say("/replied sam yes")
    command, *taps = {
        "undo": ["/undo"],
        "forget": ["/forget sam", "Forget"],
        "erase": ["/erase", "Erase"],
        "delete": ["/history sam", "1", "Delete"],
    }[removal]
    await (await ann.say(command)).tap(*taps)
    await ann.edit(card, "/replied sam no")
    assert "Nobody" in await ann.say("/people")


async def test_an_undone_edit_stays_undone_when_telegram_repeats_it(ann):
    card = await ann.say("/replied sam yes")
    await ann.edit(card, "/replied sam no")
    await ann.say("/undo")
    assert await ann.edit(card, "/replied sam no") is None
    assert "1 of 1" in await ann.say("/odds sam")


@pytest.mark.parametrize("text", ["/replied sam", "/replied", "never mind", "/replied sam no 3/4"])
async def test_an_edit_that_logs_nothing_loses_nothing(ann, text):
    card = await ann.say("/replied sam yes")
    assert "stays" in await ann.edit(card, text)
    assert "1 of 1" in await ann.say("/odds sam")


async def test_editing_an_attempt_does_not_lose_its_outcome(ann):
    card = await ann.say("/sent sam")
    await ann.say("/replied sam yes")
    assert "changed since" in await ann.edit(card, "/sent samuel")
    assert "1 of 1" in await ann.say("/odds sam")


@pytest.mark.parametrize("slip", ["/replid sam yes", "/replied sam maybe", "/replied"])
async def test_a_mistake_is_mended_by_editing_it(ann, slip):
    card = await ann.say(slip)
    assert "1 of 1" in await ann.edit(card, "/replied sam yes")
    await ann.say("/undo")
    assert await ann.edit(card, "/replied sam no") is None


async def test_a_question_answered_by_an_edit_is_not_answered_again_by_a_tap(ann):
    question = await ann.say("/replied sam")
    await ann.edit(question, "/replied sam yes")
    assert "already" in await question.tap("Replied")


async def test_a_question_answered_by_a_tap_is_corrected_by_an_edit(ann):
    question = await ann.say("/replied sam")
    await question.tap("Replied")
    assert "0 of 1" in await ann.edit(question, "/replied sam no")
