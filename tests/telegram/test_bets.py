"""A card that a whole group taps."""

import pytest

from tests.fake_telegram import faults, until
from tests.telegram.rig import FRIEND

ASK = f"/sent@heardback_bot {FRIEND}"
EDIT = "editMessageText"


@pytest.fixture
def group(telegram):
    group = telegram.group()
    group.privacy_mode = True
    return group


@pytest.fixture
def asker(ann, group):
    return ann.user.within(group)


@pytest.fixture
def members(telegram, group):
    return [telegram.user(100 + n, f"Guesser{n:02}").within(group) for n in range(20)]


async def guess(members, card):
    """All tap at once. Gives their toasts."""
    taps = [member.tap(card, "30%") for member in members]
    return [await tap.answer() for tap in taps]


def edits(telegram):
    return [call.params["text"] for call in telegram.calls_to(EDIT)]


def is_settled(card):
    return "30%" not in card.labels


async def with_an_edit_waiting(bot, asker, members):
    """The first guess is shown at once, and the group's pace holds back the second."""
    bot.settings["MESSAGES_PER_SECOND"] = None
    await bot.start()
    card = await asker.ask(ASK)
    await guess(members[:1], card)
    await asker.reply()
    await guess(members[1:2], card)
    return card


async def test_twenty_guesses_at_once_are_all_counted_in_few_edits(telegram, bot, asker, members):
    bot.settings["MESSAGES_PER_SECOND"] = None
    await bot.start()
    card = await asker.ask(ASK)
    assert all("30%" in toast for toast in await guess(members, card))
    await bot.drained()
    assert "20 have guessed" in card.text
    assert len(edits(telegram)) <= 3
    assert asker.chat.bot_messages == [card]


async def test_live_replies_pass_a_waiting_edit(bot, asker, members):
    card = await with_an_edit_waiting(bot, asker, members)
    for member in (asker, members[0]):
        assert await member.ask("/people@heardback_bot") is not card


async def test_settling_replaces_a_waiting_edit(telegram, bot, asker, members):
    card = await with_an_edit_waiting(bot, asker, members)
    await asker.tap(card, "No reply").answer()
    await bot.drained()
    assert is_settled(card)
    assert len(edits(telegram)) == 2


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("effect", [faults.SERVER_ERROR, faults.too_many_requests(), faults.STALL])
async def test_no_guess_lands_after_settling(telegram, bot, asker, members, effect, restart):
    await bot.start()
    card = await asker.ask(ASK)
    fault = telegram.fail(EDIT, effect)
    await guess(members, card)
    await until(lambda: fault.hits)
    await asker.tap(card, "No reply").answer()
    await until(lambda: bot.rows("outbox") <= 2)  # the newest, and one that is on its way
    if restart:
        await bot.kill()
    fault.clear()
    if restart:
        await bot.start()
    await bot.drained()
    assert is_settled(card)
    assert asker.chat.bot_messages == [card]


async def test_forgetting_withdraws_a_waiting_edit(telegram, bot, asker, members):
    await with_an_edit_waiting(bot, asker, members)
    question = await asker.ask(f"/forget@heardback_bot {FRIEND}")
    asker.tap(question, "Forget")
    await bot.drained()
    # Edits of shared cards go in order, so this one would come after the withdrawn one.
    asker.chat.unread.clear()
    later = await asker.ask("/sent@heardback_bot Someone")
    await guess(members[:1], later)
    assert await asker.reply() is later


async def test_erasing_withdraws_a_waiting_edit(bot, ann, asker, members):
    await with_an_edit_waiting(bot, asker, members)
    ann.tap(await ann.ask("/erase"), "Erase")
    await ann.reply()
    later = await members[0].ask(ASK)
    await guess(members[1:2], later)
    assert await asker.reply() is later


async def test_a_card_that_cannot_be_edited_is_not_sent_anew(telegram, bot, asker, members):
    await bot.start()
    card = await asker.ask(ASK)
    fault = telegram.fail(EDIT, faults.bad_request("message to edit not found"))
    await guess(members[:1], card)
    await bot.drained()
    assert fault.hits == 1
    assert asker.chat.bot_messages == [card]


async def test_an_anonymous_admin_cannot_guess(bot, bob, group, asker, members):
    await bot.start()
    card = await asker.ask(ASK)
    assert "yourself" in await bob.user.within(group, anonymous=True).tap(card, "30%").answer()
    await guess(members[:2], card)
    await bot.drained()
    assert "2 have guessed" in card.text


async def test_a_bet_stays_in_its_topic(telegram, bot, ann, members):
    await bot.start()
    forum = telegram.group("supergroup")
    topic = ann.within(forum).open_topic()
    asker = ann.user.within(forum, topic)
    card = await asker.ask(ASK)
    await guess([member.within(forum, topic) for member in members[:3]], card)
    await until(lambda: "3 have guessed" in card.text)
    asker.tap(card, "No reply")
    await bot.drained()
    assert is_settled(card)
    assert card.topic == topic
    assert forum.bot_messages == [card]


async def test_guesses_follow_a_move_to_a_supergroup(telegram, bot, asker, members):
    await bot.start()
    card = await asker.ask(ASK)
    hold = telegram.fail(EDIT, faults.STALL)
    await guess(members[:2], card)
    supergroup = asker.move_to_supergroup()
    hold.clear()
    await bot.drained()
    assert not supergroup.bot_messages

    outcome = await asker.ask(f"/replied@heardback_bot {FRIEND} no")
    assert "Closest, 30%: Guesser00 +1" in outcome.text


async def test_the_bot_never_speaks_unprompted(bot, ann, asker, members):
    bot.run_with(chore_seconds=0.05)
    await bot.start()
    card = await asker.ask(f"{ASK} 1 day ago")
    await guess(members[:3], card)
    members[0].say("no chance, surely")
    members[1].leave()
    await bot.drained()
    await bot.kill()
    await bot.start()
    await ann.log()
    await bot.drained()
    assert asker.chat.bot_messages == [card]
