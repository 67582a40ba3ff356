"""What a collection says of itself: counts, timelines, and the outcome of indexing."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Summary:
    """How large a collection is."""

    images: int
    documents: int
    passages: int


@dataclass(frozen=True, slots=True)
class SourceCount:
    """How many items have a source, or a kind of it."""

    images: int = 0
    passages: int = 0


@dataclass(frozen=True, slots=True)
class Decade:
    """The items of ten years, beside all that was indexed from those years."""

    year: int | None  # 1660 for the 1660s; None for the undated.
    images: int = 0
    passages: int = 0
    foul: int = 0  # Of the passages.
    pleasant: int = 0
    words: int = 0
    all_images: int = 0


@dataclass(frozen=True, slots=True)
class Timeline:
    """Every decade from the collection's first to its last. A range counts at its middle."""

    decades: tuple[Decade, ...]
    undated: Decade


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that was given but is not in the collection."""

    location: str
    reason: str
    failed: bool  # False for a mere notice, such as a catalogue row that has no file.


@dataclass(frozen=True, slots=True)
class IndexReport:
    """What one run of `index` did, in pictures and documents."""

    added: int = 0
    changed: int = 0
    renamed: int = 0
    described: int = 0  # Only the catalogue's words changed.
    removed: int = 0
    unchanged: int = 0
    reread: int = 0  # Read again: for a new vocabulary or release, or in detail.
    skipped: tuple[Skipped, ...] = ()


@dataclass(frozen=True, slots=True)
class Info:
    """What a collection holds."""

    format: int
    model: str | None
    model_identity: str | None
    vocabulary_identity: str | None
    own_sources: tuple[str, ...]
    inputs: tuple[str, ...]
    images: int
    documents: int
    passages: int  # Those that speak of a smell.
    mention_passages: int  # Those that only name a source.
    words: int
    languages: Mapping[str, int]  # Passages in each.
    undated_images: int
    undated_passages: int
    source_verdicts: int
    pair_verdicts: int
    skipped: tuple[Skipped, ...]

    def to_json(self) -> dict[str, Any]:
        """The same as plain values."""
        return asdict(self)
