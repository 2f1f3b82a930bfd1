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
    for words in (good, "Good news 0 of 3", "replies per try: #b", "good news per try: #a"):
        assert words in compared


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
