"""The rule that turns a conversation into attempts and their outcomes."""

from collections.abc import Iterable, Iterator

from bot.transfer.records import EntryRecord
from storage.models import Side

SILENCE = 24 * 3600

# A message or call: its time, its `EntryRecord.written`, and who is to answer it. That is
# "them" after the user's own message, and None after a call that was picked up.
Contact = tuple[int, int | None, Side | None]


def find_attempts(name: str, contacts: Iterable[Contact], wait: int) -> Iterator[EntryRecord]:
    """The attempts in one chat, given oldest first. The last may be left waiting."""
    attempt, previous = None, None
    for time, written, side in contacts:
        if attempt and expire(attempt, wait, time):
            yield attempt
            attempt = None
        if attempt and side != attempt.side:
            attempt.outcome = "yes"
            attempt.settled = time if time > attempt.time else None
            yield attempt
            attempt = None
        elif not attempt and side and (previous is None or time - previous >= SILENCE):
            attempt = EntryRecord(name, time, "waiting", side, written=written)
        previous = time
    if attempt:
        yield attempt


def expire(attempt: EntryRecord, wait: int, time: int) -> bool:
    """Make it a no if its wait was over before `time`."""
    over = attempt.outcome == "waiting" and attempt.time + wait < time
    if over:
        attempt.outcome, attempt.settled = "no", attempt.time + wait
    return over
