"""Give, take back, list and download the user's verdicts."""

from fastapi import APIRouter, Response

from pomander.collection import Judgement
from pomander.formats.json_tables import json_list
from pomander.web.explorer import OpenCollection
from pomander.web.routes.parameters import ItemId, Limit, Offset
from pomander.web.schemas import Decision, ItemView, LinkView, VerdictPage
from pomander.web.transfers import Csv, attachment, csv_file
from pomander.web.views import judgement_view, link_view, whole_item

router = APIRouter(tags=["verdicts"])


@router.put("/items/{id}/sources/{source:path}")
def judge_source(
    collection: OpenCollection, id: ItemId, source: str, decision: Decision
) -> ItemView:
    """Accept or reject an item's source. Accepting one that was missed adds it."""
    return whole_item(collection.judge_source(id, source, decision.verdict), collection.vocabulary)


@router.put("/pairs/{picture}/{passage}")
def judge_pair(
    collection: OpenCollection, picture: ItemId, passage: ItemId, decision: Decision
) -> LinkView:
    """Accept or reject a pair."""
    return link_view(collection.judge_pair(picture, passage, decision.verdict))


@router.get("/verdicts")
def verdicts(collection: OpenCollection, limit: Limit = 50, offset: Offset = 0) -> VerdictPage:
    """The verdicts, newest first."""
    found = collection.verdicts(limit=limit, offset=offset)
    return VerdictPage(total=found.total, entries=[judgement_view(one) for one in found.entries])


@router.get("/verdicts.csv", response_class=Csv)
def verdicts_csv(collection: OpenCollection) -> Csv:
    """All the verdicts as a table."""
    return csv_file("verdicts", map(_row, collection.verdicts(limit=None).entries))


@router.get("/verdicts/pairs.json")
def pairs_file(collection: OpenCollection) -> Response:
    """The verdicts on pairs, as a pairs file for `pomander train`."""
    text = "".join(json_list(collection.labelled_pairs(), envelope={}))
    return Response(text, media_type="application/json", headers=attachment("pairs.json"))


def _row(judgement: Judgement) -> dict[str, object]:
    item = judgement.item
    picture, passage = (item, judgement.passage) if item.kind == "image" else (None, item)
    return {
        "verdict": judgement.verdict,
        "on": "source" if judgement.source else "pair",
        "source": judgement.source,
        "image": picture and picture.location,
        "image_title": picture and picture.title,
        "text": passage and passage.text,
        "document": passage and passage.location,
        "start": passage and passage.start,
    }
