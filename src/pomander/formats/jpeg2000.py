"""Have Pillow decode only the coarse levels of a JPEG 2000 file."""

import struct
from typing import Any, BinaryIO

_CODESTREAM = b"\xff\x4f\xff\x51"
_SIZE, _CODING_STYLE, _FIRST_TILE = 0xFF51, 0xFF52, 0xFF90


def skip_detail(image: Any, file: BinaryIO, at_least: int) -> None:
    """Halve an unloaded picture as often as the file allows and `at_least` is kept."""
    halvings = min(_levels(file), (min(image.size) // at_least).bit_length() - 1)
    if halvings <= 0:
        return
    # Pillow's own `reduce` rounds the size to the nearest pixel where OpenJPEG rounds up, and
    # then calls the file broken.
    image._size = tuple(-(-side >> halvings) for side in image.size)
    tile = image.tile[0]
    arguments = (tile.args[0], halvings, *tile.args[2:])
    image.tile = [tile._replace(extents=(0, 0, *image.size), args=arguments)]


def _levels(file: BinaryIO) -> int:
    """How many halvings the file holds, which Pillow does not tell."""
    file.seek(0)
    while (header := file.read(8))[:4] != _CODESTREAM:
        length, kind = struct.unpack(">I4s", header)
        if length == 1:
            length = int.from_bytes(file.read(8)) - 8
        if kind != b"jp2c":
            file.seek(max(length - 8, 0), 1)
    file.seek(-6, 1)
    while True:
        marker, length = struct.unpack(">HH", file.read(4))
        segment = file.read(max(length - 2, 0))
        if marker == _CODING_STYLE:
            return segment[5]
        # Pillow cannot reduce a picture whose origin is not at zero.
        if marker == _FIRST_TILE or (marker == _SIZE and any(segment[10:18])):
            return 0
