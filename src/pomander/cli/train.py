"""`pomander train`: fit a profile to labelled pairs."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli import matcher_options
from pomander.cli.failures import report_failures
from pomander.cli.progress import Progress
from pomander.cli.shell import program, shell_word

if TYPE_CHECKING:
    from pomander.matching.training import Training


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", type=Path, metavar="PAIRS", help="pairs with a subtask1_label")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", required=True, help="the profile's folder"
    )
    matcher_options.add_matcher(parser, "start from this profile instead of the shipped one")


def run(args: argparse.Namespace) -> int:
    from pomander.formats.output import check_writable
    from pomander.formats.pairs import read_pairs
    from pomander.matching.profile import FILE_NAME
    from pomander.matching.training import train

    pairs = read_pairs(
        args.pairs, encoding=args.encoding, required=("image", "text", "subtask1_label")
    )
    matcher = matcher_options.matcher(args)
    args.output.mkdir(parents=True, exist_ok=True)
    check_writable(args.output / FILE_NAME, [args.pairs])
    with Progress() as progress:
        training = train(
            matcher,
            pairs,
            images=args.images,
            language=args.language,
            progress=progress,
        )
    training.profile.save(args.output)
    print_training(training)
    print(f"Use it with: {program()} match PAIRS --profile {shell_word(args.output)}")
    failures = [f"record {number}: {cause}" for number, cause in training.errors.items()]
    return report_failures(failures, len(pairs.records) - training.unlabelled)


def print_training(training: "Training") -> None:
    """Show what fitting gained."""
    profile, before, after = training.profile, training.before, training.after
    rows = [
        ("Macro F1", before.overall.macro_f1, after.overall.macro_f1),
        ("F1 of YES", before.overall.classes["YES"].f1, after.overall.classes["YES"].f1),
        ("Accuracy", before.overall.accuracy, after.overall.accuracy),
    ]
    if profile.method == "sources" and before.sources and after.sources:
        rows.append(("Source F1", before.sources.f1, after.sources.f1))
    print(f"Method '{profile.method}' on {profile.model}, {after.overall.pairs:,} pairs")
    print(f"{'':<12}{'Before':>8}{'After':>8}  (cross-validated)")
    for name, old, new in rows:
        print(f"{name:<12}{old:>8.4f}{new:>8.4f}")
    print(f"Threshold: {profile.threshold:g}")
    if training.unlabelled:
        print(f"Records without a label, left out: {training.unlabelled:,}")
    if after.unknown_sources:
        print(f"Sources that the vocabulary lacks: {', '.join(after.unknown_sources)}")
    if after.overall.macro_f1 <= before.overall.macro_f1:
        print("Fitting gained nothing on these pairs.")
