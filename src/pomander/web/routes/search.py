"""Search, with the command line's filters."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from pomander.collection import Collection, Filters, Kind, Sort
from pomander.formats.languages import parse_language
from pomander.records import Tone
from pomander.web.explorer import OpenCollection
from pomander.web.routes.parameters import ItemId, Limit, Offset
from pomander.web.schemas import HitPage
from pomander.web.transfers import Csv, csv_file, uploaded
from pomander.web.views import hit_page

router = APIRouter(tags=["search"])


class Search(BaseModel):
    """At most one of `q`, `source`, `passage` and `like`. With none, everything is listed."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    q: str | None = None
    """A source's name in any of the six languages, or free text."""
    source: str | None = None
    """A source's id. Its narrower kinds count too."""
    passage: str | None = None
    """A passage to find pictures for."""
    like: ItemId | None = None
    """The id of a picture to find passages or similar pictures for."""
    kind: Kind | None = None
    language: str | None = None
    first_year: int | None = None
    last_year: int | None = None
    tone: Tone | None = None
    mentions: bool = False
    """Also things that a passage names without smelling of them."""
    min_score: float | None = Field(None, ge=0, le=1)
    sort: Sort = "score"
    limit: Limit = 20
    offset: Offset = 0

    def page(self, collection: Collection, image: Path | None = None) -> HitPage:
        """One page of hits."""
        results = collection.search(**self._arguments(image), limit=self.limit, offset=self.offset)
        return hit_page(results, collection.vocabulary)

    def table(self, collection: Collection, image: Path | None = None) -> Csv:
        """All the hits."""
        hits = collection.hits(**self._arguments(image))
        return csv_file("results", (hit.to_row() for hit in hits))

    def _arguments(self, image: Path | None) -> dict[str, Any]:
        filters = Filters(
            kind=self.kind,
            language=parse_language(self.language),
            first_year=self.first_year,
            last_year=self.last_year,
            tone=self.tone,
            mentions=self.mentions,
            min_score=self.min_score,
        )
        return {
            "query": (self.q or "").strip() or None,
            "source": self.source or None,
            "passage": self.passage or None,
            "like": self.like,
            "image": image,
            "filters": filters,
            "sort": self.sort,
        }


Asked = Annotated[Search, Query()]


@router.get("/search")
def search(collection: OpenCollection, asked: Asked) -> HitPage:
    """Search by one of q, source, passage and like. With none, list everything."""
    return asked.page(collection)


@router.get("/search.csv", response_class=Csv)
def search_csv(collection: OpenCollection, asked: Asked) -> Csv:
    """All the hits as a table."""
    return asked.table(collection)


@router.post("/search")
def search_by_picture(collection: OpenCollection, asked: Asked, picture: UploadFile) -> HitPage:
    """Find passages for an uploaded picture, or similar pictures."""
    with uploaded(picture) as path:
        return asked.page(collection, path)


@router.post("/search.csv", response_class=Csv)
def search_by_picture_csv(collection: OpenCollection, asked: Asked, picture: UploadFile) -> Csv:
    """All the hits for an uploaded picture as a table."""
    with uploaded(picture) as path:
        return asked.table(collection, path)
