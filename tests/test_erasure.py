"""After /forget and /erase, the text is in no byte of the database or its log."""

import random
from contextlib import closing

import pytest
from msgspec import msgpack

from bot.app import Allowed
from bot.core.messages import Tap
from storage import erasure, mailbox
from storage.budget import ScrubBudget
from storage.connection import Connection
from tests.transfer.talk import (
    account,
    chat,
    erase,
    exported,
    half_import,
    history,
    imported,
    table,
)
from tests.world import GROUP

FILE = table(*(f"Zyxwa,2026-01-{day:02},no,zyxtag" for day in range(1, 9)), "Sam,2026-01-05,yes")


def traces(world):
    """Every name, former name and tag that is to be forgotten starts so."""
    return world.stored_bytes().lower().count(b"zyx")


async def play(user, script):
    """A line is a message, or else an edit of the last, or a button ([Undo]-2: two cards back)."""
    cards = []
    for line in script.split("; "):
        if line.startswith("["):
            label, _, which = line[1:].partition("]")
            cards.append(await cards[int(which or -1)].tap(label))
        elif line.startswith("edit "):
            cards.append(await user.edit(cards[-1], line.removeprefix("edit ")))
        elif line == "import":
            cards.append(await imported(user, FILE))
        elif line == "import chat":
            cards.append(await imported(user, account(chat(5, (0, False), name="Zyxwa"))))
        elif line == "crash importing":
            cards.append(await half_import(user, FILE, chunks=3))
        elif line == "sweep":
            await user.world.tidy()
        else:
            cards.append(await user.say(line))


async def forget(user, name="zyxwa"):
    card = await user.say(f"/forget {name}")
    return await card.tap("Forget") if "Forget" in card.labels else card


HISTORIES = [
    "/replied zyxwa no #zyxtag; /me zyxwa yes; /sent zyxwa #zyxtag",
    "/replied zyxwa no #zyxtag; /undo",
    "/replied zyxwa no #zyxtag; /history zyxwa; [1]; [Delete]",
    "/replied zyxwa no, sam yes",
    "/replied zyxold no; /rename zyxold to Zyxmid; /rename zyxmid to Zyxwa",
    "/replied zyxwa no; /rename zyxwa to Zyxnew",
    "/replied zyxwa no; /rename zyxwa to Zyxnew; /undo",
    "/replied zyxwa no; /rename zyxwa to Tom; /rename tom to Thomas; /replied zyxwa yes",
    "/replied zyxold no; /replied zyxwa yes; /rename zyxold to zyxwa; [Merge]",
    "/replied zyxwa no; /rename zyxwa to sam; [Merge]; /undo",
    "/replied zyxwa no; /rename zyxwa to sam; [Merge]; /rename sam to Samuel; [Undo]-2",
    "/replied zyxwa no; /replied zyxwb yes; [I meant]",
    "/replied zyxwa no 01/02",
    "/replied zyxwa",
    "/replied zyxwa no; /odds zyxwb",
    "/replied zyxwa no; /rename zyxwa",
    "/replied; zyxwa yes",
    "/invite netflix from zyxwa; /guess zyxwa 40%; /outlook zyxwa wary; /baserate zyxwa 10%",
    "/guess zyxwa 40%; /archive zyxwa; /undo; /undo",
    "/replied zyxwa no #zyxtag; edit /replied sam no; edit /replied tom no",
    "/replied sam no; edit /replied zyxwa no #zyxtag",
    "/sent zyxwa; /sent zyxwa #zyxtag; [New attempt]",
    "import",
    "import chat; /rename zyxwa to Zyxnew",
    "import; /undo",
    "import; /undo; sweep",
    "import; /rename zyxwa to Zyxnew; [Undo]-2; sweep",
    "crash importing",
]


@pytest.fixture
async def crowd(world, bob):
    """Someone else's rows, enough to fill many pages. Gives their export."""
    await imported(bob, table(*(f"P{n % 90},2026-01-{n % 28 + 1:02},no,t" for n in range(400))))
    return await exported(bob, "json")


@pytest.mark.parametrize("script", HISTORIES)
async def test_forgetting_leaves_no_byte(world, ann, bob, crowd, script):
    await ann.say("/replied kim yes #jobs", "/replied sam yes")
    await play(ann, script)
    assert traces(world)
    await forget(ann)
    assert not traces(world)
    assert "1 of 1" in await ann.say("/odds kim")
    assert await exported(bob, "json") == crowd


