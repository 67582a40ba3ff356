"""The fitted weights that turn features into probabilities."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from pomander.text.rules import DATA

WEIGHTS = DATA / "weights.json"
CARRIED = "logit of the mention"


class LinearModel(NamedTuple):
    """A logistic regression. A feature that it never saw, such as a user's source, weighs 0."""

    bias: float
    weights: Mapping[str, float]

    def logit(self, features: Iterable[str], carried: float = 0.0) -> float:
        """The log-odds that these features give, with those of an earlier model."""
        total = sum(filter(None, map(self.weights.get, features)))
        return self.bias + total + carried * self.weights.get(CARRIED, 0.0)


class Models(NamedTuple):
    """One model for each question that the reader asks."""

    passage: LinearModel  # Does the passage speak of smell?
    mention: LinearModel  # Are these words what is smelled?
    source: LinearModel  # Given its best mention, does the passage smell of this source?
    labelled: frozenset[str]  # The sources, with their kinds, on which the last was fitted.

    def concept(self, lineage: Iterable[str]) -> str | None:
        """The nearest labelled source in a lineage."""
        return next((source for source in lineage if source in self.labelled), None)


def probability(logit: float) -> float:
    """The probability that has these log-odds."""
    return round(1 / (1 + math.exp(-logit)), 4)


@cache
def shipped_models() -> Models:
    """The models that `training/text.py` fitted."""
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    passage, mention, source = (LinearModel(**stored[name]) for name in Models._fields[:3])
    return Models(passage, mention, source, frozenset(stored["labelled"]))
