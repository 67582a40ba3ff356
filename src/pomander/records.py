"""The values that Pomander's parts hand to each other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

LANGUAGES = ("en", "de", "fr", "it", "sl", "nl")
DEFAULT_MODEL = "google/siglip2-base-patch16-256"

# Scores are probabilities, so a source counts as found when it is more likely than not.
LIKELY = 0.5

Tone = Literal["foul", "pleasant", "unstated"]
Device = Literal["cpu", "cuda"]

# Long work reports (what it is doing, how many are done, of how many if known).
Progress = Callable[[str, int, int | None], None]


def no_progress(task: str, done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""


@dataclass(frozen=True, slots=True)
class Names:
    """What one language calls a source, in dictionary forms."""

    names: tuple[str, ...] = ()
    related: tuple[str, ...] = ()  # Adjectives and verbs: "smoky".
    doubtful: tuple[str, ...] = ()  # Often mean something else: "pipe".


@dataclass(frozen=True, slots=True)
class Source:
    """A thing that smells, or a heading that groups such things."""

    id: str
    parent: str | None = None
    # A rose has its "own" smell, a pipe has its "parent"'s, and a heading such as food has "none".
    smell: Literal["own", "parent", "none"] = "own"
    names: Mapping[str, Names] = field(default_factory=dict)
    prompts: tuple[str, ...] = ()  # How it looks in a picture; empty if it is only written of.
    odeuropa: str | None = None
    wikidata: str | None = None
    iconclass: str | None = None

    def label(self, language: str = "en") -> str:
        """The name to show."""
        names = self.names.get(language, Names()).names
        return names[0] if names else self.id.replace("_", " ")


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that name a source. Offsets count code points in the text as given."""

    source: str
    score: float  # The probability that the passage smells of it.
    start: int
    end: int
    words: str
    qualities: tuple[str, ...] = ()
    tone: Tone = "unstated"

    @property
    def smelled(self) -> bool:
        """False for a thing that is merely mentioned, or said to be odourless."""
        return self.score >= LIKELY


@dataclass(frozen=True, slots=True)
class TextReading:
    """What a passage smells of."""

    language: str
    smell_score: float  # The probability that it speaks of a smell at all.
    mentions: tuple[Mention, ...]


class Box(NamedTuple):
    """A region in pixels of the upright picture."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Sighting:
    """A source seen in a picture."""

    source: str
    score: float  # The probability that the picture shows it, or a kind of it.
    box: Box


@dataclass(frozen=True, slots=True)
class PictureReading:
    """What a picture shows, likeliest first."""

    width: int
    height: int
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True, slots=True)
class Years:
    """When a work was made, both ends included, and who says so."""

    first: int
    last: int
    origin: Literal["catalogue", "manifest", "tei", "file name"]


@dataclass(frozen=True, slots=True)
class Description:
    """What a catalogue, a manifest or the file itself says of a work."""

    title: str | None = None
    creator: str | None = None
    years: Years | None = None
    language: str | None = None
    extra: Mapping[str, str] = field(default_factory=dict)  # Every other column, as given.


@dataclass(frozen=True, slots=True)
class Document:
    """A book or article as running text."""

    text: str
    description: Description = Description()
    pages: tuple[tuple[int, str], ...] = ()  # The offset at which each page starts, and its label.


@dataclass(frozen=True, slots=True)
class Passage:
    """Whole sentences of a document. The reading's offsets count from the passage's start."""

    text: str
    start: int
    end: int
    reading: TextReading
