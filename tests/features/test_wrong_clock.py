"""The host's clock is a year fast for a moment, and is then put right."""


async def test_a_check_in_made_next_year_does_not_silence_this_years(world, ann):
    await ann.say("/sent sam")
    world.wait(days=365)
    assert await world.check_ins()
    world.wait(days=-365)
    await ann.say("/sent kim")
    world.wait(days=2)
    assert await world.check_ins()


async def test_a_wait_begun_next_year_runs_from_now(world, ann):
    world.wait(days=365)
    await ann.say("/sent sam")
    world.wait(days=-365)
    assert not await world.check_ins()
    world.wait(days=2)
    assert await world.check_ins()


async def test_a_question_asked_next_year_does_not_take_this_years_words(world, ann):
    world.wait(days=365)
    await ann.say("/replied")
    world.wait(days=-365)
    assert "Add them" in await ann.say("sam yes")
