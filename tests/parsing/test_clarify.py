"""The parsers' questions, answered through the whole bot."""


async def test_one_question_leads_to_the_next(ann):
    card = await (await ann.say("/replied Dr No")).tap("Dr No", "Replied")
    assert "Dr No: replied (1 of 1)" in card


async def test_a_button_retypes_only_its_own_entry(ann):
    question = await ann.say('/sent "Ruby Tuesday" yesterday\nRuby Tuesday')
    card = await question.tap("Ruby, Tuesday")
    assert "Ruby Tuesday: waiting" in card
    assert "Ruby: waiting" in card


async def test_a_name_in_a_question_does_not_become_a_link(ann):
    assert "<code>Shop.com</code>" in (await ann.say("/replied shop.com")).reply.text
