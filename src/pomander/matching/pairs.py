"""A pair on its way to an answer: what is asked, what a method finds, and what is decided."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pomander.matching.shared import Evidence
from pomander.records import Mention, PictureReading, TextReading

Label = Literal["YES", "NO"]
MethodName = Literal["sources", "paper"]


@dataclass(frozen=True, slots=True)
class Pair:
    """A passage and a picture to compare."""

    text: str
    image: str | Path  # A path or an http(s) URL.
    language: str | None = None
    title: str | None = None  # The picture's.


@dataclass(frozen=True, slots=True)
class Comparison:
    """What a method finds in a pair, before any fitted parameter has its say."""

    shared: tuple[Evidence, ...] = ()
    passage: TextReading | None = None
    picture: PictureReading | None = None
    cosine: float = 0.0  # All that the paper's method finds.


@dataclass(frozen=True, slots=True)
class Match:
    """The answer for one pair. The paper's method gives only a label and a score."""

    label: Label
    score: float
    sources: tuple[str, ...] = ()  # Likeliest first; empty for NO.
    evidence: tuple[Evidence, ...] = ()  # One for each source; for NO, the nearest miss, if any.
    passage: TextReading | None = None
    picture: PictureReading | None = None

    def to_json(self) -> dict[str, Any]:
        """The keys that `pomander match` sets in a record."""
        return {
            "subtask1_label": self.label,
            "subtask2_labels": list(self.sources),
            "score": self.score,
            "evidence": [
                {
                    "source": evidence.source,
                    "score": round(evidence.score, 4),
                    **mention_json(evidence.mention),
                    "text_score": round(evidence.mention.score, 4),
                    "box": list(evidence.sighting.box),
                    "image_score": round(evidence.sighting.score, 4),
                }
                for evidence in self.evidence
            ],
        }


def mention_json(mention: Mention) -> dict[str, Any]:
    """Where and how a passage names a source."""
    return {
        "words": mention.words,
        "start": mention.start,
        "end": mention.end,
        "qualities": list(mention.qualities),
        "tone": mention.tone,
    }
