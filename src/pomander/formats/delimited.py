"""CSV and TSV, read as spreadsheets save them and written so that spreadsheets open them safely."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from typing import Any

from pomander.errors import InputError
from pomander.formats.grid import HEADER_SEARCH_ROWS, Table, add_rows, find_header, too_many_cells
from pomander.formats.limits import MAX_COLUMNS, MAX_TABLE_BYTES, MAX_TABLE_CELLS, MAX_TABLE_ROWS

_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
# Apostrophes count too, so that reading can tell the guard from the text's own.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def read_delimited(text: str, name: str, expected: Set[str]) -> Table:
    """The records in `text`, whichever of comma, semicolon, tab and bar separates its cells."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_BYTES))
    declared = re.match(r'"?sep=([^\r\n])"?[,;]*[\r\n]', text)  # Excel's hint.
    if declared:
        text = text[declared.end() - 1 :]
    candidates = declared[1] if declared else ",;\t|"
    delimiter = max(candidates, key=lambda candidate: _fit(text, candidate, expected))
    if max(text.count(mark) for mark in (delimiter, "\n", "\r")) > MAX_TABLE_CELLS:
        raise too_many_cells(name)
    if max(map(text.count, "\r\n")) > MAX_TABLE_ROWS:  # Counting is quicker than reading.
        with suppress(csv.Error):
            rows = filter(any, csv.reader(_lines(text), delimiter=delimiter))
            if next(islice(rows, MAX_TABLE_ROWS + HEADER_SEARCH_ROWS, None), None):
                raise too_many_cells(name)
    start = _start(text, delimiter)
    row = find_header(start, expected).row
    header = start[row] if start else []
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{name}: this has more than the limit of {MAX_COLUMNS:,} columns.")
    padded = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:] if cell)

    def read(**options: Any) -> Table:
        table = Table(name)
        rows = islice(_rows(text, name, delimiter=delimiter, **options), row, None)
        add_rows(table, next(rows, ("", []))[1], rows, expected)
        return table

    try:
        return read(skipinitialspace=padded)
    except _QuoteError:
        if delimiter != "\t":
            raise
        return read(quoting=csv.QUOTE_NONE)  # Most programs write TSV without quoting.


def delimited_text(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], delimiter: str
) -> Iterator[str]:
    """The file line by line, after the byte-order mark by which Excel knows UTF-8."""
    yield "\ufeff"
    line = StringIO()
    writer = csv.writer(line, delimiter=delimiter)
    for row in chain([columns] if columns else [], rows):
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


class _QuoteError(InputError):
    """A quote is never closed, which would swallow the rows after it."""


def _rows(text: str, name: str, **options: Any) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(_lines(text), strict=True, **options)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield f"line {line}", [_unguarded(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise _QuoteError(
            f"{name}, line {line}: a cell starts with a quote but does not end with one. "
            'Put quotes round the whole cell, and double ("") those inside it.'
        ) from error


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text))


def _start(text: str, delimiter: str) -> list[list[str]]:
    """The first rows that are not empty."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(_lines(text[:1_000_000]), delimiter=delimiter)
        rows += islice((row for row in reader if any(map(str.strip, row))), HEADER_SEARCH_ROWS)
    return rows


def _fit(text: str, delimiter: str, expected: Set[str]) -> tuple[float, ...]:
    """How well the text reads with this delimiter: known headers, then rows as wide as theirs."""
    rows = _start(text, delimiter)
    if not rows:
        return ()
    header = find_header(rows, expected)
    width, body = len(rows[header.row]), rows[header.row + 1 :]
    even = sum(len(row) == width for row in body) / len(body) if body else header.row == 0
    return header.hits, width > 1 and (header.hits > 0 or even > 0.5), even, -header.row, width


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell)) and not _NUMBER.fullmatch(cell)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell
