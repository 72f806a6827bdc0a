import json

from typer.testing import CliRunner

from qacgen.cli.main import app
from sample_book.build import PDF, SOURCE
from tests.support.sources import PROSE


def inspect(*arguments):
    return CliRunner().invoke(app, ["inspect", *map(str, arguments)])


def test_json_gives_the_outline_and_passages_with_their_pages(tmp_path):
    report = json.loads(inspect(PDF, "--json", "--parser", "native", "--home", tmp_path / "home").stdout)
    assert [report[key] for key in ("title", "language", "pages", "warnings")] == ["How Weather Works", "en", 12, []]
    first = next(chapter for chapter in report["chapters"] if chapter["kind"] == "body")
    assert first | {"sections": first["sections"][:1]} == {
        "number": "1", "title": "Air, Pressure and Heat", "kind": "body", "page": 4,
        "sections": [{"number": "1.1", "title": "The Atmosphere and Its Layers", "page": 4}],
    }  # fmt: skip
    chunk = next(chunk for chunk in report["chunks"] if chunk["text"].startswith("Definition 1.1"))
    keys = ("chapter", "section", "kind", "page", "page_end", "page_label")
    assert [chunk[key] for key in keys] == ["1", "1.2", "definition", 4, 4, "3"]
    assert not (tmp_path / "home").exists()


def test_a_source_without_pages_is_cited_by_section():
    report = json.loads(inspect(SOURCE, "--json").stdout)
    assert report["pages"] is None
    assert {(chunk["page"], chunk["page_end"], chunk["page_label"]) for chunk in report["chunks"]} == {(None,) * 3}
    assert {chunk["section"] for chunk in report["chunks"] if chunk["chapter"] == "2"} >= {"2.1", "2.2", "2.3"}


def test_the_outline_shows_counts_and_warnings_and_keeps_titles_as_text(tmp_path):
    source = tmp_path / "a.md"
    source.write_text(f"# 1 [red]Tides\u202e\n\n{PROSE * 9}\n\n# 2 Drill\n\n## Exercises\n\nWhy?", encoding="utf-8")
    lines = [" ".join(line.split()) for line in inspect(source).stdout.splitlines()]
    assert {"1 [red]Tides 1 1", "2 Drill 1 0", "Exercises 1 0"} <= set(lines)
    assert lines[-1] == "Warning: These chapters have no text that questions can be written from: 2."


def test_a_bad_file_gets_one_line_and_exit_status_2(tmp_path):
    result = inspect(tmp_path / "gone.pdf", "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "gone.pdf: no such file" in result.stderr
