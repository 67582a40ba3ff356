"""The options that several commands share."""

import argparse
from pathlib import Path

from pomander.records import DEFAULT_MODEL, LANGUAGES
from pomander.vocabulary import Vocabulary, builtin_vocabulary


def add_output(parser: argparse.ArgumentParser, help: str, *, required: bool = False) -> None:
    """`-o`, as `args.output`."""
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", required=required, help=help)


def add_vocabulary(parser: argparse.ArgumentParser) -> None:
    """`--vocabulary`, as a list of paths. `vocabulary(args)` loads them."""
    parser.add_argument(
        "--vocabulary",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="add your own sources from a CSV or SKOS file (may be repeated)",
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """`--encoding`."""
    parser.add_argument(
        "--encoding",
        type=_text_encoding,
        default="utf-8",
        metavar="NAME",
        help="how text files and tables are encoded, such as cp1252 (default: utf-8)",
    )


def add_language(parser: argparse.ArgumentParser, help: str | None = None) -> None:
    """`--language`, as one of `LANGUAGES` or None."""
    meaning = help or "the language of texts that state none (default: detect it)"
    parser.add_argument(
        "--language", type=_language, metavar="CODE", help=f"{meaning}: {', '.join(LANGUAGES)}"
    )


def add_model(
    parser: argparse.ArgumentParser, default: str | None = DEFAULT_MODEL, help: str | None = None
) -> None:
    """`--model`."""
    parser.add_argument(
        "--model",
        default=default,
        metavar="NAME_OR_DIR",
        help=help
        or f"the model that reads pictures (default: {DEFAULT_MODEL}; "
        "ending in 224 it is faster, in 384 more accurate)",
    )


def add_device(parser: argparse.ArgumentParser) -> None:
    """`--device`."""
    parser.add_argument(
        "--device", choices=("cpu", "cuda"), default="cpu", help="where models run (default: cpu)"
    )


def add_detail(parser: argparse.ArgumentParser) -> None:
    """`--detail`."""
    parser.add_argument(
        "--detail",
        action="store_true",
        help="look closely at pictures: finds more small things, takes five times as long",
    )


def add_images(parser: argparse.ArgumentParser) -> None:
    """`--images`."""
    parser.add_argument(
        "--images",
        type=Path,
        metavar="DIR",
        help="look for each picture in this folder first, by its file name",
    )


def vocabulary(args: argparse.Namespace) -> Vocabulary:
    """The built-in sources, with those of `--vocabulary`."""
    if not args.vocabulary:
        return builtin_vocabulary()
    from pomander.formats.vocabularies import load_vocabulary

    return load_vocabulary(args.vocabulary, encoding=getattr(args, "encoding", "utf-8"))


def probability(value: str) -> float:
    """The `type` of an option that takes a number from 0 to 1."""
    if not 0 <= float(value) <= 1:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and 1")
    return float(value)


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"'{name}' is not a text encoding") from None
    return name


def _language(value: str) -> str | None:
    from pomander.formats.languages import parse_language

    return parse_language(value)
