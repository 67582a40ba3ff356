"""The collection as a whole, and its sources."""

from dataclasses import asdict

from fastapi import APIRouter

import pomander
from pomander.collection import Filters, NotFoundError, SourceCount, Timeline
from pomander.collection.database import printable
from pomander.records import LANGUAGES, LIKELY, Source
from pomander.web.explorer import OpenCollection, SharedExplorer
from pomander.web.guards import MAX_UPLOAD_BYTES
from pomander.web.schemas import About, Cover, Holdings, SourceNames, Tally
from pomander.web.transfers import Csv, csv_file
from pomander.web.views import hit_view

router = APIRouter(tags=["sources"])

_COVERS = 12
_CHOICES = 4


@router.get("/about")
def about(explorer: SharedExplorer) -> About:
    """What this explorer serves."""
    holdings = None
    if collection := explorer.collection:
        info = collection.info(skipped=False)
        holdings = Holdings(
            name=printable(collection.folder.name),
            images=info.images,
            documents=info.documents,
            passages=info.passages,
            languages=[code for code in LANGUAGES if info.languages.get(code)],
        )
    return About(
        version=pomander.__version__,
        collection=holdings,
        languages=list(LANGUAGES),
        upload_limit=MAX_UPLOAD_BYTES,
    )


@router.get("/sources")
def sources(explorer: SharedExplorer) -> list[Tally]:
    """Every source, with its parent and its counts."""
    counts = explorer.collection.source_counts() if explorer.collection else {}
    return [_tally(one, counts.get(one.id, SourceCount())) for one in explorer.vocabulary]


@router.get("/sources.csv", response_class=Csv)
def sources_csv(explorer: SharedExplorer) -> Csv:
    """The same as a table."""
    return csv_file("sources", (tally.model_dump() for tally in sources(explorer)))


@router.get("/covers")
def covers(collection: OpenCollection) -> list[Cover]:
    """The sources for the first page, each with a good picture, a different one if possible."""
    vocabulary, counts = collection.vocabulary, collection.source_counts()

    def rank(source: str) -> tuple[int, int, int]:
        # Those that both media have come first, since they are the ones that can be paired.
        count = counts[source]
        return count.images * count.passages, count.images, count.passages

    smelling = [one.id for one in vocabulary if one.smell == "own" and one.id in counts]
    chosen: list[Cover] = []
    for source in sorted(smelling, key=rank, reverse=True)[:_COVERS]:
        filters = Filters(kind="image" if counts[source].images else "passage", min_score=LIKELY)
        if hits := collection.search(source=source, filters=filters, limit=_CHOICES).hits:
            used = {cover.item.id for cover in chosen}
            hit = next((hit for hit in hits if hit.item.id not in used), hits[0])
            tally = _tally(vocabulary[source], counts[source])
            chosen.append(Cover(source=tally, item=hit_view(hit, vocabulary).item))
    return chosen


@router.get("/sources/named")
def sources_named(collection: OpenCollection, words: str) -> list[str]:
    """The sources that an id, or a name in any of the six languages, stands for."""
    wanted = words.strip().casefold()
    exact = [one.id for one in collection.vocabulary if wanted in (one.id, one.label().casefold())]
    return exact[:1] or list(collection.text_reader.look_up(words))


@router.get("/source")
def source_names(explorer: SharedExplorer, source: str) -> SourceNames:
    """What a source is called in each language."""
    if source not in explorer.vocabulary:
        raise NotFoundError(f"There is no source '{source}'.")
    names = explorer.vocabulary[source].names
    return SourceNames(id=source, names={k: v.names[0] for k, v in names.items() if v.names})


@router.get("/timeline")
def timeline(collection: OpenCollection, source: str | None = None) -> Timeline:
    """Pictures and passages by decade, of one source or of all, and the undated."""
    return collection.timeline(source)


@router.get("/timeline.csv", response_class=Csv)
def timeline_csv(collection: OpenCollection, source: str | None = None) -> Csv:
    """The same as a table. The last row, which has no year, counts the undated."""
    counted = collection.timeline(source)
    return csv_file("timeline", map(asdict, (*counted.decades, counted.undated)))


@router.get("/related")
def related(collection: OpenCollection, source: str) -> list[Tally]:
    """The sources that occur with one, counting the items that have both."""
    vocabulary = collection.vocabulary
    return [_tally(vocabulary[other], count) for other, count in collection.related(source)]


@router.get("/related.csv", response_class=Csv)
def related_csv(collection: OpenCollection, source: str) -> Csv:
    """The same as a table."""
    return csv_file("related", (tally.model_dump() for tally in related(collection, source)))


def _tally(source: Source, count: SourceCount) -> Tally:
    return Tally(
        id=source.id,
        label=source.label(),
        parent=source.parent,
        smell=source.smell,
        images=count.images,
        passages=count.passages,
    )
