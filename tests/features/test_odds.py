"""The reference values, as they reach the user."""

import pytest


def outcomes(name, yes, no, tail=""):
    return "/replied " + "\n".join(
        f"{name} {answer} {tail}" for answer in ["yes"] * yes + ["no"] * no
    )


async def test_no_data_is_never_zero(ann):
    assert "Bayesian 50% · frequentist no data" in await ann.say("/odds sam")


async def test_hope_after_two_silences(ann):
    card = await ann.say(outcomes("sam", 0, 2), "/hope sam")
    assert "The | marks a 30% reply rate.\nTheirs is higher: 34% likely." in card
    assert "4 more silences" in card


@pytest.mark.parametrize("line", ["0%", "100%"])
async def test_a_line_at_either_end_is_refused(ann, line):
    assert "between" in await ann.say(f"/hope sam {line}")


async def test_a_persons_outlook_beats_their_tags_which_beats_the_books(ann):
    await ann.say("/replied acme no #jobs")
    for setting, mean in [("hopeful", "50%"), ("#jobs 10%", "7%"), ("acme 40%", "27%")]:
        assert f"Bayesian {mean}" in await ann.say(f"/outlook {setting}", "/odds acme")
    assert "Bayesian 7%" in await ann.say("/outlook acme default", "/odds acme")


async def test_tags_are_pooled_and_compared(ann):
    await ann.say(outcomes("acme", 3, 3, "#warm"), outcomes("globex", 1, 13, "#cold"))
    assert "next ten: 65%" in await ann.say("/odds #Cold")
    assert "More replies per try: #warm\n89% likely" in await ann.say("/compare #cold #warm")


async def test_a_tags_pool_leaves_out_young_attempts(world, ann):
    await ann.say("/sent acme #jobs\nglobex #jobs", "/replied acme yes", "/replied hooli no #jobs")
    young = await ann.say("/odds #jobs")
    assert "0 of 1" in young
    assert "1 replied, 1 waiting" in young
    world.wait(hours=48)
    assert "1 of 3" in await ann.say("/odds #jobs")


async def test_the_chance_that_a_reply_still_comes(world, ann):
    await ann.say("/sent sam")
    world.wait(minutes=360)
    card = await ann.say("/odds sam")
    assert "Next time: about 6 in 10" in card
    assert "Waiting 6 hours\nReply by Wed 12:00: 21% chance" in card
    world.wait(days=2)
    assert "unconfirmed" in await ann.say("/odds sam")


async def test_the_forecast_learns_in_the_order_outcomes_became_known(world, ann):
    first = await ann.say("/sent sam")
    world.wait(hours=1)
    await (await ann.say("/sent sam")).tap("New attempt", "Replied")
    world.wait(hours=1)
    await first.tap("No reply")
    usual = (0.93 + 6 * 0.6) / (1.93 + 6)
    more = await (await ann.say("/odds sam")).tap("More")
    assert f"Next time: {(0.9 + 3 * usual) / (1.9 + 3):.0%}" in more


async def test_the_forecast_reads_one_book_only(ann, bob):
    await bob.say(outcomes("sam", 0, 9))
    await ann.within().say(outcomes("sam", 0, 9))
    assert "Next time: about 6 in 10" in await ann.say("/odds sam")


async def test_the_outlook_is_offered_once_and_is_no_change_to_undo(ann):
    offer = await ann.say("/replied sam no", "/odds sam")
    assert "A mix" not in (await ann.say("/odds sam")).labels
    assert "25% outlook" in await offer.tap("Mostly cold")
    assert "Undone: Sam, no reply" in await ann.say("/undo", "/undo")


async def test_accuracy_scores_each_outcome_on_those_before_it(ann):
    card = await ann.say(outcomes("sam", 2, 0), "/accuracy")
    assert f"Frequentist {(0.5**2 + 0) / 2:.3f}" in card
    assert f"Bayesian {(0.5**2 + (1 / 3) ** 2) / 2:.3f}" in card
    assert "Too little to tell" in card


async def test_accuracy_names_a_clear_winner(ann):
    await ann.say("/replied " + "\n".join(f"person{number} yes" for number in range(49)))
    assert "Too little to tell" in await ann.say("/accuracy")
    await ann.say("/replied sam yes")
    assert "Clearly best: forecast" in await ann.say("/accuracy")


async def test_a_long_history_gets_the_same_answers_from_a_job(ann, monkeypatch):
    await ann.say(outcomes("sam", 7, 5))
    quick = [(await ann.say(each)).text for each in ("/streaks sam", "/accuracy")]
    monkeypatch.setattr("bot.core.turn.QUICK_ROWS", 0)
    assert [(await ann.say(each)).text for each in ("/streaks sam", "/accuracy")] == quick


async def test_asking_about_a_sign_or_a_sum_stores_nothing(world, ann):
    for command in ("/invite netflix", "/coin HHT", "/fair HH", "/bayes 5 90 20", "/markov ABBA"):
        await ann.say(command)
    assert await world.sql("SELECT * FROM books") == []


async def test_signs_combine_and_each_counts_once(ann):
    await ann.say("/invite coffee", "70% 40%", "/invite netflix from sam")
    assert "19% after" in await ann.say("/invite netflix from sam")
    both = await ann.say("/invite coffee from sam")
    assert "29% after" in both
    assert "netflix: 19%" in both
    assert "1% after" in await ann.say("/invite not netflix from sam")


async def test_a_signs_own_record(ann):
    card = await ann.say("/invite netflix")
    assert "Bayesian 46% · frequentist 100%" in await card.tap("It was interest")
    assert "already" in await card.tap("It wasn't")


async def test_five_hundred_signs_on_one_person_fit_a_message(ann):
    for number in range(500):
        name = f"{'s' * 60}{number}"
        card = await ann.say(f"/invite {name} 99% 1%", f"/invite {name} from sam")
    assert ">99% after" in card
    assert "500 signs" in await card.tap("More")


@pytest.mark.parametrize(
    "command",
    [
        "/coin " + "HT" * 2040,
        "/coin " + "H" * 4080,
        "/fair " + "H" * 4000 + "T 99% 1/1000000",
        "/bayes 0.000001% 0.000001% 0.000001%",
        "/bayes 100% 100% 0%",
        "/markov " + "ABCDEFFEDCBA" * 340,
        "/markov " + " ".join("😀" * 63 + state for state in "abcdefacebdfa"),
    ],
    ids=lambda command: command[:16],
)
async def test_extreme_sums_fit_a_message_and_a_chart(ann, command):
    card = await ann.say(command)
    assert "%" in card
    assert "nan" not in card.text.lower()
    if "Chart" in card.labels:
        assert (await card.tap("Chart")).file.content.startswith(b"\x89PNG")


async def test_a_tags_outlook_outlasts_untagged_entries_and_your_own_side(ann):
    await ann.say("/outlook #jobs 10%", "/replied acme no #jobs", "/me acme yes")
    assert "Bayesian 5%" in await ann.say("/replied acme no")


@pytest.mark.parametrize(
    "messages",
    [
        ["/invite coffee 70% 40% from sam"],
        ["/invite coffee from sam 70% 40%"],
        ["/invite coffee from sam", "70% 40%"],
    ],
)
async def test_a_new_sign_can_be_kept_on_someone_at_once(ann, messages):
    card = await ann.say(*messages)
    assert "Sam: 1 sign" in card
    assert "8% after" in card


async def test_a_sign_that_did_not_happen_has_no_outcome(ann):
    assert "Try /invite not netflix" in await ann.say("/invite not netflix yes")
    assert len((await ann.say("/invite netflix yes")).text.splitlines()) <= 8
