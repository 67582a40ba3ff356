"""The queries that count and order items: by source, by words, or from a scored list."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pomander.collection.database import Connection, value
from pomander.collection.results import Filters, Kind, Sort, Verdict
from pomander.collection.tags import (
    ANY_SOURCE,
    KINDS,
    LIKELY_POINTS,
    POINTS,
    TONES,
    UNDATED,
)
from pomander.errors import InputError

# Ranking by relevance costs time for every match, and means little for so common a word.
MOST_WORD_MATCHES_RANKED = 10_000


Condition = tuple[str, list[Any]]


class Ranked(NamedTuple):
    """An item's place in a list."""

    item: int
    score: float
    year: int


@dataclass(frozen=True, slots=True)
class Page:
    """Which part of a list is wanted."""

    sort: Sort = "score"
    limit: int | None = None
    offset: int = 0

    def __post_init__(self) -> None:
        if self.sort not in ("score", "year"):
            raise InputError(f"A list is sorted by 'score' or 'year', not '{self.sort}'.")
        if self.offset < 0 or (self.limit or 0) < 0:
            raise InputError("A limit or an offset cannot be negative.")

    def key(self, row: Ranked) -> tuple[float, int]:
        """The order, for lists that are merged outside the database."""
        return (row.year if self.sort == "year" else -row.score), row.item

    def cut(self, rows: Iterable[Ranked]) -> list[Ranked]:
        """The wanted part of the rows."""
        return sorted(rows, key=self.key)[self.offset :][: self.limit]

    def from_start(self) -> "Page":
        """The page with all that comes before it."""
        return Page(self.sort, None if self.limit is None else self.offset + self.limit)

    @property
    def select(self) -> str:
        """The start of a query that reads tags in this order, with no sorting."""
        return f"SELECT item, score, first_year FROM tags INDEXED BY tags_by_{self.sort}"

    @property
    def sql(self) -> str:
        """The same for a query whose columns are those of `Ranked`."""
        return f"ORDER BY {'3' if self.sort == 'year' else '2 DESC'}, 1 {self.bounds}"

    @property
    def bounds(self) -> str:
        """The part of that which cuts the list."""
        limit = -1 if self.limit is None else min(self.limit, 2**62)
        return f"LIMIT {limit:d} OFFSET {min(self.offset, 2**62):d}"


@dataclass(frozen=True, slots=True)
class Ranking:
    """A page of a list, the length of the list, and how many it lacks for want of a date."""

    rows: Sequence[Ranked] = ()
    total: int = 0
    undated: int = 0


def condition(kind: Kind, filters: Filters, floor: int, *, undated: bool = False) -> Condition:
    """The filters, for `tags` or `tallies`. With `undated`, for what the years leave out."""
    parts = [f"kind = {KINDS[kind]}", f"score >= {floor:d}"]
    parameters: list[Any] = []
    if kind == "passage" and filters.language:
        parts.append("language = ?")
        parameters.append(filters.language)
    if filters.tone:
        parts.append(f"tones & {TONES[filters.tone]}")
    if undated:
        parts.append(f"first_year = {UNDATED}")
    elif filters.dated:
        parts += ["first_year <= ?", "last_year >= ?"]
        parameters.append(UNDATED - 1 if filters.last_year is None else filters.last_year)
        parameters.append(-UNDATED if filters.first_year is None else filters.first_year)
    return " AND ".join(parts), parameters


def lowest_points(kind: Kind, filters: Filters) -> int:
    """The score that an item needs, unless pictures that are only possible are let in."""
    if filters.min_score is not None:
        return round(filters.min_score * POINTS)
    return 0 if kind == "passage" and filters.mentions else LIKELY_POINTS


def by_source(connection: Connection, source: str, filters: Filters, page: Page) -> Ranking:
    """The items with one source. Neither counting nor paging sorts anything."""
    queries, parameters, total, undated = [], [], 0, 0
    for kind in filters.kinds:
        floor = _floor(connection, [source], kind, filters, page)
        counting = (
            "SELECT coalesce(sum(count), 0) FROM tallies"
            if floor in (0, LIKELY_POINTS)
            else "SELECT count(*) FROM tags"
        )
        if filters.dated:
            where, values = condition(kind, filters, floor, undated=True)
            undated += value(
                connection, f"{counting} WHERE source = ? AND {where}", source, *values
            )
        where, values = condition(kind, filters, floor)
        if count := value(connection, f"{counting} WHERE source = ? AND {where}", source, *values):
            total += count
            queries.append(f"{page.select} WHERE source = ? AND {where}")
            parameters += [source, *values]
    if total <= page.offset:
        return Ranking((), total, undated)
    # Told how many there are, the scan stops at the last one.
    page = replace(
        page, limit=min(total - page.offset, total if page.limit is None else page.limit)
    )
    rows = connection.execute(f"{' UNION ALL '.join(queries)} {page.sql}", parameters)
    return Ranking(
        [Ranked(item, score / POINTS, year) for item, score, year in rows], total, undated
    )


