"""A home with its own config folder, driven through the command line against the scripted server."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from typer.testing import CliRunner

from qacgen.cli.main import app
from qacgen_assets.book import Book
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings import load_settings
from sample_book.build import build_pdf, sample_markdown
from tests.support.scripted_author import cheap_agents

SAMPLE_PDF = Path(__file__).parents[2] / "data_lake/raw/default/sample.pdf"
# These tests are about bookkeeping, so the gates that judge wording are open, and unanswerable items are frequent.
LENIENT = {
    "lean": {"gates": {"concept_coverage": 0, "book_terms": 0, "constitution": 0.1, "composite": 0.1}},
    "generator": {"type_shares": {"calculation": 0, "application": 0, "unanswerable": 30}},
}


def _merged(base, top):
    return base | {key: _merged(base.get(key, {}), new) if isinstance(new, dict) else new for key, new in top.items()}


class Home:
    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.path, self.config = folder / "home", folder / "config"
        self.config.mkdir(parents=True, exist_ok=True)
        self.configure()

    def configure(self, agents=None, **orchestrator):
        (self.config / "agents.yaml").write_text(
            yaml.safe_dump(_merged(cheap_agents(self.server) | LENIENT, agents or {}))
        )
        (self.config / "orchestrator.yaml").write_text(yaml.safe_dump(orchestrator))

    def copy_to(self, folder, server):
        shutil.copytree(self.path, folder / "home")
        return Home(folder, server)

    @property
    def settings(self):
        return load_settings(self.path, self.config)

    def book(self, name="sample", course="default"):
        return Book(Lake(self.settings), BookId(course, name))

    def arguments(self, *arguments):
        return [*map(str, arguments), "--home", str(self.path), "--config", str(self.config)]

    def command(self, *arguments):
        return CliRunner().invoke(app, self.arguments(*arguments))

    def json(self, *arguments, exit_status=0):
        result = self.command(*arguments, "--json", "--debug")
        assert result.exit_code == exit_status, result.stderr
        return json.loads(result.stdout)

    def start(self, *arguments, **options):
        """The command in a process of its own."""
        return subprocess.Popen([sys.executable, "-m", "qacgen", *self.arguments(*arguments)], text=True, **options)

    def run_edition(self, markdown, *arguments):
        path = self.folder / "edition.pdf"
        build_pdf(markdown, path)
        return self.json("run", path, "--book", "sample", *arguments)

    def items(self, version=None, book="sample"):
        versions = self.book(book).versions
        path = (versions.named(version) if version else versions.latest()).folder / "dataset.jsonl"
        return [json.loads(line) for line in path.read_text().splitlines()]

    def instance(self):
        from qacgen_assets.automation.instance import open_instance

        return open_instance(self.path / "dagster")

    def snapshot(self):
        """Every file with its content, or None if there is no home."""
        if not self.path.exists():
            return None
        return {path: path.is_file() and path.read_bytes() for path in self.path.rglob("*")}


def sample_with(old, new):
    """The sample book's source with one change, whatever its line breaks."""
    changed, count = re.subn(r"[\s*]+".join(map(re.escape, old.split())), lambda _: new, sample_markdown(), count=1)
    assert count, f"the sample book's source lacks {old!r}"
    return changed
