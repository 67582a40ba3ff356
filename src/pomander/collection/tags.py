"""The derived tables that make searches and counts look-ups: tags, tallies and companions."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, groupby
from operator import itemgetter
from typing import Any

from pomander.collection.database import Connection
from pomander.collection.items import load_items
from pomander.collection.results import Item
from pomander.records import LIKELY
from pomander.vocabulary import Vocabulary

ANY_SOURCE = ""
KINDS = {"image": 0, "passage": 1}
TONES = {"foul": 1, "pleasant": 2, "unstated": 4}
UNDATED = 32_767  # Later than any year, so the undated sort last.
POINTS = 10_000  # Scores are stored as whole numbers, which take a quarter of the room.
LIKELY_POINTS = round(LIKELY * POINTS)

# A picture that scores less than this for a source is not found by it.
POSSIBLE = 0.15

Tag = tuple[int, str, int, int, str, int, int, int, int]


def retag(connection: Connection, vocabulary: Vocabulary, ids: Sequence[int]) -> None:
    """Bring the derived tables up to date with items that are new, changed, judged or gone."""
    wanted = (json.dumps(list(ids)),)
    among = "IN (SELECT value FROM json_each(?))"
    smelling = dict(
        connection.execute(f"SELECT id, smell_score FROM items WHERE id {among}", wanted)
    )
    old = set(connection.execute(f"SELECT * FROM tags WHERE item {among}", wanted))
    new = {
        tag
        for item in load_items(connection, vocabulary, ids)
        for tag in _tags(item, smelling[item.id], vocabulary)
    }
    if new == old:
        return
    connection.executemany(
        "DELETE FROM tags WHERE item = ? AND source = ?", [tag[:2] for tag in old - new]
    )
    connection.executemany("INSERT INTO tags VALUES (?,?,?,?,?,?,?,?,?)", sorted(new - old))
    tallied = "source, kind, score, language, tones, first_year, last_year"
    _recount(connection, "tallies", tallied, _tallies(old), _tallies(new))
    _recount(connection, "companions", "source, other, kind", _companions(old), _companions(new))


def _tags(item: Item, smell_score: float, vocabulary: Vocabulary) -> Iterator[Tag]:
    years = (item.years.first, item.years.last) if item.years else (UNDATED, UNDATED)
    if item.kind == "image":
        yield item.id, ANY_SOURCE, KINDS["image"], POINTS, "", 0, *years, 0
        for sighting in item.sightings:
            if sighting.score >= POSSIBLE:
                points = round(sighting.score * POINTS)
                yield item.id, sighting.source, KINDS["image"], points, "", 0, *years, points
        return
    # Per source: the best score, the tones, and the best score of a mention that evokes it.
    found = {ANY_SOURCE: [int(smell_score * POINTS), 0, 0]}
    for mention in sorted(item.mentions, key=lambda mention: -mention.score):
        points, evoked = round(mention.score * POINTS), vocabulary.evoked(mention.source)
        for source in (ANY_SOURCE, *vocabulary.lineage(mention.source)):
            entry = found.setdefault(source, [0, 0, 0])
            entry[0] = max(entry[0], points)
            if mention.smelled or entry[0] < LIKELY_POINTS:
                entry[1] |= TONES[mention.tone]
            if source in evoked:
                entry[2] = max(entry[2], points)
    for source, (best, tones, evokes) in found.items():
        tones = tones or TONES["unstated"]
        yield item.id, source, KINDS["passage"], best, item.language or "", tones, *years, evokes


def _tallies(tags: Iterable[Tag]) -> Counter[tuple[Any, ...]]:
    return Counter(
        (*tag[1:3], LIKELY_POINTS if tag[3] >= LIKELY_POINTS else 0, *tag[4:8]) for tag in tags
    )


def _companions(tags: Iterable[Tag]) -> Counter[tuple[Any, ...]]:
    counts: Counter[tuple[Any, ...]] = Counter()
    likely = sorted(tag for tag in tags if tag[3] >= LIKELY_POINTS and tag[1] != ANY_SOURCE)
    for (_, kind), own in groupby(likely, itemgetter(0, 2)):
        pairs = combinations_with_replacement([tag[1] for tag in own], 2)
        counts.update([(source, other, kind) for source, other in pairs])
    return counts


def _recount(
    connection: Connection,
    table: str,
    key: str,
    before: Counter[tuple[Any, ...]],
    after: Counter[tuple[Any, ...]],
) -> None:
    after.subtract(before)
    marks = ",".join("?" * len(key.split(",")))
    connection.executemany(
        f"INSERT INTO {table} VALUES ({marks}, ?) "
        f"ON CONFLICT ({key}) DO UPDATE SET count = count + excluded.count",
        sorted((*row, change) for row, change in after.items() if change),
    )
    connection.executemany(
        f"DELETE FROM {table} WHERE ({key}) = ({marks}) AND count = 0",
        [row for row, change in after.items() if change < 0],
    )
