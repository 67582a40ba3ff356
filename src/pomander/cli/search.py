"""`pomander search`: find a collection's pictures and passages."""

import argparse
import json
import sys

from pomander.cli import collection_options, options
from pomander.cli.listing import hit_lines

LIMIT = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "query",
        nargs="*",
        metavar="QUERY",
        help="a source's name in any of the six languages, free text, or a passage",
    )
    collection_options.add_collection(parser)
    parser.add_argument("--source", metavar="ID", help="this source, and its narrower kinds")
    parser.add_argument("--passage", metavar="TEXT", help="pictures that smell like this passage")
    parser.add_argument(
        "--image",
        metavar="FILE",
        help="passages that smell like this picture, and similar pictures",
    )
    collection_options.add_filters(parser)
    collection_options.add_min_score(parser, "only hits that score at least this")
    parser.add_argument(
        "--sort", choices=("score", "year"), default="score", help="(default: score)"
    )
    parser.add_argument(
        "--limit",
        type=collection_options.positive,
        metavar="N",
        help=f"how many hits (default: {LIMIT}; with -o, all)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list, best first")
    options.add_output(parser, "write the hits to a .csv, .xlsx, .json or .jsonl file")


def run(args: argparse.Namespace) -> int:
    collection = collection_options.collection(args)
    if args.output:
        from pomander.formats.tables import check_table_output

        check_table_output(args.output)
    question = {
        "query": " ".join(args.query) or None,
        "source": args.source,
        "passage": args.passage,
        "image": args.image,
        "filters": collection_options.filters(args),
        "sort": args.sort,
    }
    results = collection.search(**question, limit=args.limit or LIMIT)
    everything = args.output and not args.limit
    if args.output:
        from pomander.collection.exporting import write_results

        write_results(collection.hits(**question) if everything else results.hits, args.output)
    elif args.json:
        print(json.dumps([hit.to_json() for hit in results.hits], ensure_ascii=False, indent=2))
    else:
        for hit in results.hits:
            print(*hit_lines(hit), sep="\n")
    sys.stdout.flush()
    notes = [results.message] if results.message else []
    if len(results.hits) < results.total and not everything:
        notes.append(f"The first {len(results.hits):,} of {results.total:,}; --limit gives more.")
    if results.mentioned:
        notes.append(
            f"Passages that only mention it: {results.mentioned:,}; --mentions lists them."
        )
    if results.undated:
        notes.append(f"Left out for having no date: {results.undated:,}.")
    for note in notes:
        print(note, file=sys.stderr)
    return 0
