import pytest

from bot.transfer.formats import zips
from tests.transfer.formats.samples import reading, refusal, zipped
from tests.transfer.formats.test_meta import HELLO, thread

WHATSAPP = "14/03/2026, 10:00 - Ann: hello\n15/03/2026, 11:00 - Ann: anyone?\n"


def names(content, **options):
    return [chat.name for chat in reading(content, **options).chats]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [("WhatsApp Chat - Renée.zip", "_chat.txt"), ("a.zip", "a/WhatsApp Chat with Renée.txt")],
)
@pytest.mark.parametrize("media", [{}, {"1.jpg": "x", "list.txt": "eggs", "a.json": "{}"}])
def test_whatsapp_gets_the_more_telling_name(outer, inner, media):
    content = zipped({inner: WHATSAPP} | media)
    assert names(content, file_name=outer, answers={"me": "Ann"}) == ["Renée"]


def test_media_is_never_unpacked_and_counts_for_no_limit(monkeypatch):
    monkeypatch.setattr(zips, "MAX_UNPACKED", 1000)
    content = zipped({"1.mp4": bytes(5000), "message_1.json": thread(*HELLO)})
    damaged = content[:36] + b"????" + content[40:]
    assert names(damaged) == ["Sam Roe"]


def test_the_parts_of_a_download_share_one_limit(monkeypatch):
    monkeypatch.setattr(zips, "MAX_UNPACKED", 1000)
    assert "too large" in refusal(zipped({f"message_{n}.json": thread(*HELLO) for n in range(5)}))


def test_of_two_whatsapp_chats_neither_is_dropped_in_silence():
    assert "zip of one file" in refusal(zipped({"a.txt": WHATSAPP, "b.txt": WHATSAPP}))
