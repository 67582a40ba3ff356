"""What is known of a work before it is opened: where it is, and what its catalogue says."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pomander.collection.database import Connection, real_path
from pomander.formats.descriptions import merged
from pomander.formats.languages import parse_language
from pomander.records import Description, Document, Years


class Listing(NamedTuple):
    """The columns of `works` that tell, without reading a file, whether anything has changed."""

    kind: Literal["image", "document"]
    location: str
    origin: str
    size: int | None
    modified_ns: int | None
    given: str  # From `pack_description`.
    described_by: str | None = None
    encoding: str | None = None
    stated_language: str | None = None


class Stored(NamedTuple):
    """A work that the collection already has."""

    id: int
    digest: str
    read_by: str
    listing: Listing


def stored_works(connection: Connection, where: str = "1", *values: str) -> Iterator[Stored]:
    """All of them, or those that meet a condition, oldest first."""
    columns = ", ".join(Listing._fields)
    query = f"SELECT id, digest, read_by, {columns} FROM works WHERE {where} ORDER BY id"
    for number, digest, read_by, kind, location, origin, *rest in connection.execute(query, values):
        size, modified_ns, given, described_by, *options = rest
        paths = real_path(location), real_path(origin)
        described_by = described_by and real_path(described_by)
        listing = Listing(kind, *paths, size, modified_ns, given, described_by, *options)
        yield Stored(number, digest, read_by, listing)


def pack_description(description: Description, canvas: dict[str, Any] | None = None) -> str:
    """As JSON, which is equal for equal descriptions."""
    years = description.years
    fields = {
        "title": description.title,
        "creator": description.creator,
        "years": years and (years.first, years.last, years.origin),
        "language": description.language,
        "extra": dict(description.extra),
        "canvas": canvas,
    }
    return json.dumps({name: said for name, said in fields.items() if said})


def unpack_description(packed: str) -> tuple[Description, dict[str, Any] | None]:
    """The reverse."""
    fields = json.loads(packed)
    canvas, years = fields.pop("canvas", None), fields.pop("years", None)
    return Description(years=years and Years(*years), **fields), canvas


def described(listing: Listing, own: Description) -> Description:
    """The catalogue's word stands; the document's own fills the gaps."""
    return merged(unpack_description(listing.given)[0], own)


def language_of(listing: Listing, document: Document) -> str | None:
    """The language to read a document in; None to detect it."""
    return (
        parse_language(described(listing, document.description).language) or listing.stated_language
    )
