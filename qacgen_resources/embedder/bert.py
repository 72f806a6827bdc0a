"""BERT checkpoints as int8 CTranslate2 encoders, converted without torch."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from qacgen_resources.embedder.local_model import load_tokenizer
from qacgen_resources.model_store import prepared, thread_count
from qacgen_resources.model_store.bert_layers import fill_encoder, fill_linear
from qacgen_resources.model_store.safetensors import read_tensors

if TYPE_CHECKING:
    from ctranslate2 import Encoder
    from tokenizers import Tokenizer

CLASSIFIER_FILE = "classifier.npz"
_CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class Bert:
    folder: Path
    tokenizer: "Tokenizer"
    encoder: "Encoder"


def load_bert(repo: str) -> Bert:
    from ctranslate2 import Encoder

    folder = prepared(f"{repo.rpartition('/')[2]}-int8", repo, _CHECKPOINT_FILES, convert_bert)
    encoder = Encoder(str(folder), compute_type="auto", inter_threads=thread_count(), intra_threads=1)
    return Bert(folder, load_tokenizer(folder), encoder)


def convert_bert(checkpoint: Path, output: Path) -> None:
    """Writes the encoder, its tokenizer and, for a cross-encoder, the classifier that CTranslate2 has no layer for."""
    from ctranslate2.specs import common_spec, transformer_spec

    config = json.loads((checkpoint / "config.json").read_bytes())
    weights = {name.removeprefix("bert."): tensor for name, tensor in read_tensors(checkpoint / "model.safetensors")}
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    spec = transformer_spec.TransformerEncoderModelSpec(
        encoder, pooling_layer=True, pooling_activation=common_spec.Activation.Tanh
    )
    fill_encoder(encoder, weights)
    fill_linear(spec.pooler_dense, weights, "pooler.dense")
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    # The encoder is given token ids, so the vocabulary needs the right size and nothing else.
    spec.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(output))
    shutil.copyfile(checkpoint / "tokenizer.json", output / "tokenizer.json")
    if "classifier.weight" in weights:
        np.savez(output / CLASSIFIER_FILE, weight=weights["classifier.weight"][0], bias=weights["classifier.bias"][0])
