"""Read a book or article: plain text, TEI or ALTO."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pomander.errors import InputError
from pomander.formats.files import open_input, read_bytes, read_text
from pomander.formats.kinds import XML_SUFFIXES, is_document, suffix
from pomander.formats.limits import MAX_DOCUMENT_BYTES
from pomander.formats.references import parts_of
from pomander.formats.years import years_in_name
from pomander.records import Document

__all__ = ["foreign_xml", "is_document", "is_xml", "read_document"]

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "alto")
_XML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE|(\w+:)?(TEI|teiCorpus|alto)\b)")


def read_document(
    path: str | Path, *, encoding: str = "utf-8", name: str | None = None
) -> Document:
    """The text, its pages, and what the file or else its name says of the work.

    Plain text stays as it is given. `name` is the URL of a file that was downloaded.
    """
    name = name or str(path)
    if is_xml(path):
        document = _read_xml(path, encoding, name)
    else:
        text = read_text(path, encoding, MAX_DOCUMENT_BYTES, name)
        if not text:
            raise InputError(f"{name}: the file is empty.")
        document = Document(text, pages=_form_fed_pages(text))
    stem = PurePosixPath(parts_of(name)[-1]).stem
    years = document.description.years or years_in_name(stem, words=1)
    return replace(document, description=replace(document.description, years=years))


def is_xml(path: str | Path) -> bool:
    """Whether the file is XML, by its name or its start."""
    return suffix(path) in XML_SUFFIXES or bool(_XML_START.match(_start(path)))


def foreign_xml(path: str | Path) -> str | None:
    """The root's name if this is plainly some other XML, such as a METS file beside the scans."""
    if suffix(path) not in XML_SUFFIXES:
        return None
    start = re.sub(rb"(?s)<!--.*?(-->|\Z)|<!DOCTYPE[^>]*\[.*?(\]>|\Z)", b"", _start(path))
    root = re.search(rb"<(?:\w+:)?([A-Za-z][\w.-]*)[\s>/]", start)
    return root[1].decode() if root and root[1].decode() not in _ROOTS else None


def _start(path: str | Path) -> bytes:
    try:
        with open_input(path, MAX_DOCUMENT_BYTES) as file:
            return file.read(2048)
    except InputError:
        return b""  # Reading it in full reports the cause.


def _read_xml(path: str | Path, encoding: str, name: str) -> Document:
    from pomander.formats.alto import read_alto
    from pomander.formats.tei import read_tei
    from pomander.formats.xml_tree import local_name, parse_xml

    root = parse_xml(read_bytes(path, MAX_DOCUMENT_BYTES, name), name, encoding)
    if local_name(root) not in _ROOTS:
        raise InputError(f"{name}: this XML is neither TEI nor ALTO, but <{local_name(root)}>.")
    return read_alto(root) if local_name(root) == "alto" else read_tei(root)


def _form_fed_pages(text: str) -> tuple[tuple[int, str], ...]:
    """pdftotext and Tesseract end each page with a form feed."""
    starts = [0, *(feed.end() for feed in re.finditer("\f", text) if feed.end() < len(text))]
    return tuple((start, str(n)) for n, start in enumerate(starts, 1)) if starts[1:] else ()
