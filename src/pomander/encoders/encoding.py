"""A picture as the encoder sees it."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import WIDTH, Floats
from pomander.encoders.windows import CELLS, WINDOWS

_HEADER = struct.Struct(f"<II{CELLS**2}s")
# In bytes. A detailed encoding has one more, so that a database can tell them by length.
PLAIN_LENGTH = _HEADER.size + WINDOWS * WIDTH


@dataclass(frozen=True, slots=True, eq=False)
class Encoding:
    """The upright picture's size, and an embedding of each window. Only directions matter."""

    width: int
    height: int
    contrast: bytes  # In each cell, the standard deviation of the grey levels.
    regions: NDArray[np.int8]
    detailed: bool = False  # Whether tiles of the picture were encoded too.

    @classmethod
    def from_bytes(cls, data: bytes) -> "Encoding":
        """The inverse of `to_bytes`."""
        width, height, contrast = _HEADER.unpack_from(data)
        regions = np.frombuffer(data, np.int8, WINDOWS * WIDTH, _HEADER.size)
        return cls(
            width, height, contrast, regions.reshape(WINDOWS, WIDTH), len(data) > PLAIN_LENGTH
        )

    def to_bytes(self) -> bytes:
        """The form that caches and collections store."""
        header = _HEADER.pack(self.width, self.height, self.contrast)
        return header + self.regions.tobytes() + b"\1" * self.detailed

    @property
    def whole(self) -> NDArray[np.int8]:
        """The embedding of the whole picture."""
        whole: NDArray[np.int8] = self.regions[0]
        return whole

    @property
    def vector(self) -> Floats:
        """The same, at unit length."""
        return unit(self.whole)


def rounded(vectors: Floats) -> NDArray[np.int8]:
    """The encoder's output at a quarter of its size."""
    scaled: Floats = vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))
    return scaled.round().astype(np.int8)


def unit(vectors: NDArray[np.number]) -> Floats:
    """Vectors at unit length, along the last axis."""
    floats = vectors.astype(np.float32)
    floats /= np.linalg.norm(floats, axis=-1, keepdims=True)
    return floats
