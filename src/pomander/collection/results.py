"""What is asked of a collection, and what it answers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from pomander.errors import InputError
from pomander.records import LANGUAGES, LIKELY, Mention, Sighting, Tone, Years

Kind = Literal["image", "passage"]
Verdict = Literal["accepted", "rejected"]
Sort = Literal["score", "year"]


class NotFoundError(InputError):
    """The collection has no such item, or its file is gone."""


@dataclass(frozen=True, slots=True)
class Filters:
    """Which items count. Pictures have no language or tone, so either means passages."""

    kind: Kind | None = None
    language: str | None = None
    first_year: int | None = None  # An item passes if its own range of years overlaps these.
    last_year: int | None = None
    tone: Tone | None = None
    mentions: bool = False  # Also things that a passage names without smelling of them.
    min_score: float | None = None

    def __post_init__(self) -> None:
        for name, known in (
            ("kind", get_args(Kind)),
            ("tone", get_args(Tone)),
            ("language", LANGUAGES),
        ):
            if (given := getattr(self, name)) not in (None, *known):
                raise InputError(f"The {name} must be one of {', '.join(known)}, not '{given}'.")
        first, last = self.first_year, self.last_year
        if any(year is not None and abs(year) > 9999 for year in (first, last)):
            raise InputError("A year has at most four digits.")
        if first is not None and last is not None and first > last:
            raise InputError(f"The years {first} to {last} are the wrong way round.")
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise InputError("A score lies between 0 and 1.")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of item that can pass."""
        if self.kind:
            return (self.kind,)
        return ("passage",) if self.language or self.tone else ("image", "passage")

    @property
    def dated(self) -> bool:
        """Whether undated items are left out."""
        return self.first_year is not None or self.last_year is not None


@dataclass(frozen=True, slots=True)
class Item:
    """A picture, or a passage of a document. The user's verdicts are already applied."""

    id: int
    kind: Kind
    location: str  # The path or URL of the picture or document.
    title: str | None = None
    creator: str | None = None
    years: Years | None = None
    extra: Mapping[str, str] = field(default_factory=dict)  # The catalogue's other columns.
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    # Pictures only.
    width: int | None = None
    height: int | None = None
    canvas: Mapping[str, Any] | None = None  # IIIF: id, width, height, manifest.
    sightings: tuple[Sighting, ...] = ()
    # Passages only. `start` and `end` count in the document, the mentions' offsets in `text`.
    text: str | None = None
    language: str | None = None
    start: int | None = None
    end: int | None = None
    page: str | None = None
    mentions: tuple[Mention, ...] = ()

    def describe(self) -> dict[str, Any]:
        """What it is and where it is from, as flat values."""
        years = self.years
        described = {
            "id": self.id,
            "kind": self.kind,
            "location": self.location,
            "title": self.title,
            "creator": self.creator,
            "first_year": years and years.first,
            "last_year": years and years.last,
            "year_origin": years and years.origin,
        }
        own = ("width", "height") if self.kind == "image" else _PASSAGE_FIELDS
        return described | {name: getattr(self, name) for name in own}

    def explain(self, found: Mention | Sighting) -> dict[str, Any]:
        """One of its sources, with the words or the box, and who says so."""
        by = "user" if self.verdicts.get(found.source) == "accepted" else "model"
        common = {"source": found.source, "score": round(found.score, 4), "by": by}
        if isinstance(found, Sighting):
            return common | {"box": list(found.box)}
        return asdict(found) | common | {"qualities": [*found.qualities], "smelled": found.smelled}

    def to_json(self) -> dict[str, Any]:
        """All that is known of it."""
        found: tuple[Mention | Sighting, ...] = (*self.sightings, *self.mentions)
        return self.describe() | {
            "sources": [self.explain(one) for one in found],
            "verdicts": dict(self.verdicts),
            "extra": dict(self.extra),
        }


_PASSAGE_FIELDS = ("language", "page", "start", "end", "text")


