"""CSV and TSV, with whichever separator they were saved."""

import csv
import json
import re
from collections.abc import Iterator
from functools import partial

from bot.errors import UserError
from bot.transfer.formats.header import Cells, find_header
from bot.transfer.formats.table import RowError, Table
from bot.transfer.limits import MAX_PIECE
from bot.transfer.records import Contents, Options

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'^"?sep=([^"\r\n])"?[\r\n]', re.IGNORECASE)
_TIGHT_COMMA = re.compile(",(?! )")
_LINE = re.compile(r"(?!\Z)[^\r\n]*(\r\n?|\n)?")


def read_delimited(content: bytes, options: Options) -> Contents:
    text = _decoded(content)
    rows = partial(_rows, text)
    # The separator is the one that reveals our headings. Excel may name it in a first line.
    named = _SEP_LINE.findall(text[:32])
    headers = {mark: find_header(rows(mark, strict=False)) for mark in [*named, *_SEPARATORS]}
    separator = max(headers, key=lambda mark: headers[mark].fit)
    table, header = Table(options), headers[separator]
    table.add(partial(rows, separator, len(header.cells)), header)
    return table.contents()


def _decoded(content: bytes) -> str:
    """UTF-8, -16 or -32. Windows code pages look alike, so a guess would garble names."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise UserError(
            "That file is not UTF-8. Save it as “CSV UTF-8”, or send the xlsx."
        ) from None


def _rows(text: str, separator: str, width: int = 0, strict: bool = True) -> Iterator[Cells]:
    number, line = 0, ""
    lines = (line := each for each in _lines(text))
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            if 0 < width < len(row) and separator == "," and '"' not in line:
                # Typed by hand: a comma before a space belongs to its cell, as in Bakers, Ltd.
                cells = _TIGHT_COMMA.split(line.rstrip("\r\n"))
                yield cells if len(cells) == width else row
            else:
                yield row
    except csv.Error as error:
        if strict:  # with the wrong separator, any quote can look stray
            cause = "a cell that is far too long, or " if "limit" in str(error) else ""
            raise RowError(f"Row {number + 1} has {cause}a stray or unclosed quote.") from None


def _lines(text: str) -> Iterator[str]:
    """One line at a time, because `StringIO` would copy the text at four bytes a character."""
    for line in _LINE.finditer(text):
        if line.end() - line.start() >= MAX_PIECE:
            raise UserError("That file has a line far too long for a table.")
        yield line[0]
