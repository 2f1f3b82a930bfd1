"""Who goes next, in sending and in handling."""

import asyncio

from bot.app import Allowed
from bot.core.messages import Rank
from bot.telegram.outbox import Outgoing
from bot.telegram.scheduler import Paces, Scheduler
from bot.telegram.steps import News, record
from storage import mailbox
from tests.fake_telegram import until

GROUP = -1


class Line:
    """A scheduler whose messages are their own lanes, and are delivered at once."""

    def __init__(self, per_second):
        self.sent = []
        self.scheduler = Scheduler(Paces(per_second), self._start)

    def add(self, chat, user, rank=Rank.LIVE, times=1):
        for _ in range(times):
            self.scheduler.add((chat, user), (chat, user), rank)

    async def users(self, count):
        await until(lambda: len(self.sent) >= count)
        self.scheduler.close()
        return self.sent[:count]

    def _start(self, lane):
        self.sent.append(lane[1])
        asyncio.get_running_loop().call_soon(self.scheduler.release, lane[0])


async def test_live_replies_go_before_check_ins_and_those_before_refusals():
    line = Line(per_second=5)
    for user, rank in enumerate([Rank.REFUSAL] * 2 + [Rank.CHECK_IN] * 2 + [Rank.LIVE], 1):
        line.add(user, user, rank)
    assert await line.users(5) == [1, 5, 3, 4, 2]


async def test_a_live_reply_does_not_wait_for_its_own_chats_check_in():
    line = Line(per_second=5)
    for user in (1, 2, 3):
        line.add(user, user, Rank.CHECK_IN)
    line.add(3, 3)
    assert await line.users(4) == [1, 3, 2, 3]


async def test_members_of_a_group_take_turns():
    line = Line(per_second=0)
    line.add(GROUP, 1, times=4)
    line.add(GROUP, 2, times=2)
    assert await line.users(6) == [1, 2, 1, 2, 1, 1]


async def test_one_member_cannot_use_up_a_groups_minute():
    line = Line(per_second=30)
    line.add(GROUP, 1, times=45)
    await until(lambda: len(line.sent) >= 15)
    await asyncio.sleep(0.05)
    line.add(GROUP, 2)
    assert await line.users(16) == [1] * 15 + [2]


async def test_lanes_take_turns_in_the_inbox(world):
    def next_up(db):
        for number, user in enumerate([1] * 45 + [2]):
            mailbox.put(db, "inbox", (GROUP, user), b"%d" % number)
        return [each.body for each in mailbox.next_up(db, 3, ())]

    assert await world.database.write(next_up) == [b"0", b"1", b"45"]


async def test_a_job_that_erased_its_user_drops_their_earlier_work(world):
    def finish(db):
        mailbox.put(db, "inbox", (GROUP, 1), b"held up")
        mailbox.put(db, "outbox", (GROUP, 1), b"unsent")
        place = mailbox.put(db, "inbox", (1, 1), b"erase")
        mailbox.put(db, "inbox", (1, 1), b"later")
        news = News(finished={place: (1, 1)}, replies=[Outgoing(1, 1, "Erased")], erased={place: 1})
        return record(db, news, bot_id=7, allowed=Allowed())

    assert (await world.database.write(finish)).erased == [1]
    assert await world.sql("SELECT body FROM inbox") == [(b"later",)]
    assert await world.sql("SELECT chat FROM outbox") == [(1,)]
