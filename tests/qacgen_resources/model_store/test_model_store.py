import hashlib
import json
import os
import random
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.model_store import download, prepared, thread_count
from qacgen_resources.model_store.safetensors import read_tensors

WEIGHTS = random.Random(0).randbytes(200_000)


class Hub(BaseHTTPRequestHandler):
    """Serves one file. The connection drops at byte `server.cut`."""

    def do_HEAD(self):
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(self.server.content))
        self.send_header("ETag", f'"{self.server.etag or hashlib.sha256(self.server.content).hexdigest()}"')
        self.end_headers()

    def do_GET(self):
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.requests.append((asked, self.headers.get("Authorization")))
        start = asked if self.server.ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(self.server.content) - start)
        self.end_headers()
        self.wfile.write(self.server.content[start : self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    vars(server).update(content=WEIGHTS, etag=None, cut=None, ranges=True, status=200, requests=[])
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_TOKEN", "made-up")
    monkeypatch.setenv("QACGEN_MODELS", str(tmp_path / "models"))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    monkeypatch.setattr(download.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(download, "RETRY_SECONDS", 0)
    yield server
    server.shutdown()
    server.server_close()


def copy(downloads, output):
    shutil.copy(downloads / "onnx/weights", output / "model")


def prepare(build=copy):
    return (prepared("tiny", "maker/tiny", ["onnx/weights"], build) / "model").read_bytes()


def interrupt(hub):
    hub.cut = 70_000
    with pytest.raises(QacgenError, match="the download resumes"):
        prepare()
    hub.cut, hub.requests = None, []


def test_a_model_is_announced_fetched_once_and_its_downloads_removed(hub, tmp_path, capsys):
    assert prepare() == prepare() == WEIGHTS
    assert hub.requests == [(0, "Bearer made-up")]
    assert not list(tmp_path.rglob("weights*"))
    out, err = capsys.readouterr()
    assert out == ""
    assert "Downloading maker/tiny (" in err


def test_an_interrupted_download_goes_on_from_its_last_byte(hub):
    interrupt(hub)
    assert prepare() == WEIGHTS
    assert [start for start, _ in hub.requests] == [70_000]


def test_a_server_that_ignores_ranges_still_gives_the_right_file(hub):
    interrupt(hub)
    hub.ranges = False
    assert prepare() == WEIGHTS


def test_bytes_of_an_older_version_are_not_reused(hub):
    interrupt(hub)
    hub.content = WEIGHTS[::-1]
    assert prepare() == WEIGHTS[::-1]


def test_a_damaged_file_is_discarded(hub):
    hub.etag = "0" * 64
    with pytest.raises(QacgenError, match="damaged"):
        prepare()
    hub.etag = None
    assert prepare() == WEIGHTS


def test_a_networks_sign_in_page_is_not_kept_as_the_file(hub):
    hub.content = b"\n<!DOCTYPE html><title>Sign in</title>"
    with pytest.raises(QacgenError, match="a web page"):
        prepare()
    hub.content = WEIGHTS
    assert prepare() == WEIGHTS


def test_a_failed_conversion_leaves_no_model_and_keeps_the_download(hub):
    def fail(downloads, output):
        (output / "model").write_bytes(b"half")
        raise MemoryError

    with pytest.raises(MemoryError):
        prepare(fail)
    assert prepare() == WEIGHTS
    assert len(hub.requests) == 1


def test_runs_that_start_together_download_once(hub):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(prepare, [copy] * 3)) == [WEIGHTS] * 3
    assert len(hub.requests) == 1


def test_a_refusal_names_the_model_and_the_status(hub):
    hub.status = 403
    with pytest.raises(QacgenError, match=r"maker/tiny .* HTTP 403"):
        prepare()


def test_a_proxy_that_cannot_be_used_is_named(hub, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(InputError, match="ALL_PROXY"):
        prepare()


def test_offline_mode_makes_no_request_but_uses_the_hub_cache(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(QacgenError, match="HF_HUB_OFFLINE"):
        prepare()
    cached = tmp_path / "hub/models--maker--tiny"
    (cached / "snapshots/abc/onnx").mkdir(parents=True)
    (cached / "snapshots/abc/onnx/weights").write_bytes(b"cached")
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text("abc")
    assert prepare() == b"cached" == (cached / "snapshots/abc/onnx/weights").read_bytes()
    assert hub.requests == []


def test_an_unusable_models_folder_is_named(hub, tmp_path):
    (tmp_path / "models").write_text("a file")
    with pytest.raises(InputError, match="QACGEN_MODELS"):
        prepare()


def test_the_thread_count_can_be_set_and_must_be_a_number(monkeypatch):
    monkeypatch.setenv("QACGEN_THREADS", "3")
    assert thread_count() == 3
    monkeypatch.setenv("QACGEN_THREADS", "many")
    with pytest.raises(InputError, match="QACGEN_THREADS"):
        thread_count()


def test_the_thread_count_keeps_to_a_containers_cpu_limit(monkeypatch, tmp_path):
    (limit := tmp_path / "cpu.max").write_text("300000 100000")
    moved, real_open, exists = {"/sys/fs/cgroup/cpu.max": limit}, open, os.path.exists
    monkeypatch.delenv("QACGEN_THREADS", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: exists(moved.get(path, path)))
    monkeypatch.setattr("builtins.open", lambda path, *how, **more: real_open(moved.get(path, path), *how, **more))
    assert thread_count() == 3


@pytest.mark.skipif(sys.platform != "linux", reason="only the Linux build uses GNU OpenMP")
@pytest.mark.parametrize(
    ("chosen", "spins"), [({}, 1000), ({"GOMP_SPINCOUNT": "7"}, 7), ({"OMP_WAIT_POLICY": "passive"}, 0)]
)
def test_the_writers_threads_soon_give_up_their_core_unless_the_user_says_otherwise(chosen, spins):
    inherited = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    command = [sys.executable, "-c", "import qacgen_resources.llm.embedded, xllamacpp"]
    environment = {**inherited, **chosen, "OMP_DISPLAY_ENV": "verbose"}
    shown = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr
    assert f"GOMP_SPINCOUNT = '{spins}'" in shown


def test_half_precision_tensors_are_read_as_float32(tmp_path):
    header = json.dumps(
        {
            "__metadata__": {"format": "pt"},
            "brain": {"dtype": "BF16", "shape": [2, 1], "data_offsets": [0, 4]},
            "half": {"dtype": "F16", "shape": [], "data_offsets": [4, 6]},
        }
    ).encode()
    path = tmp_path / "model.safetensors"
    path.write_bytes(len(header).to_bytes(8, "little") + header + bytes.fromhex("c03f 00c0 0038"))
    tensors = dict(read_tensors(path))
    assert {name: tensor.tolist() for name, tensor in tensors.items()} == {"brain": [[1.5], [-2.0]], "half": 0.5}
    assert {tensor.dtype for tensor in tensors.values()} == {np.dtype("float32")}
