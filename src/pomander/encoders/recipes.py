"""The three graphs that Pomander runs."""

from pomander.encoders.checkpoint import Checkpoint
from pomander.encoders.dense import Int8Dense
from pomander.encoders.towers import PATCHES_SHAPE, TOKENS_SHAPE, Tower

# How many of the 196 tokens the fast graph merges away in each layer.
# Earlier layers would be cheaper to thin, but cannot yet tell a dark horse from its shadow.
_MERGES = {5: 28, 7: 24, 9: 24}


def build_graph(name: str, weights: Checkpoint) -> bytes:
    """The graph for "text", or for pictures in "float" or "int8"."""
    tower = Tower(weights, Int8Dense()) if name == "int8" else Tower(weights)
    if name == "text":
        return tower.graph.serialise(TOKENS_SHAPE, [tower.text()])
    return tower.graph.serialise(PATCHES_SHAPE, [tower.picture(_MERGES if name == "int8" else {})])
