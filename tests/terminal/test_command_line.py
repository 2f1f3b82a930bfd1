import json
import os
import signal
from pathlib import Path

import pytest

from tests.fake_telegram import BotProcess, FakeTelegram

TABLE = "name,time,outcome\nBríd,03/04/2025,yes\nBríd,05/04/2025,no\n"
TOKEN = "123456:very-secret-token"


@pytest.fixture
async def filled(heardback, world):
    """A database in which user 7 has logged one silence."""
    await world.user(7).say("/replied sam no")
    heardback.database = world.path


def test_help_lists_every_command(heardback):
    listed = heardback.says("--help").partition("Commands:\n")[2].splitlines()
    names = [line.split()[0] for line in listed]
    assert names == ["backup", "chat", "export", "health", "import", "run"]


def test_without_a_token_it_chats_and_remembers(heardback):
    assert "0 of 1" in heardback.says(typed="/replied sam no")
    said = heardback.says("chat", typed="\ufeff/replied sam no\r\n\r\n")
    assert "Bayesian 25% · frequentist 0%" in said
    assert "\x1b" not in said
    assert heardback.database.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("word", ["/quit", "exit"])
def test_a_word_leaves_the_chat(heardback, word):
    said = heardback.says(typed=f"/replied sam no\n{word}\n/replied sam no\n")
    assert "0 of 1" in said
    assert "0 of 2" not in said


async def test_with_a_token_it_serves_telegram(tmp_path):
    async with FakeTelegram() as telegram, BotProcess(telegram, tmp_path, command=["bot"]):
        assert "1 of 1" in (await telegram.user(1).ask("/replied sam yes")).text


@pytest.mark.parametrize(
    "settings", [{"PYTHONIOENCODING": "latin-1"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}]
)
def test_pipes_are_utf8_in_any_locale(heardback, settings):
    assert "Юрий: replied" in heardback.says("chat", typed="/replied Юрий yes", settings=settings)


def test_a_closed_pipe_ends_it_quietly(heardback):
    with heardback.start("chat") as process:
        process.stdout.close()
        assert process.communicate(b"/help\n")[1] == b""


def test_ctrl_c_ends_a_chat_that_waits_on_a_pipe(heardback):
    with heardback.start("chat") as process:
        process.stdin.write(b"/help\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert process.stderr.read() == b""


def test_import_asks_for_the_date_order_and_export_gives_the_rows_back(heardback):
    (heardback.folder / "t.csv").write_text(TABLE, "utf-8")
    assert "--date-order dmy" in heardback.refuses("import", "t.csv")
    assert "Imported 2 entries" in heardback.says("import", "t.csv", "--date-order", "DMY")
    assert heardback.says("export").splitlines() == [
        "\ufeffname,time,outcome,side,tags,settled,news,note",
        "Bríd,2025-04-03T12:00:00+00:00,yes,them,,,,",
        "Bríd,2025-04-05T12:00:00+00:00,no,them,,,,",
    ]


@pytest.mark.usefixtures("filled")
def test_user_chooses_the_book(heardback):
    exported = heardback.says("export", "--user", 7, "--json")
    assert len(json.loads(exported)["books"]) == 1
    assert "nothing on user 8" in heardback.refuses("export", "--user", 8)
    (heardback.folder / "seven.json").write_text(exported, "utf-8")
    heardback.says("import", "seven.json", "--user", 8)
    assert "Sam" in heardback.says("export", "--user", 8)
    assert "Sam" not in heardback.says("export")


@pytest.mark.usefixtures("filled")
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_export_to_a_full_disk_says_so(heardback):
    with Path("/dev/full").open("wb") as full:
        assert "No space left" in heardback.refuses("export", stdout=full)


@pytest.mark.usefixtures("filled")
def test_a_backup_is_a_private_working_database(heardback):
    assert heardback.says("backup", "copy.db") == "Saved copy.db\n"
    heardback.database = heardback.folder / "copy.db"
    assert heardback.database.stat().st_mode & 0o777 == 0o600
    assert "Sam" in heardback.says("export", "--user", 7)


@pytest.mark.usefixtures("filled")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("backup heardback.db", "live database"),
        ("backup heardback.db-wal", "live database"),
        ("backup nowhere/copy.db", "Cannot write nowhere/copy.db"),
        ("backup pipe", "pipe or a device"),
        ("import pipe", "pipe or a device"),
    ],
)
def test_a_wrong_file_is_refused(heardback, arguments, words):
    os.mkfifo(heardback.folder / "pipe")
    assert words in heardback.refuses(*arguments.split())


@pytest.mark.parametrize("arguments", ["export", "backup copy.db", "health"])
def test_reading_makes_no_database(heardback, arguments):
    assert str(heardback.database) in heardback.refuses(*arguments.split())
    assert not any(heardback.folder.iterdir())


def test_a_missing_token_names_the_fix(heardback):
    assert "@BotFather" in heardback.refuses("run")


def test_a_bad_setting_is_named_but_not_repeated(heardback):
    error = heardback.refuses(settings={"TELEGRAM_BOT_TOKEN": f"bot{TOKEN}"})
    assert "TELEGRAM_BOT_TOKEN must be" in error
    assert "secret" not in error


@pytest.mark.parametrize("command", ["chat", "run"])
async def test_an_unwritable_folder_names_the_fix(heardback, command):
    heardback.database.parent.touch()  # a file in the folder's place stops even root
    async with FakeTelegram() as telegram:
        settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url}
        error = heardback.refuses(command, settings=settings)
    assert str(heardback.database) in error
    assert "DATABASE_PATH" in error
    assert "very-secret" not in error


@pytest.mark.parametrize(
    ("command", "also_spared"),
    [("chat", set()), ("health", {"numpy", "scipy"}), ("--help", {"numpy", "scipy", "dotenv"})],
)
def test_slow_imports_stay_lazy(heardback, command, also_spared):
    python = ("-X", "importtime", "-m", "bot")
    *_, report = heardback.run(command, typed="/replied sam no", python=python)
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in loaded
    assert not loaded & {"matplotlib", "telegram", "aiohttp", "prompt_toolkit", *also_spared}
