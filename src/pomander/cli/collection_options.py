"""The options that the commands on a collection share."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli import options

if TYPE_CHECKING:
    from pomander.collection import Collection, Filters


def add_collection(parser: argparse.ArgumentParser) -> None:
    """`--collection`. `collection(args)` opens it."""
    parser.add_argument(
        "--collection", type=Path, required=True, metavar="DIR", help="the collection's folder"
    )


def add_filters(parser: argparse.ArgumentParser, *, kinds: bool = True) -> None:
    """What narrows a list. `filters(args)` gathers it."""
    group = parser.add_argument_group("filters")
    options.add_language(parser, "only passages in this language")
    group.add_argument(
        "--years",
        type=_years,
        default=(None, None),
        metavar="FROM-TO",
        help="such as 1600-1699, 1650, 1700- or ..1650; the undated are left out, and counted",
    )
    group.add_argument(
        "--tone", choices=("foul", "pleasant", "unstated"), help="only passages with this tone"
    )
    if kinds:
        group.add_argument("--kind", choices=("image", "passage"), help="only one kind of item")
        group.add_argument(
            "--mentions", action="store_true", help="also things that are named but not smelled"
        )


def add_min_score(parser: argparse.ArgumentParser, help: str) -> None:
    """`--min-score`, which `filters(args)` takes in."""
    parser.add_argument("--min-score", type=options.probability, metavar="X", help=help)


def collection(args: argparse.Namespace) -> "Collection":
    """The collection, once it is known that the output can be written."""
    from pomander.collection import Collection

    opened = Collection(args.collection)
    if output := getattr(args, "output", None):
        opened.check_output(output)
    return opened


def filters(args: argparse.Namespace) -> "Filters":
    """The filters that were given."""
    from pomander.collection import Filters

    kind, mentions = getattr(args, "kind", None), getattr(args, "mentions", False)
    first, last = args.years
    min_score = getattr(args, "min_score", None)
    return Filters(kind, args.language, first, last, args.tone, mentions, min_score)


def positive(value: str) -> int:
    """The `type` of an option that takes a count."""
    if not value.isdecimal() or not 0 < int(value) < 10**12:
        raise argparse.ArgumentTypeError(f"{value} is not a whole number above 0")
    return int(value)


def _years(value: str) -> tuple[int | None, int | None]:
    found = re.fullmatch(r"\s*(\d{1,4})?\s*(\.\.|[-–—:/])?\s*(\d{1,4})?\s*", value)
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise argparse.ArgumentTypeError(f"'{value}' is not a year or a range such as 1600-1699")
    first, last = (int(year) if year else None for year in (found[1], found[3]))
    return first, last if found[2] else first
