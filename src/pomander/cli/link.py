"""`pomander link`: the best passages for a collection's pictures, or the reverse."""

import argparse
import sys
from itertools import chain

from pomander.cli import collection_options, options
from pomander.cli.listing import link_lines
from pomander.cli.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pictures",
        nargs="*",
        metavar="PICTURE",
        help="only these pictures, by path, URL, folder or file name (default: all)",
    )
    collection_options.add_collection(parser)
    options.add_output(parser, "write the links to a .csv, .xlsx, .json or .jsonl file")
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument("--reverse", action="store_true", help="the best pictures for each passage")
    parser.add_argument(
        "--limit",
        type=collection_options.positive,
        default=3,
        metavar="N",
        help="how many partners for each (default: 3)",
    )
    parser.add_argument(
        "--max-length",
        type=collection_options.positive,
        metavar="N",
        help="quote only whole sentences, of at most this many characters in all",
    )
    collection_options.add_filters(parser, kinds=False)
    collection_options.add_min_score(parser, "how probable a shared source must be")


def run(args: argparse.Namespace) -> int:
    from pomander.collection.exporting import write_results
    from pomander.formats.tables import check_table_output

    collection = collection_options.collection(args)
    check_table_output(args.output)
    with Progress() as progress:
        links = collection.link(
            args.pictures,
            reverse=args.reverse,
            filters=collection_options.filters(args),
            max_length=args.max_length,
            limit=args.limit,
            progress=progress,
        )
        first = next(links, None)
        links = chain([first] if first else [], links)
        if args.output or args.json:
            write_results(links, args.output)
        else:
            for link in links:
                print(*link_lines(link), sep="\n")
    if first is None:
        print("No picture and passage are sure enough to share a smell source.", file=sys.stderr)
    return 0
