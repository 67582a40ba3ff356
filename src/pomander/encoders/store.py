"""Encodings on disk, by model and content."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from pomander.cache import cache_folder


class EncodingCache:
    """One file an entry, so that any number of runs can share it without a lock."""

    def __init__(self, model_identity: str) -> None:
        model = hashlib.sha256(model_identity.encode()).hexdigest()[:16]
        self._folder = cache_folder("encodings") / model

    def get(self, digest: str) -> bytes | None:
        """The entry, or None if it is missing or damaged."""
        try:
            entry = self._path(digest).read_bytes()
        except OSError:
            return None
        return entry[4:] if entry[4:] and entry[:4] == _checksum(entry[4:]) else None

    def put(self, digest: str, encoding: bytes) -> None:
        """Keep an entry if the disk allows: a full cache must not cost the answer."""
        path = self._path(digest)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A reader that meets a half-written entry sees a wrong checksum.
            path.write_bytes(_checksum(encoding) + encoding)

    def _path(self, digest: str) -> Path:
        return self._folder / digest[:2] / digest


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
