"""Tell files apart by their content."""

import hashlib
from pathlib import Path

from pomander.formats.files import open_input
from pomander.formats.limits import MAX_PICTURE_BYTES


def file_digest(path: str | Path) -> str:
    """A hash of the file's bytes, in 32 hexadecimal digits."""
    digest = hashlib.sha256()
    with open_input(path, MAX_PICTURE_BYTES) as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:32]
