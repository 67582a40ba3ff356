"""What a TEI file says of the work: not of its edition, scan or encoding."""

from collections.abc import Iterable
from typing import Any

from pomander.errors import UnsupportedLanguageError
from pomander.formats.languages import parse_language
from pomander.formats.xml_tree import local_name
from pomander.formats.years import parse_years, years_between
from pomander.records import Description, Years

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# Encoders also use <creation> for the file, and a printed source this late is a modern edition.
_DIGITAL_AGE, _MODERN_EDITIONS = 1980, 1900


def describe(root: Any) -> Description:
    """Title, author, years and language."""
    titles = _find(root, "teiHeader/fileDesc/titleStmt/title")
    main = [title for title in titles if title.get("type", "main") == "main"] or titles
    authors = filter(None, map(_person, _find(root, "teiHeader/fileDesc/titleStmt/author")))
    return Description(
        title=next(filter(None, map(_words, main)), None),
        creator="; ".join(authors) or None,
        years=_years(root),
        language=_language(root),
    )


def _years(root: Any) -> Years | None:
    events = _find(root, "standOff//event") + _find(root, "teiHeader//date[@type]")
    written = [e for e in events if e.get("type") in ("written", "creation", "composition")]
    written += _find(root, "teiHeader//creation//date") or _find(root, "teiHeader//creation")
    written += _find(root, "teiHeader//origDate")
    written += _find(root, "teiHeader//correspAction[@type='sent']/date")
    public = [e for e in events if e.get("type") in ("print", "premiere", "firstPublication")]
    public += _find(root, "teiHeader//bibl[@type='firstEdition']//date")
    source = _find(root, "text/front//docDate") + [
        date
        for description in _find(root, "teiHeader//sourceDesc")
        if not _find(description, ".//editor")
        for date in _find(description, ".//date")
    ]
    return (
        _earliest(written, _DIGITAL_AGE)
        or _earliest(public, _DIGITAL_AGE)
        or _earliest(source, _MODERN_EDITIONS)
    )


def _earliest(dates: Iterable[Any], before: int) -> Years | None:
    found = (years for date in dates if (years := _date(date)) and years.first < before)
    return min(found, key=lambda years: years.first, default=None)


def _date(element: Any) -> Years | None:
    get = element.get
    return (
        parse_years(get("when") or get("when-iso") or get("value"), "tei")
        or years_between(get("notBefore") or get("from"), get("notAfter") or get("to"), "tei")
        or parse_years(_words(element), "tei")
    )


def _language(root: Any) -> str | None:
    """The text's own mark comes first: the root's often describes an English header."""
    texts = _find(root, "text/body") + _find(root, "text")
    used = _find(root, "teiHeader//langUsage/language")
    marks = [text.get(_XML_LANG) or text.get("lang") for text in texts]
    if len(used) == 1:
        marks.append(used[0].get("ident") or used[0].get("id"))
    mark = next(filter(None, [*marks, root.get(_XML_LANG)]), None)
    try:
        return parse_language(mark)
    except UnsupportedLanguageError:
        return str(mark)  # The text reader refuses it, unless a catalogue or option overrules it.


def _person(author: Any) -> str:
    name = (_find(author, "persName") or _find(author, "name") or [author])[0]
    parts = [part for tag in ("forename", "nameLink", "surname") for part in _find(name, tag)]
    return " ".join(map(_words, parts)) or _words(name)


def _words(element: Any) -> str:
    inner = (
        ("" if local_name(child) in ("idno", "note") else "".join(child.itertext()))
        + (child.tail or "")
        for child in element
    )
    return " ".join(((element.text or "") + "".join(inner)).split())


def _find(element: Any, path: str) -> list[Any]:
    """The elements on a path, in any namespace or none."""
    steps = (step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))
    return list(element.iterfind("/".join(steps)))
