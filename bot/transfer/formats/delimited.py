"""CSV and TSV, with whichever separator and encoding they were saved."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, filterfalse, islice

import chardet

from bot.errors import UserError, quoted
from bot.transfer.formats.table import Cells, RowError, Table, find_header
from bot.transfer.limits import MAX_PIECE
from bot.transfer.records import Contents, Options

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'^"?sep=([^"\r\n])"?[\r\n]', re.IGNORECASE)
# With every encoding allowed, a few short names are too little to tell them apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_WORDS = 10_000
# What a wrong guess makes of a name: Josй, Þðèé, or from an old Mac or DOS, JosŽ and Jos‚.
_GARBLED = re.compile(r"[a-zA-Z][Ѐ-џ]|[Ѐ-џ][a-z]|\b[À-ÿ]{2,}\b|[a-z][ŽŸŠŒ]|\w[‚ƒ†‡ˆ‰£¤¢¥]")


def read_delimited(content: bytes, options: Options) -> Contents:
    encoding = _encoding(content)
    if encoding is None:
        raise UserError("That file is not text. Save the table as CSV or xlsx.")
    rows = partial(_rows, content, encoding)
    # The separator is the one that reveals our headings. Excel may name it in a first line.
    named = _SEP_LINE.findall(content[:32].decode(encoding, "ignore"))
    headers = {mark: find_header(rows(mark, strict=False)) for mark in [*named, *_SEPARATORS]}
    separator = min(headers, key=lambda mark: len(headers[mark].missing))
    table = Table(options)
    table.add(partial(rows, separator), headers[separator])
    contents = table.contents()
    if encoding.startswith("Windows"):
        _check_legible(contents)
    return contents


def _encoding(content: bytes) -> str | None:
    if content.isascii() and b"\0" not in content:  # spares the memory that guessing takes
        return "utf-8"
    return chardet.detect(_sample(content), include_encodings=_ENCODINGS)["encoding"]


def _sample(content: bytes) -> bytes:
    """The words of the first line, and of those not in ASCII. The rest would drown them out."""
    if b"\0" in content:  # wide characters cannot be cut apart byte by byte
        return content
    lines = io.BytesIO(content)
    telling = chain(islice(lines, 1), filterfalse(bytes.isascii, lines))
    words = (word[0] + b" " for line in telling for word in _WORD.finditer(line))
    return b"".join(islice(words, _SAMPLE_WORDS))


def _check_legible(contents: Contents) -> None:
    for name in dict.fromkeys(entry.name for entry in contents.books[0].entries):
        if _GARBLED.search(name):
            raise UserError(
                f"I can't tell that file's encoding: one name reads {quoted(name)}. "
                "Save it as CSV UTF-8, or as xlsx."
            )


def _rows(content: bytes, encoding: str, separator: str, strict: bool = True) -> Iterator[Cells]:
    lines = _lines(io.TextIOWrapper(io.BytesIO(content), encoding, newline=""))
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield row
    except csv.Error as error:
        if strict:  # with the wrong separator, any quote can look stray
            cause = "a cell that is far too long, or " if "limit" in str(error) else ""
            raise RowError(f"Row {number + 1} has {cause}a stray or unclosed quote.") from None
    except UnicodeError:
        raise UserError("That file is damaged or mixes encodings. Save it as UTF-8.") from None


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(MAX_PIECE):
        if len(line) == MAX_PIECE:
            raise UserError("That file has a line far too long for a table.")
        yield line
