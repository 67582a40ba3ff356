"""What a file's name says that it is."""

import os
from pathlib import Path

PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp"}
    | {".tif", ".tiff", ".ptif", ".ptiff", ".jp2", ".j2k", ".jpf", ".jpx"}
)
XML_SUFFIXES = frozenset({".xml", ".tei", ".alto"})
DOCUMENT_SUFFIXES = XML_SUFFIXES | {".txt", ".text"}
TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson"})


def suffix(path: str | Path) -> str:
    """The extension in lower case, with its dot."""
    # A Path costs ten times as much, which shows on a large folder.
    return os.path.splitext(path)[1].lower()  # noqa: PTH122


def is_picture(path: str | Path) -> bool:
    """Whether the name is a picture's. The content decides how it is decoded."""
    return suffix(path) in PICTURE_SUFFIXES


def is_document(path: str | Path) -> bool:
    """Whether the name is that of plain text or XML."""
    return suffix(path) in DOCUMENT_SUFFIXES


def is_table(path: str | Path) -> bool:
    """Whether the name is a table's."""
    return suffix(path) in TABLE_SUFFIXES
