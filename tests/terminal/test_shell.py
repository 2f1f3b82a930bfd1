import os

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.app import TERMINAL_USER, Allowed
from bot.terminal.completion import Completion
from bot.terminal.shell import Shell


@pytest.fixture
def shell(world, monkeypatch):
    monkeypatch.chdir(world.folder)
    monkeypatch.setenv("HOME", str(world.folder))
    world.allowed = Allowed(frozenset([TERMINAL_USER]))
    return Shell(world.app, world.database)


@pytest.fixture
def enter(shell, capsys):
    async def enter(*lines):
        """Gives what the last line printed."""
        for line in lines:
            capsys.readouterr()
            await shell.enter(line)
        return capsys.readouterr().out

    return enter


def number(said, label):
    return said.partition(f"] {label}")[0].rpartition("[")[2]


async def test_a_number_taps_its_button_even_after_a_slip(enter):
    card = await enter("/replied sam no", "/replied sam yes")
    await enter("99", number(card, "Undo"))
    assert "0 of 1" in await enter("/odds sam")


async def test_a_check_in_changes_no_number(world, shell, enter, capsys):
    card = await enter("/sent kim", "/replied sam no", "/replied sam no")
    world.wait(days=3)
    await shell.check_in()
    assert number(capsys.readouterr().out, "Open") == str(card.count("[") + 1)
    await enter(number(card, "Undo"))
    assert "0 of 1" in await enter("/odds sam")


async def test_a_check_in_opens(world, shell, enter, capsys):
    await enter("/sent kim")
    world.wait(days=3)
    await shell.check_in()
    assert "Kim" in await enter(number(capsys.readouterr().out, "Open"))


async def test_a_chart_is_saved_privately_and_never_over_another(world, enter):
    said = [await enter("/replied sam no", "/chart sam") for _ in range(2)]
    first, second = (world.folder / each.rpartition("Saved ")[2].strip() for each in said)
    assert first != second
    assert first.read_bytes().startswith(b"\x89PNG")
    assert first.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("typed", ["O'N a.csv", '"O\'N a.csv"', r"O\'N\ a.csv", "~/O'N a.csv"])
async def test_import_takes_a_path_as_typed_or_dragged_in(world, enter, typed):
    (world.folder / "O'N a.csv").write_text("name,time,outcome\nKim,2025-01-01,yes\n")
    preview = await enter(f"/import {typed}")
    assert "1 of 1" in await enter(number(preview, "Import"), "/odds kim")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("missing.csv", "No such file"),
        ("~no-such-user/a.csv", "No such file"),
        ("x" * 5000, "too long"),
        (".", "I need a file"),
        ("pipe", "I need a file"),
        ("a\0b", "not UTF-8 text"),
    ],
    ids=lambda text: ascii(text[:20]),
)
async def test_import_says_what_is_wrong_with_a_path(world, enter, typed, words):
    os.mkfifo(world.folder / "pipe")
    assert words in await enter(f"/import {typed}")


async def test_a_line_in_another_encoding_logs_nothing(shell, enter):
    line = "/replied Bríd yes".encode("latin-1").decode("utf-8", "surrogateescape")
    assert "not UTF-8" in await enter(line)
    assert await shell.names() == []


@pytest.mark.parametrize("name", ["a\x1b]0;title\x07b", "a\x9b2Jb", "a\u202eb", "a&#27;[2Jb"])
async def test_a_name_cannot_steer_the_terminal(world, enter, name):
    (world.folder / "t.csv").write_text(f'name,time,outcome\n"{name}2",2025-01-01,yes\n', "utf-8")
    lines = [f'/replied "{name}" no', "/import t.csv", "1", "/people", "/odds", f"/{name}"]
    said = "".join([await enter(line) for line in lines])
    assert "0 of 1" in said
    assert said.replace("\n", "").isprintable()


async def test_markup_in_a_name_is_shown_as_typed(enter):
    assert "<b>A&amp;B: replied" in await enter('/replied "<b>A&amp;B" yes')


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/repl", ["/replied"]),
        ("/toge", []),  # for groups only
        ("/Odds mary j", ["Mary Jane"]),
        ("/odds ", ["Bríd", "Mary Jane"]),
        ("/coin b", []),
        ("odds b", []),
        ("/import tab", ["le.csv"]),
    ],
)
async def test_completion(world, shell, enter, typed, offered):
    (world.folder / "table.csv").touch()
    await enter("/replied Mary Jane no", "/replied Bríd no")
    found = Completion(await shell.names()).get_completions(Document(typed), CompleteEvent())
    assert sorted(each.text for each in found) == offered
