import json

import pytest

from bot.core.messages import Forward, Other


async def entries(user):
    export = json.loads((await user.say("/export json")).file.content)
    return export["books"][0].get("entries", [])


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("Sam answered yesterday", "/replied sam yes yesterday"),
        ("sam yes", "/replied sam yes"),
        ("sam ghosted me", "/replied sam no"),
        ("sam replied, nothing from bob", "/replied sam yes, bob no"),
        ("texted sam and bob", "/sent sam and bob"),
        ("applied to bob 3 days ago #jobs", "/sent bob 3 days ago #jobs"),
        ("I replied to sam", "/me sam yes"),
        ("bob turned me down", "/replied bob rejected"),
        ("messaged sam on instagram", "/sent sam on instagram"),
    ],
)
async def test_a_sentence_does_what_its_command_does(ann, bob, sentence, command):
    for user in (ann, bob):
        await user.say("/replied sam no 1 feb, bob yes 2 feb")
    assert str(await ann.say(sentence)) == str(await bob.say(command))
    assert await entries(ann) == await entries(bob)


@pytest.mark.parametrize(
    "text",
    ["did sam reply?", "sam", "sam hasn't replied yet", "kim replied", "gonna text sam", "yes"],
)
async def test_what_logs_nothing(ann, text):
    await ann.say("/replied sam no")
    await ann.say(text)
    assert len(await entries(ann)) == 1


async def test_yes_answers_only_a_fresh_question(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=1)
    assert "logged nothing" in await ann.say("yes")
    assert "0 of 1" in await ann.say("/odds sam", "no")


async def test_an_edit_that_is_no_longer_a_statement_keeps_the_entry(ann):
    card = await ann.say("/replied sam no", "texted sam")
    assert "stays" in await ann.edit(card, "gonna text sam")
    assert [each["name"] for each in await entries(ann)] == ["Sam", "Sam"]


async def test_a_forward_settles_an_attempt_at_its_own_time(world, ann):
    await ann.say("/sent sam")
    sent_at = int(world.now()) + 600
    world.wait(hours=5)
    offer = await ann.do(Forward, name="Sam Okafor", sent_at=sent_at)
    assert offer.labels == ["Yes, from Sam", "Yes, from Sam Okafor", "Cancel"]
    assert "1 of 1" in await offer.tap("Yes, from Sam")
    assert "already" in await offer.tap("Yes, from Sam")
    assert [each["settled"] for each in await entries(ann)] == [sent_at]


async def test_an_album_gets_one_answer(ann):
    assert "can't read" in await ann.do(Other, album="1")
    assert await ann.do(Other, album="1") is None


async def test_part_of_a_name_finds_its_owner(ann):
    await ann.say('/replied Sam Okafor yes, "Mia ❤️" no, Sam Lee no')
    assert "Sam Okafor: 1 of 1" in await ann.say("/odds okafor")
    assert "Mia ❤️: 0 of 1" in await ann.say("/odds mia")
    assert (await ann.say("/odds sam")).labels == ["Sam Lee", "Sam Okafor"]
    assert "Sam Lee: replied (1 of 2)" in await (await ann.say("/replied sam yes")).tap(
        "I meant Sam Lee"
    )


async def test_good_news_stands(world, ann):
    await ann.say("/sent acme #jobs")
    for news in ("interview", "rejected"):
        world.wait(days=10)
        await ann.say(f"/replied acme {news}")
    assert [(each["outcome"], each["news"]) for each in await entries(ann)] == [("yes", "good")]


async def test_a_known_name_may_hold_a_news_word_or_a_phrase(ann):
    await ann.say('/replied "Special Offer" yes, "Stoke on Trent" no')
    assert "Special Offer: no reply" in await ann.say("/replied special offer no")
    assert "How did it go with Special Offer" in await ann.say("/replied special offer")
    assert "Stoke on Trent: waiting" in await ann.say("/sent stoke on trent")


@pytest.mark.parametrize(
    "slip", ["/replid sam yes", "/answered sam yes", "/ghosted sam", "replied sam yes"]
)
async def test_a_slip_for_replied_is_not_logged_as_your_own_answer(ann, slip):
    await ann.say("/replied sam no", slip)
    assert len(await entries(ann)) == 1


async def test_a_note_has_a_limit(ann):
    assert "up to 200" in await ann.say(f"/sent sam note: {'x' * 201}")


@pytest.mark.parametrize("said", ["nothing yet", "didn't yet", "no reply yet", "still nothing"])
async def test_not_yet_is_still_waiting_in_a_command_too(ann, said):
    assert "Still waiting" in await ann.say("/sent sam", f"/replied sam {said}")
    assert [each["outcome"] for each in await entries(ann)] == ["waiting"]


async def test_small_talk_is_not_the_name_that_was_asked_for(ann):
    assert "logged nothing" in await ann.say("/sent", "what")
    assert "Will: waiting" in await ann.say("will")


async def test_a_question_is_about_its_subject(ann):
    assert "Sam: 0 of 1" in await ann.say("/replied will yes, sam no", "when will sam reply")


async def test_a_pronoun_offers_the_only_person_who_is_awaited(ann):
    assert "Sam: replied" in await (await ann.say("/sent sam", "he replied")).tap("They replied")
    assert not (await ann.say("/sent sam", "/sent bob", "he replied")).labels


async def test_an_edit_to_a_new_name_offers_to_add_them(ann):
    card = await ann.say("/replied sam no", "texted sam")
    question = await ann.edit(card, "texted bob")
    assert [each["name"] for each in await entries(ann)] == ["Sam", "Sam"]
    assert "Corrected" in await question.tap("Yes, add Bob")
    assert "changed since" in await question.tap("Yes, add Bob")
    assert "Corrected" in await ann.edit(card, "texted bob yesterday")
    assert sorted(each["name"] for each in await entries(ann)) == ["Bob", "Sam"]


async def test_an_offer_to_log_takes_a_typed_answer(ann):
    await ann.say("/replied sam no")
    assert "Nothing was changed" in await ann.say("sam hasn't replied yet", "no")
    assert "Sam: waiting" in await ann.say("sam hasn't replied yet", "yes")


@pytest.mark.parametrize(
    ("days", "said", "attempts"),
    [
        (10, "followed up with acme", 1),
        (10, "/sent acme follow-up yesterday", 1),
        (10, "emailed acme", 2),
        (100, "followed up with acme", 2),
    ],
)
async def test_a_follow_up_that_says_so_joins_an_overdue_attempt(world, ann, days, said, attempts):
    await ann.say("/sent acme")
    world.wait(days=days)
    await ann.say(said)
    assert [each["name"] for each in await entries(ann)] == ["Acme"] * attempts
