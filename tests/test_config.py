import re
from pathlib import Path

import pytest

from bot import config
from bot.app import Allowed
from bot.config import SetupError

EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_text("utf-8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*config.SETTINGS, *config.PROXY_VARIABLES, "XDG_DATA_HOME"]:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)

    def load(content):
        Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return config.load()

    return load


def test_the_example_changes_nothing_and_shows_every_default(load):
    assert load(EXAMPLE) == config.parse({})
    shown = dict(re.findall(r"^#?(\w+)=(.*)", EXAMPLE, re.MULTILINE))
    assert shown.keys() == {*config.SETTINGS, *config.PROXY_VARIABLES}
    del shown["DATABASE_PATH"]  # depends on the system
    assert config.parse(shown) == config.parse({})


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("ALLOWED_USERS", "", "allowed", Allowed()),
        ("ALLOWED_USERS", "Nobody", "allowed", Allowed()),
        ("ALLOWED_USERS", "Everyone", "allowed", Allowed(everyone=True)),
        ("ALLOWED_USERS", " 1, 22 3,", "allowed", Allowed(frozenset([1, 22, 3]))),
        ("DATABASE_PATH", "~/a.db", "database", Path.home().resolve() / "a.db"),
        ("TELEGRAM_API_URL", "http://localhost:8081/", "api_url", "http://localhost:8081"),
        ("MESSAGES_PER_SECOND", "0", "messages_per_second", 0),
        ("MESSAGES_PER_SECOND", "2.5", "messages_per_second", 2.5),
        ("WEBHOOK_HOST", "::", "webhook_host", "::"),
        ("WEBHOOK_HOST", "0.0.0.0", "webhook_host", "0.0.0.0"),
        ("WEBHOOK_PORT", "", "webhook_port", 8080),
        ("LOG_LEVEL", "debug", "log_level", "DEBUG"),
    ],
)
def test_good_values(name, text, field, value):
    assert getattr(config.parse({name: text}), field) == value


def test_a_city_is_a_time_zone():
    assert config.parse({"DEFAULT_TIMEZONE": "berlin"}).default_zone.key == "Europe/Berlin"


BAD = {
    "TELEGRAM_BOT_TOKEN": ["secret", "bot1:secret", '"1:secret"', "1:sec ret", "1:sécret"],
    "ALLOWED_USERS": ["@ann", "0", "-100", "1;2", "everyone,1", "9" * 30],
    "DATABASE_PATH": ["~no-such-user/a.db", "a\0b"],
    "DEFAULT_TIMEZONE": ["Mars/Olympus", "Berlni", "../etc"],
    "TELEGRAM_API_URL": ["example.org", "http://", "http://a:99999", "http://[", "http://a/{x}"],
    "MESSAGES_PER_SECOND": ["-1", "nan", "inf", "2,5", "9" * 400],
    "WEBHOOK_URL": ["example.net/hook", "ftp://a", "https://a b"],
    "WEBHOOK_HOST": ["http://a", "localhost:8080", "a..b", "a" * 64],
    "WEBHOOK_PORT": ["0", "65536", "eighty"],
    "WEBHOOK_SECRET": ["two words", "x" * 257],
    "LOG_LEVEL": ["loud"],
}


@pytest.mark.parametrize("name", config.SETTINGS)
def test_a_bad_value_gets_the_same_line_whatever_it_was(name):
    for text in BAD[name]:
        with pytest.raises(SetupError) as refusal:
            config.parse({name: text})
        assert str(refusal.value) == f"{name} must be {config.SETTINGS[name].expected}."


def test_secrets_are_not_in_the_repr():
    parsed = config.parse(
        {"TELEGRAM_BOT_TOKEN": "1:hush", "WEBHOOK_SECRET": "hush", "ALL_PROXY": "a:hush@b"}
    )
    assert "hush" not in repr(parsed)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffWEBHOOK_PORT=81\r\n",
        "export WEBHOOK_PORT = '81'  # a comment",
        'WEBHOOK_PORT=80\rWEBHOOK_PORT="81"',
        "DATABASE_URL=x\nTELEGRAM_API_ID=1\nTELEGRAM_API_HASH=x\nWEBHOOK_PORT=81",
    ],
)
def test_env_files_as_people_write_them(load, content):
    assert load(content).webhook_port == 81


@pytest.mark.parametrize("in_file", ["HTTPS_PROXY", "https_proxy"])
@pytest.mark.parametrize("in_environment", ["HTTPS_PROXY", "https_proxy"])
def test_a_proxy_in_the_environment_wins_in_either_case(load, monkeypatch, in_file, in_environment):
    assert load(f"{in_file}=a").proxies == {"HTTPS_PROXY": "a"}
    monkeypatch.setenv(in_environment, "b")
    assert load(f"{in_file}=a").proxies == {"HTTPS_PROXY": "b"}


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("WEBHOOK_PORT", "82")
    assert load("WEBHOOK_PORT=81").webhook_port == 82


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("1:secret", "NAME=value"),
        ("TELEGRAM_BOT_TOKEN: 1:secret", "NAME=value"),
        ("set TELEGRAM_BOT_TOKEN=1:secret", "NAME=value"),
        ('TELEGRAM_BOT_TOKEN="1:secret', "quote closed"),
        ("TELEGRAM_TOKEN=1:secret", "Did you mean TELEGRAM_BOT_TOKEN?"),
        ("allowed_user=1", "Did you mean ALLOWED_USERS?"),
    ],
)
def test_no_line_is_passed_over(load, line, fix):
    with pytest.raises(SetupError, match=r"^Line 4 of \.env") as refusal:
        load(f"# Settings\nLOG_LEVEL=INFO\n\n{line}\nWEBHOOK_PORT=81\n")
    assert fix in str(refusal.value)
    assert "secret" not in str(refusal.value)


def test_a_folder_called_env_is_no_settings_file(load):
    Path(".env").mkdir()
    assert config.load() == config.parse({})


def test_another_encoding_is_refused(load):
    with pytest.raises(SetupError, match="UTF-8"):
        load("WEBHOOK_PORT=81".encode("utf-16"))
