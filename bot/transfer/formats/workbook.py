"""xlsx workbooks: every visible sheet that has our headings."""

import re
from collections.abc import Iterator
from functools import partial
from typing import IO, BinaryIO
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from bot.errors import UserError, quoted
from bot.transfer.formats.table import Cells, Table, best_header, find_header, first_few
from bot.transfer.limits import MB
from bot.transfer.records import Contents, Options

_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,10})["']""")
_SPARE_CELLS = 4_000_000


def read_workbook(stream: BinaryIO, archive: ZipFile, options: Options) -> Contents:
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as sheet:
                _check_extent(sheet, _SPARE_CELLS + member.file_size // 20)
    table = Table(options)
    read, headers = [], []
    try:
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            rows = partial(_rows, workbook.get_sheet_by_name(about.name, load_merged_cells=False))
            headers.append(header := find_header(rows()))
            if header.missing:
                continue
            read.append(about.name)
            try:
                table.add(rows, header)
            except UserError as error:
                where = f"Sheet {quoted(about.name)}. " if len(workbook.sheet_names) > 1 else ""
                raise type(error)(f"{where}{error}") from None
    except CalamineError:
        raise UserError("That workbook is damaged. Save it again, or as CSV.") from None
    if not read:
        best_header(headers).check()
    if len(read) > 1:
        table.notes.append(f"Sheets read: {first_few(read)}.")
    if unread := [name for name in workbook.sheet_names if name not in read]:
        table.notes.append(
            f"Sheets not read, being hidden or without headings: {first_few(unread)}."
        )
    return table.contents()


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
