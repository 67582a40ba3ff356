"""Say where in a picture a source is."""

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats
from pomander.encoders.windows import LAYOUT
from pomander.records import Box

_CELLS = LAYOUT[-1][1]  # The smallest windows tile the picture, this many a side.
_SHARE_OF_PEAK = 0.45


def boxes(responses: Floats, width: int, height: int) -> list[Box]:
    """For each column of `responses` [windows, sources], the patch of cells around its peak."""
    heat = responses[-(_CELLS**2) :].T.reshape(-1, _CELLS, _CELLS)
    # Every patch has seen the whole picture, so even the background responds a little.
    heat = heat - np.median(heat, axis=(1, 2), keepdims=True)
    peak = heat.max(axis=(1, 2), keepdims=True)
    warm = heat >= _SHARE_OF_PEAK * peak
    patch = heat == peak
    while (wider := _grow(patch) & warm).sum() > patch.sum():
        patch = wider
    left, right = _extent(patch.any(axis=1), width)
    top, bottom = _extent(patch.any(axis=2), height)
    return [Box(*box) for box in np.stack([left, top, right - left, bottom - top], 1).tolist()]


def _grow(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    grown = cells.copy()
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    grown[:, :, 1:] |= cells[:, :, :-1]
    grown[:, :, :-1] |= cells[:, :, 1:]
    return grown


def _extent(used: NDArray[np.bool_], length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    first, past = used.argmax(axis=1), _CELLS - used[:, ::-1].argmax(axis=1)
    # Rounding outwards keeps a box from being empty in a tiny picture.
    return first * length // _CELLS, -(-past * length // _CELLS)
