"""How often the file may be rewritten, since everyone waits while it is."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 1 / 20  # of the time, in the long run
BURST_SECONDS = 0.5  # may be spent ahead, so that a small file is rewritten at once
RETRY_SECONDS = 5
HOUR = 3600


class ScrubBudget:
    """Kept in memory, by a clock that nobody sets: neither a restart nor a jump puts work off."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._paid_off = self._retry = self._rewritten = -math.inf

    @property
    def has_room(self) -> bool:
        return self._clock() >= max(self._paid_off - BURST_SECONDS / SHARE, self._retry)

    @property
    def hour_is_up(self) -> bool:
        return self._clock() >= self._rewritten + HOUR

    @contextmanager
    def spending(self) -> Iterator[None]:
        start = self._clock()
        try:
            yield
        finally:
            self._paid_off = max(self._paid_off, start) + (self._clock() - start) / SHARE

    def note_rewrite(self) -> None:
        self._rewritten = self._clock()

    def note_failure(self) -> None:
        self._retry = self._clock() + RETRY_SECONDS
