"""More pictures made from the training pictures, so that a concept is learnt from its own look."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from pomander.encoders.encoding import Encoding
from pomander.encoders.models import Model
from pomander.encoders.patches import legible
from pomander.encoders.pictures import PictureEncoder
from pomander.formats.pictures import read_picture

_MOSAICS_PER_PICTURE = 16


class Variant(NamedTuple):
    encoding: Encoding
    pictures: list[int]  # Those that it shows.


def mirrors_and_mosaics(paths: list[Path], model: Model) -> tuple[list[Variant], list[Variant]]:
    """Each picture mirrored; and in fours, where its things are small and out of their setting."""
    side = model.side
    images = [legible(read_picture(path, at_least=2 * side).image, side) for path in paths]
    mirrors = [(ImageOps.mirror(image), [index]) for index, image in enumerate(images)]
    return _encoded(mirrors, model), _encoded(list(_mosaics(images, side)), model)


def _mosaics(images: list[Image.Image], side: int) -> Iterator[tuple[Image.Image, list[int]]]:
    chance, half = random.Random(0), side // 2
    for _ in range(_MOSAICS_PER_PICTURE):
        order = list(range(len(images)))
        chance.shuffle(order)
        for start in range(0, len(order) - 3, 4):
            mosaic, four = Image.new("RGB", (side, side)), order[start : start + 4]
            for place, index in enumerate(four):
                tile = images[index].resize((half, half), Image.Resampling.LANCZOS)
                corner = (place % 2 * half, place // 2 * half)
                mosaic.paste(ImageOps.mirror(tile) if chance.random() < 0.5 else tile, corner)
            yield mosaic, four


def _encoded(made: list[tuple[Image.Image, list[int]]], model: Model) -> list[Variant]:
    # As files, they go through the encoder's cache.
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{number}.png") for number in range(len(made))]
        for path, (image, _) in zip(paths, made, strict=True):
            image.save(path, compress_level=1)
        encodings = PictureEncoder(model.name).encode_all(paths)
        return [Variant(one, shown) for one, (_, shown) in zip(encodings, made, strict=True)]
