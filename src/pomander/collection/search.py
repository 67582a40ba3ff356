"""Work out what a query means, and answer it with evidence."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pomander.collection import ranking
from pomander.collection.database import Connection, setting, value
from pomander.collection.items import each_item, load_item
from pomander.collection.links import pair, pair_verdicts, wanted_sources
from pomander.collection.ranking import Page, Ranking
from pomander.collection.readers import Readers
from pomander.collection.results import Filters, Hit, Item, Kind, Results
from pomander.collection.tags import ANY_SOURCE, POINTS
from pomander.errors import InputError, UnsupportedLanguageError
from pomander.records import LIKELY, Mention, Sighting
from pomander.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pomander.collection.vectors import Vectors

# Cosines below which the nearest picture is mostly unrelated, among the training pictures.
TEXT_FLOOR = 0.1
PICTURE_FLOOR = 0.75
MOST_ALIKE = 1000
LONGEST_QUERY = 10_000

Explain = Callable[[Item, float], Hit]


@dataclass(frozen=True, slots=True)
class Question:
    """At most one way of asking. With none, everything is listed."""

    query: str | None = None
    source: str | None = None
    passage: str | None = None
    image: str | Path | None = None
    like: int | None = None

    def __post_init__(self) -> None:
        ways = (self.query, self.source, self.passage, self.image, self.like)
        if sum(way is not None for way in ways) > 1:
            raise InputError("Search by one thing: words, a source, a passage or a picture.")
        if len(self.query or "") > LONGEST_QUERY:
            raise InputError(f"A query may have at most {LONGEST_QUERY:,} characters.")


def known_source(vocabulary: Vocabulary, source: str) -> str:
    """The id that was meant, whatever its case and spacing."""
    for spelling in (source, re.sub(r"[\s-]+", "_", source.strip().lower())):
        if spelling in vocabulary:
            return spelling
    close = get_close_matches(source.lower()[:50], [known.id for known in vocabulary], 1)
    advice = f"Did you mean '{close[0]}'?" if close else "`pomander sources` lists them."
    raise InputError(f"There is no source '{source}'. {advice}")


class Search:
    """One search in one view of a collection."""

    def __init__(
        self,
        connection: Connection,
        readers: Readers,
        vectors: Callable[[], "Vectors"],
        question: Question,
        filters: Filters,
        page: Page,
    ) -> None:
        self._connection = connection
        self._readers = readers
        self._vocabulary = readers.vocabulary
        self._vectors = vectors
        self._filters = filters
        self._page = page
        # Lists are merged here, so each must start at its beginning.
        self._part = page.from_start()
        self._lists: list[Ranking] = []
        self._explain: dict[Kind, Explain] = {}
        self._sources: tuple[str, ...] = ()
        self._lack = "Nothing in the collection fits"
        self._ask(question)

    def results(self) -> Results:
        """The page, with its counts."""
        total = sum(part.total for part in self._lists)
        undated = sum(part.undated for part in self._lists)
        asked = self._filters
        narrowed = asked.language or asked.tone or asked.dated or (asked.min_score or 0) > LIKELY
        message = None if total else self._lack + (" with these filters." if narrowed else ".")
        mentioned = 0
        if not total and self._explain.get("passage") == self._source_hit:
            filters = replace(self._filters, kind="passage", mentions=True)
            weights = dict.fromkeys(self._sources, 1.0)
            named = ranking.by_sources(self._connection, weights, "passage", filters, Page(limit=0))
            mentioned = named.total
        return Results(tuple(self.hits()), total, undated, self._sources, message, mentioned)

    def hits(self) -> Iterator[Hit]:
        """The page, loaded a little at a time."""
        rows = [row for part in self._lists for row in part.rows]
        if self._part != self._page or len(self._lists) > 1:
            rows = self._page.cut(rows)
        items = each_item(self._connection, self._vocabulary, [row.item for row in rows])
        for item, row in zip(items, rows, strict=True):
            yield self._explain[item.kind](item, row.score)

    def _ask(self, question: Question) -> None:
        if question.source is not None:
            self._by_sources([known_source(self._vocabulary, question.source)])
        elif question.passage is not None:
            self._by_item(self._read(question.passage, self._filters.language))
        elif question.image is not None:
            self._by_picture(question.image)
        elif question.like is not None:
            self._by_stored(question.like)
        elif question.query and question.query.strip():
            self._by_query(question.query.strip())
        else:
            self._by_sources([ANY_SOURCE])

    def _by_sources(self, sources: Sequence[str]) -> None:
        filters, vocabulary = self._filters, self._vocabulary
        self._sources = tuple(filter(None, sources))
        if len(sources) == 1:
            self._lists.append(ranking.by_source(self._connection, sources[0], filters, self._page))
            self._part = self._page
        else:
            weights = dict.fromkeys(sources, 1.0)
            for kind in filters.kinds:
                found = ranking.by_sources(self._connection, weights, kind, filters, self._part)
                self._lists.append(found)
        if self._sources:
            names = " or ".join(vocabulary[source].label() for source in self._sources)
            what = "nothing" if len(filters.kinds) > 1 else f"no {_NOUNS[filters.kinds[0]]}"
            self._lack = f"The collection has {what} that smells of {names}"
        self._explain = dict.fromkeys(filters.kinds, self._source_hit)

    def _source_hit(self, item: Item, score: float) -> Hit:
        wanted, vocabulary = set(self._sources), self._vocabulary
        floor = ranking.lowest_points(item.kind, self._filters) / POINTS

        def answers(found: Mention | Sighting) -> bool:
            among = not wanted or wanted.intersection(vocabulary.lineage(found.source))
            return found.score >= floor and bool(among)

        # A heading such as "drink" only repeats the evidence of the wine below it.
        sightings = tuple(
            seen
            for seen in item.sightings
            if seen.source in wanted
            or (
                answers(seen)
                and (vocabulary[seen.source].smell != "none" or seen.source in item.verdicts)
            )
        )
        mentions = tuple(filter(answers, item.mentions))
        return Hit(item, score, "source" if wanted else "listing", sightings, mentions)

    def _by_query(self, query: str) -> None:
        """A name means its source; words of smell mean their sources; the rest is free text."""
        named = [query] if query in self._vocabulary else self._readers.text.look_up(query)
        if named:
            return self._by_sources(named)
        self._lack = f"Nothing in the collection fits “{query[:80]}”"
        try:
            asked = self._read(query)
        except UnsupportedLanguageError:
            asked = Item(0, "passage", "")
        smelled = list(dict.fromkeys(one.source for one in asked.mentions if one.smelled))
        if "passage" in self._filters.kinds:
            self._by_words(query, smelled)
        if "image" in self._filters.kinds and smelled:
            self._by_item(asked)
        elif "image" in self._filters.kinds and self._has_comparable_pictures():
            self._by_likeness(self._readers.image.embed_text([query])[0], TEXT_FLOOR)
        return None

    def _by_words(self, query: str, smelled: Sequence[str]) -> None:
        from pomander.text.spelling import search_form

        words = list(dict.fromkeys(re.findall(r"[^\W_]+", search_form(query))))
        found = Ranking()
        if words:
            found = ranking.by_words(self._connection, words, self._filters, self._part)

        def explain(item: Item, score: float) -> Hit:
            spans = tuple(
                word.span()
                for word in _WORD.finditer(item.text or "")
                if any(part in words for part in re.findall(r"[^\W_]+", search_form(word[0])))
            )
            return Hit(item, score, "words", words=spans)

        self._explain["passage"] = explain
        if smelled and not found.total:
            weights = dict.fromkeys(smelled, 1.0)
            found = ranking.by_sources(
                self._connection, weights, "passage", self._filters, self._part
            )
            self._sources, self._explain["passage"] = tuple(smelled), self._source_hit
        self._lists.append(found)

    def _read(self, text: str, language: str | None = None) -> Item:
        return Item(
            0, "passage", "", text=text, mentions=self._readers.text.read(text, language).mentions
        )

    def _by_picture(self, image: str | Path) -> None:
        from pomander.formats.locations import Locator

        reader = self._readers.image
        comparable = "image" in self._filters.kinds and self._has_comparable_pictures()
        encoding = reader.encode(Locator(Path.cwd()).locate(str(image)))
        if "passage" in self._filters.kinds:
            self._by_item(Item(0, "image", "", sightings=reader.read(encoding).sightings))
        if comparable:
            self._by_likeness(encoding.whole, PICTURE_FLOOR)

    def _by_stored(self, number: int) -> None:
        item = load_item(self._connection, self._vocabulary, number)
        if item.kind == "passage" or "passage" in self._filters.kinds:
            self._by_item(item)
        if item.kind == "image" and "image" in self._filters.kinds:
            import numpy as np

            stored = value(self._connection, "SELECT vector FROM vectors WHERE item = ?", number)
            self._by_likeness(np.frombuffer(stored, np.int8), PICTURE_FLOOR, without=number)

    def _by_item(self, asked: Item) -> None:
        """The items of the other medium that share a source with this one."""
        kind: Kind = "passage" if asked.kind == "image" else "image"
        if self._filters.kind not in (None, kind):
            raise InputError("A search by a passage finds pictures, not passages.")
        weights = wanted_sources(self._vocabulary, asked)
        verdicts = pair_verdicts(self._connection, asked)
        if not weights:
            self._lack = f"No smell source was found in that {_NOUNS[asked.kind]}"
        self._sources = self._sources or tuple(reversed(weights))
        filters = replace(self._filters, mentions=False)
        self._lists.append(
            ranking.by_sources(self._connection, weights, kind, filters, self._part, verdicts)
        )

        def explain(item: Item, score: float) -> Hit:
            link = pair(self._vocabulary, asked, item)
            if kind == "image":
                return Hit(item, score, sightings=link.sightings, verdict=verdicts.get(item.id))
            return Hit(item, score, mentions=link.mentions, verdict=verdicts.get(item.id))

        self._explain[kind] = explain

    def _has_comparable_pictures(self) -> bool:
        if not value(self._connection, "SELECT 1 FROM vectors LIMIT 1"):
            return False
        self._readers.check_model(setting(self._connection, "model_identity"))
        return True

    def _by_likeness(self, vector: Any, floor: float, without: int = 0) -> None:
        if self._filters.min_score is not None:
            floor = self._filters.min_score
        batches = (
            {item: cosine for item, cosine in batch.items() if item != without}
            for batch in self._vectors().nearest(self._connection, vector, floor)
        )
        found = ranking.by_scores(
            self._connection, batches, "image", self._filters, self._part, MOST_ALIKE
        )
        self._lists.append(found)
        self._explain["image"] = lambda item, score: Hit(item, score, "likeness")


_NOUNS = {"image": "picture", "passage": "passage"}
# A word, with its combining marks and any break at a line's end.
_WORD = re.compile(r"\w(?:[\w\u0300-\u036f]|[-¬⸗=\u00ad]\s*(?=\w))*")
