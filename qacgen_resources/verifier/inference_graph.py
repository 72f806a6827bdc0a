"""Writes DeBERTa-v3's forward pass as an ONNX graph, since CTranslate2 has no DeBERTa."""

from pathlib import Path
from typing import Any

import numpy as np

WIDTH, _HEADS, _HEAD_WIDTH, _LAYERS = 768, 12, 64, 12
_BUCKETS, _MAX_DISTANCE = 256, 512
_RUNTIME_OPS = "com.microsoft"
_TOP_LEVEL = 63  # AVX2 adds two products in 16 bits, which weights of a full 8 bits would overflow


def graph_inputs(embedded: np.ndarray) -> dict[str, np.ndarray]:
    """Near distances between tokens have a bucket each; far ones share buckets on a log scale."""
    positions = np.arange(len(embedded))
    distance, near = positions[:, None] - positions, _BUCKETS // 2
    far = np.log(np.maximum(abs(distance), near) / near) / np.log((_MAX_DISTANCE - 1) / near)
    bucket = np.where(abs(distance) <= near, distance, np.sign(distance) * (np.ceil(far * (near - 1)) + near))
    bucket = np.clip(bucket + _BUCKETS, 0, 2 * _BUCKETS - 1).astype(np.int64)
    first, end = bucket.min(), bucket.max() + 1
    # Indices into a head's flattened table of tokens by buckets, which is quicker to gather from.
    return {
        "embedded": embedded,
        "by_query": positions[:, None] * (end - first) + bucket - first,
        "by_key": positions * (end - first) + bucket - first,
        "first_bucket": np.array([first]),
        "end_bucket": np.array([end]),
    }


def write_graph(weights: dict[str, np.ndarray], path: Path) -> None:
    import onnx
    from onnx import TensorProto, helper

    graph = _Graph(weights)
    relative = weights["encoder.rel_embeddings.weight"]
    relative = (relative - relative.mean(1, keepdims=True)) / np.sqrt(relative.var(1, keepdims=True) + 1e-7)
    relative = relative * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
    hidden = graph.norm("embedded", "embeddings")
    for number in range(_LAYERS):
        layer = f"encoder.layer.{number}"
        attended = graph.attention(hidden, relative, f"{layer}.attention.self")
        if number == _LAYERS - 1:  # only the first token reaches the classifier
            attended, hidden = (graph.op("Gather", part, np.array([0])) for part in (attended, hidden))
        attended = graph.linear_in_8_bits(attended, f"{layer}.attention.output.dense")
        hidden = graph.norm(graph.op("Add", attended, hidden), f"{layer}.attention.output")
        widened = graph.op("Gelu", graph.linear_in_8_bits(hidden, f"{layer}.intermediate.dense"))
        # A few of this product's inputs are huge, and 8 bits would flatten the rest.
        hidden = graph.norm(graph.op("Add", graph.linear(widened, f"{layer}.output.dense"), hidden), f"{layer}.output")
    pooled = graph.op("Gelu", graph.linear(hidden, "pooler.dense"))
    logits = graph.op("Gemm", pooled, weights["classifier.weight"], weights["classifier.bias"], transB=1)

    describe = helper.make_tensor_value_info
    inputs = [describe("embedded", TensorProto.FLOAT, ["tokens", WIDTH])]
    inputs += [describe(name, TensorProto.INT64, ["tokens", "tokens"]) for name in ("by_query", "by_key")]
    inputs += [describe(name, TensorProto.INT64, [1]) for name in ("first_bucket", "end_bucket")]
    whole = helper.make_graph(
        graph.nodes, "deberta", inputs, [describe(logits, TensorProto.FLOAT, [1, 3])], graph.constants
    )
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPS, 1)]
    onnx.save(
        helper.make_model(whole, opset_imports=opsets, ir_version=9),
        path,
        save_as_external_data=True,
        location="weights.bin",
    )


class _Graph:
    """Collects nodes; each method returns the name of its result."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        from onnx import helper, numpy_helper

        result, names = f"n{len(self.nodes)}", []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def norm(self, hidden: str, path: str) -> str:
        scale, bias = (self.weights[f"{path}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", hidden, scale, bias, epsilon=1e-7)

    def linear(self, hidden: str, path: str) -> str:
        product = self.op("MatMul", hidden, self.weights.pop(f"{path}.weight").T)
        return self.op("Add", product, self.weights[f"{path}.bias"])

    def linear_in_8_bits(self, hidden: str, path: str) -> str:
        """The runtime gives all tokens one scale, so each is first brought to the same range."""
        weight = self.weights.pop(f"{path}.weight").T
        steps = abs(weight).max(axis=0) / _TOP_LEVEL
        levels = np.rint(weight / steps).astype(np.int8)
        ranges = self.op("ReduceMax", self.op("Abs", hidden), np.array([1]))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", hidden, ranges), levels, steps, domain=_RUNTIME_OPS)
        return self.op("Add", self.op("Mul", product, ranges), self.weights[f"{path}.bias"])

    def attention(self, hidden: str, relative: np.ndarray, path: str) -> str:
        """The sum of content to content, content to position and position to content."""

        def by_head(part: str) -> str:
            projected = self.linear_in_8_bits(hidden, f"{path}.{part}_proj")
            split = self.op("Reshape", projected, np.array([-1, _HEADS, _HEAD_WIDTH]))
            return self.op("Transpose", split, perm=[1, 0, 2])

        def position_table(part: str) -> np.ndarray:
            table = relative @ self.weights[f"{path}.{part}_proj.weight"].T + self.weights[f"{path}.{part}_proj.bias"]
            return table.reshape(-1, _HEADS, _HEAD_WIDTH).transpose(1, 2, 0)

        def against_positions(content: str, part: str, indices: str) -> str:
            used = self.op("Slice", tables[part], "first_bucket", "end_bucket", np.array([2]))
            flat = self.op("Reshape", self.op("MatMul", content, used), np.array([_HEADS, -1]))
            return self.op("Gather", flat, indices, axis=1)

        # The position tables use the same weights as the content, so they are made before those are freed.
        tables = {part: position_table(part) for part in ("query", "key")}
        query, key, value = by_head("query"), by_head("key"), by_head("value")
        scores = self.op(
            "Sum",
            self.op("MatMul", query, self.op("Transpose", key, perm=[0, 2, 1])),
            against_positions(query, "key", "by_query"),
            against_positions(key, "query", "by_key"),
        )
        shares = self.op("Softmax", self.op("Mul", scores, np.array((3 * _HEAD_WIDTH) ** -0.5, np.float32)))
        merged = self.op("Transpose", self.op("MatMul", shares, value), perm=[1, 0, 2])
        return self.op("Reshape", merged, np.array([-1, WIDTH]))
