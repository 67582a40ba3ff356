"""Fit a matcher to labelled pairs, and measure what that gains on pairs held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pomander.errors import InputError
from pomander.evaluation.gold import SourceNames, read_gold
from pomander.evaluation.outcomes import Record
from pomander.evaluation.summary import Evaluation, evaluate
from pomander.formats.pairs import PairsFile
from pomander.matching.fitting import Example, fit
from pomander.matching.matcher import Matcher
from pomander.matching.profile import Profile
from pomander.matching.records import compare_rows
from pomander.records import Progress, no_progress

FOLDS = 5
FEWEST_OF_EACH = 3


@dataclass(frozen=True, slots=True)
class Training:
    """A fitted profile, with the scores before fitting and, cross-validated, after."""

    profile: Profile
    before: Evaluation
    after: Evaluation
    errors: dict[int, str]  # Why labelled records were left out, by their number from 1.
    unlabelled: int


def train(
    matcher: Matcher,
    pairs: PairsFile,
    *,
    images: Path | None = None,
    language: str | None = None,
    progress: Progress = no_progress,
) -> Training:
    """Fit the matcher's profile to the records that have a `subtask1_label`."""
    records = pairs.records
    golds = read_gold(records, SourceNames(matcher.vocabulary))
    labelled = [(row, gold) for row, gold in enumerate(golds) if gold is not None]
    _require_both_labels([gold.label for _, gold in labelled], "")
    found = compare_rows(matcher, pairs, [row for row, _ in labelled], images, language, progress)
    used: list[Record] = []
    examples: list[Example] = []
    errors = {}
    for (row, gold), comparison in zip(labelled, found, strict=True):
        if isinstance(comparison, InputError):
            errors[row + 1] = str(comparison)
        else:
            used.append({**records[row], "id": row})
            examples.append((comparison, gold))
    if errors:
        cause = f" {len(errors)} could not be read. The first: {next(iter(errors.values()))}"
        _require_both_labels([gold.label for _, gold in examples], cause)

    def measure(profiles: Sequence[Profile]) -> Evaluation:
        answers = [
            {"id": record["id"], **profile.decide(comparison).to_json()}
            for record, profile, (comparison, _) in zip(used, profiles, examples, strict=True)
        ]
        return evaluate(used, answers, matcher.vocabulary)

    start, folds, without_fold = matcher.profile, _folds(used), []
    for held_out in range(FOLDS):
        progress("Cross-validating", held_out, FOLDS)
        rest = [example for example, fold in zip(examples, folds, strict=True) if fold != held_out]
        without_fold.append(fit(start, rest, matcher.vocabulary))
    return Training(
        profile=fit(start, examples, matcher.vocabulary),
        before=measure([start] * len(used)),
        after=measure([without_fold[fold] for fold in folds]),
        errors=errors,
        unlabelled=len(records) - len(labelled),
    )


def _folds(records: Sequence[Record]) -> list[int]:
    """Each record's fold. A picture's pairs stay together, if there are enough pictures."""
    pictures = {image: n for n, image in enumerate(dict.fromkeys(r["image"] for r in records))}
    if len(pictures) < FOLDS:
        return [row % FOLDS for row in range(len(records))]
    return [pictures[record["image"]] % FOLDS for record in records]


def _require_both_labels(labels: Sequence[str], cause: str) -> None:
    yes, no = labels.count("YES"), labels.count("NO")
    if min(yes, no) < FEWEST_OF_EACH:
        raise InputError(
            f"Training needs at least {FEWEST_OF_EACH} YES and {FEWEST_OF_EACH} NO pairs, "
            f"and has {yes} and {no}.{cause}"
        )