def by_sources(
    connection: Connection,
    weights: Mapping[str, float],
    kind: Kind,
    filters: Filters,
    page: Page,
    verdicts: Mapping[int, Verdict] | None = None,
) -> Ranking:
    """The items with any of several sources, each scored by its best, weighted.

    With `verdicts`, even none, these are the partners of an item, and the user has the last word.
    """
    if verdicts is None:
        floor, further = _floor(connection, list(weights), kind, filters, page), ""
    else:
        floor = max(lowest_points(kind, filters), 1)
        further = f" AND evoked >= {floor}"
    if verdicts:
        further += f" AND item NOT IN ({', '.join(map(str, verdicts))})"

    def count(*, undated: bool = False) -> int:
        where, values = condition(kind, filters, floor, undated=undated)
        one = "SELECT first_year, item FROM tags INDEXED BY tags_by_year WHERE source = ? AND "
        # In the index's own order, the lists are merged instead of being gathered and sorted.
        query = " UNION ".join([one + where + further] * len(weights)) + " ORDER BY 1, 2 LIMIT -1"
        parameters = [given for source in weights for given in (source, *values)]
        return _count(connection, (query, parameters)) if weights else 0

    # The first rows of the whole list are among the first rows of each source.
    best: dict[int, Ranked] = {}
    where, values = condition(kind, filters, floor)
    for source, weight in weights.items():
        query = f"{page.select} WHERE source = ? AND {where}{further} {page.from_start().sql}"
        for item, points, year in connection.execute(query, [source, *values]):
            row = Ranked(item, points * weight / POINTS, year)
            best[item] = max(row, best.get(item, row))
    accepted = {item: 1.0 for item, said in (verdicts or {}).items() if said == "accepted"}
    chosen = by_scores(connection, [accepted], kind, filters, Page(), len(accepted))
    undated = count(undated=True) + chosen.undated if filters.dated else 0
    return Ranking(page.cut([*best.values(), *chosen.rows]), count() + chosen.total, undated)


def by_words(connection: Connection, words: Sequence[str], filters: Filters, page: Page) -> Ranking:
    """The passages that have all the words."""
    expression = " ".join('"{}"'.format(word.replace('"', '""')) for word in words)
    floor = 0 if filters.mentions else LIKELY_POINTS

    def query(score: str, *, undated: bool = False) -> Condition:
        where, values = condition("passage", filters, floor, undated=undated)
        return (
            f"SELECT wording.rowid, {score}, first_year FROM wording CROSS JOIN tags "
            f"ON item = wording.rowid AND source = '' WHERE wording MATCH ? AND {where}",
            [expression, *values],
        )

    undated = _count(connection, query("1", undated=True)) if filters.dated else 0
    total = _count(connection, query("1"))
    # BM25 is negative and unbounded. Having every word is worth a half; relevance gives the rest.
    ranked = total <= MOST_WORD_MATCHES_RANKED
    sql, parameters = query("1 - 0.5 / (1 - rank / 5)" if ranked else "0.5")
    order = page.sql if ranked or page.sort == "year" else f"ORDER BY 1 {page.bounds}"
    rows = connection.execute(f"{sql} {order}", parameters)
    return Ranking([Ranked(*row) for row in rows], total, undated)


def by_scores(
    connection: Connection,
    batches: Iterable[Mapping[int, float]],
    kind: Kind,
    filters: Filters,
    page: Page,
    most: int,
) -> Ranking:
    """The first `most` items that still exist and pass the filters, from batches, best first."""
    rows: list[Ranked] = []
    undated = 0
    for scores in batches:
        ids = json.dumps(list(scores))
        sql = (
            "SELECT item, first_year FROM json_each(?) AS wanted "
            f"CROSS JOIN tags ON item = wanted.value AND source = '{ANY_SOURCE}' WHERE "
        )
        where, values = condition(kind, filters, 0)
        found = connection.execute(sql + where, [ids, *values])
        rows += [Ranked(item, scores[item], year) for item, year in found]
        if filters.dated:
            where, values = condition(kind, filters, 0, undated=True)
            undated += _count(connection, (sql + where, [ids, *values]))
        if len(rows) >= most:
            break
    return Ranking(page.cut(rows[:most]), min(len(rows), most), undated)


def _floor(
    connection: Connection, sources: Sequence[str], kind: Kind, filters: Filters, page: Page
) -> int:
    """Possible pictures are worth a look after the likely ones, but never in place of them."""
    if kind == "image" and filters.min_score is None and page.sort == "score":
        where, values = condition(kind, filters, LIKELY_POINTS)
        query = f"SELECT 1 FROM tallies WHERE source = ? AND {where}"
        if any(value(connection, query, source, *values) for source in sources):
            return 0
    return lowest_points(kind, filters)


def _count(connection: Connection, query: Condition) -> int:
    return int(value(connection, f"SELECT count(*) FROM ({query[0]})", *query[1]))
