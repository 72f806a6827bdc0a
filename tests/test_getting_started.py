"""The commands of docs/getting-started.md, as typed and in order: from the wheel, in an empty folder, offline."""

import json
import re
from types import SimpleNamespace

import httpx
import pytest
import yaml

from qacgen_resources.settings import load_settings
from sample_book.build import build_pdf
from tests.support import manual
from tests.support.installed import Installed
from tests.support.scripted_author import author, cheap_agents
from tests.support.scripted_server import ScriptedServer
from tests.support.services import dead_port, wait_for_port

pytestmark = pytest.mark.slow

BOOK = """# Cold Seas

# 1 Sea Ice

## 1.1 How Ice Forms

Sea water freezes below zero degrees Celsius because dissolved salt hinders the growth of crystals. **Brine** is the
salty liquid that growing floes expel into the ocean beneath them. Old floes taste almost fresh because their brine has
drained away during several summers. Pancake floes acquire raised rims because waves knock them against each other.

## 1.2 How Ice Moves

Pack ice drifts mainly because steady winds drag across its rough upper surface. A **lead** is a long crack of open
water that appears where neighbouring floes pull apart. Pressure ridges pile up because colliding floes crumple along
their edges. Thick snow slows further freezing because trapped pockets insulate the water underneath.
"""


def replace_embedded_models(installed, server):
    """In the installation's defaults, so that no command needs a further option."""
    agents = load_settings(agents=cheap_agents(server)).agents.model_dump(mode="json") | {"profile": "auto"}
    agents["models"]["chat"]["model"] = "embedded"
    (installed.site / "qacgen_resources/shipped/config/agents.yaml").write_text(yaml.safe_dump(agents))


def front_page(installed, command):
    with dead_port() as port:
        command[command.index("--port") + 1] = port
    with installed.serving(*command) as process:
        wait_for_port(port, process)
        page = httpx.get(f"http://127.0.0.1:{port}/", follow_redirects=True, timeout=120, trust_env=False)
        return page.raise_for_status().text


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    installed, printed = Installed(tmp_path_factory), {}
    build_pdf(BOOK, installed.folder / "book.pdf")

    def filled_in(word):
        if word == "ITEM_ID":
            return re.search(r"sample-[0-9a-f]{12}", "".join(printed.values()))[0]
        return server.base_url if "://" in word else word

    with ScriptedServer(author) as server:
        replace_embedded_models(installed, server)
        for language, text in manual.code_blocks(manual.CHECKOUT / "docs/getting-started.md"):
            if language == "yaml":
                (installed.folder / text.split()[1]).write_text(text)
            for program, *words in manual.commands_in(text):
                if program == "qacgen":
                    command = [*map(filled_in, words)]
                    shown = front_page(installed, command) if "--port" in words else installed.qacgen(*command)
                    printed[" ".join(words)] = shown

    def output(start):
        return next(text for command, text in printed.items() if command.startswith(start))

    return SimpleNamespace(folder=installed.folder, output=output, requests=server.requests)


def items_of(followed, book):
    path = followed.folder / "data_lake/datasets/default" / book / "v1/dataset.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_sample_book_gives_two_items_a_chapter_that_are_traced_exported_and_scored(followed):
    items = items_of(followed, "sample")
    assert [item["chapter"] for item in items] == [*"112233"]
    assert followed.output("status").count("2 of 2 items") == 3
    assert any(item["question"] in followed.output("lineage") for item in items)
    golden = map(json.loads, (followed.folder / "golden.jsonl").read_text().splitlines())
    assert [row["user_input"] for row in golden] == [item["question"] for item in items]
    assert all("<html" in (followed.folder / name).read_text() for name in ("exam.html", "report.html"))


def test_the_users_book_follows_the_edited_settings_and_the_named_model(followed):
    assert "Sea Ice" in followed.output("inspect")
    written_by = [(item["metadata"]["model"], item["metadata"]["profile"]) for item in items_of(followed, "book")]
    assert written_by == [("qwen2.5:14b", "thorough")] * 4
    # ragas brings tiktoken and NLTK, which fetch their data when they are used.
    assert any(request.prompt.startswith("ragas/") for request in followed.requests)


def test_the_studio_and_the_dagster_ui_serve_their_pages(followed):
    assert "How Weather Works" in followed.output("studio") and "Cold Seas" in followed.output("studio")
    assert "Dagster" in followed.output("ui")
