"""Pairs of a passage and a picture: MUSTI's JSON, or the same fields in any table."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from pomander.errors import InputError
from pomander.formats.cells import cell_text, header_key, is_placeholder
from pomander.formats.json_text import parse_json
from pomander.formats.limits import MAX_TEXT_LENGTH
from pomander.formats.tables import read_table, write_table

KEYS = ("id", "image", "text", "language", "title", "subtask1_label", "subtask2_labels")
KEYS_ADDED = ("score", "evidence", "error")
_KNOWN = {header_key(key): key for key in KEYS + KEYS_ADDED}


@dataclass(frozen=True, slots=True)
class PairsFile:
    """A file's records in order, with known keys in lower case and the others as given."""

    records: list[dict[str, Any]]
    folder: Path  # Relative paths start here.
    problems: Mapping[int, str] = field(default_factory=dict)  # Why a record is unusable, by index.
    envelope: Mapping[str, Any] | None = None  # The keys beside "pairs"; None for a JSON list.


def read_pairs(
    path: str | Path, *, encoding: str = "utf-8", required: Iterable[str] = ("image", "text")
) -> PairsFile:
    """Read a pairs file. A bad record keeps its place, and gets an entry in `problems`."""
    required = tuple(required)
    table = read_table(path, expected=KEYS, encoding=encoding)
    present = {_canonical(column) for column in table.columns}
    missing = [key for key in required if key not in present]
    if missing and (table.rows or table.columns):
        found = ", ".join(column[:40] for column in table.columns[:20]) or "none"
        raise InputError(f"{path}: there is no '{missing[0]}' column or key. Found: {found}.")
    records, problems = [], dict(table.problems)
    for index, (row, place) in enumerate(zip(table.rows, table.places, strict=True)):
        record = _record(row, f"{path}, {place}")
        if table.layout == "cells":
            _restore_types(record)
        if problem := _problem(record, required):
            problems.setdefault(index, f"{path}, {place}: {problem}")
        records.append(record)
    envelope = None if table.layout == "list" else table.envelope
    return PairsFile(records, Path(path).absolute().parent, problems, envelope)


def write_pairs(
    records: Iterable[Mapping[str, Any]], path: str | Path | None, like: PairsFile | None = None
) -> None:
    """Write a pairs file. JSON has MUSTI's layout, unless `like` was a plain JSON list."""
    write_table(records, path, envelope=like.envelope if like else {})


def parse_sources(cell: object) -> list[str]:
    """The names in a list, or in a cell such as `["rose", "wine"]` or `rose; wine`."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        with suppress(InputError):
            cell = parse_json(cell, "sources")
    if isinstance(cell, list | tuple):
        names = [cell_text(name) for name in cell]
    else:
        names = [name.strip(" \t\r[]'\"") for name in re.split(r"[,;|\n]", cell_text(cell))]
    return [name for name in names if not is_placeholder(name)]


@lru_cache(maxsize=1024)
def _canonical(key: str) -> str:
    return _KNOWN.get(header_key(key), key)


def _record(row: dict[str, Any], where: str) -> dict[str, Any]:
    record = {}
    for given, value in row.items():
        key = _canonical(given)
        if key != given and key in row:
            key = given  # Beside an exact "title", "Title" is the user's own column.
        elif key in record:
            raise InputError(f"{where}: two columns or keys mean '{key}'. Rename one.")
        padded = isinstance(value, str) and key in KEYS and key != "text"
        record[key] = cell_text(value) if padded else value
    return record


def _restore_types(record: dict[str, Any]) -> None:
    """Undo what a spreadsheet does to values."""
    for key in ("text", "image", "title"):
        if not isinstance(record.get(key, ""), str):
            record[key] = cell_text(record[key])
    for key in ("subtask1_label", "subtask2_labels", *KEYS_ADDED):
        if record.get(key) == "":
            record[key] = None
    if record.get("subtask2_labels"):
        record["subtask2_labels"] = parse_sources(record["subtask2_labels"])
    if isinstance(record.get("score"), str):
        with suppress(ValueError):
            record["score"] = float(record["score"].replace(",", "."))
    if isinstance(record.get("evidence"), str):
        with suppress(InputError):
            record["evidence"] = parse_json(record["evidence"], "evidence")


def _problem(record: dict[str, Any], required: tuple[str, ...]) -> str | None:
    for key in ("image", "text"):
        value = record.get(key)
        if value is not None and not isinstance(value, str):
            return f"'{key}' must be text."
        if key in required and not cell_text(value):
            return f"'{key}' is missing or empty."
    if len(record.get("text") or "") > MAX_TEXT_LENGTH:
        return f"the text is longer than the limit of {MAX_TEXT_LENGTH:,} characters."
    return None
