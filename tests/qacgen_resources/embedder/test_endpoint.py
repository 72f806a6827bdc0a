import numpy as np
import pytest

from qacgen_resources.embedder import open_embedder
from qacgen_resources.embedder.vectors import unit
from qacgen_resources.errors import InputError
from qacgen_resources.llm.connection import Connection
from qacgen_resources.llm.faults import Fault
from qacgen_resources.settings import load_settings
from tests.support.scripted_server import ScriptedServer, error

TEXTS = ["x" * length for length in range(1, 201)]


def by_length(text):
    return [float(len(text)), 100.0]


EXPECTED = unit(np.array([by_length(text) for text in TEXTS]))


def embedder_at(server):
    models = {"embedder": {"model": "their-embedder", "base_url": server.base_url}}
    return open_embedder(load_settings(agents={"models": models}), "en")


def batches(server):
    return [request.body["input"] for request in server.embedding_requests]


def test_a_low_batch_limit_is_found_once_by_halving():
    with ScriptedServer(embed=by_length, max_batch=10) as server:
        embedder = embedder_at(server)
        assert np.allclose(embedder.embed(TEXTS), EXPECTED)
        assert [len(batch) for batch in batches(server) if len(batch) > 10] == [128, 64, 32, 16]
        assert (embedder.name, embedder.dimensions) == ("their-embedder", 2)


def test_no_empty_or_repeated_text_is_sent():
    with ScriptedServer(embed=by_length) as server:
        embedder = embedder_at(server)
        assert embedder.embed([]).size == 0
        assert embedder.embed(["", " \n", "cell", "cell"]).shape == (4, 2)
        embedder.embed(["cell"])
        assert batches(server) == [[".", "cell"]]


def test_passing_faults_change_no_vector():
    with ScriptedServer(embed=by_length, max_batch=10, fault_rate=0.3, stall_seconds=0.05) as server:
        assert np.allclose(embedder_at(server).embed(TEXTS[:40]), EXPECTED[:40])
        assert len(batches(server)) > len({tuple(batch) for batch in batches(server)})


def test_a_text_too_long_for_the_model_is_cut(monkeypatch):
    send = Connection.request

    def with_a_window(connection, route, body):
        too_long = max(map(len, body["input"])) > 600
        return Fault("context_overflow", "too long") if too_long else send(connection, route, body)

    monkeypatch.setattr(Connection, "request", with_a_window)
    with ScriptedServer(embed=by_length) as server:
        assert len(embedder_at(server).embed(["short", "x" * 1000])) == 2
        assert batches(server) == [["short"], ["x" * 562]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_batch": 0}, "cannot embed with `their-embedder` .HTTP 400"),
        ({"embed": lambda text: [0.0, 0.0]}, "zeros or NaN"),
        ({"embed": lambda text: [1.0] * len(text)}, "holds no vectors"),
        ({"api_key": "right"}, "needs a key"),
    ],
)
def test_an_endpoint_that_cannot_embed_is_named_after_a_few_requests(options, message):
    with ScriptedServer(**options) as server:
        with pytest.raises(InputError, match=message):
            embedder_at(server).embed(TEXTS)
        assert len(batches(server)) <= 8


def test_a_text_too_long_for_llama_cpp_is_cut_although_the_status_is_500():
    too_large = error(500, "input (700 tokens) is too large to process. increase the physical batch size")
    with ScriptedServer(embed=by_length) as server:
        handle = server.handle
        server.handle = lambda request: too_large if len(request.body["input"][0]) > 600 else handle(request)
        embedder_at(server).embed(["x" * 1000])
        assert batches(server) == [["x" * 562]]


def test_an_unknown_embedder_is_traced_to_its_own_setting():
    with ScriptedServer() as server:
        server.handle = lambda request: error(404, "No such model")
        with pytest.raises(InputError, match=r"Check the model in `models\.embedder`"):
            embedder_at(server).embed(["cell"])
