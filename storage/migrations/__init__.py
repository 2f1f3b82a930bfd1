"""Makes a new database or upgrades an old one, by the numbered scripts in this folder."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path

from storage import backups
from storage.connection import Connection
from storage.errors import StorageError, damaged, explained, is_fault, unwritable

OLDEST_SQLITE = (3, 35)  # for RETURNING
APPLICATION_ID = int.from_bytes(b"hbck")


def scripts() -> list[str]:
    files = sorted(resources.files(__name__).iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def prepare(path: Path, migrations: Sequence[str] | None = None, *, verify: bool = False) -> None:
    """Leaves a current database at `path`, or refuses the file that is there, untouched.

    `verify` reads the whole file for damage first.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python uses SQLite {sqlite3.sqlite_version}, and heardback needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer. Upgrade SQLite, or use Docker."
        )
    migrations = migrations or scripts()
    _create(path)
    with _alone(path), explained(path):
        version = _inspect(path, len(migrations), verify)
        backups.discard_unfinished(backups.automatic(path))
        if 0 < version < len(migrations):
            backups.copy(path, backups.automatic(path))
        with closing(Connection(path)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if version < len(migrations):
                # All scripts share a transaction, so an upgrade happens whole or not at all.
                connection.executescript(
                    f"""BEGIN IMMEDIATE; {";".join(migrations[version:])};
                    PRAGMA application_id = {APPLICATION_ID};
                    PRAGMA user_version = {len(migrations)}; COMMIT"""
                )


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Two programs that start together would otherwise both find the same scripts to run."""
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def _inspect(path: Path, newest: int, verify: bool) -> int:
    # On closing, a writer would fold a log that it found into the file. A reader would leave one.
    has_log = path.with_name(f"{path.name}-wal").exists()
    try:
        with closing(Connection(path, read_only=has_log)) as connection:
            version = _version(connection, newest)
            if verify and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path)
            return version
    except (sqlite3.Error, UnicodeError) as error:  # damage does not always call itself that
        if is_fault(error):
            raise
        raise damaged(path) from error


def _create(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise unwritable(path, error) from error
    if path.is_dir():
        raise StorageError(f"{path} is a folder. DATABASE_PATH names the file: {path}/heardback.db")
    if not all(os.access(each, os.R_OK | os.W_OK) for each in (path, path.parent)):
        raise unwritable(path)


def _version(connection: Connection, newest: int) -> int:
    application, version, tables = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise StorageError(
            f"{connection.path} is another program's database, so it was left untouched. "
            "Set DATABASE_PATH to another file."
        )
    if version > newest:
        raise StorageError(
            f"{connection.path} was written by a newer heardback, so it was left untouched. "
            "Upgrade heardback, or restore a backup from before the upgrade."
        )
    return int(version)
