"""Proxies, certificates and a host's own Bot API server, all on loopback."""

import asyncio
import base64
import re
import shutil
import ssl
import subprocess
from contextlib import closing, suppress

import pytest
from telegram.error import BadRequest, InvalidToken, NetworkError

from bot import config
from bot.telegram.client import choose_proxy
from bot.telegram.failures import describe
from tests.fake_telegram import faults, until
from tests.fake_telegram.api import Methods
from tests.fake_telegram.rules import MAX_DOWNLOAD
from tests.telegram.rig import table

PASSWORD, ENCODED = b"hush/hush", "hush%2Fhush"


@pytest.fixture
async def relay(telegram):
    """Starts a server that greets each caller, and then joins them to a port on loopback."""
    servers = []

    async def pipe(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)

    async def start(greet=None, port=telegram.port, tls=None):
        async def serve(reader, writer):
            with closing(writer), suppress(OSError, EOFError):
                if not greet or await greet(reader, writer):
                    answers, onward = await asyncio.open_connection("127.0.0.1", port)
                    await asyncio.gather(pipe(reader, onward), pipe(answers, writer))

        servers.append(await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls))
        return servers[-1].sockets[0].getsockname()[1]

    yield start
    for server in servers:
        server.close()


async def http(reader, writer):
    is_right = base64.b64encode(b"ann:" + PASSWORD) in await reader.readuntil(b"\r\n\r\n")
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if is_right else b"HTTP/1.1 407 No\r\n\r\n")
    return is_right


async def socks5(reader, writer):
    await reader.read(512)
    writer.write(b"\5\2")
    is_right = (await reader.read(512)).endswith(PASSWORD)
    writer.write(b"\1\0" if is_right else b"\1\1")
    await reader.read(512)
    writer.write(b"\5\0\0\1" + bytes(6))
    return is_right


@pytest.fixture
async def tls_port(relay, bot, tmp_path):
    """The fake behind a certificate, which the bot is told to trust."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    pem = tmp_path / "server.pem"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    )
    await asyncio.to_thread(subprocess.check_call, [*make.split(), "-keyout", pem, "-out", pem])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    port = await relay(tls=context)
    bot.settings |= {"SSL_CERT_FILE": pem, "TELEGRAM_API_URL": f"https://127.0.0.1:{port}"}
    return port


@pytest.mark.parametrize("kind", [http, socks5])
async def test_everything_goes_through_the_proxy(telegram, bot, ann, relay, tls_port, kind):
    address = f"{kind.__name__}://ann:{ENCODED}@127.0.0.1:{await relay(kind, tls_port)}"
    (bot.folder / ".env").write_text(f"https_proxy={address}")
    bot.settings["TELEGRAM_API_URL"] = f"https://127.0.0.1:{telegram.webhook_port}"  # closed
    await bot.start()
    await ann.log()
    ann.upload("a.csv", table(2))
    assert "Import 2 entries?" in (await ann.reply()).text
    assert "hush" not in bot.output


@pytest.mark.parametrize("kind", [http, socks5])
async def test_a_wrong_password_is_named_but_not_shown(bot, relay, tls_port, kind):
    bot.settings["ALL_PROXY"] = f"{kind.__name__}://ann:hush@127.0.0.1:{await relay(kind)}"
    bot.launch()
    await until(lambda: "trying again" in bot.output)
    assert "the proxy refused" in bot.output
    assert "hush" not in bot.output


@pytest.mark.parametrize("proxied", [False, True])
async def test_an_untrusted_certificate_is_named(bot, relay, tls_port, proxied):
    del bot.settings["SSL_CERT_FILE"]
    if proxied:
        port = await relay(socks5, tls_port)
        bot.settings["ALL_PROXY"] = f"socks5h://ann:{ENCODED}@127.0.0.1:{port}"
    bot.launch()
    await until(lambda: "trying again" in bot.output)
    assert re.search("bad certificate, self.signed", bot.output)


async def test_being_logged_out_is_named(telegram, bot):
    await bot.start()
    telegram.fail("getUpdates", faults.ApiError(400, "Logged out"))
    await until(lambda: "Logged out" in bot.output)


@pytest.mark.parametrize(
    ("settings", "chosen"),
    [
        ({"HTTP_PROXY": "a:1"}, None),
        ({"HTTP_PROXY": "a:1", "TELEGRAM_API_URL": "http://b"}, "http://a:1"),
        ({"HTTPS_PROXY": "http://a:1/", "ALL_PROXY": "b:2"}, "http://a:1"),
        ({"ALL_PROXY": "socks5h://a"}, "socks5://a:1080"),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "b, .telegram.org"}, None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "*"}, None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "gram.org"}, "http://a:1"),
    ],
)
def test_which_proxy_is_chosen(settings, chosen):
    assert choose_proxy(config.parse(settings)) == chosen


@pytest.mark.parametrize("address", ["ftp://a:hush@b", "a:hush/x@b", "a:1#hush@b", "a:hush@"])
def test_a_bad_proxy_is_refused_without_its_password(address):
    with pytest.raises(config.SetupError, match=r"^HTTPS_PROXY must be") as refusal:
        choose_proxy(config.parse({"HTTPS_PROXY": address}))
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        (BadRequest('Can\'t parse entities: bad tag "Quillon"'), "Can't parse entities: bad tag"),
        (NetworkError("Bad Gateway (502). Parsing b'Quillon' failed"), "Bad Gateway (502)"),
        (InvalidToken("No route for 123456:hushhushhush"), "No route for 123456"),
    ],
)
def test_a_description_stops_before_any_quotation(error, ending):
    assert describe(error).endswith(ending)


@pytest.fixture
def local(telegram, tmp_path, monkeypatch):
    """As with --local, `getFile` names a path: the upload's name, in the bot's folder."""
    folder = tmp_path / telegram.token
    folder.mkdir()

    async def get_file(_, file_id):
        file = telegram.bot.files[file_id]
        return file.json() | {"file_path": f"{folder}/{file.name}"}

    monkeypatch.setattr(Methods, "getFile", get_file)
    return folder


async def test_a_local_server_has_no_20_mb_limit(bot, ann, local):
    content = b"name,time,outcome,padding\n" + (b"Sam,2020-01-01,no," + b"x" * 2**16 + b"\n") * 330
    assert len(content) > MAX_DOWNLOAD
    (local / "a.csv").write_bytes(content)
    await bot.start()
    ann.upload("a.csv", content)
    assert "Import 330 entries?" in (await ann.reply()).text


async def test_only_the_servers_own_folder_is_read(bot, ann, local):
    (local.parent / "private.csv").write_bytes(table(1))
    (local / "link.csv").symlink_to(local.parent / "private.csv")
    await bot.start()
    causes = {"../private.csv": "outside", "link.csv": "outside", "absent.csv": "same path"}
    for name, cause in causes.items():
        ann.upload(name, table(1))
        assert cause in (await ann.reply()).text


async def test_a_server_without_local_is_named(telegram, bot, ann):
    await bot.start()
    telegram.fail("download", faults.ApiError(404, "Not Found"))
    ann.upload("a.csv", table(1))
    assert "--local" in (await ann.reply()).text
    assert "--local" in bot.output
