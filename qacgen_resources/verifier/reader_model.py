"""roberta-base-squad2 on CTranslate2: finds the words of a passage that answer a question, or that none do."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from qacgen_resources.model_store import prepared, thread_count
from qacgen_resources.model_store.safetensors import read_tensors

REPO = "deepset/roberta-base-squad2"
_LAYERS, _HEADS, _MAX_TOKENS = 12, 12, 512
_START, _SEPARATOR = 0, 2
_MAX_QUESTION_TOKENS, _MAX_SPAN_TOKENS, _SPANS_KEPT = 96, 50, 12


class Span(NamedTuple):
    text: str
    log_odds: float
    """Of this span against there being no answer."""


class ReaderModel:
    def __init__(self) -> None:
        import ctranslate2
        from tokenizers import ByteLevelBPETokenizer

        folder = prepared("roberta-base-squad2-1", REPO, ["vocab.json", "merges.txt", "model.safetensors"], _convert)
        self._tokenizer = ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=thread_count())
        self._head = np.load(folder / "span_head.npy")

    def spans(self, question: str, passage: str) -> list[Span]:
        """The likeliest answers, best first. The passage must hold some text."""
        lead = [_START, *self._tokenizer.encode(question).ids[-_MAX_QUESTION_TOKENS:], _SEPARATOR, _SEPARATOR]
        encoded = self._tokenizer.encode(passage)
        ids, offsets = encoded.ids[: _MAX_TOKENS - len(lead) - 1], encoded.offsets
        hidden = np.array(self._encoder.forward_batch([[*lead, *ids, _SEPARATOR]]).last_hidden_state)[0]
        # The head's bias is the same for a span and for "no answer", so it cancels.
        logits = np.einsum("th,sh->ts", hidden - hidden[0], self._head)[len(lead) : -1]
        odds = logits[:, :1] + logits[:, 1]
        allowed = np.triu(np.tri(len(ids), k=_MAX_SPAN_TOKENS - 1, dtype=bool))
        firsts, lasts = np.nonzero(allowed)
        return [
            Span(passage[offsets[firsts[best]][0] : offsets[lasts[best]][1]].strip(), float(odds[allowed][best]))
            for best in np.argsort(-odds[allowed])[:_SPANS_KEPT]
        ]


def _convert(downloads: Path, output: Path) -> None:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    weights = {name.removeprefix("roberta."): value for name, value in read_tensors(downloads / "model.safetensors")}

    def take(part: str, *paths: str) -> np.ndarray:
        return np.concatenate([weights.pop(f"{path}.{part}") for path in paths])

    def fill_linear(linear: Any, *paths: str) -> None:
        linear.weight, linear.bias = take("weight", *paths), take("bias", *paths)

    def fill_norm(norm: Any, path: str) -> None:
        norm.gamma, norm.beta = take("weight", f"{path}.LayerNorm"), take("bias", f"{path}.LayerNorm")

    encoder = TransformerEncoderSpec(
        _LAYERS, _HEADS, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words = take("weight", "embeddings.word_embeddings")
    # RoBERTa counts positions from 2, and has one token type.
    positions = take("weight", "embeddings.position_embeddings")[2:]
    encoder.position_encodings.encodings = positions + take("weight", "embeddings.token_type_embeddings")
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        path, attention = f"encoder.layer.{number}", layer.self_attention
        fill_linear(attention.linear[0], *(f"{path}.attention.self.{part}" for part in ("query", "key", "value")))
        fill_linear(attention.linear[1], f"{path}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{path}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{path}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{path}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{path}.output")
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(index) for index in range(len(words))])  # it is given ids, never tokens
    spec.config.unk_token, spec.config.layer_norm_epsilon = "3", 1e-5
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(output))
    np.save(output / "span_head.npy", weights["qa_outputs.weight"])
    for name in ("vocab.json", "merges.txt"):
        (output / name).write_bytes((downloads / name).read_bytes())
