def tries(names, replies, tag):
    outcomes = (f"{name} {'yes' if n < replies else 'no'} {tag}" for n, name in enumerate(names))
    return "/replied " + "\n".join(outcomes)


async def test_tries_to_different_firms_count_in_full(ann):
    firms = [f"firm{n}" for n in range(60)]
    await ann.say(tries(firms[:9], 5, "#referral"))
    await ann.say(tries(firms[9:26], 13, "#cold"))
    await ann.say(tries(firms[26:43], 0, "#cold"), tries(firms[43:], 0, "#cold"))
    card = await ann.say("/compare #cold #referral")
    assert "More replies per try: #referral\n96% likely: fairly sure" in card
    assert "Repeats" not in card


async def test_two_people_say_little_about_their_tags(ann):
    await ann.say(tries(["sam"] * 20, 15, "#a"), tries(["kim"] * 20, 7, "#b"))
    card = await ann.say("/compare #a #b")
    assert "only a lean" in card
    assert "Repeats to one person count for less." in card
    assert "#a: 15 of 20" in card


async def test_two_ways_of_reaching_one_person_can_be_told_apart(ann):
    await ann.say(tries(["sam"] * 20, 15, "#call"), tries(["sam"] * 20, 7, "#text"))
    assert "fairly sure" in await ann.say("/compare #call #text")
