"""A dense layer in a graph, in float or in int8."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from pomander.encoders.checkpoint import Floats
from pomander.encoders.graph import Graph
from pomander.encoders.models import Model

# Takes the graph, the input, the layer's name, its weight [out, in] and its bias.
Dense = Callable[[Graph, str, str, Floats, Floats], str]

# Without VNNI, x86 adds pairs of products in 16 bits, which weights of a full 8 bits overflow.
_LARGEST_WEIGHT = 63
_SPIKE = 20.0
_FLOAT_CHANNELS = 32


def activations_path(model: Model) -> Path:
    """The file that says what each layer's inputs are like."""
    return Path(__file__).with_name("data") / f"activations-{model.side}.npz"


def float_dense(graph: Graph, x: str, name: str, weight: Floats, bias: Floats) -> str:
    """The layer as it was trained."""
    return graph.op("Add", graph.op("MatMul", x, weight.T), bias)


class Int8Dense:
    """The layer in int8, arranged around what its inputs are like on real pictures.

    All of a layer's inputs share one scale, so a few large channels would round the others away.
    Each channel is therefore centred and shrunk, and the weights make up for it. The few neurons
    that spike to hundreds of times the rest are beyond that remedy, and stay in float.
    """

    def __init__(self, model: Model) -> None:
        with np.load(activations_path(model)) as layers:
            self._activations = {name: layers[name].astype(np.float32) for name in layers}

    def __call__(self, graph: Graph, x: str, name: str, weight: Floats, bias: Floats) -> str:
        mean, usual_peak, highest = self._activations[name]
        weight = weight.T
        # GELU's outputs are mostly zero, which centring would spoil, and their peaks vary more.
        sparse = name.endswith("fc2")
        spread = (usual_peak + np.median(usual_peak) / 10) / np.sqrt((weight**2).mean(axis=1))
        spread **= 0.3 if sparse else 0.5
        shrink, scaled = 1 / spread, weight * spread[:, None]

        spikes = None
        if sparse and highest.max() > _SPIKE:
            channels = np.argsort(-highest, kind="stable")[:_FLOAT_CHANNELS]
            spikes = graph.op("MatMul", graph.op("Gather", x, channels, axis=-1), weight[channels])
            shrink[channels] = scaled[channels] = mean[channels] = 0

        step = np.abs(scaled).max(axis=0) / _LARGEST_WEIGHT
        rounded = np.round(scaled / step)
        # The mean input goes through the exact weights, so rounding adds no bias.
        bias = bias + mean @ weight
        if sparse:
            bias -= (mean * shrink) @ (rounded * step)
        else:
            x = graph.op("Sub", x, mean)
        x = graph.op("Mul", x, shrink)
        y = graph.op(
            "com.microsoft.DynamicQuantizeMatMul", x, rounded.astype(np.int8), step, "", bias
        )
        return graph.op("Add", y, spikes) if spikes else y
