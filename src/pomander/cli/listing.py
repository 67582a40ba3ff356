"""Hits and links as lines for people to read."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pomander.records import LIKELY, Mention, Sighting

if TYPE_CHECKING:
    from pomander.collection import Hit, Item, Link


def hit_lines(hit: "Hit") -> Iterator[str]:
    """The work, where it is, any text, and the evidence."""
    item = hit.item
    yield f"{hit.score:.2f}  {item.kind:<7}  {one_line(item.location)}"
    evidence = [_evidence(item, found) for found in hit.evidence]
    evidence += [f"“{(item.text or '')[start:end]}”" for start, end in hit.words]
    if hit.by == "likeness":
        evidence.append("the whole picture, by likeness")
    details = (_credit(item), item.text and f"“{item.text}”", "; ".join(dict.fromkeys(evidence)))
    yield from (f"      {one_line(detail)}" for detail in details if detail)


def link_lines(link: "Link") -> Iterator[str]:
    """A wall label."""
    picture, passage = link.picture, link.passage
    shared = ", ".join(link.sources) + (" (accepted by you)" if link.verdict else "")
    yield f"{link.score:.2f}  {shared}  {one_line(picture.location)}"
    source = _credit(passage) or passage.location
    details = (_credit(picture), f"“{passage.text}”", f"— {source}")
    yield from (f"      {one_line(detail)}" for detail in details if detail)


def one_line(text: str) -> str:
    """Without line breaks, or control characters that a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def _credit(item: "Item") -> str:
    from pomander.collection.results import year_label

    parts = (item.creator, item.title, year_label(item.years), item.page and f"p. {item.page}")
    return ", ".join(filter(None, parts))


def _evidence(item: "Item", found: Mention | Sighting) -> str:
    if isinstance(found, Mention):
        notes = [*found.qualities, *([] if found.tone == "unstated" else [found.tone])]
        notes += [] if found.smelled else ["mentioned, not smelled"]
        said = f"{found.source} “{found.words}”" if found.words else found.source
    else:
        notes = [] if found.score >= LIKELY else ["possibly"]
        said = "{} at {},{} size {}x{}".format(found.source, *found.box)
    notes += ["accepted by you"] if item.verdicts.get(found.source) == "accepted" else []
    return f"{said} ({', '.join(notes)})" if notes else said
