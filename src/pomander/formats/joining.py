"""Join a catalogue's rows to the files that they describe."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from pomander.formats.catalogues import Row
from pomander.formats.kinds import is_document, is_picture
from pomander.formats.locations import LocalFiles
from pomander.formats.references import NameIndex, name_of, required_depths


@dataclass(frozen=True, slots=True)
class Joined:
    """A row and its work's path or URL. With a `problem`, the row is not to be used."""

    row: Row
    location: str | None
    problem: str | None = None


def join(rows: Sequence[Row], folder: Path, files: Sequence[str]) -> Iterator[Joined]:
    """Each row's work: by its path from `folder`, else by name among `files`, else its URL."""
    finder = _Finder(rows, folder, files)
    joined = [Joined(row, None, row.problem) if row.problem else finder.find(row) for row in rows]
    claims: defaultdict[str | None, list[Row]] = defaultdict(list)
    for one in joined:
        claims[one.location].append(one.row)
    disputed = {
        location: rivals
        for location, rivals in claims.items()
        if location and any(rival.description != rivals[0].description for rival in rivals)
    }
    for one in joined:
        if one.location in disputed:
            count = len(disputed[one.location])
            problem = f"ambiguous: {count} rows describe {one.location}, so none is used."
            yield Joined(one.row, one.location, f"{one.row.place}: {problem}")
        else:
            yield one


class _Finder:
    def __init__(self, rows: Sequence[Row], folder: Path, files: Sequence[str]) -> None:
        self._beside = LocalFiles(folder)
        self._by_name = NameIndex(files)
        references = [row.path or row.url for row in rows]
        self._depths = required_depths(references)
        self._files, self._references = files, references

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """The files that no row names in full."""
        named = set(map(name_of, self._references))
        by_stem = defaultdict(list)
        for path in self._files:
            if (name := name_of(path)) not in named:
                by_stem[_stem(name)].append(path)
        return by_stem

    def find(self, row: Row) -> Joined:
        reference = row.path or row.url
        depth = self._depths[reference]
        path = self._beside.find(row.path, depth=depth) if row.path else None
        if path and not path.is_dir():
            return Joined(row, os.path.abspath(path))  # noqa: PTH100
        found = self._by_name.find(reference, depth=depth)
        if not found and row.path and depth == 1:
            found = self._with_other_extension(name_of(reference))
        if len(found) == 1:
            return Joined(row, found[0])
        if found or (not row.url and self._by_name.find(reference)):
            rivals = ", ".join((found or self._by_name.find(reference))[:3])
            problem = f"ambiguous: '{reference}' does not single out one file ({rivals})."
            return Joined(row, None, f"{row.place}: {problem}")
        if row.url:
            return Joined(row, row.url)
        return Joined(row, None, f"{row.place}: unmatched: no file is called '{row.path}'.")

    def _with_other_extension(self, name: str) -> list[str]:
        """A catalogue may list the TIFF master of a JPEG, or give no extension at all."""
        found = self._by_stem.get(_stem(name), [])
        if name == _stem(name):
            return found
        return [path for path in found if is_document(path) == is_document(name)]


def _stem(name: str) -> str:
    return PurePath(name).stem if is_picture(name) or is_document(name) else name
