import pytest

from bot.core.messages import Moved, Tap
from tests.transfer.talk import erase, exported, imported
from tests.world import GROUP


@pytest.fixture
def room(world):
    return [world.user(number, f"Friend{number}").within() for number in range(1, 52)]


@pytest.fixture
async def bet(room):
    return await room[0].say("/sent dave")


async def test_guesses_are_counted_and_stay_hidden(room, bet):
    await room[1].tap(bet, "10%")
    await room[2].tap(bet, "10%")
    card = await room[2].tap(bet, "90%")
    assert "90%" in card.toast
    assert "2 have guessed" in card.text
    for shown in (card, await room[3].say("/accuracy"), await room[0].say("/odds dave")):
        assert "Friend3" not in shown.text
    assert "Closest, 90%: Friend3\n10%: Friend2" in await room[0].tap(card, "Replied")


@pytest.mark.parametrize("guessers", [2, 50])
async def test_the_card_fits_a_phone(room, bet, guessers):
    for number, member in enumerate(room[1 : guessers + 1]):
        await member.tap(bet, f"{number % 5 * 20 + 10}%")
    shown = (await bet.tap("No reply")).text.splitlines()
    assert len(shown) <= 8
    assert max(map(len, shown)) <= 34


async def test_nothing_else_is_another_members_to_tap(world, room, bet):
    before = await world.sql("SELECT * FROM entries")
    for label in ("Replied", "No reply", "Undo"):
        assert "someone else's" in (await room[1].tap(bet, label)).toast
    data = bet.key("10%").data
    for forged in (data.replace("0.1", "0.2"), data[:8] + '["","settle",2,"yes"]'):
        assert "someone else's" in (await room[1].do(Tap, data=forged)).toast
    assert "as yourself" in (await room[1].within(anonymous=True).tap(bet, "10%")).toast
    for elsewhere in (-7, room[1].id):
        assert "gone" in (await room[1].within(elsewhere).tap(bet, "10%")).toast
    assert await world.sql("SELECT * FROM entries") == before
    assert await world.sql("SELECT * FROM guesses") == []


async def test_undo_reopens_it_with_guesses_locked(room, bet):
    await room[1].tap(bet, "10%")
    settled = await bet.tap("Replied")
    assert "over" in (await room[1].tap(bet, "90%")).toast
    reopened = await settled.tap("Undo")
    assert "locked" in reopened
    assert "over" in (await room[1].tap(bet, "90%")).toast
    assert "Closest, 10%: Friend2" in await reopened.tap("No reply")


async def test_the_estimates_are_those_from_beforehand(room):
    await room[1].say("/replied dave no, dave no")
    bet = await room[0].say("/sent dave")
    await room[2].tap(bet, "50%")
    assert "Bayesian 25% · frequentist 0%" in await bet.tap("Replied")
    assert "All of you (A): 1 of 3" in await room[3].say("/odds dave")


async def test_the_ranking_is_of_members(room, bet):
    await room[1].tap(bet, "90%")
    await room[2].tap(bet, "30%")
    await bet.tap("Replied")
    ranking = await room[3].say("/accuracy")
    assert "Friend2: 10 (1 bet)\nBayesian: 50 (1 bet)\nFriend3: 70" in ranking
    assert "Frequentist" not in ranking  # it had no data
    assert "1 settled bet, so the order is mostly luck" in ranking
    assert "Dave" not in ranking


async def test_it_survives_a_move_even_if_someone_spoke_there_first(room, bet):
    await room[1].tap(bet, "90%")
    await room[1].within(-999).say("/replied kim no")
    await room[0].do(Moved, moved_to=-999)
    await room[2].within(-999).tap(bet, "10%")
    assert "Friend2\n10%: Friend3" in await room[0].within(-999).tap(bet, "Replied")


async def test_a_guess_is_its_guessers_data(world, room, bet):
    await room[1].tap(bet, "90%")
    await bet.tap("Replied")
    guesser = room[1].within(room[1].id, member_of=(GROUP,))
    copy = await exported(guesser, "json")
    assert b'"chance":0.9' in copy
    assert b"Dave" not in copy
    await erase(guesser)
    assert b"Friend2" not in world.stored_bytes()
    await imported(guesser, copy)
    assert "Friend2: 10 (" in await room[0].say("/accuracy")


async def test_the_asker_can_forget_it_and_restore_it(world, room, bet):
    await room[1].tap(bet, "90%")
    await bet.tap("Replied")
    asker = room[0].within(room[0].id, member_of=(GROUP,))
    copy = await exported(asker, "json")
    await (await room[0].say("/forget dave")).tap("Forget")
    assert b"dave" not in world.stored_bytes().lower()
    assert "No bet" in await room[1].say("/accuracy")
    await imported(asker, copy)
    assert "Friend2: 10 (" in await room[1].say("/accuracy")


async def test_odds_mention_a_bet_while_it_is_open(room, bet):
    card = await room[1].say("/odds dave")
    assert "Friend1 has a bet open" in card
    assert "Noted: 40%" in await room[1].say(card.text.rpartition("Join it: ")[2])
    await bet.tap("Replied")
    assert "bet open" not in await room[1].say("/odds dave")
