"""The API's answers. Their docstrings are its reference."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from pomander.collection import Kind, Verdict
from pomander.records import Tone, Years


class Record(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Problem(Record):
    """Why a request failed, in words that can be shown."""

    detail: str


class Holdings(Record):
    """How much a collection holds."""

    name: str
    images: int
    documents: int
    passages: int
    languages: list[str]


class About(Record):
    """What this explorer serves."""

    version: str
    collection: Holdings | None
    languages: list[str]
    """Those that Pomander reads."""
    upload_limit: int
    """In bytes."""


class Tally(Record):
    """How many pictures and passages have a source, or a kind of it."""

    id: str
    label: str
    parent: str | None
    smell: Literal["own", "parent", "none"]
    """A rose has its own, a pipe has its parent's, and a heading has none."""
    images: int
    passages: int


class SourceNames(Record):
    """What a source is called, by language."""

    id: str
    names: dict[str, str]


class Finding(Record):
    """A source in a picture or passage, with its evidence."""

    source: str
    score: float
    likely: bool
    """False if it is only possibly seen, or only mentioned."""
    by: Literal["model", "user"]
    box: tuple[int, int, int, int] | None = None
    """x, y, width and height, in pixels of the upright picture."""
    words: list[str] = []
    qualities: list[str] = []
    tone: Tone = "unstated"


class Segment(Record):
    """A piece of a passage. Joined, the pieces give its whole text."""

    text: str
    highlight: Literal["smelled", "mentioned", "searched"] | None = None
    source: str | None = None
    tone: Tone = "unstated"


class Reading(Record):
    """What was found in a picture (which has a size) or a passage (which has segments)."""

    findings: list[Finding]
    width: int | None = None
    height: int | None = None
    language: str | None = None
    segments: list[Segment] = []


class ItemView(Reading):
    """A picture or passage of the collection, with the user's verdicts applied."""

    id: int
    kind: Kind
    location: str
    title: str | None
    creator: str | None
    years: Years | None
    page: str | None
    extra: dict[str, str]
    """The catalogue's other columns."""
    verdicts: dict[str, Verdict]
    """By source."""


class Cover(Record):
    """A source, and the picture or else the passage that stands for it."""

    source: Tally
    item: ItemView


class HitView(Record):
    """An item that a search found. Its findings are those that answer the search."""

    item: ItemView
    score: float
    likely: bool
    found_by: Literal["source", "words", "likeness", "listing"]


class HitPage(Record):
    """One page of a search."""

    hits: list[HitView]
    total: int
    undated: int
    """How many more the filter on years left out for having no date."""
    sources: list[str]
    """What the search was taken to mean."""
    message: str | None
    """Why there is nothing, if there is nothing."""


class LinkView(Record):
    """A picture and a passage that smell alike."""

    picture: ItemView
    passage: ItemView
    score: float
    sources: list[str]
    verdict: Verdict | None


class Decision(Record):
    """The user's verdict. Null takes it back."""

    verdict: Verdict | None


class JudgementView(Record):
    """A verdict on an item's source, or on the pair of a picture (`item`) and a passage."""

    item: ItemView
    source: str | None
    passage: ItemView | None
    verdict: Verdict


class VerdictPage(Record):
    """One page of the user's verdicts, newest first."""

    total: int
    entries: list[JudgementView]


class Comparison(Record):
    """Whether a passage and a picture evoke the same smell."""

    label: Literal["YES", "NO"]
    score: float
    sources: list[str]
    """Those that they share, likeliest first."""
    passage: Reading
    picture: Reading
