"""Cards answer first, in words, and show only what they have data for."""

import pytest

from bot.core.registry import COMMANDS
from bot.core.text import in_words
from tests.features.test_odds import outcomes


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.004, "under 1 in 100"),
        (0.05, "about 1 in 20"),
        (0.08, "about 1 in 10"),
        (0.25, "about 3 in 10"),
        (0.99, "better than 9 in 10"),
    ],
)
def test_a_chance_in_words_is_never_certain(chance, words):
    assert in_words(chance) == words


async def test_odds_lead_with_the_answer_and_show_the_recent_run(ann):
    card = await ann.say("/outlook neutral", outcomes("sam", 12, 5), "/odds sam")
    rows = card.text.splitlines()
    assert rows[0] == "Sam: 12 of 17 replied"
    assert rows[1].startswith("Next time: about")
    assert rows[4:] == ["Lately ✅✅✅✅✅❌❌❌❌❌"]
    assert max(map(len, rows)) <= 32
    assert card.labels == ["Why?", "Chart", "More"]


async def test_the_fullest_card_has_twelve_lines(world, ann):
    await ann.say("/replied sam yes 1 feb", "/sent sam 5 days ago #a", "/sent sam #b")
    await world.sql("UPDATE entries SET news = 'bad' WHERE outcome = 'yes'")
    card = await ann.say("/guess sam 40%", "/outlook sam wary", "/odds sam")
    assert len(card.text.splitlines()) == 12
    assert "Good news" in card


async def test_good_news_has_both_estimates(world, ann):
    for name, news in (("acme", "good"), ("hooli", "bad")):
        await ann.say(f"/replied {name} yes #a")
        await world.sql(f"UPDATE entries SET news = '{news}' WHERE news IS NULL")
    await ann.say(outcomes("globex", 0, 2, "#a"), outcomes("wonka", 3, 0, "#b"))
    good = "Good news 1 of 4\nBayesian 33% · frequentist 25%"
    assert good in await ann.say("/odds #a")
    assert "Good news 0 of 1\nBayesian 33% · frequentist 0%" in await ann.say("/odds hooli")
    assert "news" not in await ann.say("/odds #b")
    compared = await ann.say("/compare #a #b")
    assert "replies per try: #b" in compared
    assert "Good news: 1 of 4 · 0 of 3" in compared
    assert len(compared.text.splitlines()) <= 10
    by_news = await compared.tap("Compare good news")
    assert "good news per try: #a" in by_news
    assert "#a: 1 of 4\nBayesian 33% · frequentist 25%" in by_news
    assert (await by_news.tap("Compare replies")).text == compared.text


async def test_a_group_is_never_asked_about_its_outlook(ann):
    assert "A mix" not in (await ann.within().say("/replied sam no", "/odds sam")).labels


async def test_hope_leads_with_the_message_that_is_waiting(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=30)
    assert (await ann.say("/hope sam")).text.splitlines()[1] == "Waiting 30 hours"


@pytest.mark.parametrize("silences", [[], ["/replied sam no"]])
async def test_an_outlook_alone_ends_no_hope(ann, silences):
    card = await ann.say("/outlook 1%", *silences, "/hope sam")
    assert "Probably not" not in card


async def test_hope_names_no_long_run_of_silences(ann):
    card = await ann.say(outcomes("sam", 8, 12), "/hope sam")
    assert "The count doesn't settle it" in card


async def test_help_opens_short_and_its_topics_hold_every_command(ann):
    card = await ann.say("/help")
    assert card.text.count("/") <= 10
    assert "sam replied" in card
    assert "sam replied" not in await ann.within().say("/help")
    topics = "".join([(await ann.tap(card, label)).text for label in card.labels])
    missing = [name for name in COMMANDS if f"/{name} – " not in topics]
    assert missing == [name for name, each in COMMANDS.items() if not each.works(private=True)]


async def test_log_likelihoods_belong_to_markov(ann):
    assert "likelihood" not in await ann.say(outcomes("sam", 5, 5), "/streaks sam")
    assert "Log-likelihood" in await ann.say("/markov AABBA")


@pytest.mark.parametrize(
    ("change", "undone"),
    [
        ("/rename dave to Flakey", "renaming Dave to Flakey"),
        ("/archive dave", "archiving Dave"),
        ("/outlook dave wary", "the change to your outlook for Dave"),
        ("/settings checkins off", "the change to check-ins"),
        ("/timezone Berlin", "changing your time zone to Berlin"),
    ],
)
async def test_an_undo_reads_as_undone(ann, change, undone):
    assert f"Undone: {undone}." in await ann.say("/replied dave no", change, "/undo")


async def test_with_no_tries_the_forecast_says_what_it_goes_by(ann):
    assert "6 in 10,\ngoing by people in general." in await ann.say("/odds sam")
    assert "in general" not in await ann.say("/replied sam no", "/odds sam")


async def test_hope_says_when_the_latest_run_disagrees(ann):
    assert "lately" not in await ann.say(outcomes("sam", 20, 0), "/hope sam")
    assert "But lately it is 1 of 10." in await ann.say(outcomes("sam", 0, 9), "/hope sam")
    card = await ann.say(outcomes("bob", 0, 40), outcomes("bob", 4, 0), "/hope bob")
    assert "Probably not" in card
    assert "But lately it is 4 of 10." in card


async def test_a_list_counts_so_far_for_those_who_are_waiting(ann):
    assert "Sam: waiting (1 of 1 so far)" in await ann.say("/replied sam yes", "/sent sam\nbob")


@pytest.mark.parametrize("command", ["/odds", "/people", "/history", "/waiting"])
async def test_a_tag_in_use_needs_no_hash(ann, command):
    await ann.say("/sent acme #jobs")
    assert (await ann.say(f"{command} Jobs")).text == (await ann.say(f"{command} #jobs")).text


async def test_a_name_comes_before_a_tag(ann):
    assert "Steve Jobs" in await ann.say("/replied Steve Jobs no #jobs", "/odds jobs")


async def test_hope_takes_no_tag_for_a_stranger(ann):
    assert "/odds #jobs" in await ann.say("/replied acme no #jobs", "/hope jobs")


async def test_a_slip_in_a_tag_is_mended_in_a_tap(world, ann):
    await ann.say("/sent acme #jobs")
    world.wait(days=3)
    card = await (await ann.say("/replied acme yes #job")).tap("I meant #jobs")
    assert "#jobs: 1 of 1" in card
    assert "Nothing is tagged" in await ann.say("/odds #job")
    await card.tap("Undo")
    assert "Acme #jobs" in await ann.say("/waiting")


async def test_a_tag_is_questioned_only_when_it_is_new(ann):
    assert "I meant #jobs" in (await ann.say("/sent acme #jobs", "/sent hooli #job")).labels
    assert "I meant #jobs" not in (await ann.say("/sent wonka #job")).labels


async def test_a_tap_on_a_command_in_a_groups_help_reaches_this_bot(ann):
    assert "/odds@heardback_bot – " in await ann.within().say("/help")


async def test_a_chain_of_six_states_fits_a_phone(ann):
    card = await ann.say("/markov ABCDEFABDCEFFEDCBAACEBDF")
    assert max(map(len, card.text.splitlines())) <= 37
