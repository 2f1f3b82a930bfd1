from tests.telegram.rig import FRIEND


async def test_a_forward_is_offered_as_a_reply_and_its_text_is_not_kept(bot, ann):
    await bot.start()
    ann.forward("/erase marmalade")
    ann.tap(await ann.reply(), "Yes, from Someone")
    assert "1 of 1" in (await ann.reply()).text
    await bot.drained()
    assert not any(b"marmalade" in file.read_bytes() for file in bot.database.parent.glob("*.db*"))


async def test_a_sticker_gets_one_short_answer(bot, ann):
    await bot.start()
    assert "logged nothing" in (await ann.ask("", sticker={"file_id": FRIEND})).text
