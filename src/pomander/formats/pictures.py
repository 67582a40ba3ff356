"""Decode a picture of any common format, upright and no larger than it is needed."""

import threading
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from PIL import ExifTags, Image

from pomander.errors import InputError
from pomander.formats import colours, limits
from pomander.formats.files import open_input
from pomander.formats.kinds import is_picture

__all__ = ["Picture", "holds_picture", "is_picture", "read_picture", "thumbnail"]

# Pillow knows many more, but those are rarely used and some run outside programs.
_PLUGINS = {
    "JPEG": "Jpeg",
    "PNG": "Png",
    "TIFF": "Tiff",
    "JPEG2000": "Jpeg2K",
    "WEBP": "WebP",
    "GIF": "Gif",
    "BMP": "Bmp",
    "AVIF": "Avif",
}
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_LARGE = 16_000_000  # Pixels. Below this, decoding whole is cheaper than starting libvips.
_one_large_picture = threading.Lock()


@dataclass(frozen=True, slots=True)
class Picture:
    """An upright sRGB picture, possibly shrunk, and the size that it has in full."""

    image: Image.Image
    width: int
    height: int


class _Decoded(NamedTuple):
    image: Image.Image
    size: tuple[int, int]
    orientation: Any
    profile: object


def read_picture(path: str | Path, *, at_least: int, name: str | None = None) -> Picture:
    """The file's first page, shrunk as far as is cheap while both sides keep `at_least` pixels.

    `name` stands for the path in messages, for a download or an upload.
    """
    name = name or str(path)
    with open_input(path, limits.MAX_PICTURE_BYTES, name) as file:
        image_format = _identify(file, name)
        try:
            image, (width, height), orientation, profile = _decode(
                file, image_format, at_least, name
            )
            image = colours.srgb(image, profile)
        except InputError:
            raise
        except MemoryError as error:
            raise InputError(f"{name}: there is not enough memory to decode it.") from error
        except Image.DecompressionBombError as error:
            raise InputError(
                f"{name}: this kind of {image_format} cannot be read at this size. "
                "Save it as an RGB TIFF with LZW or ZIP compression."
            ) from error
        except Exception as error:  # Decoders fail on damaged data with every kind of exception.
            detail = " ".join(dict.fromkeys(map(str.strip, str(error).strip().splitlines())))
            raise InputError(
                f"{name}: this {image_format} file is truncated or damaged ({detail})."
            ) from error
    if orientation in _UPRIGHT:
        image = image.transpose(_UPRIGHT[orientation])
        if orientation >= 5:
            width, height = height, width
    image.info = {}  # Whoever saves it must not copy a rotation or profile that has been applied.
    return Picture(image, width, height)


def thumbnail(path: str | Path, longest: int, name: str | None = None) -> bytes:
    """The picture as an upright JPEG with no side above `longest`."""
    image = read_picture(path, at_least=longest, name=name).image
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    buffer = BytesIO()
    image.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def holds_picture(path: str | Path) -> bool:
    """Whether the file starts as a picture does, whatever its name."""
    try:
        with open_input(path, limits.MAX_PICTURE_BYTES) as file:
            return bool(_identify(file, ""))
    except InputError:
        return False


def _identify(file: BinaryIO, name: str) -> str:
    start = file.read(16)
    file.seek(0)
    for image_format, plugin in _PLUGINS.items():
        import_module(f"PIL.{plugin}ImagePlugin")
        accepts = Image.OPEN[image_format][1]
        if accepts and accepts(start) is True:
            return image_format
    if not start:
        raise InputError(f"{name}: the file is empty.")
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise InputError(f"{name}: this is a web page (HTML or XML), not a picture.")
    raise InputError(f"{name}: this is not a picture in a known format ({', '.join(_PLUGINS)}).")


def _decode(file: BinaryIO, image_format: str, at_least: int, name: str) -> _Decoded:
    page = 0
    if image_format == "TIFF":
        from pomander.formats.tiff import layout_of

        page, alpha, needs_pillow = layout_of(file)
        if not needs_pillow:
            return _decode_scan(file.name, image_format, at_least, name, page, alpha)
    # Pillow's pixel limit can only be lifted for the whole process. Image.open would apply it to
    # every format; JPEG and WebP apply it themselves, and AVIF a lower one when it loads.
    try:
        image = Image.OPEN[image_format][0](file, "")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):  # Under `-W error`.
        if image_format not in ("JPEG", "WEBP"):
            raise
        return _decode_scan(file.name, image_format, at_least, name)
    image.seek(page)
    size = image.size
    if image_format in ("PNG", "AVIF") and size[0] * size[1] > _LARGE:
        return _decode_scan(file.name, image_format, at_least, name)
    _check_size(size, limits.MAX_PIXELS, name)
    if image_format == "JPEG":
        image.draft(None, (at_least, at_least))
        image.decodermaxblock = 1 << 20  # Each block takes the GIL back.
    elif image_format == "JPEG2000":
        from pomander.formats.jpeg2000 import skip_detail

        skip_detail(image, file, at_least)
    with _room_for(size if image.info.get("progressive") else image.size, name):
        image.load()
        small = colours.opaque(image)
        # Even by a factor of 1 this makes a plain picture, free of its file and its decoder.
        small = small.reduce(max(min(small.size) // at_least, 1))
    return _Decoded(small, size, _orientation(image), image.info.get("icc_profile"))


def _decode_scan(
    path: str, image_format: str, at_least: int, name: str, page: int = 0, alpha: bool = True
) -> _Decoded:
    from pomander.formats.scans import Scan

    scan = Scan(path, image_format, page)
    _check_size(scan.size, limits.MAX_PIXELS, name)
    with _room_for(scan.size, name) if scan.is_held_whole else nullcontext():
        return _Decoded(scan.shrunk(at_least, alpha), scan.size, scan.orientation, scan.profile)


def _room_for(size: tuple[int, int], name: str) -> AbstractContextManager[object]:
    """Threads take turns at holding a large picture in memory whole."""
    _check_size(size, limits.MAX_PIXELS_AT_ONCE, name)
    return _one_large_picture if size[0] * size[1] > _LARGE else nullcontext()


def _check_size(size: tuple[int, int], limit: int, name: str) -> None:
    width, height = size
    if max(size) > limits.MAX_SIDE:
        rule = f"{limits.MAX_SIDE:,} pixels a side"
    elif width * height > limit:
        rule = f"{limit // 1_000_000:,} megapixels for this kind of file"
    else:
        return
    raise InputError(f"{name}: {width:,} x {height:,} pixels is past the limit of {rule}.")


def _orientation(image: Image.Image) -> Any:
    if not image.info.keys() & {"exif", "xmp", "Raw profile type exif"}:
        return None
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # Broken metadata is common, and no reason to lose the picture.
        return None
