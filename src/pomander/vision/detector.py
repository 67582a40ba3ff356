"""Score every source against every window of a picture."""

from typing import NamedTuple

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import Encoding, unit
from pomander.encoders.windows import SIZE_STARTS
from pomander.vision.family import Family
from pomander.vision.prompts import Embed, prompt_key, prompt_vector
from pomander.vision.weights import Weights
from pomander.vocabulary import Vocabulary

# Windows whose cosines are about this close share a source's attention, which evens out noise.
_TEMPERATURE = 0.05
_TRAILING_COST = 40.0


class Look(NamedTuple):
    """What the prompts alone make of a picture."""

    windows: Floats  # Embeddings, without what all pictures have in common.
    cosines: Floats  # [windows, sources].
    attention: Floats  # Likewise: where each source looks. Each size has an equal share.
    features: Floats  # [4, sources]: each source's strength, then its relatives'.


class Detector:
    """A direction for each source that has prompts, and the arithmetic that gives probabilities."""

    def __init__(self, vocabulary: Vocabulary, weights: Weights, embed: Embed) -> None:
        visible = [source for source in vocabulary if source.prompts]
        self.visible = [source.id for source in visible]
        self._weights = weights
        self._family = Family(vocabulary, self.visible)

        shipped = dict(zip(weights.prompts.tolist(), weights.prompt_vectors, strict=True))
        keys = [prompt_key(source.prompts) for source in visible]
        vectors = [
            shipped[key] if key in shipped else prompt_vector(source.prompts, embed)
            for key, source in zip(keys, visible, strict=True)
        ]
        self.directions = self._family.blend(unit(np.array(vectors) - weights.text_centre))

        self._corrected = weights.own_weight * self.directions
        self._biases = np.full(len(visible), weights.bias)
        fitted = np.isin(self.visible, weights.fitted)
        rows = [weights.fitted.tolist().index(name) for name in np.array(self.visible)[fitted]]
        self._corrected[fitted] += weights.corrections[rows]
        self._biases[fitted] += weights.fitted_biases[rows]

        # Sixty unchecked kinds of flower would be sixty chances to see a flower that is not there,
        # so the nearest fitted source above each is its ceiling. Users' own sources have none.
        lineages = [vocabulary.lineage(source) for source in self.visible]
        self._ceilings = np.arange(len(visible))
        for index in np.flatnonzero(~fitted & np.isin(keys, weights.prompts)):
            above = [name for name in lineages[index] if name in weights.fitted]
            if above and above[0] in self.visible:
                self._ceilings[index] = self.visible.index(above[0])

        self.sources = list(dict.fromkeys(name for lineage in lineages for name in lineage))
        self._shown_by = np.array([[n in lineage for lineage in lineages] for n in self.sources])

    def detect(self, encoding: Encoding) -> tuple[Floats, Floats]:
        """The probability of each of `sources`, and how much it stands out in each window."""
        windows, cosines, attention, features = self.look(encoding)
        logits = (attention * (windows @ self._corrected.T)).sum(axis=0) + self._biases
        logits += self._weights.context_weights @ features[1:]
        # No labels teach a boar from a pig, so such a kind pays for trailing a relative.
        strength, _, parent, sibling = features
        trails_by = (np.maximum(parent, sibling) - strength).clip(0)
        logits -= _TRAILING_COST * trails_by * (self._ceilings != np.arange(len(logits)))
        slope, shift = self._weights.calibration
        own = sigmoid(slope * logits + shift)
        own = np.minimum(own, own[self._ceilings])
        best = (self._shown_by * own).argmax(axis=1)
        # The corrections learn settings too, and would put a horse's box on the sky above it.
        return own[best], cosines[:, best]

    def look(self, encoding: Encoding) -> Look:
        """Everything that does not depend on labels."""
        windows = unit(unit(encoding.regions) - self._weights.picture_centre)
        cosines = windows @ self.directions.T
        sizes = np.split(np.exp(cosines / _TEMPERATURE), SIZE_STARTS[1:])
        attention = np.vstack([size / size.sum(axis=0) for size in sizes]) / len(sizes)
        strengths = (attention * cosines).sum(axis=0)
        features = np.vstack([strengths, self._family.context(strengths)])
        return Look(windows, cosines, attention, features)


def sigmoid(logits: Floats) -> Floats:
    """Probabilities from log odds."""
    probabilities: Floats = np.exp(-np.logaddexp(0, -logits))
    return probabilities
