"""Compare a passage and a picture that the user brings."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from pomander.errors import InputError
from pomander.formats.pictures import thumbnail
from pomander.matching.pairs import Match
from pomander.vocabulary import Vocabulary
from pomander.web import thumbnails
from pomander.web.explorer import SharedExplorer
from pomander.web.routes.parameters import ItemId
from pomander.web.schemas import Comparison, Reading
from pomander.web.transfers import Jpeg, uploaded
from pomander.web.views import finest, marked, named, seen

router = APIRouter(tags=["compare"])


@router.post("/compare")
def compare(
    explorer: SharedExplorer,
    text: Annotated[str, Form()] = "",
    picture: UploadFile | None = None,
    item: Annotated[ItemId | None, Form(description="A picture of the collection.")] = None,
    language: Annotated[str | None, Form(description="Detected if not given.")] = None,
) -> Comparison:
    """Whether a passage and a picture, uploaded or of the collection, evoke the same smell."""
    matcher = explorer.matcher()
    if picture and item is None:
        with uploaded(picture) as path:
            match = matcher.match(text, path, language=language)
    elif item is not None and not picture:
        path = explorer.require_collection().picture_file(item)
        match = matcher.match(text, path, language=language)
    else:
        raise InputError("Give one picture: an upload, or the id of one in the collection.")
    return _comparison(text, match, matcher.vocabulary)


@router.post("/preview", response_class=Jpeg)
def preview(picture: UploadFile) -> Jpeg:
    """An uploaded picture as an upright JPEG, which any browser can show."""
    with uploaded(picture) as path:
        return Jpeg(thumbnail(path, thumbnails.LARGE))


def _comparison(text: str, match: Match, vocabulary: Vocabulary) -> Comparison:
    if not match.passage or not match.picture:
        raise InputError("The explorer shows evidence, which the paper's method does not give.")
    mentions, picture = match.passage.mentions, match.picture
    shared = [evidence.sighting for evidence in match.evidence if evidence.source in match.sources]
    sightings = [*shared, *finest(picture.sightings, vocabulary)]
    return Comparison(
        label=match.label,
        score=match.score,
        sources=list(match.sources),
        passage=Reading(
            language=match.passage.language,
            findings=named(mentions, {}),
            segments=marked(text, mentions),
        ),
        picture=Reading(width=picture.width, height=picture.height, findings=seen(sightings, {})),
    )
