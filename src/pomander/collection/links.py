"""An item's best partners in the other medium, from the few best items of each of its sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from pomander.collection.database import Connection, column
from pomander.collection.items import each_item, load_items
from pomander.collection.ranking import condition
from pomander.collection.results import Filters, Item, Kind, Link, Verdict
from pomander.collection.tags import LIKELY_POINTS
from pomander.matching.shared import shared_sources
from pomander.records import LIKELY, Progress
from pomander.vocabulary import Vocabulary

# A label on a wall should be right: `link` wants a shared source at least this probable.
SURE = 0.75
# What sharing "fruit" is worth beside sharing "lemon". Below SURE, so any sure lemon wins.
GENERAL_WEIGHT = 0.6
# How much of the remaining doubt a further shared source can take away.
FURTHER_WEIGHT = 0.2
CANDIDATES_PER_PARTNER = 2
FEWEST_CANDIDATES = 12


def telling(vocabulary: Vocabulary, source: str) -> float:
    """How much it says that two items share this source."""
    return GENERAL_WEIGHT if source in _general_sources(vocabulary) else 1.0


@lru_cache(maxsize=8)
def _general_sources(vocabulary: Vocabulary) -> frozenset[str]:
    groups = {source.parent for source in vocabulary if source.smell == "own"}
    # A bouquet has no kinds, but says no more than "flowers" does.
    return frozenset(one.id for one in vocabulary if groups.intersection(vocabulary.evoked(one.id)))


def wanted_sources(vocabulary: Vocabulary, item: Item) -> dict[str, float]:
    """The sources that a partner may have, and what each is worth."""
    found = [(seen.source, seen.score) for seen in item.sightings]
    found += [(name, one.score) for one in item.mentions for name in vocabulary.evoked(one.source)]
    return {
        source: score * telling(vocabulary, source)
        for source, score in sorted(found, key=lambda entry: entry[1])
        if score >= LIKELY and vocabulary[source].smell != "none"
    }


def pair(
    vocabulary: Vocabulary,
    one: Item,
    other: Item,
    verdict: Verdict | None = None,
    floor: float = 0,
) -> Link:
    """What a picture and a passage, in either order, share with a probability of `floor` up."""
    picture, passage = (one, other) if one.kind == "image" else (other, one)
    shared = [
        (evidence.score * telling(vocabulary, evidence.source), evidence)
        for evidence in shared_sources(vocabulary, passage.mentions, picture.sightings)
        if evidence.mention.smelled
        and evidence.sighting.score >= LIKELY
        and evidence.score >= floor
    ]
    shared.sort(key=lambda entry: -entry[0])
    score = shared[0][0] if shared else 0.0
    for worth, _ in shared[1:]:
        score += (1 - score) * worth * FURTHER_WEIGHT
    return Link(
        picture,
        passage,
        {"accepted": 1.0, "rejected": 0.0, None: score}[verdict],
        tuple(evidence.source for _, evidence in shared),
        tuple(evidence.sighting for _, evidence in shared),
        tuple(evidence.mention for _, evidence in shared),
        verdict,
    )


def pair_verdicts(connection: Connection, item: Item) -> dict[int, Verdict]:
    """The items that the user has paired with this one, or refused to."""
    mine, theirs = ("subject", "object") if item.kind == "image" else ("object", "subject")
    rows = connection.execute(
        f"SELECT other.id, verdict FROM items CROSS JOIN verdicts ON pair AND {mine} = items.key "
        f"CROSS JOIN items AS other ON other.key = {theirs} WHERE items.id = ?",
        (item.id,),
    )
    return dict(rows)


class Linker:
    """Finds partners in one view of a collection. Each source's candidates are fetched once."""

    def __init__(
        self,
        connection: Connection,
        vocabulary: Vocabulary,
        filters: Filters,
        limit: int,
        floor: float,
        max_length: int | None = None,
    ) -> None:
        self._connection = connection
        self._vocabulary = vocabulary
        self._filters = filters
        self._limit = limit
        self._floor = floor
        self._max_length = max_length
        self._candidates: dict[tuple[Kind, str, int], list[Item]] = {}

    def partners(self, item: Item, *, rejected: bool = False) -> list[Link]:
        """Best first. With `rejected`, the pairs that the user refused come after the rest."""
        kind: Kind = "passage" if item.kind == "image" else "image"
        verdicts = pair_verdicts(self._connection, item)
        # Room for every refusal, so that refusing the best brings up the next.
        count = max(self._limit * CANDIDATES_PER_PARTNER, FEWEST_CANDIDATES) + len(verdicts)
        candidates = self._judged(kind, list(verdicts))
        for source in wanted_sources(self._vocabulary, item):
            if (kind, source, count) not in self._candidates:
                best = list(islice(self._best(kind, source), min(count, 2**31)))
                self._candidates[kind, source, count] = best
            candidates += self._candidates[kind, source, count]
        links: list[Link] = []
        for other in candidates:
            verdict = verdicts.get(other.id)
            link = pair(self._vocabulary, item, other, verdict, 0 if verdict else self._floor)
            if link.sources or verdict:
                links.append(link)
        links.sort(key=lambda link: (-link.score, link.picture.id, link.passage.id))
        # A passage that two editions share is offered once.
        distinct: dict[object, Link] = {}
        for link in links:
            distinct.setdefault((link.picture.id, link.passage.text), link)
        kept = [link for link in distinct.values() if link.verdict != "rejected"][: self._limit]
        return kept + [
            link for link in distinct.values() if rejected and link.verdict == "rejected"
        ]

    def links(self, ids: Sequence[int], progress: Progress) -> Iterator[Link]:
        """The partners of each of these items in turn."""
        for done, item in enumerate(each_item(self._connection, self._vocabulary, ids), 1):
            if quoted := self._quotable(item):
                yield from self.partners(quoted)
            progress("Linking", done, len(ids))

    def _quotable(self, item: Item, source: str | None = None) -> Item | None:
        """The item; or if it is too long, the sentence that smells of `source`, if that is not."""
        if item.text is None or self._max_length is None or len(item.text) <= self._max_length:
            return item
        from pomander.text.sentences import sentence_spans

        smelled = [
            mention
            for mention in sorted(item.mentions, key=lambda mention: -mention.score)
            if mention.smelled and source in (None, *self._vocabulary.evoked(mention.source))
        ]
        sentences = sentence_spans(item.text)
        for mention in smelled:
            for start, end in sentences:
                if start <= mention.start < mention.end <= end <= start + self._max_length:
                    return _excerpt(item, start, end)
        return None

    def _best(self, kind: Kind, source: str) -> Iterator[Item]:
        where, values = condition(kind, self._filters, LIKELY_POINTS)
        cursor = self._connection.execute(
            f"SELECT item FROM tags INDEXED BY tags_by_score WHERE source = ? AND {where} "
            f"AND evoked >= {LIKELY_POINTS} ORDER BY score DESC, item",
            [source, *values],
        )
        texts: set[object] = set()
        while rows := cursor.fetchmany(FEWEST_CANDIDATES):
            for item in load_items(self._connection, self._vocabulary, [row[0] for row in rows]):
                quoted = self._quotable(item, source)
                if quoted and (quoted.text or quoted.id) not in texts:
                    texts.add(quoted.text)
                    yield quoted

    def _judged(self, kind: Kind, ids: list[int]) -> list[Item]:
        if not ids:
            return []
        where, values = condition(kind, self._filters, 0)
        query = f"SELECT item FROM tags WHERE item = ? AND source = '' AND {where}"
        passing = [item for one in ids for item in column(self._connection, query, one, *values)]
        items = load_items(self._connection, self._vocabulary, passing)
        return list(filter(None, map(self._quotable, items)))


def _excerpt(item: Item, start: int, end: int) -> Item:
    mentions = tuple(
        replace(mention, start=mention.start - start, end=mention.end - start)
        for mention in item.mentions
        if start <= mention.start and mention.end <= end
    )
    offset, text = item.start or 0, (item.text or "")[start:end]
    return replace(item, text=text, start=offset + start, end=offset + end, mentions=mentions)
