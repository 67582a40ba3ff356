"""Say where in a picture a source is.

Nothing here is all or nothing, so saving a picture again moves its boxes only a little.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import Encoding
from pomander.encoders.windows import CELLS, SIZE_STARTS, window_masks
from pomander.records import Box

_CLEAR_CONTRAST = 8  # Grey levels.
_MOST_BACKGROUND = 0.4
_SHARE_OF_PEAK = 0.15
_NEARBY = 1.5  # Cells.
_TAIL = 0.1


def boxes(responses: Floats, picture: Encoding) -> list[Box]:
    """For each column of `responses` [windows, sources], the region where most of it lies."""
    # The model keeps notes about the picture in its blank parts, where nothing is to be seen.
    contrast = np.frombuffer(picture.contrast, np.uint8) + 1.0
    drawn = (contrast / np.median(contrast).clip(_CLEAR_CONTRAST)).clip(max=1)
    heat = (_windows_to_cells() @ responses).clip(0) * drawn[:, None]
    # Every patch has seen the whole picture, so even the background responds a little.
    # Where most of the picture responds strongly, though, the source fills it.
    heat -= np.minimum(np.median(heat, axis=0), _MOST_BACKGROUND * heat.max(axis=0))
    mass = (heat - _SHARE_OF_PEAK * heat.max(axis=0)).clip(1e-6).T.reshape(-1, CELLS, CELLS)
    # Of two dogs in two corners, box the clearer one rather than the room between them.
    blur = np.exp(-((np.subtract.outer(*[np.arange(CELLS)] * 2) / _NEARBY) ** 2) / 2)
    mass *= (blur @ mass @ blur) ** 3
    left, right = _extent(mass.sum(axis=1), picture.width)
    top, bottom = _extent(mass.sum(axis=2), picture.height)
    return [Box(*box) for box in np.stack([left, top, right - left, bottom - top], 1).tolist()]


@cache
def _windows_to_cells() -> Floats:
    """Gives a cell the mean response of the windows of each size that cover it, bar the whole."""
    masks = window_masks()
    sizes = np.split(masks[-(CELLS**2) :].astype(np.float32) @ masks.T, SIZE_STARTS[1:], axis=1)
    whole, middling, small = (size / size.sum(axis=1, keepdims=True) for size in sizes)
    return np.hstack([0 * whole, middling, small])


def _extent(mass: Floats, length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pixels that each row's mass would span if its tails were as dense as its middle."""
    shares = mass / mass.sum(axis=1, keepdims=True)
    before = shares.cumsum(axis=1) - shares
    low, high = (
        ((quantile - before) / shares.clip(1e-9)).clip(0, 1).mean(axis=1) * length
        for quantile in (_TAIL, 1 - _TAIL)
    )
    margin = (high - low) * _TAIL / (1 - 2 * _TAIL)
    # Rounding outwards keeps a box from being empty in a tiny picture.
    first, past = np.floor(low - margin).clip(0), np.ceil(high + margin).clip(max=length)
    return first.astype(np.intp), past.astype(np.intp)
