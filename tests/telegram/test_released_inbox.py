"""Updates that version 0.1.0 left in the inbox still mean what they meant."""

from base64 import b64decode

import pytest
from msgspec import msgpack

from bot.core.messages import Blocked, Edit, File, Joined, Missed, Moved, Tap, Text, Upload
from bot.telegram.updates import Arrival, Route

# Each as that version encoded it, in base 64.
BODIES = [
    (
        Text(1, 1, 99, text="/odds sam", source="7:1:5"),
        "lYaka2luZKR0ZXh0pGNoYXQBpHVzZXIBpHRleHSpL29kZHMgc2FtpnNvdXJjZaU3OjE6NaR0aW1lY5QFBqF0wwih"
        "bWM=",
    ),
    (
        Edit(-2, 1, 99, "Ann", True, "/odds kim", "7:-2:5"),
        "lYika2luZKRlZGl0pGNoYXT+pHVzZXIBpHRleHSpL29kZHMga2ltpnNvdXJjZaY3Oi0yOjWkdGltZWOpdXNlcl9u"
        "YW1lo0Fubqlhbm9ueW1vdXPDlAUGoXTDCKFtYw==",
    ),
    (
        Tap(1, 1, 99, data="sealed", quoted="/odds"),
        "lYaka2luZKN0YXCkY2hhdAGkdXNlcgGkdGV4dKZzZWFsZWSkdGltZWOmcXVvdGVkpS9vZGRzlAUGoXTDCKFtYw==",
    ),
    (
        File(1, 1, 99, upload=Upload("ref", 12)),
        "lYeka2luZKRmaWxlpGNoYXQBpHVzZXIBpHRleHSpYSBjYXB0aW9upnNvdXJjZaU3OjE6NaR0aW1lY6Z1cGxvYWSC"
        "o3JlZqNyZWakc2l6ZQyUBQahdMMIoW1j",
    ),
    (
        File(1, 1, 99),
        "lYWka2luZKRmaWxlpGNoYXQBpHVzZXIBpnNvdXJjZaU3OjE6NaR0aW1lY5QFBqF0wwihbWM=",
    ),
    (
        Joined(-2, 1),
        "lYOka2luZKZqb2luZWSkY2hhdP6kdXNlcgGUBQahdMMIoW1j",
    ),
    (
        Moved(-2, 0, moved_to=-3),
        "lYSka2luZKVtb3ZlZKRjaGF0/qR1c2VyAKhtb3ZlZF90b/2UBQahdMMIoW1j",
    ),
    (
        Blocked(1, 1),
        "lYOka2luZKdibG9ja2VkpGNoYXQBpHVzZXIBlAUGoXTDCKFtYw==",
    ),
    (
        Missed(1, 1),
        "lYOka2luZKZtaXNzZWSkY2hhdAGkdXNlcgGUBQahdMMIoW1j",
    ),
]


@pytest.mark.parametrize(("incoming", "body"), BODIES, ids=[repr(each) for each, _ in BODIES])
def test_a_released_body_decodes(incoming, body):
    expected = Arrival(incoming, Route(5, 6, "t", True), 8, "m", 99)
    assert msgpack.decode(b64decode(body), type=Arrival) == expected
