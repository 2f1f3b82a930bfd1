"""Button data. Anyone can tap or forge it, so it is sealed to one user and one book."""

import hmac
from base64 import b64encode
from hashlib import blake2b
from random import randbytes
from typing import Any, NamedTuple

import msgspec

from bot.core.messages import Button, Key, Reply
from storage.book import Book
from storage.models import Draft

MAX_BYTES = 64
SEAL_LENGTH = 8
_ANYONE = (-1, -1)  # in place of a user and a book, on a shared button


class Press(NamedTuple):
    nonce: str  # shared by the once-only buttons of a reply
    action: str
    args: list[Any]


def seal(book: Book, reply: Reply, now: int) -> Reply:
    """Turns a reply's buttons into keys."""
    rows = [row for row in reply.buttons if row]
    if not rows:  # or they are sealed already, to another member
        return reply
    nonce = b64encode(randbytes(6)).decode()

    def key(button: Button) -> Key:
        call = button.target
        if isinstance(call, str):
            return Key(button.label, url=call)
        content = [nonce if button.once else "", call.action, *call.args]
        payload = msgspec.json.encode(content)
        if call.shared:
            return Key(button.label, _seal(book, _ANYONE, payload) + payload.decode())
        if call.draft or len(payload) > MAX_BYTES - SEAL_LENGTH:
            payload = b"%d" % book.insert(Draft(0, now, content)).id
        return Key(button.label, _seal(book, (book.user, book.id), payload) + payload.decode())

    reply.keys = [[key(button) for button in row] for row in rows]
    reply.buttons = ()
    return reply


def unseal(book: Book, data: str) -> Press | None:
    """None for a button that is forged, someone else's, expired, or of an erased book."""
    given, payload = data[:SEAL_LENGTH].encode(), data[SEAL_LENGTH:].encode()
    # A button made before the book was stored has book 0, and can name none of its rows.
    holders = ((book.user, book.id), (book.user, 0), _ANYONE)
    genuine = (_seal(book, holder, payload).encode() for holder in holders)
    if not any(hmac.compare_digest(given, each) for each in genuine):
        return None
    content = msgspec.json.decode(payload)
    if isinstance(content, int):
        draft = book.get(Draft, content)
        if draft is None:
            return None
        content = draft.content
    nonce, action, *args = content
    return Press(nonce, action, args)


def _seal(book: Book, holder: tuple[int, int], payload: bytes) -> str:
    message = b"%d %d %s" % (*holder, payload)
    return b64encode(blake2b(message, key=book.connection.secret, digest_size=6).digest()).decode()
