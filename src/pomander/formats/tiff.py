"""What a TIFF file's tags say about how to decode it. Each decoder misreads some kinds."""

from typing import BinaryIO, NamedTuple

from PIL import TiffImagePlugin as tags

_NEW_SUBFILE_TYPE, _PREVIEW = 254, 1
_YCBCR, _LAB, _JPEG = 6, 8, 7
_NOT_IN_LIBVIPS = (6, 34925, 50000)  # Old-style JPEG, LZMA and Zstandard compression.


class Layout(NamedTuple):
    """The defaults are for a file that Pillow does not understand."""

    page: int = 0
    alpha: bool = True  # Whether a channel beyond the colours is transparency.
    needs_pillow: bool = False


def layout_of(file: BinaryIO) -> Layout:
    """The layout of the first page that is not a preview."""
    try:
        image = tags.TiffImageFile(file)
        if image.tag_v2.get(_NEW_SUBFILE_TYPE, 0) & _PREVIEW and image.is_animated:
            image.seek(1)
    except Exception:  # libvips reads more kinds, and reports the damaged ones.
        return Layout()
    finally:
        file.seek(0)
    colours = image.tag_v2.get(tags.PHOTOMETRIC_INTERPRETATION)
    compression = image.tag_v2.get(tags.COMPRESSION)
    return Layout(
        page=image.tell(),
        # Scanners add an infrared channel, and Photoshop its saved selections.
        alpha=image.tag_v2.get(tags.EXTRASAMPLES, (1,))[:1] != (0,),
        needs_pillow=colours == _LAB
        or (colours == _YCBCR and compression != _JPEG)
        or compression in _NOT_IN_LIBVIPS,
    )
