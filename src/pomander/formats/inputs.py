"""Everything that a run is given, as one list of works: folders, files, catalogues and IIIF."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pomander.errors import InputError
from pomander.formats.catalogues import Row, read_catalogue
from pomander.formats.descriptions import merged
from pomander.formats.documents import foreign_xml
from pomander.formats.downloads import Downloader
from pomander.formats.files import cause
from pomander.formats.folders import FoundFile, Unreadable, walk
from pomander.formats.iiif import is_iiif, load_json, read_iiif
from pomander.formats.joining import join
from pomander.formats.kinds import is_document, is_picture, is_table, suffix
from pomander.formats.locations import LocalFiles
from pomander.formats.references import clean, is_url, parts_of
from pomander.formats.works import Canvas, Inventory, Skip, Work
from pomander.formats.years import years_in_name

__all__ = ["Canvas", "Inventory", "Skip", "Work", "gather"]

_ABOUT_THE_FOLDER = re.compile(
    r"(?i)(read[ _-]?me|licen[cs]e|copying|liesmich|lisezmoi|leggimi|leesmij)([ _.-]\w{1,8})?\.txt"
)


def gather(
    inputs: Iterable[str | Path],
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    exclude: Iterable[str | Path] = (),
    known: Iterable[str] = (),
) -> Inventory:
    """The works in `inputs`, each once, in a fixed order. An input that fails is skipped.

    `columns` names a catalogue's columns by role. Nothing at or under `exclude` is listed.
    Rows also join the `known` files, which an earlier run found.
    """
    gatherer = _Gatherer(columns, encoding, tuple(exclude))
    for origin in dict.fromkeys(map(_absolute, inputs)):
        gatherer.read(origin)
    gatherer.join_catalogues(known)
    return gatherer.finish()


class _Gatherer:
    def __init__(
        self, columns: Mapping[str, str] | None, encoding: str, exclude: tuple[str | Path, ...]
    ) -> None:
        self._columns, self._encoding, self._exclude = columns, encoding, exclude
        self._found = Inventory()
        self._works: dict[str, Work] = {}
        self._passed: dict[str, Skip] = {}
        self._catalogues: dict[str, list[Row]] = {}
        self._downloader = Downloader()

    def read(self, origin: str) -> None:
        try:
            if is_url(origin):
                self._read_url(origin)
            elif os.path.isdir(origin):  # noqa: PTH112
                self._read_folder(origin)
            else:
                self._read_file(origin)
        except InputError as error:
            self._lose(Skip(origin, str(error), True, origin))
        if origin not in self._found.unreachable:
            self._found.reached.append(origin)

    def join_catalogues(self, known: Iterable[str]) -> None:
        if not self._catalogues:
            return
        files = [location for location in self._works if not is_url(location)]
        earlier = [path for path in known if path not in self._works and not is_url(path)]
        files += filter(os.path.isfile, earlier)
        # The row of a file on an unplugged drive must not have its URL downloaded as a second item.
        lost = self._found.unreachable
        away = {path for path in earlier if any(map(Path(path).is_relative_to, lost))}
        files += sorted(away.difference(files))
        by_target = cache(lambda: {os.path.realpath(path): path for path in reversed(files)})
        for origin, rows in self._catalogues.items():
            folder = Path(origin).parent
            for joined in join(rows, folder, files):
                row, location = joined.row, joined.location
                if location in away:
                    continue
                if location and location not in self._works and not is_url(location):
                    location = by_target().get(os.path.realpath(location), location)
                if location and location not in self._works:
                    self._add(Work(_kind(location), location, origin))
                if joined.problem:
                    self._found.skipped.append(Skip(row.place, joined.problem, True, origin))
                elif location in self._works:
                    self._describe(self._works[location], row, origin)
                if row.path and not location:
                    self._mind_drive(LocalFiles(folder).path(row.path.replace("\\", "/")).parent)

    def finish(self) -> Inventory:
        used = {*self._works, *self._found.reached, *self._found.unreachable}
        self._found.skipped += (skip for at, skip in self._passed.items() if at not in used)
        self._found.unreachable = list(dict.fromkeys(self._found.unreachable))
        self._found.items = list(map(_dated_by_name, self._works.values()))
        return self._found

    def _read_folder(self, folder: str) -> None:
        for file in walk(folder, exclude=self._exclude):
            if isinstance(file, Unreadable):
                self._lose(Skip(file.path, f"{file.path}: {file.reason}", True, folder))
            elif reason := _reason_to_pass(file):
                self._passed[file.path] = Skip(file.path, f"{file.path}: {reason}", False, folder)
            else:
                self._add(Work(_kind(file.path), file.path, folder, file.size, file.modified_ns))
        if _is_vacant(Path(folder)) and folder not in self._found.unreachable:
            raise InputError(f"{folder}: the folder is empty. Is its drive connected?")

    def _read_file(self, path: str) -> None:
        if suffix(path) in (".json", ".jsonld"):
            top = None
            with suppress(InputError):  # It may be a table, whose reader reports what is wrong.
                top = load_json(path, self._downloader, self._encoding)
            if isinstance(top, dict) and (is_iiif(top) or "iiif.io" in str(top.get("@context"))):
                return self._read_iiif(top, path)
        if is_table(path) or suffix(path) in (".xls", ".ods", ".numbers"):
            rows = read_catalogue(path, columns=self._columns, encoding=self._encoding)
            self._catalogues[path] = rows
        elif is_picture(path) or is_document(path) or _holds_picture(path):
            self._add(Work(_kind(path), path, path))
        elif not os.path.exists(path):  # noqa: PTH110
            raise InputError(f"{path}: there is no such file or folder.")
        else:
            raise InputError(f"{path}: this is no picture, text, TEI, ALTO, catalogue or manifest.")

    def _read_url(self, url: str) -> None:
        name = parts_of(url)[-1]
        if is_table(name) and suffix(name) != ".json":
            raise InputError(f"{url}: download this catalogue, and give the file.")
        if not is_picture(name) and not is_document(name):
            top = load_json(url, self._downloader)
            if top is not None:
                return self._read_iiif(top, url)
        self._add(Work(_kind(url), url, url))

    def _read_iiif(self, top: Any, origin: str) -> None:
        for found in read_iiif(top, origin, self._downloader):
            if isinstance(found, Work):
                self._add(found)
            elif found.failed:
                # What a missing part of a collection holds is unknown, so all of it is kept.
                self._lose(found)
                self._found.unreachable.append(origin)
            else:
                self._found.skipped.append(found)

    def _add(self, work: Work) -> None:
        if earlier := self._works.get(work.location):
            if work.canvas and not earlier.canvas:
                size, modified_ns = earlier.size, earlier.modified_ns
                self._works[work.location] = replace(work, size=size, modified_ns=modified_ns)
            return
        if work.size is None and not is_url(work.location):
            try:
                status = Path(work.location).stat()
            except (OSError, ValueError) as error:
                reason = f"{work.location}: {cause(error)}"
                return self._lose(Skip(work.location, reason, True, work.origin))
            work = replace(work, size=status.st_size, modified_ns=status.st_mtime_ns)
        self._works[work.location] = work

    def _describe(self, work: Work, row: Row, catalogue: str) -> None:
        description = row.description
        if work.kind == "image":
            description = replace(description, language=None)  # It is the language of the row.
        if work.described_by in self._catalogues:
            description, catalogue = merged(work.description, description), work.described_by
        else:
            description = merged(description, work.description)
        self._works[work.location] = replace(work, description=description, described_by=catalogue)

    def _mind_drive(self, folder: Path) -> None:
        """A row's file is gone if its folder is there without it, and out of reach if not."""
        if _is_vacant(folder):
            self._found.unreachable.append(_absolute(folder))

    def _lose(self, skip: Skip) -> None:
        self._found.skipped.append(skip)
        self._found.unreachable.append(skip.location)


