"""A member logs in a supergroup before the bot hears that it is their old group."""

import json

from bot.core.messages import Moved
from bot.transfer import plan
from tests.transfer.talk import erase, exported, imported
from tests.world import GROUP

NEW = -1000


async def move(user):
    await user.within(GROUP).do(Moved, moved_to=NEW)


async def test_it_is_as_if_all_was_typed_in_one_chat(ann, bob):
    before = ["/replied sam no yesterday", "/replied tom yes", "/archive tom", "/outlook wary"]
    before += ["/invite tea 70% 40%", "/invite tea yes", "/replied al no", "/rename al to Bo"]
    after = ["/replied sam no yesterday #x", "/replied tom no", "/guess sam 40%", "/outlook 60%"]
    after += ["/invite tea 60% 10%", "/invite tea yes", "/replied al yes", "/timezone Berlin"]
    await ann.within(GROUP).say(*before)
    await ann.within(NEW).say(*after)
    await bob.within(GROUP).say(*before, *after)
    await move(ann)
    await move(ann)
    assert json.loads(await exported(ann, "json")) == json.loads(await exported(bob, "json"))
    assert "0 of 2" in await ann.within(NEW).say("/odds sam")


async def test_undo_takes_back_the_newer_part_first(ann):
    await ann.within(GROUP).say("/replied sam no")
    await ann.within(NEW).say("/replied sam yes")
    await move(ann)
    assert "while this group was being upgraded" in await ann.within(NEW).say("/undo")
    assert "0 of 1" in await ann.within(NEW).say("/odds sam")


async def test_an_export_from_the_middle_of_the_move_loses_no_entry(ann):
    await ann.within(GROUP).say("/replied sam no")
    await ann.within(NEW).say("/replied sam yes")
    everything = await exported(ann, "json")
    await move(ann)
    await erase(ann)
    await imported(ann.within(ann.id, member_of=(NEW,)), everything)
    assert "1 of 2" in await ann.within(NEW).say("/odds sam")


async def test_a_full_book_does_not_stop_the_move(ann, monkeypatch):
    monkeypatch.setattr(plan, "MAX_ENTRIES", 1)
    await ann.within(GROUP).say("/replied sam no")
    await ann.within(NEW).say("/replied sam yes")
    await move(ann)
    assert "1 of 2" in await ann.within(NEW).say("/odds sam")
