"""The fitted weights that turn features into probabilities."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from pomander.text.rules import DATA

WEIGHTS = DATA / "weights.json"


class LinearModel(NamedTuple):
    """A logistic regression. A feature that it never saw, such as a user's source, weighs 0."""

    bias: float
    weights: Mapping[str, float]

    def probability(self, features: Iterable[str]) -> float:
        """The probability that these features give."""
        logit = self.bias + sum(filter(None, map(self.weights.get, features)))
        return round(1 / (1 + math.exp(-logit)), 4)


class Models(NamedTuple):
    """Whether a passage speaks of smell, and whether it smells of a thing that it names."""

    passage: LinearModel
    mention: LinearModel


@cache
def shipped_models() -> Models:
    """The models that `training/text.py` fitted."""
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Models(*(LinearModel(**stored[name]) for name in Models._fields))
