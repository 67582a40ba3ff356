"""How the sources that can be seen are related, as masks over them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pomander.encoders.checkpoint import Floats
from pomander.encoders.encoding import unit
from pomander.vocabulary import Vocabulary


class Family:
    """The tree of a vocabulary, for the sources in `ids`."""

    def __init__(self, vocabulary: Vocabulary, ids: Sequence[str]) -> None:
        index = {source: position for position, source in enumerate(ids)}
        itself = np.eye(len(ids), dtype=bool)
        self.kinds = np.zeros_like(itself)  # [a, b]: b is below a.
        for source, position in index.items():
            above = [index[name] for name in vocabulary.lineage(source)[1:] if name in index]
            self.kinds[above, position] = True
        parents = np.array([vocabulary[source].parent or source for source in ids])
        self._parent = np.array([index.get(name, own) for own, name in enumerate(parents)])
        self._kinds = Groups(self.kinds)
        self._siblings = Groups((parents[:, None] == parents) & ~itself & ~self.kinds)

    def blend(self, directions: Floats) -> Floats:
        """Mix each direction with those of its kinds, which say more than "fruit" does."""
        kinds = self.kinds.astype(np.float32)
        return unit(directions + kinds @ directions / kinds.sum(axis=1, keepdims=True).clip(1))

    def context(self, strengths: Floats) -> Floats:
        """For each source, the strength of its best kind, its parent and its best sibling.

        A source stands in for the relatives that it lacks.
        """
        kinds, siblings = self._kinds.highest(strengths), self._siblings.highest(strengths)
        return np.stack([kinds, strengths[self._parent], siblings])


class Groups:
    """The members that each row of a square mask has, or else the row's own index."""

    def __init__(self, mask: NDArray[np.bool_]) -> None:
        rows, self._members = np.nonzero(mask | np.diag(~mask.any(axis=1)))
        self._starts = np.searchsorted(rows, np.arange(len(mask)))

    def highest(self, values: Floats) -> Floats:
        """The highest value in each group."""
        return np.maximum.reduceat(values[self._members], self._starts)
