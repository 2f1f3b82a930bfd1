"""Upgrades happen whole or not at all, and a file that is not ours is left as it was."""

import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from storage import backups, maintenance, migrations
from storage.database import Database
from storage.errors import StorageError

SCRIPTS = migrations.scripts()
NOTES = "CREATE TABLE notes (n); INSERT INTO notes VALUES (1)"
DOUBLE = "UPDATE notes SET n = 2 * n"
ENDLESS = """CREATE TABLE big AS WITH RECURSIVE forever (n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM forever) SELECT n FROM forever"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "heardback.db"
    migrations.prepare(path, [*SCRIPTS, NOTES])
    return path


def state(path):
    """How many scripts past the real ones have run, and what they left."""
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT user_version - ?, n FROM pragma_user_version, notes"
        return connection.execute(sql, (len(SCRIPTS),)).fetchone()


def python(code):
    return subprocess.Popen([sys.executable, "-B", "-c", code], cwd=Path(__file__).parents[2])


def files(path):
    return {
        file.name: file.read_bytes() for file in path.parent.glob("*") if "shm" not in file.name
    }


def refusal(path):
    before = files(path)
    with pytest.raises(StorageError, match="left untouched") as refused:
        migrations.prepare(path, [*SCRIPTS, NOTES], verify=True)
    assert files(path) == before
    return str(refused.value)


def test_a_new_database_is_private_and_needs_no_backup(path):
    migrations.prepare(path, [*SCRIPTS, NOTES])
    assert list(files(path)) == [path.name]
    assert path.stat().st_mode & 0o777 == 0o600


async def test_only_the_latest_backup_is_kept_and_for_seven_days(path):
    backup = backups.automatic(path)
    migrations.prepare(path, [*SCRIPTS, NOTES, DOUBLE])
    assert (state(backup), state(path)) == ((1, 1), (2, 2))
    migrations.prepare(path, [*SCRIPTS, NOTES, DOUBLE, DOUBLE])
    assert (state(backup), state(path)) == ((2, 2), (3, 4))
    assert set(files(path)) == {path.name, backup.name}
    assert backup.stat().st_mode & 0o777 == 0o600

    week_on = int(backup.stat().st_mtime) + 7 * maintenance.DAY
    async with Database(path) as database:
        await maintenance.expire(database, week_on - 1)
        assert backup.exists()
        await maintenance.expire(database, week_on + 1)
        assert not backup.exists()


def test_a_script_that_fails_changes_nothing(path):
    with pytest.raises(sqlite3.OperationalError):
        migrations.prepare(path, [*SCRIPTS, NOTES, DOUBLE, "nonsense"])
    assert state(path) == (1, 1)


def test_programs_that_start_together_upgrade_once(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(migrations.prepare, [path] * 4, [[*SCRIPTS, NOTES, DOUBLE]] * 4))
    assert (state(backups.automatic(path)), state(path)) == ((1, 1), (2, 2))


def upgrade_in_a_process(path, *scripts, first=""):
    return python(
        f"{first}\nfrom pathlib import Path; from storage.migrations import prepare, scripts\n"
        f"prepare(Path({str(path)!r}), [*scripts(), *{scripts!r}])"
    )


def test_a_kill_in_the_middle_of_a_migration(path):
    log = Path(f"{path}-wal")
    with upgrade_in_a_process(path, NOTES, DOUBLE, ENDLESS) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 2**18):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -9
    migrations.prepare(path, [*SCRIPTS, NOTES, DOUBLE], verify=True)
    assert (state(backups.automatic(path)), state(path)) == ((1, 1), (2, 2))


def test_a_backup_that_a_kill_left_unfinished_is_cleaned_up(path):
    die = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    assert upgrade_in_a_process(path, NOTES, DOUBLE, first=die).wait() == -9
    assert list(path.parent.glob("*.partial-*/*"))
    migrations.prepare(path, [*SCRIPTS, NOTES])
    assert list(path.parent.iterdir()) == [path]
    assert state(path) == (1, 1)


def test_no_upgrade_without_room_for_its_backup(path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40000, 40000))"
    quiet = "import sys; sys.excepthook = lambda _, error, __: sys.exit(3 * ('full' in str(error)))"
    assert upgrade_in_a_process(path, NOTES, DOUBLE, first=f"{limit}\n{quiet}").wait() == 3
    assert state(path) == (1, 1)
    assert list(files(path)) == [path.name]


@pytest.mark.parametrize("ending", ["connection.close()", "os._exit(0)"], ids=["closed", "crashed"])
@pytest.mark.parametrize(
    ("change", "reason"),
    [("user_version = 999", "newer heardback"), ("application_id = 0", "another program's")],
)
def test_newer_and_foreign_files_are_refused_untouched(path, change, reason, ending):
    connect = f"import os, sqlite3; connection = sqlite3.connect({str(path)!r})"
    assert python(f"{connect}; connection.execute('PRAGMA {change}'); {ending}").wait() == 0
    assert reason in refusal(path)


def test_damaged_files_are_refused_untouched(path):
    whole = path.read_bytes()
    noise = random.Random(0).randbytes(4096)
    for content in (
        b"name,time,outcome\n" * 100,
        whole[: len(whole) // 2],
        whole[:8192] + noise + whole[12288:],
        whole[:47] + b"\x09" + whole[48:],  # a format that SQLite does not know
        whole.replace(b"CREATE TABLE people", b"CREATE \xff\xfe\xff\xfe\xff people"),
    ):
        path.write_bytes(content)
        assert "corrupt" in refusal(path)


def test_an_old_sqlite_is_refused_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"needs 3\.35 or newer"):
        migrations.prepare(tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()