async def test_erasing_leaves_no_byte_of_any_history_in_any_chat(world, bob, crowd):
    ann = world.user(7_654_321_987, "Zyxann")
    for number, script in enumerate(HISTORIES):
        if "import" not in script and "from" not in script:
            await play(ann.within(GROUP - number), f"/replied sam yes; {script}")
    await play(ann, "/invite zyxsign 70% 40%; /invite zyxsign yes; /outlook #zyxtag wary")
    await play(ann, "crash importing; /invite netflix from zyxwa; /rename zyxwa")
    await erase(ann)
    assert not traces(world)
    assert ann.id.to_bytes(6) not in world.stored_bytes()
    assert await exported(bob, "json") == crowd


async def test_no_byte_is_left_where_pages_were_split_and_joined(world, ann):
    chance = random.Random(1)
    for _ in range(12):
        names = [f"{chance.choice(['Zyx', 'P'])}{chance.getrandbits(90):x}" for _ in range(120)]
        for user, start in ((ann, "Z"), (world.user(chance.randint(2, 5)), "P")):
            await imported(user, table(*(f"{n},2026-01-05,no" for n in names if n[0] == start)))
    await erase(ann)
    await world.tidy()  # it is more than one slice
    assert not traces(world)


async def test_only_that_person_in_that_book_is_forgotten(ann, bob):
    kept = await ann.say("/replied kim yes")
    for user in (ann, ann.within(GROUP), bob):
        await user.say("/replied sam no")
    question = await ann.say("/forget sam")
    assert "Forget Sam and 1 entry? There is no undo" in question
    assert "backups" in await question.tap("Forget")
    assert await history(ann) == [("Kim", "yes")]
    assert "Undo stops here" in await ann.say("/undo")
    assert "Undone" in await kept.tap("Undo")
    for user in (ann.within(GROUP), bob):
        assert "0 of 1" in await user.say("/odds sam")


async def test_a_former_name_says_whose_it_is(ann):
    await ann.say("/replied sam no", "/rename sam to Kim")
    assert "Sam is now called Kim.\nForget Kim and 1 entry?" in await ann.say("/forget sam")


@pytest.mark.parametrize("where", [1, GROUP])
@pytest.mark.parametrize("destroy", ["forget", "erase"])
async def test_a_queued_export_goes_too(world, ann, where, destroy):
    await ann.within(where).say("/replied zyxwa no")
    queued = msgpack.encode((await ann.say("/export json")).file)
    await world.database.write(lambda db: mailbox.put(db, "outbox", (1, 1), queued))
    await world.database.write(lambda db: mailbox.put(db, "outbox", (2, 2), b"for Bob"))
    await (erase(ann) if destroy == "erase" else forget(ann.within(where)))
    assert not traces(world)
    assert await world.sql("SELECT body FROM outbox") == [(b"for Bob",)]


@pytest.mark.parametrize("destroy", [forget, erase])
async def test_old_buttons_edits_and_check_ins_fail_gently(world, ann, destroy):
    messages = ["/replied zyxwa no", "/sent zyxwa", "/odds zyxwa", "/history zyxwa"]
    messages += ["/guess zyxwa", "/forget zyxwa", "/replied zyxwa no 01/02", "/replied"]
    cards = [await ann.say(message) for message in messages]
    await destroy(ann)
    world.wait(days=3)
    assert await world.check_ins() == []
    await ann.say("/replied kim yes")  # which must not inherit anything
    assert await ann.edit(cards[0], "/replied zyxwa yes") is None
    for card in cards:
        for label in card.labels:
            assert "Zyxwa" not in await card.tap(label)
    assert await history(ann) == [("Kim", "yes")]
    assert not traces(world)


@pytest.mark.parametrize("destroy", [forget, erase])
async def test_someone_no_longer_allowed_can_export_and_destroy(world, ann, destroy):
    await ann.say("/replied zyxwa no")
    world.allowed = Allowed()
    assert await history(ann) == [("Zyxwa", "no")]
    await destroy(ann)
    assert not traces(world)


async def test_a_stranger_starts_no_book_and_causes_no_rewrite(world, ann):
    world.allowed = Allowed()
    rewrites = await world.sql("PRAGMA schema_version")  # VACUUM raises it
    await ann.say("/forget", "/forget zyxwa", "/export")
    await erase(ann)
    assert await world.sql("SELECT * FROM books") == []
    assert await world.sql("PRAGMA schema_version") == rewrites


async def test_a_strangers_messages_leave_the_log_when_they_erase(world, ann):
    world.allowed = Allowed()
    await world.database.write(lambda db: mailbox.put(db, "inbox", (1, 1), b"/forget zyxwa"))
    await world.sql("DELETE FROM inbox")
    assert traces(world)
    await erase(ann)
    assert not traces(world)


