"""How much of what a collection holds: in all, per source and per decade."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from pomander.collection.database import (
    FORMAT,
    Connection,
    column,
    printable,
    real_path,
    setting,
    value,
)
from pomander.collection.own_sources import own_sources
from pomander.collection.ranking import condition, lowest_points
from pomander.collection.reports import Decade, Info, Skipped, SourceCount, Summary, Timeline
from pomander.collection.results import Filters, Kind
from pomander.collection.tags import ANY_SOURCE, KINDS, LIKELY_POINTS, TONES, UNDATED
from pomander.collection.verdicts import count_verdicts
from pomander.vocabulary import Vocabulary

_DOCUMENTS = "FROM works INDEXED BY documents WHERE kind = 'document'"
_DECADE = f"CASE WHEN first_year < {UNDATED} THEN (first_year + last_year) / 20 * 10 END"
_SMELLS = f"kind = {KINDS['passage']} AND score >= {LIKELY_POINTS}"
_PICTURES = f"kind = {KINDS['image']}"


def summary(connection: Connection) -> Summary:
    """The three main counts."""
    documents = value(connection, f"SELECT count(*) {_DOCUMENTS}")
    return Summary(_total(connection, _PICTURES), documents, _total(connection, _SMELLS))


def info(connection: Connection, vocabulary: Vocabulary, *, skipped: bool) -> Info:
    """All the counts."""
    size = summary(connection)
    languages = connection.execute(
        f"SELECT language, sum(count) FROM tallies WHERE source = '' AND {_SMELLS} GROUP BY 1"
    )
    query = "SELECT location, reason, max(failed) FROM skipped GROUP BY 1, 2"
    skips = connection.execute(query) if skipped else ()
    inputs = column(connection, "SELECT location FROM inputs")
    return Info(
        format=FORMAT,
        model=setting(connection, "model"),
        model_identity=setting(connection, "model_identity"),
        vocabulary_identity=setting(connection, "vocabulary_identity"),
        own_sources=tuple(source.id for source in own_sources(vocabulary)),
        inputs=tuple(printable(real_path(location)) for location in inputs),
        images=size.images,
        documents=size.documents,
        passages=size.passages,
        mention_passages=_total(connection, f"kind = {KINDS['passage']} AND score = 0"),
        words=value(connection, f"SELECT coalesce(sum(words), 0) {_DOCUMENTS}"),
        languages=dict(languages),
        undated_images=_total(connection, f"{_PICTURES} AND first_year = {UNDATED}"),
        undated_passages=_total(connection, f"{_SMELLS} AND first_year = {UNDATED}"),
        source_verdicts=count_verdicts(connection, pairs=False),
        pair_verdicts=count_verdicts(connection, pairs=True),
        skipped=tuple(Skipped(where, why, bool(failed)) for where, why, failed in skips),
    )


def source_counts(connection: Connection, vocabulary: Vocabulary) -> dict[str, SourceCount]:
    """The sources that occur, in the vocabulary's order."""
    query = "SELECT source, kind, count FROM companions WHERE source = ?1 AND other = ?1"
    return _by_source(row for one in vocabulary for row in connection.execute(query, (one.id,)))


def related(
    connection: Connection, vocabulary: Vocabulary, source: str, limit: int
) -> list[tuple[str, SourceCount]]:
    """The sources most often found with this one, apart from its own kinds and groups."""
    rows = connection.execute(
        "SELECT other, kind, count FROM companions WHERE source = ?1 UNION ALL "
        "SELECT source, kind, count FROM companions WHERE other = ?1",
        (source,),
    )
    family = {*vocabulary.lineage(source), *vocabulary.kinds(source)}
    found = [
        (other, count)
        for other, count in _by_source(rows).items()
        if other in vocabulary and other not in family and vocabulary[other].smell != "none"
    ]
    return sorted(found, key=lambda one: (-one[1].images - one[1].passages, one[0]))[:limit]


def timelines(
    connection: Connection, sources: Iterable[str], filters: Filters
) -> dict[str, Timeline]:
    """Each source's items per decade, beside all the pictures and words of that decade."""
    filters = replace(filters, min_score=None)
    all_images = _per_decade(connection, ANY_SOURCE, "image", Filters())[0]
    words = Counter[int | None]()
    for decade, count in connection.execute(
        f"SELECT {_DECADE}, sum(words) {_DOCUMENTS} AND coalesce(language = ?, 1) GROUP BY 1",
        (filters.language,),
    ):
        words[decade] = count
    dated = [decade for decade in (*all_images, *words) if decade is not None]
    span = range(min(dated), max(dated) + 1, 10) if dated else range(0)
    lines = {}
    for source in sources:
        images = _per_decade(connection, source, "image", filters)[0]
        tallies = (images, *_per_decade(connection, source, "passage", filters), words, all_images)
        *decades, undated = (Decade(y, *(tally[y] for tally in tallies)) for y in (*span, None))
        lines[source] = Timeline(tuple(decades), undated)
    return lines


def _per_decade(
    connection: Connection, source: str, kind: Kind, filters: Filters
) -> list[Counter[int | None]]:
    """All the items, the foul ones and the pleasant ones."""
    where, values = condition(kind, filters, lowest_points(kind, filters))
    toned = ", ".join(f"sum(count * (tones & {TONES[tone]} > 0))" for tone in ("foul", "pleasant"))
    query = f"SELECT {_DECADE}, sum(count), {toned} FROM tallies WHERE source = ? AND {where}"
    rows = []
    if kind in filters.kinds:
        rows = connection.execute(f"{query} GROUP BY 1", [source, *values]).fetchall()
    return [Counter({row[0]: row[place] for row in rows}) for place in (1, 2, 3)]


def _by_source(rows: Iterable[tuple[str, int, int]]) -> dict[str, SourceCount]:
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for source, kind, count in rows:
        counts[source][kind] = count
    return {source: SourceCount(*both) for source, both in counts.items()}


def _total(connection: Connection, where: str) -> int:
    query = f"SELECT coalesce(sum(count), 0) FROM tallies WHERE source = '' AND {where}"
    return int(value(connection, query))
