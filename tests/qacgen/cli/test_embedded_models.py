"""The whole way on the real writer, verifier and embedder, with no settings, no key and no network."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import openai
import pytest

from qacgen_resources.embedder import ENGLISH, embedded_embedder
from qacgen_resources.llm.embedded.server import embedded_base_url
from qacgen_resources.llm.embedded.weights import gguf_path
from qacgen_resources.verifier import embedded_verifier
from tests.support.gateways import ask, gateway_at
from tests.support.homes import SAMPLE_PDF
from tests.support.installed import Installed

pytestmark = [pytest.mark.writer, pytest.mark.slow]
QACGEN = [sys.executable, "-m", "qacgen"]


def letters(text):
    return re.sub(r"\W", "", text)


def download_models():
    gguf_path("embedded")
    embedded_embedder(ENGLISH).embed(["Rain"])
    models = embedded_verifier().models
    models.yes_no("Is rain wet?")
    models.spans("What is wet?", "Rain is wet.")
    models.inference("Rain is wet.", "Rain is water.")


def test_the_sample_book_yields_verified_items_and_a_second_run_costs_nothing(tmp_path_factory, program):
    def run():
        return json.loads(installed.qacgen("run", "--sample", "--chapters", "1", "--questions", "2", "--json"))

    download_models()
    installed = Installed(tmp_path_factory)
    first = run()
    [dataset] = first["datasets"]
    items = [json.loads(line) for line in (installed.folder / dataset["path"]).read_text(encoding="utf-8").splitlines()]
    assert len(items) == 2
    assert first["usage"]["calls"] >= 2
    for item in items:
        assert item["question"].endswith("?")
        assert (item["metadata"]["model"], item["metadata"]["profile"]) == ("embedded", "lean")
        assert item["citations"]
        for citation in item["citations"]:
            pages = ["-f", str(citation["page"]), "-l", str(citation["page_end"])]
            page = subprocess.check_output([program("pdftotext"), *pages, SAMPLE_PDF, "-"], text=True)
            assert letters(citation["quote"])[:40] in letters(page)
    second = run()
    assert (second["datasets"], second["usage"]["calls"]) == ([dataset | {"new": False}], 0)


def test_a_long_prompt_replaces_the_writer_with_a_wider_one_between_two_requests(tmp_path):
    gateway = gateway_at(None, tmp_path, model="embedded")
    short = ask("What is the capital of France?", max_tokens=12, temperature=0)
    narrow = embedded_base_url("embedded", 1024)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(gateway.chat, short)
        long = gateway.chat(replace(short, max_tokens=1100, stop=("Paris",)))
    assert "Paris" in first.result().text and long.failure is None
    assert embedded_base_url("embedded", 1024) != narrow
    with pytest.raises(openai.APIConnectionError):
        openai.OpenAI(base_url=narrow, api_key="none", max_retries=0).models.list()


def test_serve_model_answers_the_openai_client_under_its_name():
    command = [*QACGEN, "serve-model", "--port", "0", "--context", "512"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, port = re.search(r"http://127\.0\.0\.1:(\d+)/v1", server.stdout.readline()).group(0, 1)
            client = openai.OpenAI(base_url=address, api_key="none")
            assert [model.id for model in client.models.list()] == ["embedded"]
            messages = [{"role": "user", "content": "What is the capital of France?"}]
            reply = client.chat.completions.create(model="embedded", messages=messages, max_tokens=12, temperature=0)
            assert "Paris" in reply.choices[0].message.content
            second = subprocess.run([*QACGEN, "serve-model", "--port", port], capture_output=True, text=True)
            assert (second.returncode, f"Port {port} is in use" in second.stderr) == (2, True)
        finally:
            server.terminate()


def test_serve_model_hands_the_writer_to_the_users_own_llama_server(program):
    command = [*QACGEN, "serve-model", "--port", "0", "--context", "512", "--llama-server", program("llama-server")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            client = openai.OpenAI(base_url=f"{address}/v1", api_key="none", max_retries=20)  # while it loads
            messages = [{"role": "user", "content": "The capital of France?"}]
            grammar = {"grammar": 'root ::= "Rome" | "Paris"'}
            reply = client.chat.completions.create(model="embedded", messages=messages, extra_body=grammar, seed=1)
            assert (reply.model, reply.choices[0].message.content) == ("embedded", "Paris")
            defaults = httpx.get(f"{address}/props", trust_env=False).json()["default_generation_settings"]
            assert (defaults["n_ctx"], defaults["params"]["min_p"]) == (512, pytest.approx(0.3))
        finally:
            server.terminate()
    with pytest.raises(httpx.ConnectError):
        httpx.get(address, trust_env=False)


@pytest.mark.parametrize(("mode", "cause"), [(0o600, "no such program"), (0o700, "cannot be run")])
def test_a_llama_server_that_is_no_program_is_refused(tmp_path, mode, cause):
    (tmp_path / "server").touch(mode)
    command = [*QACGEN, "serve-model", "--port", "0", "--llama-server", tmp_path / "server"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, cause in ended.stderr) == (2, True)
