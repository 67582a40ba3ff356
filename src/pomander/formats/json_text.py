"""Parse JSON within limits, and write it as UTF-8."""

import json
from typing import Any

from pomander.errors import InputError
from pomander.formats.limits import MAX_JSON_DEPTH, MAX_JSON_OBJECTS, MAX_TABLE_CELLS

# pandas writes NaN for nothing, and people leave tabs and line ends inside strings.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def parse_json(text: str, name: str) -> Any:
    """The value in `text`. `name` says in messages where it came from."""
    too_deep = f"{name}: this is nested deeper than the limit of {MAX_JSON_DEPTH} levels."
    check_json_size(text, name)
    try:
        value = _DECODER.decode(text)
    except RecursionError as error:
        raise InputError(too_deep) from error
    except ValueError as error:
        raise InputError(f"{name}: this is not valid JSON ({error}).") from error
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return value
    raise InputError(too_deep)


def check_json_size(text: str, name: str) -> None:
    """Refuse, before parsing, text that would swell to many times its size in memory."""
    if text.count(",") > MAX_TABLE_CELLS or text.count("{") + text.count("[") > MAX_JSON_OBJECTS:
        raise InputError(
            f"{name}: this is past the limit of {MAX_TABLE_CELLS:,} values "
            f"or {MAX_JSON_OBJECTS:,} objects and lists."
        )


def json_text(value: Any) -> str:
    """One line of JSON, with letters as they are."""
    return writable(json.dumps(value, ensure_ascii=False, default=str))


def writable(text: str) -> str:
    """The text with what UTF-8 cannot hold, such as stray bytes of a file name, as JSON escapes."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
