"""The one rule that turns message times into attempts: for live chats, exports and the benchmark.

An attempt is a chat's first message, or one after a day of silence while no attempt is open. A turn
is any message of the user's while no earlier turn is waiting. Each is a yes if anything comes back
within the wait. Neither is a no if it was open across a gap: a stretch that nobody saw.
"""

from msgspec import Struct

from storage.models import Outcome, Side

SILENCE = 24 * 3600
TURNS_KEPT = 60  # the forecast gives all older ones together under 0.2% of the weight
OPENING_KEPT = 40

# Who is to answer: "them" after the user's message, "me" after theirs, and nobody after a call
# that was picked up, or a reaction. Those answer what is open, but open nothing.
Beat = tuple[int, Side | None]


class Attempt(Struct, array_like=True):
    time: int
    side: Side
    outcome: Outcome = "waiting"
    settled: int | None = None


class Turn(Struct, array_like=True, frozen=True):
    known: int  # when the reply came, or the wait ended
    delay: int | None  # None if there was no reply


class Timeline(Struct, omit_defaults=True):
    """What must be remembered of one chat, which is the same size however long that grows."""

    opening: list[Beat] = []  # its first few, so that an export that began earlier can be joined on
    last: int | None = None
    attempt: Attempt | None = None  # the one that is open
    turn: int | None = None  # when the user's open turn began
    turns: list[Turn] = []  # the latest that are over, oldest first
    gaps: list[int] = []  # when each gap in the opening ended, and the latest one
    ends_in_file: bool = False  # its last message was not seen live

    def see(
        self, time: int, side: Side | None, wait: int, *, after_gap: bool = False
    ) -> list[Attempt]:
        """Takes the next message. Gives the attempts that it changed or opened."""
        changed = []
        if after_gap and self.last is not None and time > self.last:
            self.note_gap(time)
            self.turn = None
            if self.attempt:  # it stays open, as a reply may yet show
                changed.append(Attempt(self.attempt.time, self.attempt.side, "skipped"))
        changed += self.run_out(time, wait)
        if self.turn is None:
            self.turn = time if side == "them" else None
        elif side != "them":
            self._end_turn(Turn(time, time - self.turn))
        if attempt := self.attempt:
            if side != attempt.side:
                attempt.outcome, attempt.settled = "yes", time if time > attempt.time else None
                changed.append(attempt)
                self.attempt = None
        elif side and (self.last is None or time - self.last >= SILENCE):
            self.attempt = Attempt(time, side)
            changed.append(self.attempt)
        if len(self.opening) < OPENING_KEPT:
            self.opening.append((time, side))
        self.last = time
        return changed

    def run_out(self, time: int, wait: int) -> list[Attempt]:
        """Nothing came before `time`. Gives the attempt that this makes a no, if any."""
        if self.turn is not None and self.turn + wait < time:
            self._end_turn(Turn(self.turn + wait, None))
        attempt = self.attempt
        if attempt is None or attempt.time + wait >= time:
            return []
        self.attempt = None
        if self.gaps and attempt.time < self.gaps[-1]:
            return []
        attempt.outcome, attempt.settled = "no", attempt.time + wait
        return [attempt]

    def is_watched(self, since: int) -> bool:
        """Whether a bot that has been looking since then would have seen any further message."""
        return not self.ends_in_file and (self.last or 0) >= since

    def note_gap(self, end: int) -> None:
        self.gaps = [each for each in self.gaps if each <= self.opening[-1][0]] + [end]

    def _end_turn(self, turn: Turn) -> None:
        self.turn = None
        self.turns.append(turn)
        del self.turns[:-TURNS_KEPT]
