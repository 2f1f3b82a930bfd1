async def chart(user):
    return await (await user.say("/odds sam")).tap("More", "When do")


async def test_the_chart_names_the_chance_and_the_deadline(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=6)
    card = await (await ann.say("/odds sam")).tap("When?")
    assert "Sam: 21% chance of a reply by " in card
    assert card.file.name == "heardback-wait.png"


async def test_the_chart_gives_no_chance_once_the_wait_is_over(world, ann):
    await ann.say("/sent sam")
    world.wait(hours=49)
    assert "falls as a message waits" in await chart(ann)


async def test_the_chart_needs_no_waiting_message(ann):
    await ann.say("/replied sam yes")
    assert "falls as a message waits" in await chart(ann)


async def test_a_tag_has_the_chart_too(ann):
    await ann.say("/sent acme 20 days ago #jobs", "/replied acme yes 10 days ago")
    card = await (await ann.say("/odds #jobs")).tap("When?")
    assert "#jobs: how the chance" in card
    assert card.file.name == "heardback-wait.png"
