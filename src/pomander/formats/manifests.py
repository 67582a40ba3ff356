"""What one IIIF Presentation 2 or 3 manifest or collection says. Nothing is fetched here."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pomander.formats.image_service import pixels, reduced_url
from pomander.formats.roles import headers_for
from pomander.formats.works import Canvas
from pomander.formats.years import parse_years
from pomander.records import Box, Description

Node = dict[str, Any]

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True, slots=True)
class Painting:
    """A picture on a canvas. Its reference is blank if the canvas shows none."""

    reference: str
    canvas: Canvas
    description: Description


def type_of(node: Any) -> str:
    """`Manifest`, `Collection`, `Canvas` and so on, in either version."""
    kind = node.get("type") or node.get("@type") if isinstance(node, dict) else ""
    return str(kind or "").rpartition(":")[2]


def id_of(node: Any) -> str:
    """The address of a node, which may be given as that alone."""
    address = node.get("id") or node.get("@id") if isinstance(node, dict) else node
    return address.strip() if isinstance(address, str) else ""


def members(collection: Node) -> list[Any]:
    """The manifests and collections in a collection, its further pages included."""
    keys = ("items", "members", "manifests", "collections", "first", "next")
    return [member for key in keys for member in _list(collection.get(key))]


def paintings(manifest: Node, address: str) -> Iterator[Painting]:
    """Each canvas's pictures. Of a choice of views, such as X-ray, only the first counts."""
    sequences = _nodes(manifest, "sequences")[:1]
    canvases = _nodes(manifest, "items") + [c for s in sequences for c in _nodes(s, "canvases")]
    for canvas in canvases:
        description = _describe(manifest, canvas, alone=len(canvases) == 1)
        size = pixels(canvas.get("width")), pixels(canvas.get("height"))
        pages = _nodes(canvas, "items")
        annotations = _nodes(canvas, "images") + [a for p in pages for a in _nodes(p, "items")]
        shown = [(image, _region(one)) for one in annotations if (image := _image(one))]
        for image, region in shown or [({}, None)]:
            size = size if all(size) else (pixels(image.get("width")), pixels(image.get("height")))
            place = Canvas(id_of(canvas), *size, id_of(manifest) or address, region)
            yield Painting(_reference(image, region[2:] if region else size), place, description)


def _image(annotation: Node) -> Node | None:
    bodies = _list(annotation.get("body") or annotation.get("resource"))
    while bodies:
        body = bodies.pop(0)
        inner = ("default", "items", "item", "source", "full")
        if type_of(body) in ("Choice", "SpecificResource"):
            bodies[:0] = [one for key in inner for one in _list(body.get(key))]
        elif type_of(body) in ("Image", "") and id_of(body).strip() not in ("", "rdf:nil"):
            return body if isinstance(body, dict) else {"id": body}
    return None


def _reference(image: Node, area: tuple[int, ...]) -> str:
    for service in _nodes(image, "service"):
        sizes = [(pixels(one.get("width")), pixels(one.get("height"))) for one in (service, image)]
        width, height = next(filter(all, sizes), area)
        if url := reduced_url(service, width, height):
            return url
    return id_of(image)


def _region(annotation: Node) -> Box | None:
    target = str(annotation.get("target") or annotation.get("on"))
    match = re.search(r"xywh=(?:pixel:)?(\d{1,9}),(\d{1,9}),(\d{1,9}),(\d{1,9})", target)
    return Box(*map(int, match.groups())) if match else None


def _describe(manifest: Node, canvas: Node, *, alone: bool) -> Description:
    fields: dict[str, str] = {}
    for entry in _nodes(manifest, "metadata") + _nodes(canvas, "metadata"):
        if (label := _words(entry.get("label"))) and (value := _words(entry.get("value"))):
            fields[label] = value

    def first(role: str) -> str | None:
        return next((fields[header] for header in headers_for(role, fields)), None)

    title, page = _words(manifest.get("label")) or first("title"), _words(canvas.get("label"))
    years = parse_years(first("year"), "manifest")
    years = years or parse_years(canvas.get("navDate") or manifest.get("navDate"), "manifest")
    creator = first("creator")
    for statement in _nodes(manifest, "requiredStatement"):
        fields.setdefault(_words(statement.get("label")), _words(statement.get("value")))
    for key in ("attribution", "license", "rights"):
        fields.setdefault(key, _words(manifest.get(key)))
    if not alone and page:
        title = f"{title}, {page}" if title else page
    extra = {label: value for label, value in fields.items() if label and value}
    return Description(title or page or None, creator, years, None, extra)


def _words(value: Any) -> str:
    """A label or value as plain text, in English if there is a choice."""
    if isinstance(value, list):
        tagged = [one for one in value if isinstance(one, dict) and "@language" in one]
        english = [one for one in tagged if str(one["@language"]).startswith("en")]
        return "; ".join(filter(None, map(_words, english or tagged[:1] or value)))
    if isinstance(value, dict):
        key = next((key for key in value if key == "@value" or key.startswith("en")), None)
        return _words(value[key] if key else next(iter(value.values()), ""))
    text = "" if value is None else str(value)
    if _TAG.search(text):
        text = html.unescape(_TAG.sub("", re.sub(r"<br\s*/?>|</p>", " ", text)))
    return " ".join(text.split())


def _nodes(node: Node, key: str) -> list[Node]:
    return [one for one in _list(node.get(key)) if isinstance(one, dict)]


def _list(value: Any) -> list[Any]:
    """JSON-LD lets a list of one be written as that one."""
    return list(value) if isinstance(value, list) else [] if value is None else [value]
