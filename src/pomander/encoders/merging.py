"""Merge patches that have come to say the same, so that later layers have less to do."""

import numpy as np

from pomander.encoders.checkpoint import WIDTH
from pomander.encoders.graph import Graph, Value


class Patches:
    """Which of a picture's patches each token stands for (after Bolya et al. 2023)."""

    def __init__(self, graph: Graph, grid: int) -> None:
        self._graph = graph
        self._grid = grid
        self._count = grid * grid
        self._members: Value = np.eye(self._count, dtype=np.float32)
        self._sizes: Value = np.ones((self._count, 1), np.float32)
        # Makes a merged token draw as much attention as its patches would have.
        self.attention_bias = ""

    def merge(self, tokens: str, fewer: int) -> str:
        """Average the `fewer` pairs of tokens that lose least by it."""
        op = self._graph.op
        plan = self._plan(self._graph.reshape(tokens, self._count, WIDTH), fewer)
        sizes = op("MatMul", plan, self._sizes)
        shares = op("Div", op("Mul", plan, op("Transpose", self._sizes)), sizes)
        self._count -= fewer
        self._members, self._sizes = op("MatMul", plan, self._members), sizes
        self.attention_bias = op(
            "Expand", op("Log", op("Transpose", sizes)), np.array([1, 1, self._count, self._count])
        )
        return op("MatMul", shares, tokens)

    def spread(self, tokens: str) -> str:
        """Give every patch its token again, in its place in the picture."""
        if not self.attention_bias:
            return tokens
        return self._graph.op("MatMul", self._graph.op("Transpose", self._members), tokens)

    def _plan(self, tokens: str, fewer: int) -> str:
        """A matrix with a one wherever an old token goes into a new one."""
        op, several = self._graph.op, self._graph.op_with_results
        index = np.arange(self._count)
        # Tokens on a chessboard's black squares may move onto white ones, so no merges chain.
        black = (index + index // self._grid) % 2 == 0
        movers, hosts = index[black], index[~black]
        cost = self._cost(tokens, movers, hosts)
        least, host = several("TopK", 2, cost, np.array([1]), largest=0)
        _, order = several("TopK", 2, least, np.array([len(movers)]), axis=0, largest=0)
        order = self._graph.reshape(order, -1)
        moved, kept = several("Split", 2, order, np.array([fewer, len(movers) - fewer]))
        identity = np.eye(self._count, dtype=np.float32)
        joined = op(
            "ScatterND",
            identity[hosts],
            op("Gather", host, moved),
            op("Gather", identity[movers], moved),
            reduction="add",
        )
        return op("Concat", op("Gather", identity[movers], kept), joined, axis=0)

    def _cost(self, tokens: str, movers: Value, hosts: Value) -> str:
        """Ward's criterion. Unlike the cosine, it spares the long vectors that say the most."""
        op = self._graph.op

        def outer(kind: str, column: Value) -> str:
            hosts_row = op("Transpose", op("Gather", column, hosts))
            return op(kind, op("Gather", column, movers), hosts_row)

        squares = outer("Add", op("ReduceSumSquare", tokens, np.array([1])))
        left, right = op("Gather", tokens, movers), op("Gather", tokens, hosts)
        distance = op("Gemm", left, right, squares, alpha=-2.0, transB=1)
        return op("Mul", distance, op("Div", outer("Mul", self._sizes), outer("Add", self._sizes)))
