"""`pomander info`: what a collection holds."""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pomander.cli import collection_options, options
from pomander.cli.listing import one_line

if TYPE_CHECKING:
    from pomander.collection import Collection, Info

SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    collection_options.add_collection(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, with all that was skipped")
    parser.add_argument(
        "--decades",
        action="store_true",
        help="give the table of sources per decade, against the words indexed",
    )
    options.add_output(parser, "write that table to a .csv, .xlsx, .json or .jsonl file")
    collection_options.add_filters(parser)


def run(args: argparse.Namespace) -> int:
    from pomander.collection import Filters
    from pomander.errors import InputError

    collection, filters = collection_options.collection(args), collection_options.filters(args)
    if args.decades or args.output:
        from pomander.formats.tables import write_table

        rows = collection.decades(filters)
        write_table(rows, args.output, default=".json" if args.json else ".csv")
    elif filters != Filters():
        raise InputError("The filters narrow the table of --decades.")
    elif args.json:
        print(json.dumps(collection.info().to_json(), ensure_ascii=False, indent=2))
    else:
        print("\n".join(_lines(collection, collection.info())))
    return 0


def _lines(collection: "Collection", info: "Info") -> Iterator[str]:
    vocabulary = collection.vocabulary
    counts = {
        source: count.images + count.passages
        for source, count in collection.source_counts().items()
        if vocabulary[source].smell == "own"
    }
    commonest = sorted(counts, key=lambda source: -counts[source])[:10]
    facts = {
        "Pictures": f"{info.images:,} ({info.undated_images:,} undated)",
        "Documents": f"{info.documents:,} ({info.words:,} words)",
        "Smell passages": f"{info.passages:,} ({info.undated_passages:,} undated)",
        "By language": ", ".join(f"{code} {count:,}" for code, count in info.languages.items()),
        "Mentions only": f"{info.mention_passages:,} passages",
        "Commonest": ", ".join(f"{source} {counts[source]:,}" for source in commonest),
        "Your verdicts": f"{info.source_verdicts:,} on sources, {info.pair_verdicts:,} on pairs",
        "Your sources": ", ".join(info.own_sources),
        "Model": info.model_identity,
        "Vocabulary": info.vocabulary_identity,
        "Format": str(info.format),
    }
    yield from (f"{name:<16}{fact}" for name, fact in facts.items() if fact)
    skipped = sorted(info.skipped, key=lambda skip: not skip.failed)
    lists = {"Inputs": info.inputs, "Skipped": [f"{s.location}: {s.reason}" for s in skipped]}
    for name, entries in lists.items():
        if entries:
            yield f"\n{name} ({len(entries):,})"
            yield from (f"  {one_line(entry)}" for entry in entries[:SHOWN])
        if len(entries) > SHOWN:
            yield "  ... --json lists them all"
