"""All the figures of an evaluation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pomander.evaluation.metrics import ClassScores, LabelScores, label_scores, source_scores
from pomander.evaluation.outcomes import Outcome, Record, join
from pomander.vocabulary import Vocabulary, builtin_vocabulary


@dataclass(frozen=True, slots=True)
class Evaluation:
    """How answers compare with the gold labels. A failed or missing answer counts as wrong."""

    overall: LabelScores
    languages: dict[str, LabelScores]
    always_no: LabelScores
    sources: ClassScores | None  # Subtask 2; None if the gold records name no sources.
    unknown_sources: dict[str, int]  # Gold names that the vocabulary lacks, with their counts.
    failed: int
    unlabelled: int  # Gold records without a label, which are left out.
    outcomes: Sequence[Outcome] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """What `pomander evaluate --json` prints."""
        return {
            **asdict(self.overall),
            "failed": self.failed,
            "unlabelled": self.unlabelled,
            "languages": {name: asdict(scores) for name, scores in self.languages.items()},
            "always_no": {"accuracy": self.always_no.accuracy, "macro_f1": self.always_no.macro_f1},
            "sources": asdict(self.sources) if self.sources else None,
            "unknown_sources": self.unknown_sources,
        }


def evaluate(
    gold: Sequence[Record], predicted: Sequence[Record], vocabulary: Vocabulary | None = None
) -> Evaluation:
    """Score the records that `match` wrote against the same pairs with their right labels."""
    vocabulary = vocabulary or builtin_vocabulary()
    outcomes = join(gold, predicted, vocabulary)
    named = Counter(name for outcome in outcomes for name in outcome.gold.sources)
    answered = ((one.gold.sources, one.gold.unsure, one.sources) for one in outcomes)
    return Evaluation(
        overall=_scores(outcomes),
        languages={
            language: _scores([outcome for outcome in outcomes if outcome.language == language])
            for language in sorted({outcome.language for outcome in outcomes})
        },
        always_no=label_scores([one.gold.label for one in outcomes], ["NO"] * len(outcomes)),
        sources=source_scores(vocabulary, answered) if named else None,
        unknown_sources={name: n for name, n in named.most_common() if name not in vocabulary},
        failed=sum(outcome.label is None for outcome in outcomes),
        unlabelled=len(gold) - len(outcomes),
        outcomes=outcomes,
    )


def _scores(outcomes: Sequence[Outcome]) -> LabelScores:
    return label_scores([one.gold.label for one in outcomes], [one.label for one in outcomes])
