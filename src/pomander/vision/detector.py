"""Score every source against every window of a picture."""

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import Encoding, unit
from pomander.encoders.windows import SIZE_STARTS
from pomander.vocabulary import Vocabulary


class Detector:
    def __init__(self, vocabulary, ids, directions, biases, centre, size_weights):
        self.sources = [s.id for s in vocabulary if set(vocabulary.kinds(s.id)) & set(ids)]
        self._under = np.array([[s in vocabulary.lineage(i) for i in ids] for s in self.sources])
        self._d, self._b, self._c, self._w = directions, biases, centre, size_weights

    def detect(self, encoding: Encoding) -> tuple[Floats, Floats]:
        responses = unit(unit(encoding.regions) - self._c) @ self._d.T
        own = sigmoid(self._w @ np.maximum.reduceat(responses, SIZE_STARTS) + self._b)
        best = (self._under * own).argmax(axis=1)
        return own[best], responses[:, best]


def sigmoid(logits: Floats) -> Floats:
    """Probabilities from log odds."""
    probabilities: Floats = np.exp(-np.logaddexp(0, -logits))
    return probabilities
