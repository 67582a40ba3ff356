"""Load the sources that ship with Pomander."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

from pomander.records import LANGUAGES, Names, Source
from pomander.vocabulary.tree import Vocabulary

DATA = Path(__file__).with_name("data")


@cache
def builtin_vocabulary() -> Vocabulary:
    """The vocabulary in `data/`."""
    names = {language: _names(language) for language in LANGUAGES}
    prompts = {row["source"]: split_list(row["prompts"]) for row in _rows("prompts.csv")}
    return Vocabulary(
        Source(
            id=row["id"],
            parent=row["parent"] or None,
            smell=row["smell"],
            names={key: found[row["id"]] for key, found in names.items() if row["id"] in found},
            prompts=prompts.get(row["id"], ()),
            odeuropa=row["odeuropa"] or None,
            wikidata=row["wikidata"] or None,
            iconclass=row["iconclass"] or None,
        )
        for row in _rows("sources.csv")
    )


def split_list(cell: str) -> tuple[str, ...]:
    """The entries of a cell such as `rose | damask rose`."""
    return tuple(filter(None, map(str.strip, cell.split("|"))))


def _names(language: str) -> dict[str, Names]:
    return {
        row["source"]: Names(*(split_list(row[key]) for key in ("names", "related", "doubtful")))
        for row in _rows(f"names/{language}.csv")
    }


def _rows(name: str) -> list[dict[str, Any]]:
    # Excel adds a byte-order mark when a historian saves one of these files.
    with (DATA / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, restval=""))
