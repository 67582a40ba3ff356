"""Excel workbooks. Text is stored as text, and none of it is cut off."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import chain, islice
from typing import Any, BinaryIO
from zipfile import ZipFile

from lxml import etree
from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from pomander.errors import InputError, OutputError
from pomander.formats import limits
from pomander.formats.cells import cell_text
from pomander.formats.files import too_large
from pomander.formats.grid import HEADER_SEARCH_ROWS, Table, add_rows, find_header, too_many_cells

_CELL_LENGTH, _SHEET_ROWS = 32_767, 1_048_576  # Excel's limits.
# XML cannot hold these, or would change them; Excel spells them _x000B_.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_CONTINUED = re.compile(r"(.*) \(continued \d+\)", re.DOTALL)

_Rows = list[tuple[str, list[Any]]]


def read_workbook(file: BinaryIO, name: str, expected: Set[str]) -> Table:
    """The records of the visible sheets that have the expected headers."""
    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > limits.MAX_WORKBOOK_BYTES:
            raise too_large(f"{name}, unzipped", limits.MAX_WORKBOOK_BYTES)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            sheets = list(_sheets(file, name))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise InputError(f"{name}: this is not a readable XLSX workbook ({error}).") from error
    headers = [
        find_header([cells for _, cells in rows[:HEADER_SEARCH_ROWS]], expected) for rows in sheets
    ]
    enough = min(max((header.hits for header in headers), default=0), 2)
    table = Table(name)
    for rows, header in zip(sheets, headers, strict=True):
        if header.hits >= enough and (enough or not table.columns):
            labels = rows[header.row][1]
            labels += [""] * (max(len(cells) for _, cells in rows) - len(labels))
            add_rows(table, labels, islice(rows, header.row + 1, None), expected)
    _rejoin(table)
    return table


def write_workbook(file: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """One sheet. `rows` is gone through twice: long text runs on into added columns."""
    overflow = dict.fromkeys(range(len(columns)), 0)
    for count, row in enumerate(rows, 2):
        if count > _SHEET_ROWS:
            raise OutputError(f"Excel holds {_SHEET_ROWS:,} rows at most. Write CSV or JSONL.")
        for column, value in enumerate(row):
            if isinstance(value, str) and len(value) > _CELL_LENGTH // 7:
                overflow[column] = max(overflow[column], len(_pieces(value)) - 1)
    added = [f"{columns[c]} (continued {n + 1})" for c in overflow for n in range(overflow[c])]
    if len(columns) + len(added) > limits.MAX_COLUMNS:
        raise OutputError(f"Excel holds {limits.MAX_COLUMNS:,} columns at most. Write JSONL.")
    book, zipped = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet("Pomander")
    sheet.freeze_panes = "A2"
    try:
        sheet.append([_cell(sheet, _pieces(label)[0]) for label in chain(columns, added)])
        for row in rows:
            sheet.append([_cell(sheet, value) for value in _spread(row, overflow)])
        book.save(zipped)
    except etree.SerialisationError as error:
        raise OSError("the disk of the temporary folder is full") from error
    finally:
        with suppress(Exception):  # Left open, it complains when it is collected.
            sheet.close()
    file.write(zipped.getbuffer())


def _spread(row: Sequence[Any], overflow: dict[int, int]) -> list[Any]:
    cells: list[Any] = []
    rest: list[Any] = []
    for column, value in enumerate(row):
        first, *more = _pieces(value) if isinstance(value, str) else [value]
        cells.append(first)
        rest += more + [None] * (overflow[column] - len(more))
    return cells + rest


def _sheets(file: BinaryIO, name: str) -> Iterator[_Rows]:
    book = load_workbook(file, read_only=True, keep_links=False)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    row_count = cell_count = 0
    for sheet in visible:
        prefix = f"sheet '{sheet.title}', " if len(visible) > 1 else ""
        rows: _Rows = []
        for number, cells in enumerate(_computed(file, sheet), 1):
            cell_count += len(cells) or 1
            if cell_count > limits.MAX_TABLE_CELLS or row_count > limits.MAX_TABLE_ROWS:
                raise too_many_cells(name)
            if any(map(cell_text, cells)):
                rows.append((f"{prefix}row {number}", cells))
                row_count += 1
        if rows:
            yield rows


def _computed(file: BinaryIO, sheet: Any) -> Iterator[list[Any]]:
    """Each row's values. A formula gives its result or, if none was ever saved, its text."""
    sheet.reset_dimensions()  # Many programs record a wrong size.
    results = None
    for number, row in enumerate(sheet.iter_rows(), 1):
        if results is None and any(cell.data_type == "f" for cell in row):
            twin = load_workbook(file, read_only=True, keep_links=False, data_only=True)
            twin[sheet.title].reset_dimensions()
            results = twin[sheet.title].iter_rows(min_row=number)
        saved = row if results is None else next(results)
        yield [
            _value(cell.value if (result.value, result.data_type) == (None, "n") else result.value)
            for cell, result in zip(row, saved, strict=True)
        ]


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, datetime | date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return value if isinstance(value, int | float) else ""


def _pieces(text: str) -> list[str]:
    """The text, escaped, in as many cells as it takes."""
    escaped = _UNSTORABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(escaped.encode("utf-16-le")) <= 2 * _CELL_LENGTH:
        return [escaped]
    middle = len(text) // 2
    return _pieces(text[:middle]) + _pieces(text[middle:])


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, int) and abs(value) >= 10**15:
        value = str(value)  # Excel keeps 15 digits of a number.
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # Otherwise "=..." becomes a formula and "#N/A" an error.
    return cell


def _rejoin(table: Table) -> None:
    for column in list(table.columns):
        if (match := _CONTINUED.fullmatch(column)) and match[1] in table.columns:
            table.columns.remove(column)
            for row in table.rows:
                if piece := row.pop(column, ""):
                    row[match[1]] = f"{row[match[1]]}{piece}"
