"""Write a collection out: as a table, Web Annotations, Turtle, labelled pairs or counts."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from os.path import commonpath
from pathlib import Path
from typing import Any, Literal, get_args

from pomander.collection.database import Connection, column, real_path, stored_path
from pomander.collection.reports import Timeline
from pomander.collection.results import Hit, Link
from pomander.collection.verdicts import labelled_pairs
from pomander.errors import InputError, OutputError
from pomander.formats.kinds import is_table, suffix
from pomander.formats.output import check_writable
from pomander.formats.references import is_url
from pomander.formats.tagged import Tag, Tagged, base_address
from pomander.records import Mention, Sighting
from pomander.vocabulary import Vocabulary

Format = Literal["table", "annotations", "turtle", "pairs"]
FORMATS: tuple[Format, ...] = get_args(Format)


def export(
    connection: Connection,
    vocabulary: Vocabulary,
    hits: Iterable[Hit],
    path: Path,
    format: Format | None,
    base: str | None,
) -> int:
    """Write the hits, or the verdicts on pairs, and say how many there were."""
    from pomander.formats.annotations import write_annotations
    from pomander.formats.pairs import write_pairs
    from pomander.formats.turtle import write_turtle

    format, base = format or _format_of(path), base_address(base)
    check_output(connection, path)
    if format == "pairs":
        if not (pairs := labelled_pairs(connection, vocabulary)):
            raise InputError(
                "No pair has been accepted or rejected yet, so there is none to write."
            )
        write_pairs(pairs, path)
        return len(pairs)
    counter = count()
    counted = (hit for hit, _ in zip(hits, counter, strict=False))
    if format == "table":
        write_results(counted, path)
    elif format == "turtle":
        items = (_tagged(hit, vocabulary) for hit in counted)
        write_turtle(items, vocabulary, path, base, _root(connection))
    else:
        write_annotations(
            (_tagged(hit, vocabulary) for hit in counted), path, base, _root(connection)
        )
    return next(counter)


def check_output(connection: Connection, path: Path) -> None:
    """Fail now if the file cannot be written, or is one that the collection is made from."""
    query = "SELECT location FROM inputs UNION SELECT location FROM works WHERE location = ?"
    own = column(connection, query, stored_path(str(path.absolute())))
    own += column(connection, "SELECT CAST(file AS BLOB) FROM pragma_database_list")
    check_writable(path, map(real_path, own))


def _root(connection: Connection) -> Path | None:
    """The folder that holds all local works, so that no address gives away where that is."""
    locations = map(real_path, column(connection, "SELECT location FROM works"))
    with suppress(ValueError):
        return Path(commonpath({str(Path(one).parent) for one in locations if not is_url(one)}))
    return None


def _format_of(path: Path) -> Format:
    """What a file's name asks for."""
    if suffix(path) == ".ttl":
        return "turtle"
    if suffix(path) in (".json", ".jsonld"):
        return "annotations"
    if is_table(path):
        return "table"
    raise OutputError(
        f"{path}: the name must end in .csv, .tsv, .xlsx, .jsonl, .json (Web Annotations) or .ttl."
    )


def write_results(results: Iterable[Hit | Link], path: Path | None) -> None:
    """Nested values for JSON, flat ones for a spreadsheet."""
    from pomander.formats.tables import write_table

    flat = path is not None and suffix(path) in (".csv", ".tsv", ".xlsx")
    write_table((one.to_row() if flat else one.to_json() for one in results), path)


def _tagged(hit: Hit, vocabulary: Vocabulary) -> Tagged:
    """An item as the linked-data formats want it."""
    item = hit.item
    # A rose is there as a rose; that it is also a flower and a plant is the vocabulary's to say.
    implied = {above for one in hit.sightings for above in vocabulary.lineage(one.source)[1:]}
    found: list[Sighting | Mention] = [
        seen
        for seen in hit.sightings
        if seen.source not in implied or item.verdicts.get(seen.source) == "accepted"
    ]
    tags = (
        Tag(vocabulary[one.source], one, item.verdicts.get(one.source) == "accepted")
        for one in (*found, *hit.mentions)
    )
    return Tagged(
        item.id,
        item.location,
        item.title,
        item.creator,
        item.years,
        tuple(tags),
        (item.width, item.height) if item.width and item.height else None,
        item.canvas,
        item.text,
        item.language,
        item.start or 0,
        item.page,
    )


def decade_rows(timelines: Mapping[str, Timeline]) -> Iterator[dict[str, Any]]:
    """One row for each source and decade from which anything was indexed."""
    for source, timeline in timelines.items():
        for decade in (*timeline.decades, timeline.undated):
            if decade.words or decade.all_images:
                rate = round(decade.passages * 1e6 / decade.words, 2) if decade.words else None
                yield {
                    "source": source,
                    "decade": "undated" if decade.year is None else decade.year,
                    "passages": decade.passages,
                    "foul": decade.foul,
                    "pleasant": decade.pleasant,
                    "words_indexed": decade.words,
                    "passages_per_million_words": rate,
                    "images": decade.images,
                    "images_indexed": decade.all_images,
                }
