"""Ask an IIIF image service for a picture no larger than is useful."""

import re
from math import ceil
from typing import Any

# Large enough to look at in the explorer, and for the encoder however narrow the picture is.
_LONG_SIDE, _SHORT_SIDE = 1024, 336


def reduced_url(service: dict[str, Any], width: int, height: int) -> str | None:
    """The URL of a reduced picture, if the service offers one. The size is that of the original."""
    base = service.get("id") or service.get("@id")
    if not isinstance(base, str) or not (width and height):
        return None
    base = base.removesuffix("/info.json").rstrip("/")
    claims = str([service.get(key) for key in ("@context", "type", "@type", "profile")])
    quality = "native" if re.search(r"image-api|image/1/|ImageService1", claims) else "default"
    wanted = ceil(width * max(_LONG_SIDE / max(width, height), _SHORT_SIDE / min(width, height)))
    if re.search("level[12]|sizeByW'", claims + str(service.get("extraFeatures"))):
        wanted = min(wanted, _widest(service, width, height))
        return f"{base}/full/{wanted},/0/{quality}.jpg" if wanted < width else None
    # A level 0 service has only the sizes that it lists, spelled as its version spells them.
    listed = service.get("sizes")
    sizes = sorted(
        (pixels(size.get("width")), pixels(size.get("height")))
        for size in (listed if isinstance(listed, list) else [])
        if isinstance(size, dict)
    )
    for across, down in sizes:
        if across >= wanted * 3 // 4:
            third = re.search("image/3/|ImageService3", claims)
            return f"{base}/full/{across},{down if third else ''}/0/{quality}.jpg"
    return None


def pixels(value: Any) -> int:
    """A width or height, which some servers give as text; 0 if there is none."""
    match = re.fullmatch(r"([0-9]{1,9})(\.\d*)?", str(value))
    return int(match[1]) if match else 0


def _widest(service: dict[str, Any], width: int, height: int) -> int:
    profile = service.get("profile")
    caps = dict(service)
    for part in profile if isinstance(profile, list) else []:
        if isinstance(part, dict):
            caps |= part  # Version 2 keeps them here.
    across = pixels(caps.get("maxWidth"))
    down = pixels(caps.get("maxHeight")) or across
    by_area = int((pixels(caps.get("maxArea")) * width / height) ** 0.5)
    return min(filter(None, (width, across, down * width // height, by_area)))
