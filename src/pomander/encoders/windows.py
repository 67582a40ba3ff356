"""The parts of a picture that each get an embedding of their own."""

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats

GRID = 14  # Windows are drawn on this many squares a side, whatever the model.
# Each size of window, in squares, and how many of them stand along a side of the picture.
LAYOUT = ((GRID, 1), (5, 4), (2, 7))
CELLS = LAYOUT[-1][1]  # The smallest windows tile the picture, this many a side.
WINDOWS = sum(count**2 for _, count in LAYOUT)
SIZE_STARTS = np.cumsum([0, *(count**2 for _, count in LAYOUT[:-1])])


def window_masks() -> NDArray[np.bool_]:
    """For each window, row by row within each size, the squares that it covers."""
    masks = []
    for size, count in LAYOUT:
        starts = np.linspace(0, GRID - size, count).round().astype(int)
        for top in starts:
            for left in starts:
                mask = np.zeros((GRID, GRID), bool)
                mask[top : top + size, left : left + size] = True
                masks.append(mask.ravel())
    return np.array(masks)


def window_shares(grid: int) -> Floats:
    """For each window, how much of each of a model's `grid` x `grid` patches it covers."""
    # [patches, squares] along one side.
    overlap = np.eye(GRID).repeat(grid, axis=0).reshape(grid, GRID, GRID).mean(axis=1)
    shares: Floats = (window_masks() @ np.kron(overlap, overlap).T).astype(np.float32)
    return shares
