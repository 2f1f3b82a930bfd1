"""How long the service waits, and how much work it takes on at once."""

from dataclasses import dataclass

from storage.database import PATIENCE_SECONDS


@dataclass(frozen=True, slots=True)
class Limits:
    poll_seconds: int = 10  # how long Telegram may hold a poll open
    answer_seconds: float = 60  # how long a poll's connection may stay silent
    failing_seconds: float = 25  # how long every poll, or every send, may fail before health does
    webhook_check_seconds: float = 10
    chore_seconds: float = 5
    job_seconds: int = 600
    lock_seconds: int = PATIENCE_SECONDS  # how long to wait for another program's write
    grace_seconds: float = 5  # to stop in; Docker allows ten, and a lock can take three more
    stuck_seconds: float = 90  # a group's pace alone can hold its replies for 60

    updates_a_step: int = 40
    seen_a_step: int = 120  # more than a poll brings, so that a backlog drains
    listened_seconds: float = 60  # how often it notes that nothing was missed
    check_ins_a_step: int = 50
    unsent_refusals: int = 300  # more are dropped
    # Past these, updates wait on disk rather than replies in memory.
    unsent_in_a_lane: int = 200
    unsent_in_all: int = 5000  # then only lanes with nothing unsent are served
    busy_lanes: int = 5000  # then none is
