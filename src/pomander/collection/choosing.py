"""Which items `link` starts from."""

import os
from collections.abc import Sequence
from pathlib import Path

from pomander.collection.database import Connection, column, stored_path
from pomander.collection.ranking import condition
from pomander.collection.results import Filters, Kind, NotFoundError
from pomander.collection.tags import LIKELY_POINTS
from pomander.errors import InputError


def chosen_pictures(connection: Connection, pictures: Sequence[str | Path | int]) -> list[int]:
    """Pictures by id, path, URL, folder or unique file name."""
    query = "SELECT items.id FROM works JOIN items ON work = works.id WHERE kind = 'image' AND "
    chosen: list[int] = []
    for picture in pictures:
        name, path = str(picture), os.path.abspath(str(picture))  # noqa: PTH100
        inside = path.rstrip(os.sep) + os.sep
        found = column(
            connection,
            query + "(location IN (?, ?) OR substr(location, 1, ?) = ?) ORDER BY location",
            *(stored_path(name), stored_path(path), len(inside), stored_path(inside)),
        )
        if not found and name.isdecimal():
            found = column(connection, query + "items.id = ?", name)
        if not found:
            ending = "substr(location, -length(?1) - 1) IN ('/' || ?1, '\\' || ?1)"
            found = column(connection, query + ending, stored_path(name))
            if len(found) > 1:
                raise InputError(f"{name}: {len(found)} pictures have that name. Give its path.")
        if not found:
            raise NotFoundError(f"{name}: the collection has no such picture.")
        chosen += found
    return list(dict.fromkeys(chosen))


def all_of_kind(connection: Connection, kind: Kind, filters: Filters) -> list[int]:
    """Every item that passes the filters, in the order indexed."""
    where, values = condition(kind, filters, LIKELY_POINTS)
    return sorted(
        column(connection, f"SELECT item FROM tags WHERE source = '' AND {where}", *values)
    )
