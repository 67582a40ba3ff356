"""The sizes of SigLIP 2 that the image reader is fitted to."""

from collections.abc import Mapping
from typing import NamedTuple

PATCH = 16  # Pixels.


class Model(NamedTuple):
    """One published checkpoint. They differ in their weights, and in how many pixels they see."""

    side: int  # Pixels.
    fingerprint: str  # Of one small tensor, which no two models share.
    # How many tokens the fast graph merges away in each layer.
    # Earlier layers would be cheaper to thin, but cannot yet tell a dark horse from its shadow.
    merges: Mapping[int, int]

    @property
    def name(self) -> str:
        """Its name on the hub."""
        return f"google/siglip2-base-patch{PATCH}-{self.side}"

    @property
    def grid(self) -> int:
        """Patches a side."""
        return self.side // PATCH


MODELS = {
    model.name: model
    for model in (
        Model(224, "dbe1484082d35333", {5: 28, 7: 24, 9: 24}),
        Model(256, "7c04261e45c2bb4f", {5: 56, 7: 40, 9: 32}),
        Model(384, "03a8a65e9fea9a2b", {3: 106, 5: 90, 7: 80, 9: 60}),
    )
}
