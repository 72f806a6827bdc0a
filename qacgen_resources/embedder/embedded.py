"""The embedders that need no key: one for English, one for other languages."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from qacgen_resources.embedder import ENGLISH, MULTILINGUAL
from qacgen_resources.embedder.bert import load_bert
from qacgen_resources.embedder.local_model import LocalModel, load_tokenizer, model_input
from qacgen_resources.embedder.vectors import unit
from qacgen_resources.model_store import prepared

_ONNX_FILES = ("onnx/model.onnx", "tokenizer.json")
Encode = Callable[[str], np.ndarray]


class EmbeddedEmbedder:
    dimensions = 384

    def __init__(self, name: str, load: Callable[[], Encode]) -> None:
        self.name = name
        self._model = LocalModel(load)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        vectors = self._model.run_each([model_input(text) for text in texts])
        return unit(np.array(vectors, np.float32).reshape(len(texts), self.dimensions))


def load_english() -> Encode:
    import onnxruntime

    folder = prepared(f"{ENGLISH}-onnx", f"Xenova/{ENGLISH}", _ONNX_FILES, _keep_files)
    tokenizer = load_tokenizer(folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options, providers=["CPUExecutionProvider"])

    def encode(text: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return encode


def load_multilingual() -> Encode:
    bert = load_bert(f"sentence-transformers/{MULTILINGUAL}")

    def encode(text: str) -> np.ndarray:
        output = bert.encoder.forward_batch([bert.tokenizer.encode(text).ids])
        return np.asarray(output.last_hidden_state)[0].mean(axis=0)

    return encode


def _keep_files(downloads: Path, output: Path) -> None:
    for file in _ONNX_FILES:
        shutil.copyfile(downloads / file, output / Path(file).name)
