"""Bytes to records. What kind of file it is shows in its content, never in its name.

Each reader is imported when it is needed, so that the bot starts without their libraries.
"""

import json
import os
import re
from typing import BinaryIO

from bot.errors import UserError
from bot.transfer.limits import MAX_CHAT_EXPORT, MAX_UNPACKED, check_size
from bot.transfer.records import Contents, Options

_ZIP = b"PK\x03\x04"
_JSON = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_SEND = "Send a CSV, TSV or xlsx table, a heardback export, or Telegram Desktop's result.json."
_WRONG_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"SQLite format 3": "a database",
    b"<!DOCTYPE html": "a web page (Telegram Desktop can export JSON instead)",
    b"\x1f\x8b": "compressed with gzip",
    _ZIP: "a zip inside a zip",
}


def read(stream: BinaryIO, options: Options) -> Contents:
    """Everything in a seekable file, or a `UserError` that says what is wrong with it."""
    size = stream.seek(0, os.SEEK_END)
    check_size(size, MAX_CHAT_EXPORT, "That file")
    try:
        if _head(stream).startswith(_ZIP):
            return _read_zip(stream, options)
        return _read_plain(stream, size, options)
    except MemoryError:
        raise UserError("That file holds more than I have memory for.") from None


def _read_zip(stream: BinaryIO, options: Options) -> Contents:
    from bot.transfer.formats import zips

    with zips.opened(stream) as archive:
        if "xl/workbook.xml" in archive.namelist():
            from bot.transfer.formats.workbook import read_workbook

            return read_workbook(stream, archive, options)
        member, size = zips.only_file(archive)
        with member:
            return _read_plain(member, size, options)


def _read_plain(stream: BinaryIO, size: int, options: Options) -> Contents:
    head = _head(stream)
    if not head.strip():
        raise UserError("That file is empty.")
    for signature, kind in _WRONG_KINDS.items():
        if head.startswith(signature):
            raise UserError(f"That file is {kind}. {_SEND}")
    encoding = json.detect_encoding(head)
    if _JSON.match(head.decode(encoding, "replace")):
        return _read_json(stream, size, encoding, options)
    check_size(size, MAX_UNPACKED, "That file")
    if b"\0\0\0" in head:  # spares reading the whole of a video
        raise UserError(f"That file is not text. {_SEND}")
    from bot.transfer.formats.delimited import read_delimited

    return read_delimited(stream.read(), options)


def _read_json(stream: BinaryIO, size: int, encoding: str, options: Options) -> Contents:
    from bot.transfer.formats.heardback import read_archive
    from bot.transfer.formats.json_stream import JsonStream
    from bot.transfer.formats.telegram import read_chat_export

    key = JsonStream(stream, encoding).first_key({"format", "books", "messages", "chats"})
    stream.seek(0)
    if key in ("messages", "chats"):
        return read_chat_export(JsonStream(stream, encoding), options)
    if key is None:
        raise UserError(f"That JSON holds neither books nor chats. {_SEND}")
    check_size(size, MAX_UNPACKED, "That export")
    return read_archive(stream.read(), encoding, options)


def _head(stream: BinaryIO) -> bytes:
    stream.seek(0)
    head = stream.read(4096)
    stream.seek(0)
    return head
