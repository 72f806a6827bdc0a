import gguf
import numpy as np
import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.llm.embedded.quantize import quantize_q4_k
from qacgen_resources.llm.embedded.weights import gguf_path


def test_the_gguf_package_reads_our_q4_k_back_closer_than_its_own_q4_0():
    weights = np.random.default_rng(0).normal(size=(600, 512)).astype(np.float32)
    weights[0] = 0
    kinds = gguf.GGMLQuantizationType
    ours = gguf.quants.dequantize(quantize_q4_k(weights), kinds.Q4_K)
    theirs = gguf.quants.dequantize(gguf.quants.quantize(weights, kinds.Q4_0), kinds.Q4_0)
    assert not ours[0].any()
    assert np.mean((ours - weights) ** 2) < np.mean((theirs - weights) ** 2)


def test_a_users_model_must_be_a_gguf_file(tmp_path):
    path = tmp_path / "model.gguf"
    with pytest.raises(InputError, match="No such file"):
        gguf_path(str(path))
    path.write_text("<html>")
    with pytest.raises(InputError, match="not a GGUF file"):
        gguf_path(str(path))
