"""Where Pomander keeps what it can make again."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """The folder for one kind of cache, created if missing. `POMANDER_CACHE` moves them all."""
    folder = _root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class EntryCache:
    """One file an entry, so that any number of runs can share it without a lock."""

    def __init__(self, name: str, recipe: str) -> None:
        """`recipe` is all that an entry depends on, apart from what its digest stands for."""
        self._folder = _root() / name / hashlib.sha256(recipe.encode()).hexdigest()[:16]

    def get(self, digest: str) -> bytes | None:
        """The entry, or None if it is missing or damaged."""
        try:
            entry = self._path(digest).read_bytes()
        except OSError:
            return None
        return entry[4:] if entry[4:] and entry[:4] == _checksum(entry[4:]) else None

    def put(self, digest: str, entry: bytes) -> None:
        """Keep an entry if the disk allows: a full cache must not cost the answer."""
        path = self._path(digest)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A reader that meets a half-written entry sees a wrong checksum.
            path.write_bytes(_checksum(entry) + entry)

    def _path(self, digest: str) -> Path:
        return self._folder / digest[:2] / digest


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _root() -> Path:
    return Path(os.environ.get("POMANDER_CACHE") or user_cache_path("pomander"))
