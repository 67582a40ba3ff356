"""The options that choose a matcher, which `match` and `train` share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli import options
from pomander.records import DEFAULT_MODEL

if TYPE_CHECKING:
    from pomander.matching import Matcher


def add_matcher(parser: argparse.ArgumentParser, profile_help: str) -> None:
    """Add the options that `matcher` reads, and those about the pairs file."""
    parser.add_argument(
        "--method",
        choices=("sources", "paper"),
        help="compare smell sources (the default), or embeddings as in the MediaEval 2023 paper",
    )
    options.add_model(
        parser,
        default=None,
        help=f"default: {DEFAULT_MODEL}; for the paper's method, any CLIP or SigLIP "
        "(default: openai/clip-vit-base-patch16)",
    )
    parser.add_argument(
        "--title",
        action=argparse.BooleanOptionalAction,
        help="use the pictures' titles (default: yes, but not in the paper's method)",
    )
    parser.add_argument("--profile", type=Path, metavar="DIR", help=profile_help)
    options.add_images(parser)
    options.add_language(parser)
    options.add_vocabulary(parser)
    options.add_encoding(parser)
    options.add_detail(parser)
    options.add_device(parser)


def matcher(args: argparse.Namespace, threshold: float | None = None) -> "Matcher":
    """The matcher that the options ask for."""
    from pomander.matching import Matcher

    return Matcher(
        options.vocabulary(args),
        method=args.method,
        model=args.model,
        threshold=threshold,
        title=args.title,
        profile=args.profile,
        device=args.device,
        detail=args.detail,
    )
