"""A closer look: four overlapping tiles of a picture, whose windows sharpen the picture's own."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import unit
from pomander.encoders.patches import Region
from pomander.encoders.windows import CELLS, GRID, WINDOWS, window_masks

_TILE_CELLS = 4  # A side. So tiles overlap by a cell, and what lies on a seam is whole in one.
_STARTS = (0, CELLS - _TILE_CELLS)
_CORNERS = [(left, top) for top in _STARTS for left in _STARTS]
# Chosen by cross-validation.
_TILES_WEIGHT = 2.0
_OVERLAP_POWER = 4

ZOOM = CELLS / _TILE_CELLS
TILES: list[Region] = [
    (left / CELLS, top / CELLS, (left + _TILE_CELLS) / CELLS, (top + _TILE_CELLS) / CELLS)
    for left, top in _CORNERS
]


def sharpened(windows: Floats, tiles: Sequence[Floats]) -> Floats:
    """A picture's window embeddings, each mixed with those of the tiles' windows in its place."""
    return unit(windows) + _TILES_WEIGHT * _shares() @ unit(np.concatenate(tiles))


@cache
def _shares() -> Floats:
    """[windows, tiles' windows], by how nearly they cover the same pixels."""
    masks = window_masks().reshape(WINDOWS, GRID, GRID).astype(np.float32)
    own = np.kron(masks, np.ones((CELLS, CELLS), np.float32))
    small = np.kron(masks, np.ones((_TILE_CELLS, _TILE_CELLS), np.float32))
    placed = np.zeros((len(_CORNERS), *own.shape), np.float32)
    side = GRID * _TILE_CELLS
    for tile, (left, top) in zip(placed, np.array(_CORNERS) * GRID, strict=True):
        tile[:, top : top + side, left : left + side] = small
    own, placed = own.reshape(WINDOWS, -1), placed.reshape(-1, own[0].size)
    common = own @ placed.T
    shares: Floats = (common / (own.sum(1)[:, None] + placed.sum(1) - common)) ** _OVERLAP_POWER
    shares /= shares.sum(axis=1, keepdims=True)
    # The whole picture's vector stays as it is, so that likeness means the same for all pictures.
    shares[0] = 0
    return shares
