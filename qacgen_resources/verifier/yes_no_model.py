"""flan-t5-base on CTranslate2, cut down to answering yes or no."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np

from qacgen_resources.model_store import prepared
from qacgen_resources.model_store.safetensors import read_tensors

REPO = "google/flan-t5-base"
_LAYERS, _HEADS, _MAX_DISTANCE, _MAX_TOKENS = 12, 12, 128, 512
_OUTPUTS = ["<pad>", "</s>", "<unk>", "▁yes", "▁no"]


class YesNoModel:
    def __init__(self, rows_at_once: int, threads: int) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        folder = prepared("flan-t5-base-yes-no-1", REPO, ["tokenizer.json", "model.safetensors"], _convert)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # "</s>" in a book is text.
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.enable_truncation(_MAX_TOKENS, direction="left")
        self._model = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=rows_at_once, intra_threads=threads
        )

    def log_odds(self, prompt: str) -> float:
        """Of "yes" against "no". A prompt that is too long loses its start, so put the question last."""
        tokens = [self._tokenizer.id_to_token(index) for index in self._tokenizer.encode(prompt).ids]
        [result] = self._model.translate_batch(
            [tokens], beam_size=1, max_decoding_length=1, min_decoding_length=0, return_logits_vocab=True
        )
        *_, yes, no = np.array(result.logits[0][0]).ravel()
        return float(yes - no)


def _convert(downloads: Path, output: Path) -> None:
    from ctranslate2.specs import Activation, TransformerSpec
    from tokenizers import Tokenizer

    weights = dict(read_tensors(downloads / "model.safetensors"))
    tokenizer = Tokenizer.from_file(str(downloads / "tokenizer.json"))
    spec = TransformerSpec.from_config(
        _LAYERS, _HEADS, activation=Activation.GELUTanh, ffn_glu=True, relative_attention_bias=True, rms_norm=True
    )
    size = tokenizer.get_vocab_size()
    kept = np.array([tokenizer.token_to_id(token) for token in _OUTPUTS])
    spec.encoder.embeddings[0].weight = weights["shared.weight"][:size]
    spec.decoder.embeddings.weight = weights["shared.weight"][kept]
    spec.decoder.projection.weight = weights["lm_head.weight"][kept]
    _fill_stack(spec.encoder, "encoder", weights)
    _fill_stack(spec.decoder, "decoder", weights)
    weights.clear()
    spec.register_source_vocabulary([tokenizer.id_to_token(index) for index in range(size)])
    spec.register_target_vocabulary(_OUTPUTS)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(output))
    shutil.copy(downloads / "tokenizer.json", output)


def _fill_stack(stack: Any, name: str, weights: dict[str, np.ndarray]) -> None:
    def take(*paths: str) -> np.ndarray:
        return np.concatenate([weights.pop(f"{name}.{path}.weight") for path in paths])

    def fill_attention(attention: Any, path: str, module: str, fused: list[str]) -> None:
        attention.queries_scale = 1.0
        attention.layer_norm.gamma = take(f"{path}.layer_norm")
        for linear, parts in zip(attention.linear, fused, strict=True):
            linear.weight = take(*(f"{path}.{module}.{part}" for part in parts))

    stack.scale_embeddings = False
    stack.layer_norm.gamma = take("final_layer_norm")
    position_bias = take("block.0.layer.0.SelfAttention.relative_attention_bias")
    for number, layer in enumerate(stack.layer):
        block = f"block.{number}.layer"
        fill_attention(layer.self_attention, f"{block}.0", "SelfAttention", ["qkv", "o"])
        layer.self_attention.relative_attention_bias = position_bias
        layer.self_attention.relative_attention_max_distance = np.int32(_MAX_DISTANCE)
        if name == "decoder":
            fill_attention(layer.attention, f"{block}.1", "EncDecAttention", ["q", "kv", "o"])
        feed_forward = f"{block}.{2 if name == 'decoder' else 1}"
        layer.ffn.layer_norm.gamma = take(f"{feed_forward}.layer_norm")
        layer.ffn.linear_0.weight = take(f"{feed_forward}.DenseReluDense.wi_0")
        layer.ffn.linear_0_noact.weight = take(f"{feed_forward}.DenseReluDense.wi_1")
        layer.ffn.linear_1.weight = take(f"{feed_forward}.DenseReluDense.wo")
