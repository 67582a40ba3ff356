"""The fitted part of the `sources` method: from shared sources to the probability of a match.

Each reader's probability is rescaled on the logit scale. In a passage that speaks of a smell, their
product is the probability that one source is shared. A pair matches if any source is, or for a
reason that neither reader found.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pomander.matching.pairs import Comparison
from pomander.matching.shared import Evidence
from pomander.records import LIKELY

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Calibration:
    """The defaults take both readers at their word."""

    text_slope: float = 1.0
    text_bias: float = 0.0
    image_slope: float = 1.0
    image_bias: float = 0.0
    unexplained: float = 0.02  # The probability of a match when nothing shared was found.
    source_biases: Mapping[str, float] = field(default_factory=dict)

    def source_scores(self, comparison: Comparison) -> list[float]:
        """The probability that each of the comparison's sources is really shared."""
        shared = comparison.shared
        biases = np.array([self.source_biases.get(evidence.source, 0.0) for evidence in shared])
        smelled, seen = self.rescale(reader_logits(shared), biases)
        return [float(score) for score in smelled * seen * smell_weight(comparison)]

    def rescale(self, logits: Floats, biases: Floats) -> tuple[Floats, Floats]:
        """The text's and the picture's probabilities, from `reader_logits`."""
        return (
            sigmoid(self.text_slope * logits[:, 0] + self.text_bias + biases),
            sigmoid(self.image_slope * logits[:, 1] + self.image_bias + biases),
        )

    def pair_score(self, source_scores: Sequence[float]) -> float:
        """The probability of a match."""
        unmatched = 1 - self.unexplained
        for score in source_scores:
            unmatched *= 1 - score
        return 1 - unmatched


def smell_weight(comparison: Comparison) -> float:
    """1 for a smell passage, and falling quickly to 0 for an ordinary sentence.

    Labelled pairs hold only smell passages, so fitting learns to trust any mention in them.
    """
    smell = comparison.passage.smell_score if comparison.passage else 1.0
    return min(1.0, smell / LIKELY) ** 4


def reader_logits(shared: Sequence[Evidence]) -> Floats:
    """A row for each source: how sure the text reader is, and how sure the image reader."""
    # The picture's share comes from the product, which counts a pipe in a cigar's favour.
    rows = [(one.mention.score, one.score / max(one.mention.score, 1e-9)) for one in shared]
    scores = np.clip(np.array(rows, dtype=np.float64).reshape(-1, 2), 0.001, 0.999)
    return np.log(scores / (1 - scores))


def sigmoid(logits: Floats) -> Floats:
    """From logits to probabilities."""
    return 0.5 + 0.5 * np.tanh(logits / 2)
