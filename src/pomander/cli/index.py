"""`pomander index`: read pictures and books into a collection."""

import argparse
import sys
from contextlib import redirect_stdout

from pomander.cli import collection_options, options
from pomander.cli.failures import report_failures
from pomander.cli.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="folders, pictures, documents, catalogues (CSV, XLSX), IIIF manifests, or their URLs",
    )
    collection_options.add_collection(parser)
    parser.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="name a catalogue's column, such as title=Titel (may be repeated)",
    )
    options.add_language(parser)
    options.add_encoding(parser)
    options.add_vocabulary(parser)
    parser.add_argument(
        "--forget-vocabulary", action="store_true", help="drop the sources added in earlier runs"
    )
    parser.add_argument(
        "--forget",
        action="append",
        default=[],
        metavar="INPUT",
        help="remove what came from this folder, file or manifest (may be repeated)",
    )
    options.add_model(parser, None, "the model that reads pictures (default: the collection's)")
    parser.add_argument(
        "--verdicts-from",
        metavar="DIR",
        help="start a new collection with this one's verdicts and own sources",
    )
    options.add_detail(parser)
    options.add_device(parser)
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="read on a Ray cluster: `auto`, or the head's HOST:PORT"
    )


def run(args: argparse.Namespace) -> int:
    collection = collection_options.collection(args)
    # Ray prints its notices on stdout.
    with Progress() as progress, redirect_stdout(sys.stderr):
        report = collection.index(
            args.inputs,
            vocabulary=options.vocabulary(args),
            forget_vocabulary=args.forget_vocabulary,
            forget=args.forget,
            columns=dict(args.column) or None,
            encoding=args.encoding,
            language=args.language,
            model=args.model,
            verdicts_from=args.verdicts_from,
            device=args.device,
            detail=args.detail,
            ray=args.ray,
            progress=progress,
        )
    failures = [f"{skip.location}: {skip.reason}" for skip in report.skipped if skip.failed]
    done = report.added + report.changed + report.renamed + report.described + report.unchanged
    code = report_failures(failures, done + len(failures))
    names = ("added", "changed", "renamed", "described", "removed", "unchanged", "reread")
    parts = [f"{getattr(report, name):,} {name}" for name in names if getattr(report, name)]
    if report.skipped:
        parts.append(f"{len(report.skipped):,} skipped (`pomander info` says why)")
    size = collection.summary()
    print(
        f"Files: {', '.join(parts) or 'none'}.\n"
        f"Now in the collection: pictures {size.images:,}, documents {size.documents:,}, "
        f"smell passages {size.passages:,}.",
        file=sys.stderr,
    )
    if args.inputs and not (done or report.removed or failures):
        print("pomander: there is no picture or document in that.", file=sys.stderr)
        return 2
    return code


def _column(value: str) -> tuple[str, str]:
    role, _, header = value.partition("=")
    if not role.strip() or not header.strip():
        raise argparse.ArgumentTypeError(f"'{value}' is not ROLE=HEADER, such as title=Titel")
    return role.strip(), header.strip()
