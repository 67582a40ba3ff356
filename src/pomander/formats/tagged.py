"""A picture or passage with its sources, as the Web Annotation and Turtle writers take it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pomander.errors import InputError
from pomander.formats.references import is_url
from pomander.records import Mention, Sighting, Source, Years

# Reserved for examples, so it can never lead to someone else's data.
DEFAULT_BASE = "https://pomander.example/"


@dataclass(frozen=True, slots=True)
class Tag:
    """A source, the words or the box that show it, and whether the user vouches for it."""

    source: Source
    found: Mention | Sighting
    by_user: bool


@dataclass(frozen=True, slots=True)
class Tagged:
    """A picture has a size, and perhaps a IIIF canvas; a passage has text."""

    id: int
    location: str
    title: str | None
    creator: str | None
    years: Years | None
    tags: tuple[Tag, ...]
    size: tuple[int, int] | None = None
    canvas: Mapping[str, Any] | None = None
    text: str | None = None
    language: str | None = None
    start: int = 0
    page: str | None = None


def base_address(base: str | None) -> str:
    """The address under which an export names things, ending in a slash."""
    if base is not None and not is_url(base):
        raise InputError(f"{base}: the base address must start with http:// or https://.")
    return as_uri(base or DEFAULT_BASE).rstrip("/") + "/"


def as_uri(address: str) -> str:
    """With spaces and the like escaped."""
    return quote(address, safe="%/:?#@!$&'()*+,;=")


def address_of(location: str, base: str, root: Path | None) -> str:
    """A work's URL; for a local file, the one it would have if `root` were served at `base`."""
    if is_url(location):
        return as_uri(location)
    path = Path(location)
    inner = path.relative_to(root if root and path.is_relative_to(root) else path.anchor)
    return base + quote(inner.as_posix())


def concept_addresses(source: Source) -> list[str]:
    """What Odeuropa, Wikidata and Iconclass call a source."""
    addresses = (
        source.odeuropa and as_uri(source.odeuropa),
        source.wikidata and f"http://www.wikidata.org/entity/{quote(source.wikidata)}",
        source.iconclass and f"https://iconclass.org/{quote(source.iconclass)}",
    )
    return list(filter(None, addresses))
