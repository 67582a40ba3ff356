"""Store what was read: index, search, link and export."""

from pomander.collection.collection import Collection
from pomander.collection.reports import (
    Decade,
    IndexReport,
    Info,
    Skipped,
    SourceCount,
    Summary,
    Timeline,
)
from pomander.collection.results import (
    Filters,
    Hit,
    Item,
    Judgement,
    Kind,
    Link,
    NotFoundError,
    Results,
    Sort,
    Verdict,
    Verdicts,
)

__all__ = [
    "Collection",
    "Decade",
    "Filters",
    "Hit",
    "IndexReport",
    "Info",
    "Item",
    "Judgement",
    "Kind",
    "Link",
    "NotFoundError",
    "Results",
    "Skipped",
    "Sort",
    "SourceCount",
    "Summary",
    "Timeline",
    "Verdict",
    "Verdicts",
]
