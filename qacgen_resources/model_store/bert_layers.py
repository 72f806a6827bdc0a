"""Fills a CTranslate2 encoder with the weights that BERT and RoBERTa name alike. Each is freed once it is taken."""

from typing import Any

import numpy as np

Weights = dict[str, np.ndarray]


def fill_encoder(encoder: Any, weights: Weights) -> None:
    """All but the embeddings of positions and token types, in which the two differ."""
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights.pop("embeddings.word_embeddings.weight")
    _fill_norm(encoder.layernorm_embedding, weights, "embeddings")
    for number, layer in enumerate(encoder.layer):
        path, attention = f"encoder.layer.{number}", layer.self_attention
        fused = (f"{path}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(attention.linear[0], weights, *fused)
        fill_linear(attention.linear[1], weights, f"{path}.attention.output.dense")
        _fill_norm(attention.layer_norm, weights, f"{path}.attention.output")
        fill_linear(layer.ffn.linear_0, weights, f"{path}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, weights, f"{path}.output.dense")
        _fill_norm(layer.ffn.layer_norm, weights, f"{path}.output")


def fill_linear(linear: Any, weights: Weights, *paths: str) -> None:
    """Several paths are fused into one layer."""
    linear.weight = np.concatenate([weights.pop(f"{path}.weight") for path in paths])
    linear.bias = np.concatenate([weights.pop(f"{path}.bias") for path in paths])


def _fill_norm(norm: Any, weights: Weights, path: str) -> None:
    norm.gamma, norm.beta = weights.pop(f"{path}.LayerNorm.weight"), weights.pop(f"{path}.LayerNorm.bias")
