"""The reranker, which reads an English query and a passage together."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from qacgen_resources.embedder.bert import CLASSIFIER_FILE, load_bert
from qacgen_resources.embedder.local_model import LocalModel, model_input


def relevance(query: str, texts: Sequence[str]) -> list[float]:
    """For each text, from 0 to 1, how likely it is to answer the query."""
    return _model.run_each([(model_input(query), model_input(text)) for text in texts])


def _load() -> Callable[[tuple[str, str]], float]:
    bert = load_bert("cross-encoder/ms-marco-MiniLM-L6-v2")
    with np.load(bert.folder / CLASSIFIER_FILE) as classifier:
        weight, bias = classifier["weight"], classifier["bias"]

    def score(pair: tuple[str, str]) -> float:
        tokens = bert.tokenizer.encode(*pair)
        output = bert.encoder.forward_batch([tokens.ids], token_type_ids=[tokens.type_ids])
        return 1 / (1 + math.exp(-float(np.asarray(output.pooler_output)[0] @ weight + bias)))

    return score


_model = LocalModel(_load)
