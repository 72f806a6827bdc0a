"""Turns a SmolLM2 checkpoint's safetensors into a GGUF file, without torch."""

import json
import re
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from qacgen_resources.llm.embedded.quantize import quantize_q4_k
from qacgen_resources.model_store.safetensors import read_tensors


def convert(checkpoint: Path, target: Path) -> None:
    config = _read_json(checkpoint / "config.json")
    architecture = gguf.MODEL_ARCH.LLAMA
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    _add_shape(writer, config)
    _add_vocabulary(writer, checkpoint, config)
    writer.add_chat_template(_read_json(checkpoint / "tokenizer_config.json")["chat_template"])
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for shard in sorted(checkpoint.glob("*.safetensors")):
        for name, weights in read_tensors(shard):
            _add_tensor(writer, str(names.get_name(name, try_suffixes=(".weight",))), weights, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8"))


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _add_vocabulary(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(checkpoint / "tokenizer.json")
    added = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()} | added
    numbers = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([tokens[number] for number in numbers])
    writer.add_token_types([gguf.TokenType.CONTROL if number in added else gguf.TokenType.NORMAL for number in numbers])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_tensor(writer: gguf.GGUFWriter, name: str, weights: np.ndarray, config: dict[str, Any]) -> None:
    if rotated := re.search(r"attn_([qk])\.", name):
        # llama.cpp rotates adjacent pairs of dimensions, where the checkpoint pairs a head's two halves.
        heads = config["num_attention_heads" if rotated[1] == "q" else "num_key_value_heads"]
        weights = weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    if weights.ndim == 1:
        writer.add_tensor(name, weights)
    elif name.startswith("token_embd"):
        # This matrix also picks the next token, where four bits cost the most quality.
        eight_bits = gguf.GGMLQuantizationType.Q8_0
        writer.add_tensor(name, gguf.quants.quantize(weights, eight_bits), raw_dtype=eight_bits)
    else:
        writer.add_tensor(name, quantize_q4_k(weights), raw_dtype=gguf.GGMLQuantizationType.Q4_K)
