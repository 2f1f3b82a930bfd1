"""One connection to the database, and its transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from storage.errors import explained


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


sqlite3.register_adapter(list, to_json)
sqlite3.register_adapter(dict, to_json)
sqlite3.register_converter("JSON", msgspec.json.decode)
sqlite3.register_converter("BOOLEAN", b"1".__eq__)

# FULL, because Telegram has already forgotten whatever we confirmed.
_SETTINGS = """PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000"""


class Connection(sqlite3.Connection):
    def __init__(self, path: Path, patience: int = 30, *, read_only: bool = False) -> None:
        """Opens a file that exists, and will wait `patience` seconds for another's lock."""
        self.path = path
        self.patience = patience
        with explained(path):
            super().__init__(
                f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rw'}",
                uri=True,
                timeout=patience,
                isolation_level=None,
                detect_types=sqlite3.PARSE_DECLTYPES,
                cached_statements=256,
            )
            try:
                self.executescript(_SETTINGS)
            except Exception:
                self.close()
                raise

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        with explained(self.path):
            if write:
                self._begin_writing()
            else:
                self.execute("BEGIN")
            try:
                yield
                self.commit()
            finally:
                self.rollback()

    def _begin_writing(self) -> None:
        """Asks each millisecond: SQLite's own back-off would miss the gaps an import leaves."""
        deadline = time.monotonic() + self.patience
        self.execute("PRAGMA busy_timeout = 1")
        try:
            while not self.in_transaction:
                try:
                    self.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if (
                        error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
                        or time.monotonic() > deadline
                    ):
                        raise
        finally:
            self.execute(f"PRAGMA busy_timeout = {self.patience * 1000}")

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of a transaction that can fail alone."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            if self.in_transaction:  # a full disk ends the whole transaction
                self.execute("ROLLBACK TO part")
            raise
        finally:
            if self.in_transaction:
                self.execute("RELEASE part")

    @cached_property
    def secret(self) -> bytes:
        return bytes(self.execute("SELECT secret FROM meta").fetchone()[0])
