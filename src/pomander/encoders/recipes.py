"""The three graphs that Pomander runs."""

from pomander.encoders.checkpoint import Checkpoint
from pomander.encoders.dense import Int8Dense
from pomander.encoders.towers import TOKENS_SHAPE, Tower, patches_shape


def build_graph(name: str, weights: Checkpoint) -> bytes:
    """The graph for "text", or for pictures in "float" or "int8"."""
    model = weights.model
    tower = Tower(weights, Int8Dense(model)) if name == "int8" else Tower(weights)
    if name == "text":
        return tower.graph.serialise(TOKENS_SHAPE, [tower.text()])
    embeddings = tower.picture(model.merges if name == "int8" else {})
    return tower.graph.serialise(patches_shape(model), [embeddings])
