"""Turn rows of cells into records: find the header, and drop what is only layout."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from pomander.errors import InputError
from pomander.formats.cells import cell_text, header_key
from pomander.formats.limits import MAX_TABLE_CELLS, MAX_TABLE_ROWS

HEADER_SEARCH_ROWS = 50


@dataclass(slots=True)
class Table:
    """The records of a file, in order."""

    name: str
    rows: list[dict[str, Any]] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    # For each row, where it is in the file: "line 7".
    places: list[str] = field(default_factory=list)
    # Why a row could not be read, by its index. Such a row holds only its raw text, as `unread`.
    problems: dict[int, str] = field(default_factory=dict)
    layout: str = "cells"  # Or "lines" or "list" for JSON, or "object" for {"pairs": [...]}.
    envelope: dict[str, Any] = field(default_factory=dict)  # The keys beside "pairs".

    def add(self, row: dict[str, Any], place: str) -> None:
        """Append a row, within the limits."""
        count = len(self.rows) + 1
        if count > MAX_TABLE_ROWS or count * len(self.columns) > MAX_TABLE_CELLS:
            raise too_many_cells(self.name)
        self.rows.append(row)
        self.places.append(place)

    def add_unread(self, raw: str, place: str, problem: str) -> None:
        """Keep the place and the text of a row that makes no sense."""
        self.problems[len(self.rows)] = problem
        self.add({"unread": raw}, place)


class Header(NamedTuple):
    """Which row names the columns, and how many of the expected names it has."""

    row: int
    hits: int


def find_header(rows: Sequence[Sequence[Any]], expected: Set[str]) -> Header:
    """The first row with the most expected names, passing over narrower title rows."""
    filled = [[text for cell in row if (text := cell_text(cell))] for row in rows]
    hits = [len(expected & {header_key(text[:200]) for text in row}) for row in filled]
    widest = max(map(len, filled), default=0)
    best = max(
        range(len(rows)), key=lambda n: (hits[n], 2 * len(filled[n]) > widest, -n), default=None
    )
    return Header(0, 0) if best is None else Header(best, hits[best])


def add_rows(
    table: Table,
    header: Sequence[Any],
    rows: Iterable[tuple[str, Sequence[Any]]],
    expected: Set[str],
) -> None:
    """Add the (place, cells) that follow `header`."""
    labels = [cell_text(cell) for cell in header]
    names = _unique(labels, expected, table.name)
    known = set(table.columns)
    table.columns += [name for name in names if name not in known]
    start = len(table.rows)
    for place, cells in rows:
        texts = [cell_text(cell) for cell in cells]
        if not any(texts) or (texts == labels and len(labels) > 1):
            continue  # Files joined end to end repeat their header.
        if any(texts[len(names) :]):
            table.add_unread(
                " | ".join(map(str, cells)),
                place,
                f"{table.name}, {place}: {len(cells)} cells under {len(names)} headers. "
                "Put quotes round any text that holds the separator.",
            )
        else:
            table.add(dict(zip_longest(names, cells[: len(names)], fillvalue="")), place)
    added = table.rows[start:]
    for name, label in zip(names, labels, strict=True):
        if not label and not any(cell_text(row.get(name)) for row in added) and name not in known:
            table.columns.remove(name)
            for row in added:
                row.pop(name, None)


def too_many_cells(name: str) -> InputError:
    """The refusal of a table past its limits."""
    return InputError(
        f"{name}: this is past the limit of {MAX_TABLE_ROWS:,} rows or {MAX_TABLE_CELLS:,} cells."
    )


def _unique(labels: list[str], expected: Set[str], name: str) -> list[str]:
    names: dict[str, None] = {}
    for number, label in enumerate(labels, 1):
        if label in names and header_key(label) in expected:
            raise InputError(f"{name}: two columns are called '{label}'. Rename one.")
        label = label or f"column {number}"
        while label in names:
            label = f"{label} (column {number})"
        names[label] = None
    return list(names)
