"""A user's sources before they join the vocabulary, and the table that lists them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pomander.errors import InputError
from pomander.formats.cells import cell_text, header_key
from pomander.formats.languages import language_named, parse_language
from pomander.formats.tables import read_table
from pomander.records import LANGUAGES, Names

_FIELDS = {"id": "id", "source": "id", "smell": "smell", "prompts": "prompts", "prompt": "prompts"}
_FIELDS |= dict.fromkeys(("parent", "parentid", "parentids", "broader"), "parent")
_FIELDS |= {key: key for key in ("uri", "odeuropa", "wikidata", "iconclass")}
_NAMES = ("name", "names", "label", "labels", "preflabel", "")
_SYNONYMS = ("synonym", "synonyms", "altlabel", "altlabels")
_LISTS = dict.fromkeys(_NAMES + _SYNONYMS, "names") | {"related": "related", "doubtful": "doubtful"}


@dataclass(frozen=True, slots=True)
class Concept:
    """A row of a table, or a SKOS concept."""

    place: str
    key: str  # What the file's other concepts call it.
    id: str = ""  # Blank if it is to be made from the name.
    parents: tuple[str, ...] = ()
    smell: str = ""
    names: Mapping[str, Names] = field(default_factory=dict)
    prompts: tuple[str, ...] = ()
    links: Mapping[str, str] = field(default_factory=dict)  # odeuropa, wikidata and iconclass.


def read_concept_table(path: str | Path, encoding: str) -> Iterator[Concept]:
    """One concept a row. Names stand under `en`, `names_de`, `French` and the like."""
    expected = [*_FIELDS, *_NAMES[:-1], *LANGUAGES]
    table = read_table(path, expected=expected, encoding=encoding)
    if table.problems:
        raise InputError(next(iter(table.problems.values())))
    fields = {h: _FIELDS[header_key(h)] for h in table.columns if header_key(h) in _FIELDS}
    lists = {h: found for h in table.columns if h not in fields and (found := _list_under(h))}
    if "id" not in fields.values() and not lists:
        raise InputError(f"{path}: there is no column 'id', 'name' or {', '.join(LANGUAGES)}.")
    language_column = next((h for h in table.columns if header_key(h) == "language"), "")
    for row, place in zip(table.rows, table.places, strict=True):
        cells = defaultdict(str, {name: _joined(row.get(h)) for h, name in fields.items()})
        words: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(
            lambda: defaultdict(list)
        )
        own = parse_language(row.get(language_column)) or "en"
        for header, (kind, language) in lists.items():
            words[language or own][kind] += _split(_joined(row.get(header)), "|;,\n")
        names = {
            language: Names(*(tuple(found[kind]) for kind in ("names", "related", "doubtful")))
            for language, found in words.items()
            if any(found.values())
        }
        if "data.odeuropa.eu/" in cells["uri"]:
            cells["odeuropa"] = cells["uri"]
        yield Concept(
            place=f"{path}, {place}",
            key=cells["id"],
            id="" if cells["id"].isdigit() and names else cells["id"],
            parents=_split(cells["parent"], "|"),
            smell=cells["smell"].casefold(),
            names=names,
            prompts=_split(cells["prompts"], "|\n"),
            links={key: cells[key] for key in ("odeuropa", "wikidata", "iconclass") if cells[key]},
        )


def _list_under(header: str) -> tuple[str, str | None] | None:
    """Which list of words a column holds, and in which language if its header says."""
    words = [header_key(word) for word in re.split(r"[\W_]+", header) if word]
    languages = [language for word in words if (language := language_named(word))]
    kind = "".join(word for word in words if not language_named(word))
    return (_LISTS[kind], languages[0] if languages else None) if words and kind in _LISTS else None


def _joined(value: object) -> str:
    return "|".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)


def _split(text: str, separators: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(f"[{separators}]", text))))