@pytest.mark.parametrize("destroy", [forget, erase])
async def test_a_reader_only_postpones_the_scrub(world, ann, destroy):
    await ann.say("/replied zyxwa no")
    with closing(Connection(world.path)) as reader:
        with reader.transaction(write=False):
            reader.execute("SELECT * FROM people").fetchall()
            await destroy(ann)
            await world.tidy()
            assert await history(ann) == []
            assert await world.sql("SELECT needs_scrub FROM meta") == [(True,)]
        await world.restart()
        await world.tidy()
        assert await world.sql("SELECT needs_scrub FROM meta") == [(False,)]
        assert not traces(world)


async def rewrites(world):
    return (await world.sql("PRAGMA schema_version"))[0][0]  # VACUUM raises it


async def test_forgetting_nobody_rewrites_hourly_at_most(world, ann):
    world.database.budget = ScrubBudget(world.now)
    await ann.say("/replied kim yes", "/forget nobody")
    before = await rewrites(world)
    for _ in range(59):
        world.wait(minutes=1)
        assert "nothing under that name" in await ann.say("/forget nobody")
    assert await rewrites(world) == before
    for _ in range(2):
        world.wait(hours=1)
        await world.tidy()
        assert await rewrites(world) == before + 1


async def test_a_real_forget_does_not_wait_for_the_hour(world, ann):
    world.database.budget = ScrubBudget(world.now)
    await ann.say("/replied zyxwa yes", "/forget nobody", "/forget nobody")
    await forget(ann)
    assert not traces(world)


@pytest.mark.parametrize("destroy", [forget, erase])
@pytest.mark.parametrize("then", ["rest", "restart"])
async def test_a_spent_budget_only_postpones_the_rewrite(world, ann, destroy, then):
    await ann.say("/replied zyxwa no")
    world.database.budget = ScrubBudget(world.now)
    with world.database.budget.spending():
        world.wait(seconds=2)
    before = await rewrites(world)
    await destroy(ann)
    await world.tidy()
    assert await history(ann) == []
    assert await rewrites(world) == before
    if then == "rest":
        world.wait(seconds=38)
    else:
        world.wait(days=-365)
        await world.restart()
    await world.tidy()
    assert not traces(world)


@pytest.mark.parametrize("seconds", [0.01, 0.4, 1, 30])
def test_endless_asking_gets_under_a_tenth_of_the_time(seconds):
    now = spent = 0
    budget = ScrubBudget(lambda: now)
    while now < 600:
        if budget.has_room:
            with budget.spending():
                now, spent = now + seconds, spent + seconds
        now += 0.01
    assert 600 / 30 < spent <= 600 / 10


async def test_a_large_book_is_gone_at_once_and_swept_after_a_restart(world, ann, monkeypatch):
    monkeypatch.setattr(erasure, "SLICE_ROWS", 2)
    await imported(ann, FILE)
    await ann.say("/sent zyxother")
    await erase(ann)
    assert await world.sql("SELECT count(*) FROM entries") == [(8,)]
    world.wait(days=3)
    assert await world.check_ins() == []
    await ann.say("/replied kim yes")
    assert await history(ann) == [("Kim", "yes")]
    await world.restart()
    await world.tidy()
    assert not traces(world)
    assert await history(ann) == [("Kim", "yes")]


async def test_an_erased_member_leaves_together_before_the_sweep(ann, bob, monkeypatch):
    monkeypatch.setattr(erasure, "SLICE_ROWS", 1)
    await ann.within().say("/replied sam no", "/replied sam yes")
    await erase(ann)
    assert "1 of 2" not in await bob.within().say("/replied sam no", "/together sam")


async def test_a_long_record_is_forgotten_before_the_reply(world, ann, monkeypatch):
    monkeypatch.setattr(erasure, "SLICE_ROWS", 2)
    await imported(ann, FILE)
    assert "Forgotten" in await forget(ann)
    assert await history(ann) == [("Sam", "yes")]
    assert not traces(world)


async def test_a_forget_that_is_killed_midway_is_finished_at_the_start(world, ann, monkeypatch):
    monkeypatch.setattr(erasure, "SLICE_ROWS", 2)
    await imported(ann, FILE)
    tap = Tap(ann.chat, ann.id, data=(await ann.say("/forget zyxwa")).key("Forget").data)
    await world.database.write(lambda db: world.app.handle(db, tap))  # and its job never runs
    assert await world.sql("SELECT count(*) FROM entries") == [(7,)]
    assert "Zyxwa" not in await ann.say("/people")
    await world.restart()
    await world.tidy()
    assert await history(ann) == [("Sam", "yes")]
    assert not traces(world)


async def test_the_erase_warning_saves_everything_and_still_works(ann):
    await ann.say("/replied zyxwa no")
    warning = await ann.say("/erase")
    copy = await warning.tap("Save a copy first")
    assert copy.file.name.endswith(".json")
    assert "Erased" in await warning.tap("Erase everything")
    await imported(ann, copy.file.content)
    assert await history(ann) == [("Zyxwa", "no")]
