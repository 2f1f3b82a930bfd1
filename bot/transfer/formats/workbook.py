"""xlsx workbooks: every visible sheet that has our headings."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import IO, BinaryIO
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from bot.errors import UserError, quoted
from bot.transfer.formats.answers import first_few
from bot.transfer.formats.header import Cells, Header, find_header
from bot.transfer.formats.table import Table
from bot.transfer.limits import MB
from bot.transfer.records import Contents, Options, Question

_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,10})["']""")
_SPARE_CELLS = 4_000_000


def read_workbook(stream: BinaryIO, archive: ZipFile, options: Options) -> Contents:
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as sheet:
                _check_extent(sheet, _SPARE_CELLS + member.file_size // 20)
    table = Table(options)
    try:
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        sheet_named = partial(workbook.get_sheet_by_name, load_merged_cells=False)
        # A sheet can be large, so only the latest is kept.
        load = lru_cache(1)(sheet_named)
        headers = {
            about.name: find_header(_rows(load(about.name)))
            for about in workbook.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible
        }
        read = _sheets_of_attempts(headers)
        for name in read:
            try:
                table.add(partial(_rows, load(name)), headers[name], name if len(read) > 1 else "")
            except Question:
                raise
            except UserError as error:
                where = f"Sheet {quoted(name)}. " if len(workbook.sheet_names) > 1 else ""
                raise UserError(f"{where}{error}") from None
    except CalamineError:
        raise UserError("That workbook is damaged. Save it again, or as CSV.") from None
    if len(read) > 1:
        table.notes.append(f"Sheets read: {first_few(read)}.")
    if unread := [name for name in workbook.sheet_names if name not in read]:
        table.notes.append(
            f"Sheets not read, being hidden or short of headings: {first_few(unread)}."
        )
    return table.contents()


def _sheets_of_attempts(headers: dict[str, Header]) -> list[str]:
    """Those with the fullest headers. Beside them may be lists of contacts or of interviews."""
    if not headers:
        raise UserError("That workbook has no visible sheet.")
    fits = {
        name: (header.is_usable, header.of_applications, -len(header.missing))
        for name, header in headers.items()
    }
    best = max(fits.values())
    names = [name for name, fit in fits.items() if fit == best]
    if headers[names[0]].is_usable:
        return names
    return [max(names, key=lambda name: headers[name].fit)]  # each would need its own questions


def _check_extent(sheet: IO[bytes], limit: int) -> None:
    """Calamine lays out the whole rectangle, so one far cell could cost it gigabytes."""
    columns, height, tail = {b"A"}, 0, b""
    while chunk := sheet.read(MB):
        if cells := _CELL.findall(tail + chunk):
            letters, numbers = zip(*cells, strict=True)
            columns.update(letters)
            height = max(height, *map(int, set(numbers)))
        tail = chunk[-20:]
    last = max(columns, key=lambda letters: (len(letters), letters))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    if width * height > limit:
        raise UserError(
            f"A sheet stretches to column {last.decode()} and row {height:,}. "
            "Delete what lies outside the table, or save it as CSV."
        )


def _rows(sheet: CalamineSheet) -> Iterator[Cells]:
    if sheet.start is not None:
        for row in sheet.iter_rows():
            yield [cell if isinstance(cell, str) else _text(cell) for cell in row]


def _text(cell: object) -> str:
    """A cell as a CSV file would have it. Dates and times come out in ISO 8601."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
