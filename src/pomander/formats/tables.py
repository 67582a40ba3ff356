"""Read and write records as JSON, JSON Lines, CSV, TSV or XLSX."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, BinaryIO

from pomander.errors import InputError, OutputError
from pomander.formats.cells import header_key
from pomander.formats.delimited import delimited_text, read_delimited
from pomander.formats.files import open_input, read_text
from pomander.formats.grid import Table
from pomander.formats.json_tables import json_lines, json_list, read_json_table
from pomander.formats.json_text import json_text, writable
from pomander.formats.kinds import is_table, suffix
from pomander.formats.limits import MAX_TABLE_BYTES, MB
from pomander.formats.output import atomic_output, check_writable

__all__ = ["Table", "check_table_output", "csv_text", "is_table", "read_table", "write_table"]

_LINES = (".jsonl", ".ndjson")
_WRITTEN = (".json", *_LINES, ".csv", ".tsv", ".xlsx")

Rows = Iterable[Mapping[str, Any]]


def read_table(path: str | Path, *, expected: Iterable[str] = (), encoding: str = "utf-8") -> Table:
    """A file's records. The `expected` column names tell the header from title rows above it.

    Headers lose their padding. Cells are as given, and an empty one is "".
    """
    name, kind = str(path), suffix(path)
    keys = {header_key(column) for column in expected}
    with open_input(path, MAX_TABLE_BYTES) as file:
        start = file.read(4)
        if start == b"\xd0\xcf\x11\xe0" or kind in (".ods", ".numbers"):
            raise InputError(f"{name}: save this spreadsheet as XLSX or CSV, without a password.")
        if start == b"PK\x03\x04":
            from pomander.formats.workbooks import read_workbook

            return read_workbook(file, name, keys)
    text = read_text(path, encoding, MAX_TABLE_BYTES)
    if not text or text.isspace():
        raise InputError(f"{name}: the file is empty.")
    if kind in (".json", *_LINES) or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return read_json_table(text, name, lines=kind in _LINES)
    return read_delimited(text, name, keys)


def check_table_output(path: str | Path | None, inputs: Iterable[str | Path] = ()) -> None:
    """Fail now, before the work, if `write_table` could not write `path` or it is an input."""
    if path is not None:
        check_writable(path, inputs)
        _format_of(path, ".json")


def write_table(
    rows: Rows,
    path: str | Path | None,
    *,
    default: str = ".json",
    envelope: Mapping[str, Any] | None = None,
) -> None:
    """Write records atomically, in the format that the extension names, in bounded memory.

    None is standard output; there, and without an extension, the format is `default`.
    With an `envelope`, JSON is that object with the records as its `pairs`.
    """
    if path is None:
        sys.stdout.flush()
        _write(rows, sys.stdout.buffer, default, envelope)
        sys.stdout.buffer.flush()
    else:
        kind = _format_of(path, default)
        with atomic_output(path) as file:
            _write(rows, file, kind, envelope)


def csv_text(rows: Rows, delimiter: str = ",") -> Iterator[str]:
    """The text of a CSV file, piece by piece."""
    with _flattened(rows) as cells:
        yield from delimited_text(cells.columns, cells, delimiter)


def _format_of(path: str | Path, default: str) -> str:
    kind = suffix(path) or default
    if kind not in _WRITTEN:
        raise OutputError(f"{path}: the name must end in one of {', '.join(_WRITTEN)}.")
    return kind


def _write(rows: Rows, file: BinaryIO, kind: str, envelope: Mapping[str, Any] | None) -> None:
    if kind == ".xlsx":
        from pomander.formats.workbooks import write_workbook

        with _flattened(rows) as cells:
            write_workbook(file, cells.columns, cells)
        return
    if kind == ".json":
        pieces = json_list(rows, envelope)
    elif kind in _LINES:
        pieces = json_lines(rows)
    else:
        pieces = csv_text(rows, "\t" if kind == ".tsv" else ",")
    for piece in pieces:
        file.write(piece.encode())


class _Cells:
    """Rows as lists of plain values. They wait on disk: the last row may bring a new column."""

    def __init__(self, rows: Rows, spool: IO[bytes]) -> None:
        self._spool = spool
        keys: dict[str, None] = {}
        for row in rows:
            keys.update(dict.fromkeys(row))
            spool.write(json.dumps([_plain(row.get(key)) for key in keys]).encode() + b"\n")
        self.columns = [writable(str(key)) for key in keys]

    def __iter__(self) -> Iterator[list[Any]]:
        self._spool.seek(0)
        for cells in map(json.loads, self._spool):
            yield cells + [None] * (len(self.columns) - len(cells))


@contextmanager
def _flattened(rows: Rows) -> Iterator[_Cells]:
    with SpooledTemporaryFile(max_size=32 * MB) as spool:
        yield _Cells(rows, spool)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return json_text(value) if isinstance(value, dict | list | tuple) else writable(str(value))
