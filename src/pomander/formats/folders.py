"""List the files under a folder, each once, and say which parts could not be listed."""

import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pomander.formats.files import cause

# What macOS, Windows, Excel and Synology drives leave among people's files.
_CLUTTER = (
    ".",
    "~$",
    "__MACOSX",
    "$RECYCLE.BIN",
    "System Volume Information",
    "@eaDir",
    "Thumbs.db",
    "desktop.ini",
)


class FoundFile(NamedTuple):
    """A regular file. The path is absolute, and keeps the links by which it was reached."""

    path: str
    size: int
    modified_ns: int


class Unreadable(NamedTuple):
    """A folder or link whose content is unknown, which is not the same as gone."""

    path: str
    reason: str


def walk(
    folder: str | Path, *, exclude: Iterable[str | Path] = ()
) -> Iterator[FoundFile | Unreadable]:
    """Every visible file under `folder`, in a fixed order, but none in or at `exclude`."""
    excluded = [os.path.realpath(path) for path in exclude]
    seen = set(excluded)
    root = os.path.abspath(folder)  # noqa: PTH100
    real_root = os.path.realpath(root)
    folders = [(root, real_root)]
    # Links come last, so that a file is known by its own name rather than by an alias.
    links: deque[str] = deque()
    while folders or links:
        if not folders:
            link = links.popleft()
            real = os.path.realpath(link)
            # A link to a folder above would bring in everything beside the one that was asked for.
            above = Path(real_root).is_relative_to(real)
            if not above and not any(map(Path(real).is_relative_to, excluded)):
                yield from _visit(link, real, seen, folders)
            continue
        path, real = folders.pop()
        seen.add(real)
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield Unreadable(path, cause(error))
            continue
        inner: list[tuple[str, str]] = []
        for entry in entries:
            if entry.name.startswith(_CLUTTER):
                continue
            if _is_link(entry):
                links.append(entry.path)
            else:
                yield from _visit(
                    entry.path, real.rstrip(os.sep) + os.sep + entry.name, seen, inner
                )
        folders += reversed(inner)


def _visit(
    path: str, real: str, seen: set[str], folders: list[tuple[str, str]]
) -> Iterator[FoundFile | Unreadable]:
    if real in seen:
        return
    seen.add(real)
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError as error:
        yield Unreadable(path, cause(error))
        return
    if stat.S_ISDIR(status.st_mode):
        folders.append((path, real))
    elif stat.S_ISREG(status.st_mode):
        yield FoundFile(path, status.st_size, status.st_mtime_ns)


def _is_link(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        # Windows' junctions loop just as well, but are not called symbolic links.
        return entry.is_symlink() or (
            os.name == "nt"
            and bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))
        )
    return False
