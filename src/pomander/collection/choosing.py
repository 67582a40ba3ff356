"""Which items `link` starts from."""

import os
from collections.abc import Sequence
from pathlib import Path

from pomander.collection.database import Connection, column, stored_path
from pomander.collection.ranking import condition
from pomander.collection.results import Filters, Kind, NotFoundError
from pomander.collection.tags import LIKELY_POINTS
from pomander.errors import InputError

_PICTURES = "SELECT items.id FROM works JOIN items ON work = works.id WHERE kind = 'image' AND "


def chosen_pictures(connection: Connection, pictures: Sequence[str | Path | int]) -> list[int]:
    """Pictures by id, path, URL, folder or unique file name."""
    chosen: list[int] = []
    for picture in map(str, pictures):
        if not (found := _named(connection, picture)):
            raise NotFoundError(f"{picture}: the collection has no such picture.")
        chosen += found
    return list(dict.fromkeys(chosen))


def _named(connection: Connection, name: str) -> list[int]:
    path = os.path.abspath(name)  # noqa: PTH100
    inside = (path.rstrip(os.sep) + os.sep, path.rstrip(os.sep) + chr(ord(os.sep) + 1))
    where = "(location IN (?, ?) OR location > ? AND location < ?)"
    if found := column(connection, _PICTURES + where, *map(stored_path, (name, path, *inside))):
        return sorted(found)
    if name.isdecimal() and (found := column(connection, _PICTURES + "items.id = ?", name)):
        return found
    ending = "substr(location, -length(?1) - 1) IN ('/' || ?1, '\\' || ?1)"
    if len(found := column(connection, _PICTURES + ending, stored_path(name))) > 1:
        raise InputError(f"{name}: {len(found)} pictures have that name. Give its path.")
    return found


def all_of_kind(connection: Connection, kind: Kind, filters: Filters) -> list[int]:
    """Every item that passes the filters, in the order indexed."""
    where, values = condition(kind, filters, LIKELY_POINTS)
    return sorted(
        column(connection, f"SELECT item FROM tags WHERE source = '' AND {where}", *values)
    )
