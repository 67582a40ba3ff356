"""Precision, recall and F1, of labels and of named sources."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pomander.vocabulary import Vocabulary

LABELS = ("YES", "NO")
RESAMPLES = 2000

# Rows are the gold YES and NO; columns the answers YES, NO and none. Leading axes stack tables.
Confusion = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class ClassScores:
    """How well one class is found. `support` is how often it is the right answer."""

    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def from_counts(cls, right: int, given: int, support: int) -> "ClassScores":
        """From how many were right, of how many given, and of how many to be found."""
        f1 = 2 * right / max(given + support, 1)
        return cls(right / max(given, 1), right / max(support, 1), f1, support)


@dataclass(frozen=True, slots=True)
class LabelScores:
    """The paper's table, with macro F1 and its 95% bootstrap interval."""

    pairs: int
    classes: dict[str, ClassScores]
    accuracy: float
    macro_f1: float
    interval: tuple[float, float]
    confusion: dict[str, dict[str, int]]  # By gold label, then by answer.


def label_scores(gold: Sequence[str], answers: Sequence[str | None]) -> LabelScores:
    """Score answers. A missing one is wrong."""
    table = np.zeros((2, 3))
    for label, answer in zip(gold, answers, strict=True):
        table[LABELS.index(label), LABELS.index(answer) if answer else 2] += 1
    # Resampling the pairs is the same as drawing the table's six cells afresh.
    draws = np.random.default_rng(0).multinomial(len(gold), table.ravel() / len(gold), RESAMPLES)
    low, high = np.quantile(macro_f1(draws.reshape(-1, 2, 3).astype(np.float64)), [0.025, 0.975])
    counts = table.astype(int).tolist()
    return LabelScores(
        pairs=len(gold),
        classes={
            label: ClassScores.from_counts(
                counts[i][i], counts[0][i] + counts[1][i], sum(counts[i])
            )
            for i, label in enumerate(LABELS)
        },
        accuracy=(counts[0][0] + counts[1][1]) / len(gold),
        macro_f1=float(macro_f1(table)),
        interval=(float(low), float(high)),
        confusion={
            label: dict(zip((*LABELS, "failed"), row, strict=True))
            for label, row in zip(LABELS, counts, strict=True)
        },
    )


def macro_f1(tables: Confusion) -> NDArray[np.float64]:
    """The mean of the two classes' F1, for each table."""
    right = np.diagonal(tables, axis1=-2, axis2=-1)
    given_and_wanted = tables.sum(axis=-2)[..., :2] + tables.sum(axis=-1)
    return np.asarray((2 * right / np.maximum(given_and_wanted, 1e-9)).mean(axis=-1))


def source_scores(
    vocabulary: Vocabulary,
    pairs: Iterable[tuple[Collection[str], Collection[str], Collection[str]]],
) -> ClassScores:
    """Score subtask 2, given each pair's gold, unsure and answered sources.

    An answer finer than the gold labels counts as the label above it (`pipe` as `tobacco`). One
    that is unsure, or broader than the pair's (`flower` for `rose`), is neither right nor wrong.
    """

    def lineage(name: str) -> tuple[str, ...]:
        return vocabulary.lineage(name) if name in vocabulary else (name,)

    pairs = list(pairs)
    in_use = {name for gold, unsure, _ in pairs for name in (*gold, *unsure)}
    right = wrong = support = 0
    for gold, unsure, answered in pairs:
        found = {next((up for up in lineage(name) if up in in_use), name) for name in answered}
        excused = {up for name in (*gold, *unsure) for up in lineage(name)}
        right += len(found.intersection(gold))
        wrong += len(found - excused)
        support += len(set(gold))
    return ClassScores.from_counts(right, right + wrong, support)


def precision_recall_curve(
    is_yes: Sequence[bool], scores: Sequence[float | None]
) -> list[tuple[float, float]]:
    """The recall and precision of YES at each threshold, from the highest down."""
    scored = [(score, yes) for score, yes in zip(scores, is_yes, strict=True) if score is not None]
    points, right, wanted = {}, 0, max(sum(is_yes), 1)
    for given, (score, yes) in enumerate(sorted(scored, reverse=True), 1):
        right += yes
        points[score] = (right / wanted, right / given)
    return list(points.values())
