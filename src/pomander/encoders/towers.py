"""SigLIP's picture and text towers as ONNX graphs, each for one input at a time.

One at a time is as fast as a batch on a CPU, and no result can depend on its neighbours.
"""

from collections.abc import Mapping

import numpy as np

from pomander.encoders.checkpoint import HEADS, LAYERS, TEXT_TOKENS, WIDTH, Checkpoint
from pomander.encoders.dense import Dense, float_dense
from pomander.encoders.graph import Graph
from pomander.encoders.merging import Patches
from pomander.encoders.models import Model
from pomander.encoders.windows import WINDOWS, window_shares

INPUT = "input"
TOKENS_SHAPE = {INPUT: (1, TEXT_TOKENS, WIDTH)}


class Tower:
    """The transformer that both towers are made of."""

    def __init__(self, weights: Checkpoint, dense: Dense = float_dense) -> None:
        self.graph = Graph()
        self._weights = weights
        self._dense = dense
        self._grid = weights.model.grid

    def text(self) -> str:
        """Token vectors in, the text's embedding out."""
        op = self.graph.op
        x = op("Add", INPUT, self._weights["text_model.embeddings.position_embedding.weight"])
        x = self._norm(self._encoder(x, "text_model", {}), "text_model.final_layer_norm")
        return self._linear(op("Gather", x, np.array(-1), axis=1), "text_model.head")

    def picture(self, merges: Mapping[int, int]) -> str:
        """Patches in, one embedding a window out. `merges`: how many tokens fewer, by layer."""
        kernel, bias = self._weights.layer("vision_model.embeddings.patch_embedding")
        bias = bias + self._weights["vision_model.embeddings.position_embedding.weight"]
        x = float_dense(self.graph, INPUT, "patches", kernel.reshape(WIDTH, -1), bias)
        x = self._norm(self._encoder(x, "vision_model", merges), "vision_model.post_layernorm")
        pooled = self._linear(self._pool(x), "vision_model.head.attention.out_proj")
        normed = self._norm(pooled, "vision_model.head.layernorm")
        return self.graph.op("Add", pooled, self._mlp(normed, "vision_model.head"))

    def _encoder(self, x: str, tower: str, merges: Mapping[int, int]) -> str:
        op, patches = self.graph.op, Patches(self.graph, self._grid)
        for index in range(LAYERS):
            layer = f"{tower}.encoder.layers.{index}"
            normed = self._norm(x, f"{layer}.layer_norm1")
            x = op("Add", x, self._attention(normed, f"{layer}.self_attn", patches.attention_bias))
            if index in merges:
                x = patches.merge(x, merges[index])
            x = op("Add", x, self._mlp(self._norm(x, f"{layer}.layer_norm2"), layer))
        return patches.spread(x)

    def _attention(self, x: str, name: str, attention_bias: str) -> str:
        weights, biases = zip(
            *(self._weights.layer(f"{name}.{p}_proj") for p in "qkv"), strict=True
        )
        joined = self._dense(self.graph, x, name, np.concatenate(weights), np.concatenate(biases))
        parts = self.graph.op_with_results("Split", 3, joined, axis=-1, num_outputs=3)
        mixed = self.graph.op(
            "com.microsoft.MultiHeadAttention", *parts, "", "", attention_bias, num_heads=HEADS
        )
        return self._linear(mixed, f"{name}.out_proj")

    def _pool(self, x: str) -> str:
        """The pooling head's attention, once for each window, with the rest masked."""
        op, reshape, head = self.graph.op, self.graph.reshape, "vision_model.head"
        to_query, to_key, to_value = np.split(self._weights[f"{head}.attention.in_proj_weight"], 3)
        query_bias, _, value_bias = np.split(self._weights[f"{head}.attention.in_proj_bias"], 3)
        # The query is a constant, so it folds into the keys' weights.
        query = (to_query @ self._weights[f"{head}.probe"].ravel() + query_bias).reshape(HEADS, -1)
        to_logit = np.einsum("hd,hdi->ih", query, to_key.reshape(HEADS, -1, WIDTH))
        logits = op("MatMul", x, to_logit / (WIDTH // HEADS) ** 0.5)
        # A patch on a window's edge draws attention as far as it lies inside.
        shares = window_shares(self._grid)
        outside = np.log(shares, where=shares > 0, out=np.full_like(shares, -1e4))
        attention = op("Softmax", op("Add", op("Transpose", logits, perm=[2, 0, 1]), outside))
        values = self._dense(self.graph, x, f"{head}.attention", to_value, value_bias)
        values = op("Transpose", reshape(values, self._grid**2, HEADS, -1), perm=[1, 0, 2])
        mixed = op("Transpose", op("MatMul", attention, values), perm=[1, 0, 2])
        return reshape(mixed, 1, WINDOWS, WIDTH)

    def _mlp(self, x: str, layer: str) -> str:
        hidden = self.graph.op("com.microsoft.FastGelu", self._linear(x, f"{layer}.mlp.fc1"))
        return self._linear(hidden, f"{layer}.mlp.fc2")

    def _linear(self, x: str, name: str) -> str:
        return self._dense(self.graph, x, name, *self._weights.layer(name))

    def _norm(self, x: str, name: str) -> str:
        return self.graph.op("LayerNormalization", x, *self._weights.layer(name), epsilon=1e-6)


def patches_shape(model: Model) -> dict[str, tuple[int, int, int]]:
    """The picture tower's input."""
    return {INPUT: (1, model.grid**2, WIDTH)}
