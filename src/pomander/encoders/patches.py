"""Cut a picture into the encoder's input."""

import numpy as np
from PIL import Image, ImageOps

from pomander.encoders.checkpoint import Floats
from pomander.encoders.models import PATCH
from pomander.encoders.windows import CELLS

# Raise this with any change to what `legible` or `tiles.sharpened` does.
PREPARATION_VERSION = 1
_CLIPPED_PERCENT = 0.2
_CELL = 32  # Pixels a side, at which contrast is measured.

# Left, top, right and bottom, as shares of the picture.
Region = tuple[float, float, float, float]


def legible(image: Image.Image, side: int, region: Region = (0, 0, 1, 1)) -> Image.Image:
    """The picture, or a region of it, at a model's size, sharp and in the full range of tones.

    Old paintings are dark, and what smells in them is often small.
    """
    left, top, right, bottom = region
    box = (left * image.width, top * image.height, right * image.width, bottom * image.height)
    small = image.resize((side, side), Image.Resampling.LANCZOS, box)
    return ImageOps.autocontrast(small, _CLIPPED_PERCENT, preserve_tone=True)


def patches(image: Image.Image, side: int) -> Floats:
    """The model's input. The picture is squashed, as in training, so that no edge is cut off."""
    pixels = np.asarray(image.resize((side, side), Image.Resampling.BILINEAR), np.float32)
    grid = side // PATCH
    squares = (pixels / 127.5 - 1).reshape(grid, PATCH, grid, PATCH, 3)
    return squares.transpose(0, 2, 4, 1, 3).reshape(grid * grid, -1)


def cell_contrast(image: Image.Image) -> bytes:
    """The standard deviation of the grey levels in each of the smallest windows."""
    grey = np.asarray(image.convert("L").resize((CELLS * _CELL, CELLS * _CELL)), np.float32)
    return bytes(grey.reshape(CELLS, _CELL, CELLS, _CELL).std(axis=(1, 3)).round().astype(np.uint8))
