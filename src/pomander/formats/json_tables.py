"""Records in JSON: a list, an object that holds a list, or one record a line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pomander.errors import InputError
from pomander.formats.cells import header_key
from pomander.formats.grid import Table, too_many_cells
from pomander.formats.json_text import check_json_size, json_text, parse_json
from pomander.formats.limits import MAX_TABLE_ROWS


def read_json_table(text: str, name: str, *, lines: bool) -> Table:
    """The records in `text`. Its content decides the layout; `lines` is what its name says."""
    check_json_size(text, name)
    try:
        value = parse_json(text, name)
    except InputError:
        if not lines and not re.match(r"\s*\{[^\r\n]*\}\s*[\r\n]\s*\{", text):
            raise
        table = _from_lines(text, name)
    else:
        table = _from_value(value, name, lines)
    read = (row for index, row in enumerate(table.rows) if index not in table.problems)
    table.columns = list(dict.fromkeys(key for row in read for key in row))
    return table


def json_lines(rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """One record a line."""
    return (f"{json_text(dict(row))}\n" for row in rows)


def json_list(
    rows: Iterable[Mapping[str, Any]], envelope: Mapping[str, Any] | None = None
) -> Iterator[str]:
    """A list with one record a line. With an `envelope`, it is that object's `pairs`."""
    yield "[" if envelope is None else json_text({**envelope, "pairs": []}).removesuffix("]}")
    for index, row in enumerate(rows):
        yield f"{',' if index else ''}\n{json_text(dict(row))}"
    yield "\n]\n" if envelope is None else "\n]}\n"


def _from_value(value: Any, name: str, lines: bool) -> Table:
    table = Table(name, layout="list")
    if isinstance(value, dict):
        key = _key_of_records(value, lines)
        if key is None:
            value, table.layout = [value], "lines"
        else:
            table.layout, table.envelope, value = "object", value, value.pop(key)
    if not isinstance(value, list):
        raise InputError(f'{name}: expected a list of records, or {{"pairs": [...]}}.')
    for number, record in enumerate(value, 1):
        _add(table, record, f"record {number}")
    return table


def _key_of_records(value: dict[str, Any], lines: bool) -> str | None:
    """Under which key the records are, or None if the object is itself a record."""
    keys = {header_key(key): key for key in value}
    if "pairs" in keys or lines or keys.keys() & {"text", "image", "id"}:
        return keys.get("pairs")
    lists = [key for key, inner in value.items() if isinstance(inner, list) and inner]
    tables = [key for key in lists if isinstance(value[key][0], dict)]
    return tables[0] if len(tables) == 1 else None


def _from_lines(text: str, name: str) -> Table:
    table = Table(name, layout="lines")
    # Not splitlines: a JSON string may hold U+2028 and the like as they are.
    end = "\n" if "\n" in text else "\r"
    if text.count(end) > MAX_TABLE_ROWS:
        raise too_many_cells(name)
    for number, line in enumerate(text.split(end), 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                record = parse_json(line, f"{name}, line {number}")
            except InputError as error:
                table.add_unread(line, f"line {number}", str(error))
            else:
                _add(table, record, f"line {number}")
    if table.rows and len(table.problems) == len(table.rows):
        raise InputError(table.problems[0])
    return table


def _add(table: Table, record: Any, place: str) -> None:
    if isinstance(record, dict):
        table.add(record, place)
    else:
        problem = f"{table.name}, {place}: a record must be a JSON object."
        table.add_unread(json_text(record), place, problem)
