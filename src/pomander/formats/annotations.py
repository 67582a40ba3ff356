"""W3C Web Annotations, as one IIIF Presentation 3 annotation page."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pomander.formats.json_text import json_text
from pomander.formats.output import atomic_output
from pomander.formats.tagged import Tag, Tagged, address_of, as_uri, concept_addresses
from pomander.records import Box, Mention

_CONTEXT = "http://iiif.io/api/presentation/3/context.json"
_QUOTE_CONTEXT = 30


def write_annotations(items: Iterable[Tagged], path: Path, base: str, root: Path | None) -> None:
    """One annotation for each source of each item."""
    page = {"@context": _CONTEXT, "id": base + quote(path.name), "type": "AnnotationPage"}
    with atomic_output(path) as file:
        file.write(json_text(page).rstrip("}").encode() + b', "items": [')
        for number, annotation in enumerate(_annotations(items, base, root)):
            file.write((",\n" if number else "\n").encode() + json_text(annotation).encode())
        file.write(b"\n]}\n")


def _annotations(items: Iterable[Tagged], base: str, root: Path | None) -> Iterator[dict[str, Any]]:
    for item in items:
        address = address_of(item.location, base, root)
        for number, tag in enumerate(item.tags, 1):
            found = tag.found
            yield {
                "id": f"{base}annotation/{item.id}-{number}",
                "type": "Annotation",
                "motivation": "tagging",
                "creator": (
                    {"id": f"{base}user", "type": "Person", "name": "The collection's user"}
                    if tag.by_user
                    else {"id": f"{base}pomander", "type": "Software", "name": "Pomander"}
                ),
                "body": list(_bodies(tag)),
                "target": (
                    _words(item, found, address)
                    if isinstance(found, Mention)
                    else _region(item, found.box, address)
                ),
            }


def _bodies(tag: Tag) -> Iterator[dict[str, Any]]:
    text = {"type": "TextualBody", "language": "en", "format": "text/plain"}
    yield text | {"value": tag.source.label(), "purpose": "tagging"}
    notes = ["accepted by the user" if tag.by_user else f"probability {tag.found.score:.2f}"]
    if isinstance(tag.found, Mention):
        notes += [] if tag.found.smelled else ["mentioned, not smelled"]
        notes += [] if tag.found.tone == "unstated" else [tag.found.tone]
    yield text | {"value": "; ".join(notes), "purpose": "assessing"}
    for address in concept_addresses(tag.source):
        yield {"type": "SpecificResource", "source": address, "purpose": "identifying"}


def _region(item: Tagged, box: Box, address: str) -> str:
    """A viewer draws on the canvas, which is larger than the copy that was read."""
    if canvas := item.canvas:
        address = as_uri(canvas["id"]).partition("#")[0]
        left, top, width, height = canvas["region"] or (0, 0, canvas["width"], canvas["height"])
        if item.size and width and height:
            across, down = width / item.size[0], height / item.size[1]
            x, y = round(box.x * across), round(box.y * down)
            right, bottom = round((box.x + box.width) * across), round((box.y + box.height) * down)
            box = Box(left + x, top + y, right - x, bottom - y)
    return f"{address}#xywh={box.x},{box.y},{box.width},{box.height}"


def _words(item: Tagged, mention: Mention, address: str) -> dict[str, Any]:
    text = item.text or ""
    # A source that the user added has no words of its own, so it takes the whole passage.
    start, end = (mention.start, mention.end) if mention.words else (0, len(text))
    quoted = {
        "type": "TextQuoteSelector",
        "exact": text[start:end],
        "prefix": text[max(start - _QUOTE_CONTEXT, 0) : start],
        "suffix": text[end : end + _QUOTE_CONTEXT],
    }
    position = {
        "type": "TextPositionSelector",
        "start": item.start + start,
        "end": item.start + end,
    }
    return {"type": "SpecificResource", "source": address, "selector": [quoted, position]}
