"""What a cell or a header says, however it was typed."""

import re
import unicodedata


def cell_text(value: object) -> str:
    """A value as unpadded text: blank for nothing, and 1660 for a spreadsheet's 1660.0."""
    if value is None or value != value:  # NaN is how pandas says nothing.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip().strip("\0\u200b\ufeff").strip()


def header_key(header: object) -> str:
    """A header without case, accents, spaces or punctuation: `File Name` is `filename`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", str(header)).casefold())


def is_placeholder(value: object) -> bool:
    """Whether a cell is blank, or holds what people and programs write for blank."""
    return header_key(cell_text(value)) in ("", "na", "nan", "null", "none", "unknown")
