"""Telling a hiccup from an outage."""

import time


class Streak:
    """Failures with no success between them. They are a problem once they have lasted."""

    def __init__(self, what: str, patience: float) -> None:
        self._what = what
        self._patience = patience
        self._since = self.latest = 0.0
        self.failures = 0
        self.cause = ""

    def add(self, cause: str) -> None:
        self.latest, self.cause = time.monotonic(), cause
        if not self.failures:
            self._since = self.latest
        self.failures += 1

    def end(self) -> None:
        self.failures, self.cause = 0, ""

    @property
    def problem(self) -> str | None:
        has_lasted = self.failures and time.monotonic() >= self._since + self._patience
        return f"{self._what} ({self.cause})." if has_lasted else None
