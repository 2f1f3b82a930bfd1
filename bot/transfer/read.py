"""Bytes to records. What kind of file it is shows in its content, not in its name.

Each reader is imported when it is needed, so that the bot starts without their libraries.
"""

import codecs
import json
import os
import re
from typing import BinaryIO, cast

from msgspec.structs import replace

from bot.errors import UserError
from bot.transfer.limits import MAX_CHAT_EXPORT, MAX_UNPACKED, check_size
from bot.transfer.records import Contents, Options
lazy from bot.transfer.formats import meta, whatsapp, zips
lazy from bot.transfer.formats.delimited import read_delimited
lazy from bot.transfer.formats.heardback import read_archive
lazy from bot.transfer.formats.json_stream import JsonStream
lazy from bot.transfer.formats.telegram import read_chat_export
lazy from bot.transfer.formats.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_UTF_32 = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
_JSON = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_HTML = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_HTML_CHAT = re.compile(r"(^|/)message(_\d+|s\d*)\.html$")
_SEND = (
    "Send a CSV, TSV or xlsx table, a heardback export, "
    "or a chat export from Telegram Desktop, WhatsApp, Instagram or Messenger."
)
_ASK_FOR_JSON = (
    "Export it again with Format set to JSON: in “Download your information” on Instagram "
    "or Facebook, or in “Export chat history” in Telegram Desktop."
)
_WRONG_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"SQLite format 3": "a database",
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
    with zips.opened(stream) as archive:
        if "xl/workbook.xml" in archive.namelist():
            zips.check(archive.infolist())
            return read_workbook(stream, archive, options)
        files = zips.files(archive)
        if len(files) > 1:
            # A part too damaged to show what it is must still keep the rest of its chat out.
            if parts := [
                file
                for file, member in zips.unpacked(archive, files, ".json")
                if meta.is_chat(_text(member)) or meta.PART.search(file.filename)
            ]:
                streams = (
                    (file.filename, JsonStream(member, json.detect_encoding(_head(member))))
                    for file, member in zips.unpacked(archive, parts)
                )
                return meta.read_meta(streams, options)
            if any(_HTML_CHAT.search(file.filename) for file in files):
                raise UserError(f"That export is made of web pages. {_ASK_FOR_JSON}")
            texts = zips.unpacked(archive, files, ".txt")
            files = [file for file, member in texts if whatsapp.is_chat(_text(member))]
        if len(files) != 1:
            raise UserError(f"That is not a workbook, a chat export or a zip of one file. {_SEND}")
        # WhatsApp puts the other person in the text's name on Android, and in the zip's on iOS.
        if (name := zips.file_name(files[0])) not in ("_chat.txt", "chat.txt"):
            options = replace(options, file_name=name)
        zips.check(files)
        with archive.open(files[0]) as only:
            return _read_plain(cast(BinaryIO, only), files[0].file_size, options)


def _read_plain(stream: BinaryIO, size: int, options: Options) -> Contents:
    head = _head(stream)
    if not head.strip():
        raise UserError("That file is empty.")
    for signature, kind in _WRONG_KINDS.items():
        if head.startswith(signature):
            raise UserError(f"That file is {kind}. {_SEND}")
    text = _text(stream)
    if _HTML.match(text):
        raise UserError(f"That file is a web page. {_ASK_FOR_JSON}")
    if _JSON.match(text):
        return _read_json(stream, size, json.detect_encoding(head), options)
    if whatsapp.is_chat(text):
        return whatsapp.read_whatsapp(stream, options)
    check_size(size, MAX_UNPACKED, "That file")
    if b"\0\0\0" in head and not head.startswith(_UTF_32):  # spares reading a whole video
        raise UserError(f"That file is not text. {_SEND}")
    return read_delimited(stream.read(), options)


def _read_json(stream: BinaryIO, size: int, encoding: str, options: Options) -> Contents:
    if meta.is_chat(_text(stream)):
        return meta.read_meta([("", JsonStream(stream, encoding))], options)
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


def _text(stream: BinaryIO) -> str:
    """The start of a file, as text."""
    head = _head(stream)
    return head.decode(json.detect_encoding(head), "replace")