@dataclass(frozen=True, slots=True)
class Hit:
    """An item that a search found, and why."""

    item: Item
    score: float
    by: Literal["source", "words", "likeness", "listing"] = "source"
    sightings: tuple[Sighting, ...] = ()  # Those of the item's that answer the search.
    mentions: tuple[Mention, ...] = ()
    words: tuple[tuple[int, int], ...] = ()  # Where a free-text query's words are in the passage.
    verdict: Verdict | None = None  # The user's, on this item paired with the one searched by.

    @property
    def evidence(self) -> tuple[Sighting | Mention, ...]:
        """The boxes or words of the sources that answer the search."""
        return (*self.sightings, *self.mentions)

    @property
    def likely(self) -> bool:
        """False for a source that is only mentioned, or only possibly seen."""
        sure = self.by != "source" or self.verdict == "accepted"
        return sure or any(found.score >= LIKELY for found in self.evidence)

    def to_json(self) -> dict[str, Any]:
        """The item, the score and the evidence."""
        item = self.item
        evidence = [item.explain(found) for found in self.evidence]
        for start, end in self.words:
            evidence.append({"start": start, "end": end, "words": (item.text or "")[start:end]})
        if item.kind == "image" and self.by == "likeness":
            evidence.append({"score": round(self.score, 4), "box": [0, 0, item.width, item.height]})
        return item.describe() | {
            "score": round(self.score, 4),
            "likely": self.likely,
            "found_by": self.by,
            "sources": list(dict.fromkeys(found.source for found in self.evidence)),
            "evidence": evidence,
            "verdicts": dict(item.verdicts),
            "pair_verdict": self.verdict,
            "extra": dict(item.extra),
        }

    def to_row(self) -> dict[str, Any]:
        """The same for a spreadsheet: every hit has the same columns, then its catalogue's."""
        item = self.item
        row = dict.fromkeys(_HIT_COLUMNS) | item.describe()
        scores = {one.source: one.score for one in sorted(self.evidence, key=lambda one: one.score)}
        sources = sorted(scores, key=lambda source: -scores[source])
        boxes = {seen.source: ",".join(map(str, seen.box)) for seen in self.sightings}
        row |= {
            "score": None if self.by == "listing" else round(self.score, 4),
            "likely": self.likely,
            "sources": _joined(sources),
            "source_scores": "; ".join(f"{scores[source]:.2f}" for source in sources),
            "words": _joined([mention.words for mention in self.mentions]),
            "qualities": _joined([word for one in self.mentions for word in one.qualities]),
            "tone": _joined([mention.tone for mention in self.mentions]),
            "boxes": "; ".join(boxes[source] for source in sources if source in boxes),
            "accepted_by_user": _joined([s for s, v in item.verdicts.items() if v == "accepted"]),
            "rejected_by_user": _joined([s for s, v in item.verdicts.items() if v == "rejected"]),
        }
        return row | {f"catalogue {k}" if k in row else k: v for k, v in item.extra.items()}


_HIT_COLUMNS = (
    *("id", "kind", "location", "title", "creator", "first_year", "last_year", "year_origin"),
    *(
        "score",
        "likely",
        "sources",
        "source_scores",
        "words",
        "qualities",
        "tone",
        *_PASSAGE_FIELDS,
    ),
    *("boxes", "width", "height", "accepted_by_user", "rejected_by_user"),
)


def _joined(values: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, values)))


@dataclass(frozen=True, slots=True)
class Results:
    """One page of a search."""

    hits: tuple[Hit, ...]
    total: int
    undated: int = 0  # How many more would have passed the filter on years, but have no date.
    sources: tuple[str, ...] = ()  # What the query was taken to mean.
    message: str | None = None  # Why there is nothing, if there is nothing.
    mentioned: int = 0  # If there is nothing: how many passages name the source without a smell.


@dataclass(frozen=True, slots=True)
class Link:
    """A picture and a passage that smell alike."""

    picture: Item
    passage: Item
    score: float
    sources: tuple[str, ...]  # Shared, the most telling first.
    sightings: tuple[Sighting, ...]  # One for each shared source, as are the mentions.
    mentions: tuple[Mention, ...]
    verdict: Verdict | None = None

    def to_json(self) -> dict[str, Any]:
        """Both items, and the evidence on each side."""
        picture, passage = self.picture, self.passage
        return {
            "image": picture.describe() | {"evidence": [*map(picture.explain, self.sightings)]},
            "passage": passage.describe() | {"evidence": [*map(passage.explain, self.mentions)]},
            "sources": list(self.sources),
            "score": round(self.score, 4),
            "user_verdict": self.verdict,
        }

    def to_row(self) -> dict[str, Any]:
        """What a wall label needs, as flat values."""
        picture, passage = self.picture, self.passage
        return {
            "image": picture.location,
            "image_title": picture.title,
            "artist": picture.creator,
            "image_year": year_label(picture.years),
            "sources": _joined(list(self.sources)),
            "score": round(self.score, 4),
            "text": passage.text,
            "language": passage.language,
            "author": passage.creator,
            "title": passage.title,
            "year": year_label(passage.years),
            "page": passage.page,
            "document": passage.location,
            "start": passage.start,
            "end": passage.end,
            "words": _joined([mention.words for mention in self.mentions]),
            "boxes": "; ".join(",".join(map(str, seen.box)) for seen in self.sightings),
            "user_verdict": self.verdict,
        }


def year_label(years: Years | None) -> str | None:
    """`1660`, or `1600–1650`."""
    if years is None:
        return None
    return str(years.first) if years.first == years.last else f"{years.first}–{years.last}"


@dataclass(frozen=True, slots=True)
class Judgement:
    """The user's verdict on a source of an item, or on a picture (`item`) and a passage."""

    item: Item
    source: str | None
    passage: Item | None
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Verdicts:
    """One page of the user's verdicts, newest first."""

    total: int
    entries: tuple[Judgement, ...]
