"""What the pump does inside a transaction, on the database's thread."""

import logging
import time
from dataclasses import dataclass, field

from msgspec import msgpack

from bot.app import Allowed, App
from bot.core.messages import Rank, Reply
from bot.core.turn import Job
from bot.telegram import secretary
from bot.telegram.failures import contained
from bot.telegram.outbox import Outgoing, answer
from bot.telegram.secretary import Found
from bot.telegram.updates import Arrival, pack, unpack
from storage import erasure, mailbox, owners
from storage.connection import Connection
from storage.mailbox import Lane

_unpack_message = msgpack.Decoder(Outgoing).decode

log = logging.getLogger(__name__)

JOB_STARTS = 3  # then it may be the job that keeps killing the service
_GIVEN_UP = (
    "I was cut off each time I tried that, so I have given up on it. If it was a file, try a "
    "smaller one, or tell whoever hosts me."
)


@dataclass(slots=True)
class News:
    """What has happened since the last step."""

    arrivals: list[Arrival] = field(default_factory=list)
    sent: list[int] = field(default_factory=list)
    finished: dict[int, Lane] = field(default_factory=dict)  # jobs, by their place
    replies: list[Outgoing] = field(default_factory=list)  # theirs, unless already sent
    erased: dict[int, int] = field(default_factory=dict)  # the users whom they erased, by place
    found: list[Found] = field(default_factory=list)
    resumed: bool = False  # Telegram is in reach again, after a gap


@dataclass(slots=True)
class Results:
    """What a step leaves to be done, once it is on disk."""

    toasts: list[tuple[Arrival, str]] = field(default_factory=list)
    messages: list[tuple[int, Outgoing]] = field(default_factory=list)
    refusals: list[Outgoing] = field(default_factory=list)  # not worth storing
    jobs: list[tuple[int, Arrival, Job]] = field(default_factory=list)
    erased: list[int] = field(default_factory=list)  # users whose earlier work is to be dropped
    forgetful: set[int] = field(default_factory=set)  # and those whose shared cards' edits are
    taken: int = 0  # how many updates it looked at
    counted: int = 0  # and how many from connected chats
    unknown: set[str] = field(default_factory=set)  # connections to look up
    discarded: bool = False  # a stranger's messages, which had waited on disk for a lookup
    listened: bool = False

    def post(self, connection: Connection, message: Outgoing) -> None:
        if message.rank is Rank.REFUSAL:
            self.refusals.append(message)
            return
        place = mailbox.put(connection, "outbox", message.lane, pack(message))
        self.messages.append((place, message))

    def erase(self, connection: Connection, user: int, place: int) -> None:
        """What a user sent before /erase, and is still held up in a group, must not come back."""
        mailbox.remove_earlier(connection, user, place)
        self.messages = [each for each in self.messages if each[1].user != user]
        self.jobs = [each for each in self.jobs if each[1].incoming.user != user]
        self.erased.append(user)


def record(connection: Connection, news: News, bot_id: int, allowed: Allowed) -> Results:
    """Stores new updates and the replies of jobs, and deletes what is sent or finished."""
    results = Results()
    for place, user in news.erased.items():
        results.erase(connection, user, place)
    for message in news.replies:
        with contained("Storing a reply"):
            results.post(connection, message)
    mailbox.remove(connection, "outbox", news.sent)
    mailbox.remove(connection, "inbox", list(news.finished))
    now, sorter = int(time.time()), secretary.Sorter(connection, allowed)

    def store(arrivals: list[Arrival]) -> None:
        for each in arrivals:
            if each.update_id is None or mailbox.is_new(
                connection, bot_id, each.update_id, each.mark, now
            ):
                mailbox.put(connection, "inbox", each.lane, pack(each))

    for arrival in news.arrivals:
        with contained("Storing an update"):
            store(sorter.sort(arrival) if arrival.link else [arrival])
    for found in news.found:
        with contained("Storing an update"):
            store(sorter.settle(found))
    results.unknown = sorter.unknown - {found.link for found in news.found}
    results.discarded = sorter.discarded
    if sorter.discarded:
        erasure.ask_for_scrub(connection, urgent=False)
    return results


def watch(
    connection: Connection, app: App, most: int, working: set[Lane], results: Results
) -> None:
    """Counts what was seen. It waits for its owner's job, which may be importing the same chat."""
    busy = [user for chat, user in working if chat == user]
    results.counted, notices = secretary.count(connection, app, most, busy)
    for notice in notices:
        results.post(connection, notice)


def handle(connection: Connection, app: App, most: int, held: set[Lane], results: Results) -> None:
    """Takes the next updates outside the `held` lanes. A job stays, and holds its lane."""
    pending = mailbox.next_up(connection, most, held)
    results.taken, handled, working = len(pending), [], set()
    for place, body, starts in pending:
        with contained("Handling an update"):
            arrival = unpack(body)
            if arrival.lane in working:
                continue
            result = app.handle(connection, arrival.incoming, again=starts > 0)
            if isinstance(result, Job) and starts >= JOB_STARTS:
                log.error("Gave up on a job that was cut off %d times. Is memory short?", starts)
                result = Reply(_GIVEN_UP, apart=True, quote=True)
            if isinstance(result, Reply) and result.erased:
                results.erase(connection, arrival.incoming.user, place)
            if arrival.route.tap:
                results.toasts.append((arrival, result.toast if isinstance(result, Reply) else ""))
            if isinstance(result, Job):
                mailbox.count_start(connection, place)
                results.jobs.append((place, arrival, result))
                working.add(arrival.lane)
                continue
            if result and result.text and arrival.is_answerable:
                results.post(connection, answer(arrival, result))
        handled.append(place)
    mailbox.remove(connection, "inbox", handled)


def note_forgotten(connection: Connection, waiting: dict[int, int], results: Results) -> None:
    """/forget empties its user's outbox, and the edits of their shared cards must not outlive that.

    `waiting` gives the owner of each such edit from earlier steps, by its place.
    """
    new = [place for place, message in results.messages if message.shared]
    gone = mailbox.missing(connection, [*waiting, *new])
    results.messages = [each for each in results.messages if each[0] not in gone]
    results.forgetful = {waiting[place] for place in gone & waiting.keys()}


def check_in(connection: Connection, app: App, users: list[int]) -> Results:
    results = Results()
    for user, reply, expires in app.check_ins(connection, users):
        keys = [list(row) for row in reply.keys]
        results.post(connection, Outgoing(user, user, str(reply.text), keys, expires=expires))
    return results


def left_over(connection: Connection, app: App) -> Results:
    """What the last run wrote and may not have sent, and what it had still to look up."""
    app.resume(connection)
    results = Results(unknown=owners.unknown(connection))
    unreadable: list[int] = []
    for place, body in mailbox.unsent(connection):
        with contained("Reading a stored reply"):
            results.messages.append((place, _unpack_message(body)))
            continue
        unreadable.append(place)
    mailbox.remove(connection, "outbox", unreadable)
    return results
