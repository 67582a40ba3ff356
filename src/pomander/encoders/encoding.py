"""A picture as the encoder sees it."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import WIDTH, Floats
from pomander.encoders.windows import CELLS, WINDOWS

_HEADER = struct.Struct(f"<II{CELLS**2}s")


@dataclass(frozen=True, slots=True, eq=False)
class Encoding:
    """The upright picture's size, and an embedding of each window. Only directions matter."""

    width: int
    height: int
    contrast: bytes  # In each cell, the standard deviation of the grey levels.
    regions: NDArray[np.int8]

    @classmethod
    def from_vectors(cls, width: int, height: int, contrast: bytes, vectors: Floats) -> "Encoding":
        """Round the encoder's output to a quarter of its size."""
        scaled = vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))
        return cls(width, height, contrast, scaled.round().astype(np.int8))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Encoding":
        """The inverse of `to_bytes`."""
        width, height, contrast = _HEADER.unpack_from(data)
        regions = np.frombuffer(data, np.int8, offset=_HEADER.size)
        return cls(width, height, contrast, regions.reshape(WINDOWS, WIDTH))

    def to_bytes(self) -> bytes:
        """The form that caches and collections store."""
        return _HEADER.pack(self.width, self.height, self.contrast) + self.regions.tobytes()

    @property
    def whole(self) -> NDArray[np.int8]:
        """The embedding of the whole picture."""
        whole: NDArray[np.int8] = self.regions[0]
        return whole

    @property
    def vector(self) -> Floats:
        """The same, at unit length."""
        return unit(self.whole)


def unit(vectors: NDArray[np.number]) -> Floats:
    """Vectors at unit length, along the last axis."""
    floats = vectors.astype(np.float32)
    floats /= np.linalg.norm(floats, axis=-1, keepdims=True)
    return floats
