"""Shrink large files with libvips: strip by strip if the format allows, in little memory."""

import os
from pathlib import Path
from typing import Any

import pyvips
from PIL import Image

from pomander.formats.colours import eight_bits


class Scan:
    """One page of a file, of which only the header has been read."""

    def __init__(self, path: str | Path, image_format: str, page: int) -> None:
        # Cached operations would hold files open, and answer for a file that has since changed.
        pyvips.cache_set_max(0)
        self._path = path
        self._format = image_format
        self._page = self._load(page=page) if page else self._load()
        self.size: tuple[int, int] = (self._page.width, self._page.height)
        self.orientation = self._field("orientation")
        self.profile = self._field("icc-profile-data")
        self.is_held_whole = image_format in ("WEBP", "AVIF") or bool(self._field("interlaced"))

    def shrunk(self, at_least: int, alpha: bool) -> Image.Image:
        """The page in 8 bits, with its colours unconverted: Pillow does that for every format."""
        level = self._smallest_level(at_least)
        if level.interpretation in ("lab", "labq", "labs"):
            level = level.colourspace("srgb")
        factor = min(level.width, level.height) // at_least
        colours = 4 if level.interpretation == "cmyk" else 3 if level.bands >= 3 else 1
        if alpha and level.hasalpha():
            white = {"uchar": 255, "ushort": 65535}.get(level.format, 1)
            paper = 0 if colours == 4 else white
            level = level[: colours + 1].flatten(background=paper, max_alpha=white)
        if factor > 1:
            level = level.shrink(factor, factor)
        samples = level[:colours].numpy()
        if level.format != "uchar":
            samples = eight_bits(samples)
        mode = {1: "L", 3: "RGB", 4: "CMYK"}[colours]
        return Image.frombytes(mode, (level.width, level.height), samples.tobytes())

    def _smallest_level(self, at_least: int) -> Any:
        """A pyramid holds the picture again at half the size, a quarter, and so on."""
        subifds = self._field("n-subifds")
        pages = self._field("n-pages") if self._field("tile-width") else 1  # A book has no tiles.
        levels = [{"subifd": n} for n in range(subifds)] if subifds else []
        if self._format == "JPEG":
            levels = [{"shrink": factor} for factor in (2, 4, 8)]
        best = self._page
        for options in levels or ({"page": n} for n in range(1, pages or 1)):
            level = self._load(**options)
            halved = abs(2 * level.width - best.width) + abs(2 * level.height - best.height) <= 2
            if not halved or min(level.width, level.height) < at_least:
                break
            best = level
        return best

    def _load(self, **options: int) -> Any:
        # A source, because libvips takes the end of a name such as "plate[2]" for options.
        source = pyvips.Source.new_from_file(os.fsencode(self._path))
        kind = "heif" if self._format == "AVIF" else self._format.lower()
        load = getattr(pyvips.Image, f"{kind}load_source")
        return load(source, access="sequential", fail_on="error", **options)

    def _field(self, name: str) -> Any:
        return self._page.get(name) if self._page.get_typeof(name) else None
