"""What a new edition costs: `python -m benchmarks.editions OLD NEW`.

The scripted server writes, verifies and embeds, so this measures qacgen's bookkeeping and no model's quality. See
docs/operations.md.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from qacgen_assets.stages import Stage
from qacgen_resources.lake.rows.books import ChapterBlock
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer


def report_run(name: str, home: Home, *arguments: object) -> None:
    home.server.requests.clear()
    report = home.json("run", *arguments, "--book", "book")
    (dataset,), chapters = report["datasets"], report["chapters"]
    drafts = sum(request.prompt.startswith("generator/") for request in home.server.requests)
    print(
        f"{name}: {dataset['items']} of {dataset['requested']} items; {report['usage']['calls']} calls, {drafts} of "
        f"them the generator's; {len(chapters['generated'])} chapters written, {len(chapters['reused'])} reused",
        flush=True,
    )


def report_survivors(home: Home) -> None:
    changes, book = home.json("diff", "book"), home.book("book")
    print(", ".join(f"{len(changes[name])} {name}" for name in ("kept", "moved", "changed", "retired", "added")))
    text = "".join("".join(block.text.split()) for block in book.rows(Stage.PARSED, ChapterBlock))
    retired = {change["id"] for change in changes["retired"]}
    for item in book.versions.named("v1").judged():
        if item.id in retired and all("".join(quote.quote.split()) in text for quote in item.evidence):
            print(f"Retired though its words are still in the book: {item.question_type}, {item.chapter_key}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--per-chapter", default="4")
    parser.add_argument("--chapters", default="all")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ScriptedServer(author) as server:
        home = Home(Path(folder), server)
        report_run(
            "Old edition", home, options.old, "--per-chapter", options.per_chapter, "--chapters", options.chapters
        )
        report_run("New edition", home, options.new)
        report_survivors(home)


if __name__ == "__main__":
    main()
