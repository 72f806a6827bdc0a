"""roberta-base-squad2 on CTranslate2: finds the words of a passage that answer a question, or that none do."""

import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qacgen_resources.model_store import prepared
from qacgen_resources.model_store.bert_layers import fill_encoder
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
    def __init__(self, rows_at_once: int, threads: int) -> None:
        import ctranslate2
        from tokenizers import ByteLevelBPETokenizer

        folder = prepared("roberta-base-squad2-1", REPO, ["vocab.json", "merges.txt", "model.safetensors"], _convert)
        self._tokenizer = ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=rows_at_once, intra_threads=threads
        )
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
    encoder = TransformerEncoderSpec(
        _LAYERS, _HEADS, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    fill_encoder(encoder, weights)
    # RoBERTa counts positions from 2, and has one token type.
    positions = weights["embeddings.position_embeddings.weight"][2:]
    encoder.position_encodings.encodings = positions + weights["embeddings.token_type_embeddings.weight"]
    words = encoder.embeddings[0].weight
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(index) for index in range(len(words))])  # it is given ids, never tokens
    spec.config.unk_token, spec.config.layer_norm_epsilon = "3", 1e-5
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(output))
    np.save(output / "span_head.npy", weights["qa_outputs.weight"])
    for name in ("vocab.json", "merges.txt"):
        shutil.copy(downloads / name, output)
