"""Write an ONNX graph one operator at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Value = str | NDArray[Any]


class Graph:
    """Operators take earlier results by name, or arrays, which become constants."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        """Add an operator and return the name of its result."""
        return self.op_with_results(kind, 1, *inputs, **attributes)[0]

    def op_with_results(
        self, kind: str, count: int, *inputs: Value, **attributes: Any
    ) -> list[str]:
        """Add an operator that has several results."""
        domain, _, kind = kind.rpartition(".")
        results = [f"{kind}_{len(self._nodes)}_{index}" for index in range(count)]
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results

    def reshape(self, value: Value, *shape: int) -> str:
        """Add a Reshape."""
        return self.op("Reshape", value, np.array(shape, np.int64))

    def serialise(self, inputs: Mapping[str, Sequence[int]], outputs: Sequence[str]) -> bytes:
        """The finished model, given the shapes of its float inputs and the names of its results."""
        graph = helper.make_graph(
            self._nodes,
            "pomander",
            [helper.make_tensor_value_info(n, TensorProto.FLOAT, s) for n, s in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        )

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
