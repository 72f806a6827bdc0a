"""A DeBERTa-v3 trained on natural language inference, on ONNX Runtime: does a passage imply a claim?"""

import shutil
from pathlib import Path

import numpy as np

from qacgen_resources.embedder.local_model import load_tokenizer
from qacgen_resources.model_store import prepared
from qacgen_resources.model_store.safetensors import read_tensors
from qacgen_resources.verifier.inference_graph import graph_inputs, write_graph

REPO = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


class InferenceModel:
    def __init__(self, rows_at_once: int, threads: int) -> None:
        """A session runs any number of rows at once, each in its caller's thread."""
        import onnxruntime

        folder = prepared("deberta-v3-base-mnli-fever-anli-2", REPO, ["tokenizer.json", "model.safetensors"], _convert)
        self._tokenizer = load_tokenizer(folder)
        self._words = folder / "words.npy"
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning threads would slow the other embedded models.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])

    def log_odds(self, passage: str, claim: str) -> tuple[float, float]:
        """That the passage implies the claim, and that it contradicts it."""
        # Mapped for each row, so that none of the 200 MB stays in memory.
        embedded = np.load(self._words, mmap_mode="r")[self._tokenizer.encode(passage, claim).ids].astype(np.float32)
        implied, neutral, contradicted = self._session.run(None, graph_inputs(embedded))[0][0]
        return (
            float(implied - np.logaddexp(neutral, contradicted)),
            float(contradicted - np.logaddexp(neutral, implied)),
        )


def _convert(downloads: Path, output: Path) -> None:
    weights = {name.removeprefix("deberta."): value for name, value in read_tensors(downloads / "model.safetensors")}
    np.save(output / "words.npy", weights.pop("embeddings.word_embeddings.weight").astype(np.float16))
    write_graph(weights, output / "model.onnx")
    shutil.copy(downloads / "tokenizer.json", output)
