"""Find the picture that a record names: in a folder of pictures, beside the file, or on the web."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from pomander.errors import InputError
from pomander.formats.downloads import Downloader
from pomander.formats.folders import FoundFile, walk
from pomander.formats.parallel import in_parallel
from pomander.formats.references import (
    NameIndex,
    clean,
    folded,
    is_url,
    parts_of,
    required_depths,
)

__all__ = ["LocalFiles", "Locator", "is_url"]


class LocalFiles:
    """Paths relative to a folder, as they were typed on any system."""

    def __init__(self, base: Path) -> None:
        self._base = base
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def path(self, reference: str) -> Path:
        """Where the file should be."""
        if reference.lower().startswith("file:"):
            reference = re.sub(r"(?i)^file:(//(localhost)?(?=/))?(/(?=\w:))?", "", reference)
            reference = unquote(reference)
        return self._base / os.path.expanduser(reference)  # noqa: PTH111

    def find(self, reference: str, *, depth: int = 1) -> Path | None:
        """The file, if it is there.

        A Windows path from another computer is found by its last parts, at least `depth` of them.
        """
        parts = parts_of(reference)
        if (
            parts == (reference,)
            and (names := self._listing(self._base))
            and folded(reference) not in names
        ):
            return None  # Most of a catalogue's bare names: this saves asking the disk for each.
        path = self.path(reference)
        if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long.)
            return path
        if re.match(r"(?i)(file:/*)?[a-z]:[\\/]|\\\\", reference):
            endings = (parts[start:] for start in range(1, len(parts) - depth + 1))
            return next(filter(None, (self._descend(self._base, end) for end in endings)), None)
        absolute = reference.lower().startswith(("/", "file:", "~"))
        if absolute:
            return self._descend(Path(path.anchor), path.parts[1:])
        return self._descend(self._base, parts)

    def _descend(self, folder: Path, parts: tuple[str, ...]) -> Path | None:
        for part in parts:
            if not os.path.exists(folder / part):  # noqa: PTH110
                alike = self._listing(folder).get(folded(part), [])
                if len(alike) != 1:
                    return None
                part = alike[0]
            folder /= part
        return folder

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            names: dict[str, list[str]] = {}
            with suppress(OSError):
                for path in folder.iterdir():
                    names.setdefault(folded(path.name), []).append(path.name)
            self._listings[folder] = names
        return self._listings[folder]


class Locator:
    """Turns paths and URLs into files. `images` is searched first, by unique file name."""

    def __init__(
        self, base: Path, images: Path | None = None, downloader: Downloader | None = None
    ) -> None:
        if images is not None and not Path(images).is_dir():
            raise InputError(f"{images}: there is no such folder of pictures.")
        self._base = Path(base)
        self._images = images
        self._downloader = downloader or Downloader()

    def locate(self, reference: str | Path) -> Path:
        """The picture as a file, downloaded if need be."""
        found = next(self.locate_all([reference]))
        if isinstance(found, InputError):
            raise found
        return found

    def locate_all(self, references: Iterable[str | Path]) -> Iterator[Path | InputError]:
        """Each picture's file or error, in order. Downloads run ahead, in parallel."""
        wanted = [clean(reference) for reference in references]
        distinct = dict.fromkeys(wanted)
        depths = required_depths(distinct)
        files = LocalFiles(self._base)
        found: dict[str, Path | InputError] = {}
        for reference in distinct:
            if (result := self._on_disk(reference, depths[reference], files)) is not None:
                found[reference] = result
        remote = [reference for reference in distinct if reference not in found]
        downloads = in_parallel(lambda url: self._downloader.fetch(url, "image"), remote)
        for reference in wanted:
            if reference not in found:
                found[reference] = next(downloads)
            yield found[reference]

    def _on_disk(self, reference: str, depth: int, files: LocalFiles) -> Path | InputError | None:
        if not reference:
            return InputError("No picture is named.")
        stored = self._stored.find(reference, depth=depth)
        if len(stored) == 1:
            return Path(stored[0])
        if is_url(reference):
            return None
        if path := files.find(reference, depth=depth):
            return path
        if re.match(r"(?i)(?!file:)[a-z][a-z0-9+]+://|www\.", reference):
            return InputError(f"{reference}: an address must start with http:// or https://.")
        if self._stored.find(reference):
            return InputError(
                f"{reference}: its name does not single out a file in {self._images}."
            )
        also = f", nor is it in {self._images}" if self._images else ""
        return InputError(f"{files.path(reference)}: there is no such file{also}.")

    @cached_property
    def _stored(self) -> NameIndex:
        found = walk(self._images) if self._images else ()
        return NameIndex(file.path for file in found if isinstance(file, FoundFile))