def _absolute(given: str | Path) -> str:
    return clean(given) if is_url(given) else os.path.abspath(given)  # noqa: PTH100


def _kind(location: str) -> Literal["image", "document"]:
    name = parts_of(location)[-1] if is_url(location) else location
    return "document" if is_document(name) else "image"


def _reason_to_pass(file: FoundFile) -> str | None:
    """Why a file in a folder is not read as a work."""
    if is_picture(file.path):
        return None
    if is_document(file.path):
        if _ABOUT_THE_FOLDER.fullmatch(Path(file.path).name):
            return "this describes the folder. Give it as an input to have it read."
        if not file.size:
            return "the file is empty."  # OCR leaves one for every blank page.
        root = foreign_xml(file.path)
        return root and f"this XML is neither TEI nor ALTO, but <{root}>."
    if is_table(file.path):
        # It may be an export, and nobody asked for the URLs in it to be fetched.
        return "a table is used as a catalogue or manifest only if it is given as an input."
    # An inventory number such as 2006.57.4 is a name without an extension.
    if not suffix(file.path)[1:2].isalpha() and _holds_picture(file.path):
        return None
    return "this is not a kind of file that Pomander reads."


def _holds_picture(path: str) -> bool:
    from pomander.formats.pictures import holds_picture

    return holds_picture(path)


def _is_vacant(folder: Path) -> bool:
    """The mount point of a drive that is not connected is an empty folder."""
    try:
        with os.scandir(folder) as entries:
            return next(entries, None) is None
    except (OSError, ValueError):
        return True


def _dated_by_name(work: Work) -> Work:
    """Documents are left to their reader, since the date inside TEI outranks a file's name."""
    if work.kind == "document" or work.description.years or is_url(work.location):
        return work
    years = years_in_name(work.location.rpartition(os.sep)[2].rpartition(".")[0], words=2)
    return replace(work, description=replace(work.description, years=years)) if years else work
