"""What was found among the inputs of a run, and what was passed over."""

from dataclasses import dataclass, field
from typing import Literal

from pomander.records import Box, Description


@dataclass(frozen=True, slots=True)
class Canvas:
    """Where a picture is shown in an IIIF manifest."""

    id: str
    width: int
    height: int
    manifest: str
    region: Box | None = None  # The part of the canvas that the picture fills, if not all.


@dataclass(frozen=True, slots=True)
class Work:
    """A picture or a document to read."""

    kind: Literal["image", "document"]
    location: str  # An absolute path or a URL.
    origin: str  # The input that it came from, as an absolute path or a URL.
    size: int | None = None
    modified_ns: int | None = None
    description: Description = field(default_factory=Description)
    canvas: Canvas | None = None
    described_by: str | None = None  # The catalogue or manifest among the inputs that describes it.


@dataclass(frozen=True, slots=True)
class Skip:
    """Something passed over. It `failed` if the user presumably wanted it read."""

    location: str
    reason: str
    failed: bool
    origin: str = ""


@dataclass(slots=True)
class Inventory:
    """All that a run's inputs hold."""

    items: list[Work] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    reached: list[str] = field(default_factory=list)  # Inputs that were read.
    # What is at, under or from one of these is out of reach, not gone.
    unreachable: list[str] = field(default_factory=list)
