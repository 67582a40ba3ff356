"""`pomander match`: answer for a file of pairs, or for one pair."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli import matcher_options, options
from pomander.cli.failures import report_failures
from pomander.cli.progress import Progress
from pomander.errors import InputError

if TYPE_CHECKING:
    from pomander.formats.pairs import PairsFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        nargs="?",
        type=Path,
        metavar="PAIRS",
        help="records with a text and an image: JSON, JSON Lines, CSV or XLSX",
    )
    parser.add_argument("--text", type=_passage, help="a passage, instead of PAIRS")
    parser.add_argument("--image", metavar="PATH_OR_URL", help="the picture to compare it with")
    parser.add_argument("--image-title", metavar="TITLE", help="that picture's title")
    options.add_output(
        parser, "a .json, .jsonl, .csv, .tsv or .xlsx file (default: JSON on stdout)"
    )
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="X",
        help="answer YES from this score up: a probability, or a cosine in the paper's method",
    )
    matcher_options.add_matcher(parser, "use what `pomander train` fitted")


def run(args: argparse.Namespace) -> int:
    from pomander.formats.pairs import write_pairs
    from pomander.formats.tables import check_table_output
    from pomander.matching.profile import FILE_NAME
    from pomander.matching.records import match_pairs

    inputs = [args.pairs, args.image, args.profile and args.profile / FILE_NAME, *args.vocabulary]
    check_table_output(args.output, filter(None, inputs))
    pairs = _pairs(args)
    matcher = matcher_options.matcher(args, args.threshold)
    if matcher.borrowed_from:
        print(
            f"pomander: the threshold {matcher.profile.threshold:g} is that of "
            f"{matcher.borrowed_from}. `pomander train` fits one to this model.",
            file=sys.stderr,
        )
    with Progress() as progress:
        records = match_pairs(
            matcher, pairs, images=args.images, language=args.language, progress=progress
        )
    if args.pairs is None and "error" in records[0]:
        raise InputError(records[0]["error"])
    if args.pairs is None and args.output is None:
        print(json.dumps(records[0], indent=2, ensure_ascii=False))
    else:
        write_pairs(records, args.output, pairs)
    failures = [
        f"record {number}: {record['error']}"
        for number, record in enumerate(records, 1)
        if "error" in record
    ]
    return report_failures(failures, len(records))


def _passage(text: str) -> str:
    # Python keeps undecodable bytes as surrogates, and a word with one in it would be missed.
    if any("\udc80" <= character <= "\udcff" for character in text):
        raise argparse.ArgumentTypeError("this is not UTF-8. Convert it, or put it in a pairs file")
    return text


def _pairs(args: argparse.Namespace) -> "PairsFile":
    from pomander.formats.pairs import PairsFile, read_pairs

    given = {"image": args.image, "text": args.text, "title": args.image_title}
    record = {key: value for key, value in given.items() if value is not None}
    if args.pairs is not None and not record:
        return read_pairs(args.pairs, encoding=args.encoding)
    if args.pairs is None and "text" in record and "image" in record:
        return PairsFile([record], Path(), envelope={})
    raise InputError("Give either a file of pairs, or both --text and --image.")
