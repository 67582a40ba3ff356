"""One picture or passage, and its partners in the other medium."""

from typing import Annotated, Literal

from fastapi import APIRouter, Header, Response

from pomander.collection import Collection, Filters, Link
from pomander.formats.languages import parse_language
from pomander.web import thumbnails
from pomander.web.explorer import OpenCollection
from pomander.web.routes.parameters import ItemId, Limit
from pomander.web.schemas import ItemView, LinkView
from pomander.web.transfers import Csv, Jpeg, csv_file
from pomander.web.views import link_view, whole_item

router = APIRouter(prefix="/items/{id}", tags=["items"])


@router.get("")
def item(collection: OpenCollection, id: ItemId) -> ItemView:
    """A picture or passage with all its sources."""
    return whole_item(collection.item(id), collection.vocabulary)


@router.get("/picture", response_class=Jpeg)
def picture(
    collection: OpenCollection,
    id: ItemId,
    size: Literal["small", "large"] = "small",
    if_none_match: Annotated[str | None, Header(include_in_schema=False)] = None,
) -> Response:
    """The picture as an upright JPEG, at most 640 or 1,600 pixels a side."""
    path = collection.picture_file(id)
    longest = thumbnails.SMALL if size == "small" else thumbnails.LARGE
    headers = {"ETag": f'"{thumbnails.version(path, longest)}"'}
    if if_none_match == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Jpeg(thumbnails.cached_thumbnail(path, longest), headers=headers)


@router.get("/partners")
def partners(
    collection: OpenCollection, id: ItemId, language: str | None = None, limit: Limit = 10
) -> list[LinkView]:
    """The best partners from the other medium, then the pairs that the user rejected."""
    return [link_view(link) for link in _partners(collection, id, language, limit)]


@router.get("/partners.csv", response_class=Csv)
def partners_csv(
    collection: OpenCollection, id: ItemId, language: str | None = None, limit: Limit = 200
) -> Csv:
    """The same as a table of wall labels."""
    links = _partners(collection, id, language, limit)
    return csv_file("partners", (link.to_row() for link in links if link.verdict != "rejected"))


def _partners(collection: Collection, id: int, language: str | None, limit: int) -> list[Link]:
    filters = Filters(language=parse_language(language))
    return collection.partners(id, filters=filters, limit=limit, rejected=True)
