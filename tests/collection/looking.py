"""Ways for tests to look into a collection."""

import sqlite3
from contextlib import closing
from pathlib import Path

from pomander.collection import Filters

PICTURES, PASSAGES = Filters(kind="image"), Filters(kind="passage")
READ = (
    "works",
    "encodings",
    "texts",
    "items",
    "vectors",
    "wording",
    "tags",
    "tallies",
    "companions",
)


def names(results):
    return [Path(hit.item.location).name for hit in results.hits]


def picture(collection, name):
    hits = collection.search(filters=PICTURES, limit=None).hits
    return next(hit.item for hit in hits if Path(hit.item.location).name == name)


def passage(collection, words):
    hits = collection.search(filters=Filters(kind="passage", mentions=True), limit=None).hits
    return next(hit.item for hit in hits if words in hit.item.text)


def rows(collection, *tables):
    """The content of the tables, by default of all that hold what was read."""
    tables = tables or READ
    with closing(sqlite3.connect(collection.folder / "collection.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {
            name: sorted(connection.execute(f"SELECT * FROM {name}"), key=repr) for name in tables
        }
