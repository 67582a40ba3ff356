"""Catalogues: tables whose rows describe pictures or books."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from pomander.errors import InputError, UnsupportedLanguageError
from pomander.formats.cells import cell_text, header_key
from pomander.formats.grid import Table
from pomander.formats.json_text import json_text
from pomander.formats.kinds import is_document, is_picture
from pomander.formats.languages import parse_language
from pomander.formats.references import clean, is_url, parts_of
from pomander.formats.roles import ROLES, headers_for, role_named
from pomander.formats.tables import read_table
from pomander.formats.years import parse_years, years_between
from pomander.records import Description


@dataclass(frozen=True, slots=True)
class Row:
    """What a row says. It names its work by a path, a URL or both; the other is blank."""

    place: str  # "catalogue.csv, line 7"
    path: str
    url: str
    description: Description
    problem: str | None = None


def read_catalogue(
    path: str | Path, *, columns: Mapping[str, str] | None = None, encoding: str = "utf-8"
) -> list[Row]:
    """The rows in order. `columns` gives a role its header, such as {"title": "Bezeichnung"}."""
    columns = columns or {}
    table = read_table(path, expected=chain(*ROLES.values(), columns.values()), encoding=encoding)
    roles = {role: headers_for(role, table.columns) for role in ROLES}
    roles["file"], roles["url"] = _locating(table, roles["file"], roles["url"])
    chosen = dict(_chosen(table, columns))
    if chosen.keys() & {"year", "earliest", "latest"}:
        roles |= {"year": [], "earliest": [], "latest": []}
    if "file" in chosen:
        roles["url"] = [header for header in roles["url"] if header != chosen["file"]]
    roles |= {role: [header] for role, header in chosen.items()}
    if not roles["file"] and not roles["url"]:
        raise InputError(
            f"{path}: no column holds file names or URLs. Name it with --column file=HEADER. "
            f"Found: {_listed(table)}."
        )
    return [
        Row(f"{path}, {place}", "", "", Description(), table.problems[index])
        if index in table.problems
        else _row(f"{path}, {place}", cells, roles)
        for index, (cells, place) in enumerate(zip(table.rows, table.places, strict=True))
    ]


def _chosen(table: Table, columns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    headers = {header_key(header): header for header in reversed(table.columns)}
    for name, header in columns.items():
        role = role_named(name)
        if role is None:
            raise InputError(f"A column cannot be used as '{name}', only as {', '.join(ROLES)}.")
        if header_key(header) not in headers:
            raise InputError(
                f"{table.name}: there is no column '{header}'. Found: {_listed(table)}."
            )
        yield role, header if header in table.columns else headers[header_key(header)]


def _locating(table: Table, files: list[str], urls: list[str]) -> tuple[list[str], list[str]]:
    """Cells outrank headers: "URL" may be an object's web page, and "Image Credits" its picture."""
    sample = table.rows[:: len(table.rows) // 200 + 1]
    with_names: list[str] = []
    with_urls: list[str] = []
    for header in table.columns:
        values = [value for row in sample if (value := clean(row.get(header)))]
        names = ("".join(parts_of(value)[-1:]) for value in values)
        if 2 * sum(is_picture(name) or is_document(name) for name in names) > len(values):
            remote = 2 * sum(map(is_url, values)) > len(values)
            (with_urls if remote else with_names).append(header)
    files = [h for h in files if h in with_names + with_urls] or with_names[:1] or files
    vague = [header for header in urls if header_key(header) in ("url", "link")]
    urls = [header for header in urls if header not in vague or header in with_urls]
    # Among several, a thumbnail is the last resort.
    unnamed = sorted(with_urls, key=lambda header: "thumb" in header.casefold())[:1]
    return files, urls or unnamed or ([] if files else vague)


def _row(place: str, cells: dict[str, Any], roles: Mapping[str, list[str]]) -> Row:
    texts = {
        header: json_text(value) if isinstance(value, dict | list) else cell_text(value)
        for header, value in cells.items()
    }
    texts = {header: text for header, text in texts.items() if text}

    def first(role: str) -> str:
        return next((header for header in roles[role] if header in texts), "")

    references = [clean(texts[h]) for h in roles["file"] + roles["url"] if h in texts]
    path = next((one for one in references if not is_url(one)), "")
    url = next(filter(is_url, references), "")
    years = years_between(texts.get(first("earliest")), texts.get(first("latest")), "catalogue")
    years = years or parse_years(texts.get(first("year")), "catalogue")
    if years and texts.get(first("year")) == str(years.first) == str(years.last):
        del texts[first("year")]  # Any other wording, such as "c. 1660", is kept as a column.
    if path:
        texts.pop(first("file"), None)
    language = _language(texts.get(first("language")))
    title, creator = texts.pop(first("title"), None), texts.pop(first("creator"), None)
    problem = None if references else f"{place}: the row names no file or URL."
    return Row(place, path, url, Description(title, creator, years, language, texts), problem)


def _language(text: str | None) -> str | None:
    try:
        return parse_language(text)
    except UnsupportedLanguageError:
        return text  # That is no fault in a picture's row; the text reader refuses a book.


def _listed(table: Table) -> str:
    return ", ".join(column[:40] for column in table.columns[:30]) or "none"
