"""Say where in a picture a source is."""

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import Encoding
from pomander.encoders.windows import CELLS
from pomander.records import Box

_SHARE_OF_PEAK = 0.35
_TAIL = 0.1
_CLEAR_CONTRAST = 8  # Grey levels.


def boxes(responses: Floats, picture: Encoding) -> list[Box]:
    """For each column of `responses` [windows, sources], the patch of cells around its peak."""
    # The model keeps notes about the picture in its blank parts, where nothing is to be seen.
    drawn = ((np.frombuffer(picture.contrast, np.uint8) + 1) / _CLEAR_CONTRAST).clip(max=1)
    cells = responses[-(CELLS**2) :].clip(0) * drawn[:, None]
    # Every patch has seen the whole picture, so even the background responds a little.
    heat = (cells - np.median(cells, axis=0)).T.reshape(-1, CELLS, CELLS)
    peak = heat.max(axis=(1, 2), keepdims=True)
    warm = heat >= _SHARE_OF_PEAK * peak
    patch = heat == peak
    while (wider := _grow(patch) & warm).sum() > patch.sum():
        patch = wider
    # A cell counts by how far it is past the cut, so a slight change moves a box only slightly.
    mass = patch * (heat - _SHARE_OF_PEAK * peak + 1e-6)
    left, right = _extent(mass.sum(axis=1), picture.width)
    top, bottom = _extent(mass.sum(axis=2), picture.height)
    return [Box(*box) for box in np.stack([left, top, right - left, bottom - top], 1).tolist()]


def _grow(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    grown = cells.copy()
    grown[:, 1:] |= cells[:, :-1]
    grown[:, :-1] |= cells[:, 1:]
    grown[:, :, 1:] |= cells[:, :, :-1]
    grown[:, :, :-1] |= cells[:, :, 1:]
    return grown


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
