"""Zip files: chat exports, our own large exports, and the wrapping of every xlsx."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.errors import UserError
from bot.transfer.limits import MAX_UNPACKED, check_size

_ENCRYPTED = 0x1


@contextmanager
def opened(stream: BinaryIO) -> Iterator[ZipFile]:
    """A zip, in which any damage is a `UserError`. `check` its files before unpacking them."""
    try:
        with ZipFile(stream) as archive:
            yield archive
    except BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError:
        raise UserError("That zip or xlsx file is damaged or cut short.") from None


def files(archive: ZipFile) -> list[ZipInfo]:
    """Without the folders, and what macOS adds."""
    return [
        file
        for file in archive.infolist()
        if not file.filename.endswith("/") and not file.filename.startswith("__MACOSX/")
    ]


def check(files: list[ZipInfo]) -> None:
    """That these are safe to unpack: `zipfile` stops at the sizes that are checked here."""
    check_size(sum(file.file_size for file in files), MAX_UNPACKED, "Unpacked, that file")
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise UserError("That zip has a password. Unpack it, and send what is inside.")
    # Other methods are unpacked whole, however little is asked for.
    if any(file.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for file in files):
        raise UserError("That zip is of a rare kind. Unpack it, and send what is inside.")


def unpacked(
    archive: ZipFile, files: list[ZipInfo], ending: str = ""
) -> Iterator[tuple[ZipInfo, BinaryIO]]:
    """Opens each file with that ending in turn. The rest, such as media, count for no limit."""
    files = [file for file in files if file.filename.lower().endswith(ending)]
    check(files)
    for file in files:
        with archive.open(file) as member:
            yield file, cast(BinaryIO, member)


def file_name(file: ZipInfo) -> str:
    """Without its folder. Some programs write names in UTF-8 and do not say so."""
    return mended(file.filename, "cp437").rpartition("/")[2]


def mended(text: str, misread_as: str) -> str:
    """Renée from RenÃ©e. Text that was not misread UTF-8 stays as it is."""
    try:
        return text.encode(misread_as).decode()
    except UnicodeError:
        return text
