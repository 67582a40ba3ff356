"""Pictures at the size of a screen, kept because a museum scan takes seconds to shrink."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from pomander.cache import cache_folder
from pomander.errors import OutputError
from pomander.formats.output import atomic_output
from pomander.formats.pictures import thumbnail

SMALL, LARGE = 640, 1600

_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_decoders = threading.Semaphore(os.cpu_count() or 1)


def version(path: Path, longest: int) -> str:
    """Changes whenever the thumbnail would."""
    status = path.stat()
    state = (os.fsencode(path), status.st_size, status.st_mtime_ns, longest)
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]


def cached_thumbnail(path: Path, longest: int) -> bytes:
    """The picture as an upright JPEG. A damaged or unwritable cache only makes this slower."""
    name = f"{version(path, longest)}.jpg"
    with suppress(OSError):
        kept = (cache_folder("thumbnails") / name).read_bytes()
        if kept.startswith(_JPEG_START) and kept.endswith(_JPEG_END):
            return kept
    with _decoders:
        made = thumbnail(path, longest)
    with suppress(OSError, OutputError), atomic_output(cache_folder("thumbnails") / name) as file:
        file.write(made)
    return made
