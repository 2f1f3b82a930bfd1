"""Zip files: our own large exports, and the wrapping of every xlsx."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from bot.errors import UserError
from bot.transfer.limits import MAX_UNPACKED, check_size

_ENCRYPTED = 0x1


@contextmanager
def opened(stream: BinaryIO) -> Iterator[ZipFile]:
    """A zip that is safe to unpack: `zipfile` stops at the sizes that are checked here."""
    try:
        with ZipFile(stream) as archive:
            members = archive.infolist()
            check_size(sum(m.file_size for m in members), MAX_UNPACKED, "Unpacked, that file")
            if any(m.flag_bits & _ENCRYPTED for m in members):
                raise UserError("That zip has a password. Unpack it, and send what is inside.")
            # Other methods are unpacked whole, however little is asked for.
            if any(m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
                raise UserError("That zip is of a rare kind. Unpack it, and send what is inside.")
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise UserError("That zip or xlsx file is damaged or cut short.") from None


def only_file(archive: ZipFile) -> tuple[BinaryIO, int]:
    """The one file in a zip, and its size."""
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
    ]
    if len(members) != 1:
        raise UserError(
            "That is neither an xlsx workbook nor a zip of one file. "
            "Send the table as CSV or xlsx, or result.json by itself."
        )
    return cast(BinaryIO, archive.open(members[0])), members[0].file_size
