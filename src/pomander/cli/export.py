"""`pomander export`: write a collection as a table, Web Annotations, Turtle or labelled pairs."""

import argparse
import sys

from pomander.cli import collection_options, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    collection_options.add_collection(parser)
    options.add_output(
        parser,
        "a .csv, .xlsx or .jsonl table; .json for Web Annotations; .ttl for Turtle",
        required=True,
    )
    parser.add_argument(
        "--format",
        choices=("table", "annotations", "turtle", "pairs"),
        help="instead of what the name implies; pairs are your verdicts, for `pomander train`",
    )
    parser.add_argument("--source", metavar="ID", help="only this source, and its narrower kinds")
    collection_options.add_filters(parser)
    collection_options.add_min_score(parser, "only sources that are at least this probable")
    parser.add_argument(
        "--base", metavar="URL", help="where you will publish the annotations or the Turtle"
    )


def run(args: argparse.Namespace) -> int:
    count = collection_options.collection(args).export(
        args.output,
        format=args.format,
        source=args.source,
        filters=collection_options.filters(args),
        base=args.base,
    )
    what = "Pairs" if args.format == "pairs" else "Pictures and passages"
    print(f"{what} written to {args.output}: {count:,}.", file=sys.stderr)
    return 0
