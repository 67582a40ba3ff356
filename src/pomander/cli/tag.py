"""`pomander tag`: the smell sources of pictures, documents or records."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from pomander.cli import options
from pomander.cli.failures import report_failures
from pomander.cli.progress import Progress
from pomander.records import LIKELY


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="pictures, documents, their URLs, folders, or tables with a text or image column",
    )
    options.add_output(
        parser, "a .jsonl, .json, .csv or .xlsx file (default: JSON Lines on stdout)"
    )
    parser.add_argument(
        "--min-score",
        type=options.probability,
        default=LIKELY,
        metavar="X",
        help=f"list the sources that are at least this probable (default: {LIKELY})",
    )
    options.add_images(parser)
    options.add_language(parser)
    options.add_vocabulary(parser)
    options.add_encoding(parser)
    options.add_model(parser)
    options.add_detail(parser)
    options.add_device(parser)


def run(args: argparse.Namespace) -> int:
    from pomander.formats.tables import check_table_output, write_table
    from pomander.matching.tagging import Tagger

    check_table_output(args.output, [*args.inputs, *args.vocabulary])
    tagger = Tagger(
        options.vocabulary(args),
        min_score=args.min_score,
        language=args.language,
        encoding=args.encoding,
        model=args.model,
        device=args.device,
        detail=args.detail,
    )
    failures: list[str] = []
    total = 0

    def counted(lines: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        nonlocal total
        for line in lines:
            total += 1
            if error := line.get("error"):
                failures.append(error if str(line["id"]) in error else f"{line['id']}: {error}")
            yield line

    with Progress() as progress:
        lines = tagger.tag(*args.inputs, images=args.images, progress=progress)
        write_table(counted(lines), args.output, default=".jsonl")
    if not total:
        print("pomander: there is no picture, smell passage or record in that.", file=sys.stderr)
    return report_failures(failures, total)
