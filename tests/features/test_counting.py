"""The counts are right for people who log good news and ignore the rest."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.core.messages import Forward
from tests.transfer.talk import erase, exported, history, imported


async def outcomes(user):
    """What is stored, oldest first."""
    return [outcome for _, outcome in await history(user)]


async def apply_to(user, firms, tag, replies):
    await user.say("/sent " + "\n".join(f"{firm} {tag}" for firm in firms))
    user.world.wait(hours=5)
    await user.say("/replied " + "\n".join(f"{firm} yes" for firm in firms[:replies]))


def firms(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


async def one_reply_then_five_silences(user, tag=""):
    await user.say(f"/sent sam {tag}", "/replied sam yes")
    for _ in range(5):
        user.world.wait(days=4)
        card = await user.say(f"/sent sam {tag}")
        if tag and "New attempt" in card.labels:
            await card.tap("New attempt")
    user.world.wait(days=4)


# An attempt past its wait


async def test_ignored_applications_count_as_no_reply(world, ann):
    await apply_to(ann, firms("firm", 50), "#jobs", replies=14)
    world.wait(weeks=3)
    assert await world.check_ins()
    card = await ann.say("/odds #jobs")
    assert "14 of 50" in card
    assert "Bayesian 29% · frequentist 28%" in card
    assert "36 are unconfirmed, and count as no reply." in card
    assert "No reply to all" in str(await card.tap("Settle"))


async def test_a_comparison_counts_what_was_left_waiting(world, ann):
    await apply_to(ann, firms("friend", 9), "#referral", replies=5)
    await apply_to(ann, firms("firm", 50), "#cold", replies=13)
    await ann.say("/sent acme #cold")
    world.wait(weeks=3)
    card = await ann.say("/compare #referral #cold")
    assert "#referral: 5 of 9" in card
    assert "#cold: 13 of 51" in card
    assert "More replies per try: #referral" in card
    assert "unconfirmed" in card
    assert "Settle" in card.labels


async def test_unanswered_messages_days_apart_each_count(ann):
    await one_reply_then_five_silences(ann)
    assert "1 of 6" in await ann.say("/odds sam")
    assert len(re.findall(r"^\d\. ", (await ann.say("/history sam")).text, re.MULTILINE)) == 6


async def test_an_attempt_counts_from_the_end_of_its_wait(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=47, minutes=59)
    card = await ann.say("/odds sam")
    assert "nothing counted yet" in card
    assert "unconfirmed" not in card
    world.wait(minutes=2)
    card = await ann.say("/odds sam")
    assert "0 of 1" in card
    assert "1 is unconfirmed, and counts as no reply." in card


async def test_any_answer_still_settles_an_overdue_attempt(world, ann):
    await ann.say("/sent sam")
    world.wait(days=200)
    card = await ann.say("/replied sam yes")
    assert "1 of 1" in card
    assert "unconfirmed" not in card


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("/odds sam", "1 of 6"),
        ("/people", "1 of 6"),
        ("/hope sam", "1 of 6"),
        ("/chart sam", "1 of 6"),
        ("/streaks sam", "After a silence: 0 of 4"),
        ("/accuracy", "6 outcomes"),
        ("/together sam", "1 of 6"),
    ],
)
async def test_every_card_has_the_same_count_and_says_what_is_unconfirmed(ann, command, count):
    member = ann.within()
    await one_reply_then_five_silences(member)
    card = await member.say(command)
    assert count in card
    assert re.search(r"5 (are )?unconfirmed", card.text)


@pytest.mark.parametrize("command", ["/odds #jobs", "/chart #jobs", "/people #jobs"])
async def test_a_tag_has_the_same_count_everywhere(ann, command):
    await one_reply_then_five_silences(ann, "#jobs")
    assert "1 of 6" in await ann.say(command)


async def test_a_pool_sets_apart_attempts_younger_than_their_wait(world, ann):
    await ann.say("/sent acme #jobs")
    world.wait(days=3)
    await ann.say("/sent globex #jobs", "/sent initech #jobs", "/replied initech yes")
    assert "0 of 1" in await ann.say("/odds #jobs")
    world.wait(days=3)
    assert "1 of 3" in await ann.say("/odds #jobs")


async def test_an_overdue_attempt_is_exported_as_waiting(world, ann):
    await ann.say("/sent sam")
    world.wait(days=9)
    assert "0 of 1" in await ann.say("/odds sam")
    assert await outcomes(ann) == ["waiting"]
    assert b'"outcome":"waiting"' in await exported(ann, "json")


@pytest.mark.parametrize("whose", ["", "#jobs"])
@pytest.mark.parametrize(
    ("hours", "wait", "before", "after"),
    [(72, "2 weeks", "1 of 2", "1 of 1"), (30, "24 hours", "1 of 1", "1 of 2")],
)
async def test_changing_a_wait_moves_what_is_overdue(world, ann, whose, hours, wait, before, after):
    async def counts():
        cards = [await ann.say(command) for command in ("/odds acme", "/odds #jobs", "/people")]
        return {re.search(r"\d+ of \d+", card.text)[0] for card in cards}

    await ann.say("/replied acme yes 200 days ago #jobs", "/sent acme #jobs")
    world.wait(hours=hours)
    assert await counts() == {before}
    changed = await ann.say(f"/settings wait {whose} {wait}")
    assert await counts() == {after}
    await changed.tap("Undo")
    assert await counts() == {before}


async def test_the_wait_of_a_tag_leaves_other_attempts_alone(world, ann):
    await ann.say("/sent acme #jobs", "/sent sam")
    world.wait(days=3)
    await ann.say("/settings wait #jobs 2 weeks")
    assert "0 of 1" in await ann.say("/odds sam")


async def test_a_guess_is_scored_against_an_ignored_silence(world, ann):
    await ann.say("/guess sam 90%", "/sent sam")
    world.wait(days=3)
    assert "Your guesses 0.810" in await ann.say("/accuracy")


async def test_a_guess_made_while_waiting_is_scored_against_the_silence(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=1)
    await ann.say("/guess sam 90%")
    world.wait(days=3)
    assert "Your guesses 0.810" in await ann.say("/accuracy")


async def test_a_guess_is_not_scored_again_by_the_next_reply(world, ann):
    await ann.say("/guess sam 90%", "/sent sam")
    world.wait(days=3)
    card = await ann.say("/sent sam", "/replied sam yes", "/accuracy")
    assert "On the 1 you guessed" in card
    assert "Your guesses 0.810" in card


# Which attempt a /sent means


async def test_sent_within_the_wait_is_a_follow_up_that_does_not_restart_it(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=40)
    assert "New attempt" in (await ann.say("/sent sam")).labels
    world.wait(hours=9)
    assert "0 of 1" in await ann.say("/odds sam")
    assert "followed up" in await ann.say("/history sam")


async def test_a_follow_up_can_be_made_a_new_attempt(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=5)
    await (await ann.say("/sent sam")).tap("New attempt")
    assert await outcomes(ann) == ["waiting", "waiting"]
    assert "followed up" not in await ann.say("/history sam")


async def test_sent_past_an_untagged_wait_is_a_new_attempt_unless_switched(world, ann):
    await ann.say("/sent sam")
    world.wait(days=3)
    card = await ann.say("/sent sam")
    assert await outcomes(ann) == ["waiting", "waiting"]
    await card.tap("Same attempt")
    assert await outcomes(ann) == ["waiting"]
    assert "followed up" in await ann.say("/history sam")


@pytest.mark.parametrize("again", ["/sent acme", "/sent acme #jobs"])
@pytest.mark.parametrize(("days", "attempts"), [(10, 1), (89, 1), (91, 2), (305, 2)])
async def test_chasing_an_application_is_a_follow_up_for_90_days(world, ann, again, days, attempts):
    await ann.say("/sent acme #jobs")
    world.wait(days=days)
    await ann.say(again)
    assert await outcomes(ann) == ["waiting"] * attempts


async def test_chasing_an_application_marked_no_reply_is_a_follow_up(world, ann):
    await ann.say("/sent acme #jobs")
    world.wait(days=3)
    await ann.say("/replied acme no")
    world.wait(days=7)
    await ann.say("/sent acme #jobs")
    assert len(await outcomes(ann)) == 1


@pytest.mark.parametrize(
    ("tags", "attempts"),
    [("#jobs #frontend", 2), ("#design", 2), ("#jobs", 1), ("#jobs #backend #remote", 1)],
)
async def test_other_tags_mean_a_second_role(world, ann, tags, attempts):
    await ann.say("/sent acme #jobs #backend")
    world.wait(hours=1)
    await ann.say(f"/sent acme {tags}")
    assert await outcomes(ann) == ["waiting"] * attempts


@pytest.mark.parametrize(("second", "attempts"), [("9 days ago", 1), ("5 days ago", 2)])
async def test_a_typed_date_decides_what_sent_means(ann, second, attempts):
    await ann.say("/sent sam 10 days ago", f"/sent sam {second}")
    assert await outcomes(ann) == ["waiting"] * attempts


# Which attempt a /replied means


async def two_roles(user):
    await user.say("/sent acme #backend")
    user.world.wait(hours=1)
    await user.say("/sent acme #frontend")
    user.world.wait(days=3)


async def test_tags_choose_among_waiting_attempts(ann):
    await two_roles(ann)
    await ann.say("/replied acme no #backend")
    rows = (await exported(ann)).decode().splitlines()[1:]
    assert [row.split(",")[2:5] for row in rows] == [
        ["no", "them", "backend"],
        ["waiting", "them", "frontend"],
    ]


async def test_among_attempts_with_the_same_tags_the_latest_is_settled(ann):
    await ann.say("/sent sam 9 days ago", "/sent sam 4 days ago", "/replied sam yes")
    assert await outcomes(ann) == ["waiting", "yes"]


@pytest.mark.parametrize(
    ("choice", "stored"), [("#backend", ["yes", "waiting"]), ("#frontend", ["waiting", "yes"])]
)
async def test_among_attempts_with_different_tags_it_asks(ann, choice, stored):
    await two_roles(ann)
    question = await ann.say("/replied acme yes")
    assert await outcomes(ann) == ["waiting", "waiting"]
    await question.tap(choice)
    assert await outcomes(ann) == stored


async def test_the_attempt_with_no_tag_can_be_chosen(ann):
    await ann.say("/sent acme 9 days ago", "/sent acme #backend")
    await (await ann.say("/replied acme yes")).tap("No tag")
    assert await outcomes(ann) == ["yes", "waiting"]


async def test_a_yes_the_day_after_no_reply_is_a_late_reply(world, ann):
    for _ in range(4):
        card = await ann.say("/sent bob")
        world.wait(days=2)
        await card.tap("No reply")
        world.wait(days=1)
        await ann.say("/replied bob yes")
        world.wait(days=4)
    assert "4 of 4" in await ann.say("/odds bob")
    assert "After a reply: 3 of 3" in await ann.say("/streaks bob")


@pytest.mark.parametrize(
    ("tag", "days", "count"),
    [("", 29, "1 of 1"), ("", 31, "1 of 2"), ("#jobs", 89, "1 of 1"), ("#jobs", 91, "1 of 2")],
)
async def test_how_late_a_late_reply_can_be(world, ann, tag, days, count):
    await ann.say(f"/sent acme {tag}")
    world.wait(days=3)
    await ann.say("/replied acme no")
    world.wait(days=days)
    assert count in await ann.say("/replied acme yes")


@pytest.mark.parametrize(("outcome", "count"), [("yes", "1 of 2"), ("no", "0 of 2")])
async def test_an_answer_can_be_made_a_separate_entry(world, ann, outcome, count):
    await ann.say("/sent sam", "/replied sam no")
    world.wait(hours=5)
    await (await ann.say(f"/replied sam {outcome}")).tap("Separate entry")
    assert count in await ann.say("/odds sam")
    assert await outcomes(ann) == ["no", outcome]


async def test_no_no_no_yes_about_one_message_is_one_reply(world, ann):
    await ann.say("/sent sam")
    for outcome in ("no", "no", "no", "yes"):
        world.wait(hours=2)
        card = await ann.say(f"/replied sam {outcome}")
    assert "1 of 1" in card


@pytest.mark.parametrize(("hours", "count"), [(47, "0 of 1"), (49, "0 of 2")])
async def test_a_second_no_is_the_same_silence_for_one_wait(world, ann, hours, count):
    await ann.say("/sent sam")
    world.wait(days=3)
    await ann.say("/replied sam no")
    world.wait(hours=hours)
    assert count in await ann.say("/replied sam no")


async def test_plain_outcomes_are_each_an_entry(ann):
    assert "1 of 3" in await ann.say("/replied sam no", "/replied sam no", "/replied sam yes")


async def days_apart(user, *messages):
    for message in messages:
        user.world.wait(days=4)
        card = await user.say(message)
    return card


@pytest.mark.parametrize(
    ("story", "count"),
    [
        (["acme replied", "acme replied", "got an interview with acme"], "1 of 1"),
        (["acme interview", "followed up with acme", "acme rejected me"], "1 of 1"),
        (["acme replied", "nothing from acme", "acme interview"], "1 of 2"),
        (["acme replied", "texted acme", "acme interview"], "2 of 2"),
    ],
)
async def test_news_reaches_the_application_whatever_came_between(ann, story, count):
    await days_apart(ann, "/sent acme #jobs", *story)
    assert f"Acme: {count} replied" in await ann.say("/odds acme")
    card = await ann.say("/odds #jobs")
    assert "#jobs: 1 of 1 replied" in card
    assert "Good news 1 of 1" in card


async def test_chasing_after_an_interview_can_be_made_a_new_attempt(ann):
    card = await days_apart(ann, "/sent acme #jobs", "acme interview", "chased acme")
    assert "already counts as replied" in card
    await card.tap("New attempt")
    assert await outcomes(ann) == ["yes", "waiting"]


@pytest.mark.parametrize(
    "story",
    [
        ["mia replied", "texted mia", "mia replied"],
        ["mia warm", "/sent mia #dates", "mia replied"],
        ["mia replied", "/replied mia yes #dates"],
    ],
)
async def test_a_tagged_friend_can_answer_twice(ann, story):
    assert "2 of 2" in await days_apart(ann, "/sent mia #dates", *story)


async def test_a_message_after_good_news_is_a_new_attempt_unless_called_a_follow_up(ann):
    await days_apart(ann, "/sent sam #dating", "sam warm", "texted sam")
    assert await outcomes(ann) == ["yes", "waiting"]


async def test_news_of_a_second_application_leaves_the_first_ones_alone(ann):
    await days_apart(ann, "/sent acme #jobs", "acme rejected", "applied to acme", "acme interview")
    assert "Good news 0 of 1" in await ann.say("/odds #jobs")


@pytest.mark.parametrize("day", ["on thursday", "friday", "10 march"])
async def test_the_day_of_an_interview_is_a_note_on_the_waiting_application(world, ann, day):
    await ann.say("/sent acme #jobs")
    world.wait(days=1)
    assert day in await ann.say(f"/replied acme interview {day}")
    assert await outcomes(ann) == ["yes"]


@pytest.mark.parametrize("day", ["last friday", "10 march 2025"])
async def test_news_from_before_an_application_is_an_entry_of_its_own(ann, day):
    await ann.say("/sent acme #jobs", f"/replied acme interview {day}")
    assert sorted(await outcomes(ann)) == ["waiting", "yes"]


@pytest.mark.parametrize(
    "message",
    [
        *("sam no wait yes", "sam nope actually yep", "sam didnt wait yes"),
        *("/replied sam no on insta yes on whatsapp", "sam no on insta yes on whatsapp"),
        *("/sent sam insta", "/sent sam 2x", "/sent him"),
    ],
)
async def test_a_change_of_mind_or_a_stray_word_logs_nothing(ann, message):
    await ann.say("/sent sam", message)
    assert await outcomes(ann) == ["waiting"]


async def forward(user, minutes_ago):
    offer = await user.do(Forward, name="Sam", sent_at=int(user.world.now()) - 60 * minutes_ago)
    return await offer.tap("Yes, from Sam")


@pytest.mark.parametrize("minutes_ago", [31, 30, 29])
@pytest.mark.parametrize("start", ["/guess sam 50%", "/sent sam 5 hours ago"])
async def test_forwards_of_one_reply_count_once(ann, start, minutes_ago):
    await ann.say(start)
    await forward(ann, 30)
    card = await forward(ann, minutes_ago)
    assert "1 of 1" in card
    assert "2 of 2" in await card.tap("Separate entry")


async def test_a_second_forward_does_not_settle_another_attempt(ann):
    await ann.say("/sent sam 9 days ago", "/sent sam 5 hours ago")
    await forward(ann, 30)
    await ann.say("/sent sam")
    await forward(ann, 29)
    assert await outcomes(ann) == ["waiting", "yes", "waiting"]


async def test_a_forward_is_a_new_reply_hours_later_or_after_a_new_message(ann):
    await forward(ann, 300)
    assert "2 of 2" in await forward(ann, 30)
    await ann.say("/sent sam 20 minutes ago")
    assert "3 of 3" in await forward(ann, 10)


# /waiting and check-ins


async def test_waiting_lists_the_oldest_first_and_one_tap_settles_one(ann):
    await ann.say("/sent sam 3 days ago", "/sent alice 9 days ago", "/sent bob")
    card = await ann.say("/waiting")
    assert re.findall("Alice|Sam|Bob", card.text) == ["Alice", "Sam", "Bob"]
    assert "9 days" in card
    await card.tap("✅ Sam")
    await card.tap("❌ Bob")
    assert await history(ann) == [("Alice", "waiting"), ("Sam", "yes"), ("Bob", "no")]


async def test_no_reply_to_all_keeps_to_the_tag_and_to_the_overdue(ann):
    await ann.say("/sent sam 9 days ago", "/sent acme 5 days ago #jobs", "/sent globex #jobs")
    await (await ann.say("/waiting #jobs")).tap("No reply to all")
    assert await history(ann) == [("Sam", "waiting"), ("Acme", "no"), ("Globex", "waiting")]


async def test_confirming_the_overdue_changes_no_figure_and_one_undo_reverses_it(world, ann):
    async def figures():
        commands = ("/odds sam", "/odds #jobs", "/hope sam", "/streaks sam", "/accuracy")
        cards = [await ann.say(command) for command in commands]
        return [re.findall(r"\d+ of \d+|\d+%|0\.\d+", card.text) for card in cards]

    await ann.say("/outlook 60%", "/guess sam 80%")
    await one_reply_then_five_silences(ann)
    await ann.say("/guess sam 30%", "/sent sam", "/replied sam yes")
    await apply_to(ann, firms("firm", 30), "#jobs", replies=9)
    world.wait(days=9)
    await ann.say("/replied alice yes", "/sent bob")
    before, stored = await figures(), await outcomes(ann)

    confirmed = await (await ann.say("/waiting")).tap("No reply to all")
    assert (await outcomes(ann)).count("waiting") == 1
    assert "unconfirmed" not in await ann.say("/odds sam")
    assert await figures() == before

    await confirmed.tap("Undo")
    assert await outcomes(ann) == stored
    assert await figures() == before


async def days_of_check_ins(world, days):
    found = []
    for _ in range(days):
        world.wait(days=1)
        found += [world.time for _ in await world.check_ins()]
    return found


async def one_falls_due_each_day(user):
    for days in range(1, 31):
        await user.say(f"/settings wait #t{days} {days} days", f"/sent firm{days} #t{days}")


async def test_ignored_check_ins_slow_to_one_a_week(world, ann):
    await one_falls_due_each_day(ann)
    times = await days_of_check_ins(world, 20)
    gaps = [later - time for time, later in pairwise(times)]
    assert gaps == [timedelta(days=days) for days in (1, 1, 7, 7)]


async def test_check_ins_are_daily_again_once_the_user_returns(world, ann):
    await one_falls_due_each_day(ann)
    assert len(await days_of_check_ins(world, 5)) == 3
    await ann.say("/people")
    assert len(await days_of_check_ins(world, 3)) == 3


async def test_a_check_in_opens_the_waiting_list(world, ann):
    await ann.say("/sent sam", "/sent alice")
    world.wait(days=3)
    (nudge,) = await world.check_ins()
    assert {"✅ Sam", "❌ Sam", "✅ Alice"} <= set((await nudge.tap("Open")).labels)


# Words and days


@pytest.mark.parametrize("command", ["/people", "/history", "/waiting"])
async def test_a_list_keeps_to_its_tag(ann, command):
    card = await ann.say("/sent acme #jobs", "/sent sam", f"{command} #jobs")
    assert "Acme" in card
    assert "Sam" not in str(card)


@pytest.mark.parametrize(
    "command", ["/people", "/waiting", "/accuracy", "/undo", "/privacy", "/erase", "/import"]
)
async def test_stray_words_are_refused(ann, command):
    await ann.say("/replied sam yes", "/sent alice")
    refusal = await ann.say(f"{command} banana")
    assert await outcomes(ann) == ["yes", "waiting"]
    assert refusal.text != (await ann.say(command)).text


async def log_a_day_in_singapore_and_move(user, command):
    user.world.time = datetime(2026, 12, 15, 12, tzinfo=ZoneInfo("Asia/Singapore"))
    await user.say("/timezone Singapore", command, "/timezone Los Angeles")


@pytest.mark.parametrize("command", ["/replied sam yes 10 december", "/sent sam 10 december"])
async def test_a_typed_day_stays_when_the_time_zone_changes(ann, command):
    await log_a_day_in_singapore_and_move(ann, command)
    assert "10 Dec" in await ann.say("/history sam")
    assert b"Sam,2026-12-10" in await exported(ann)


async def test_follow_ups_and_typed_days_survive_an_export(ann):
    await log_a_day_in_singapore_and_move(ann, "/sent acme 10 december #jobs")
    before = await ann.say("/sent acme", "/history acme")
    assert "10 Dec" in before
    assert "followed up" in before
    copy = await exported(ann, "json")
    await erase(ann)
    await imported(ann, copy)
    assert (await ann.say("/history acme")).text == before.text
