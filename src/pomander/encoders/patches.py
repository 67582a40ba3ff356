"""Cut a picture into the encoder's input."""

import numpy as np
from PIL import Image, ImageOps

from pomander.encoders.checkpoint import GRID, PATCH, SIDE, Floats
from pomander.encoders.windows import CELLS

# Raise this with any change to what `legible` or `tiles.sharpened` does.
PREPARATION_VERSION = 1
_CLIPPED_PERCENT = 0.2

# Left, top, right and bottom, as shares of the picture.
Region = tuple[float, float, float, float]


def legible(image: Image.Image, region: Region = (0, 0, 1, 1)) -> Image.Image:
    """The picture, or a region of it, at the model's size, sharp and in the full range of tones.

    Old paintings are dark, and what smells in them is often small.
    """
    left, top, right, bottom = region
    box = (left * image.width, top * image.height, right * image.width, bottom * image.height)
    small = image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, box)
    return ImageOps.autocontrast(small, _CLIPPED_PERCENT, preserve_tone=True)


def patches(image: Image.Image) -> Floats:
    """The model's input. The picture is squashed, as in training, so that no edge is cut off."""
    pixels = np.asarray(image.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32)
    squares = (pixels / 127.5 - 1).reshape(GRID, PATCH, GRID, PATCH, 3)
    return squares.transpose(0, 2, 4, 1, 3).reshape(GRID * GRID, -1)


def cell_contrast(inputs: Floats) -> bytes:
    """The standard deviation of the grey levels in each of the smallest windows."""
    across = GRID // CELLS
    grey = inputs.reshape(CELLS, across, CELLS, across, 3, -1).mean(axis=4)
    return bytes((grey.std(axis=(1, 3, 4)) * 127.5).round().astype(np.uint8))
