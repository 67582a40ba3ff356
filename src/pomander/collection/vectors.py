"""Every picture's vector in memory, for search by likeness."""

import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pomander.collection.database import Connection

_BLOCK = 4096
# Converted to floats, this many vectors stay in the processor's cache.
_SLICE = 256
_BATCH = 1024


class Vectors:
    """Only ever grows: an item's vector never changes, and the caller drops deleted items."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: list[tuple[NDArray[np.int64], NDArray[np.int8], NDArray[np.float32]]] = []

    def nearest(
        self, connection: Connection, direction: NDArray[np.generic], floor: float
    ) -> Iterator[dict[int, float]]:
        """Batches of items with their cosines, best first, down to `floor`."""
        query = direction.astype(np.float32)
        query /= np.linalg.norm(query)
        with self._lock:
            self._load_new(connection)
            blocks = list(self._blocks)
        if not blocks:
            return
        ids = np.concatenate([block[0] for block in blocks])
        cosines = np.concatenate(
            [
                vectors[start : start + _SLICE].astype(np.float32) @ query
                for _, vectors, _ in blocks
                for start in range(0, len(vectors), _SLICE)
            ]
        ) / np.concatenate([block[2] for block in blocks])
        # Rounded, so that the order does not hang on how the sums were grouped.
        cosines = np.minimum(cosines.astype(np.float64).round(5), 1)
        near = np.flatnonzero(cosines >= floor)
        near = near[np.argsort(-cosines[near], kind="stable")]
        for start in range(0, len(near), _BATCH):
            batch = near[start : start + _BATCH]
            yield dict(zip(ids[batch].tolist(), cosines[batch].tolist(), strict=True))

    def _load_new(self, connection: Connection) -> None:
        last = int(self._blocks[-1][0][-1]) if self._blocks else 0
        cursor = connection.execute("SELECT * FROM vectors WHERE item > ? ORDER BY item", (last,))
        while rows := cursor.fetchmany(_BLOCK):
            ids, blobs = zip(*rows, strict=True)
            vectors = np.frombuffer(b"".join(blobs), np.int8).reshape(len(ids), -1)
            floats = vectors.astype(np.float32)
            lengths = np.sqrt(np.einsum("ij,ij->i", floats, floats))
            self._blocks.append((np.array(ids, np.int64), vectors, np.maximum(lengths, 1)))
