"""`pomander evaluate`: score answers against labelled pairs."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from pomander.cli import options

if TYPE_CHECKING:
    from pomander.evaluation import Evaluation
    from pomander.evaluation.metrics import ClassScores, LabelScores


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="pairs with their right labels")
    parser.add_argument("predicted", type=Path, metavar="PREDICTED", help="what `match` wrote")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--report", type=Path, metavar="OUT.html", help="also write a page with the worst errors"
    )
    options.add_images(parser)
    options.add_vocabulary(parser)
    options.add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    from pomander.evaluation import evaluate
    from pomander.formats.output import atomic_output, check_writable
    from pomander.formats.pairs import read_pairs

    if args.report:
        check_writable(args.report, [args.gold, args.predicted, *args.vocabulary])
    gold = read_pairs(args.gold, encoding=args.encoding, required=("subtask1_label",))
    # Pomander writes UTF-8, whatever the gold file's encoding is.
    predicted = read_pairs(args.predicted, encoding="utf-8", required=("subtask1_label",))
    evaluation = evaluate(gold.records, predicted.records, options.vocabulary(args))
    if args.report:
        from pomander.evaluation.report import render_report
        from pomander.formats.locations import Locator

        heading = f"{args.predicted.name} against {args.gold.name}"
        page = render_report(evaluation, Locator(gold.folder, args.images), heading)
        with atomic_output(args.report) as file:
            file.write(page.encode(errors="replace"))
    if args.json:
        print(json.dumps(evaluation.to_json(), indent=2, ensure_ascii=False))
    else:
        _print_tables(evaluation)
    return 0


def _print_tables(evaluation: "Evaluation") -> None:
    overall = evaluation.overall
    print(f"{'':<12}{'Precision':>10}{'Recall':>10}{'F1':>10}{'Support':>10}")
    for label, scores in overall.classes.items():
        print(_class_row(label, scores))
    print(f"{'Accuracy':<12}{overall.accuracy:>30.4f}{overall.pairs:>10}")
    print(f"{'Macro F1':<12}{overall.macro_f1:>30.4f}   95% interval {_interval(overall)}")
    baseline = evaluation.always_no
    print(f"\nAlways NO: accuracy {baseline.accuracy:.4f}, macro F1 {baseline.macro_f1:.4f}")

    if set(evaluation.languages) != {"unstated"}:
        for language, own in evaluation.languages.items():
            summary = f"macro F1 {own.macro_f1:.4f} ({_interval(own)}), accuracy {own.accuracy:.4f}"
            print(f"\n{language}: {summary}")
            for label, scores in own.classes.items():
                print(_class_row(f"  {label}", scores))

    if evaluation.sources:
        print("\nSubtask 2", _class_row("  Sources", evaluation.sources), sep="\n")
    if evaluation.unknown_sources:
        names = ", ".join(f"{name} ({count})" for name, count in evaluation.unknown_sources.items())
        print(f"\nGold sources that the vocabulary lacks, counted as missed: {names}")
    if evaluation.failed:
        print(f"\nFailed or missing answers, counted as wrong: {evaluation.failed}")
    if evaluation.unlabelled:
        print(f"\nGold records without a label, left out: {evaluation.unlabelled}")


def _class_row(name: str, scores: "ClassScores") -> str:
    figures = "".join(f"{figure:>10.4f}" for figure in (scores.precision, scores.recall, scores.f1))
    return f"{name:<12}{figures}{scores.support:>10}"


def _interval(scores: "LabelScores") -> str:
    return "{:.3f} to {:.3f}".format(*scores.interval)
