"""Bring any depth and colour space to the 8-bit sRGB that models and browsers expect."""

from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Any

from PIL import Image

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.ImageCms import ImageCmsTransform


def opaque(image: Image.Image) -> Image.Image:
    """The picture in 8-bit grey, RGB or CMYK, on white where it was transparent."""
    if image.mode.startswith(("I", "F")):
        import numpy as np

        return Image.fromarray(eight_bits(np.asarray(image)))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layer, mask=layer)
        return paper
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def eight_bits(samples: "NDArray[Any]") -> "NDArray[Any]":
    """Deep samples scaled to 0-255."""
    import numpy as np

    values = np.nan_to_num(samples.astype(np.float32), copy=False, posinf=0)
    brightest = float(values.max())
    # Floats run to 1 or a little over, and scanners store 8 to 14 bits in 16 without scaling them.
    white = next((top for top in (255, 1023, 4095, 16383, 65535) if brightest <= top), brightest)
    if samples.dtype.kind == "f" and brightest < 2:
        white = 1
    values *= 255 / white
    return values.round(out=values).clip(0, 255, out=values).astype(np.uint8)


def srgb(image: Image.Image, profile: object) -> Image.Image:
    """An `opaque` picture in sRGB, by way of its ICC profile if it has a usable one."""
    if image.mode != "L" and isinstance(profile, bytes):
        transform = _to_srgb(profile, image.mode)
        if transform:
            return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> "ImageCmsTransform | None":
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if "sRGB" in (source.profile.profile_description or ""):
            return None
        # Threads share the transform, which its one-pixel cache would not survive.
        flags = ImageCms.Flags.NOCACHE | ImageCms.Flags.BLACKPOINTCOMPENSATION
        intent, target = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(source, target, mode, "RGB", intent, flags)
    except (OSError, ImageCms.PyCMSError):
        return None  # Viewers ignore a broken profile too.
