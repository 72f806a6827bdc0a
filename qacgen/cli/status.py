"""`qacgen status`."""

from typing import Any

from qacgen.cli.options import Config, Home, Json, print_json
from qacgen.terminal import say, source_in_words, usage_in_words, warn


def status(home: Home = None, config: Config = None, as_json: Json = False) -> None:
    """Show books, chapters, what is stale and why, versions and spending."""
    from qacgen_assets.automation.report import status_report
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.llm.usage import Usage
    from qacgen_resources.settings import load_settings

    lake = Lake(load_settings(home, config)).with_raw_listed()
    for fault in lake.raw_faults():
        warn(fault)
    report = status_report(lake)
    if as_json:
        print_json(report)
    elif not report["books"]:
        say(f"No books in {report['home']}. Add one with `qacgen run FILE`, or try `qacgen run --sample`.")
    else:
        say("\n\n".join("\n".join(_book_lines(book)) for book in report["books"]))
        say("\n" + "\n".join(line for course in report["courses"] for line in _course_lines(course)))
        say(f"\nAll runs in {report['home']}: {usage_in_words(Usage(**report['usage']))}.")


def _course_lines(course: dict[str, Any]) -> list[str]:
    version = f"corpus version {course['corpus_version']}, " if course["corpus_version"] else ""
    lines = [f"Course {course['course']}: {version}with {', '.join(course['sources']) or 'no source yet'}"]
    return lines + [f"  Stale {stale['asset']}: {', '.join(stale['reasons'])}" for stale in course["stale"]]


def _book_lines(book: dict[str, Any]) -> list[str]:
    details = source_in_words(book["kind"] or "book", book["year"], book["examiner"])
    name = f"{book['course']}/{book['book']}" + ("" if details == "book" else f" ({details})")
    lines = [f"{name}: {book['error'] or book['state']}"]
    if book["source"]:
        source = f"{book['source']['file']} ({book['source']['sha256'][:12]})"
        model = f"; model: {book['model']}" if book["model"] else ""
        lines.append(f"  {book['title'] or 'Not read yet'}, from {source}{model}")
    if followed := list(filter(None, (book["weight_by"], book["like"]))):
        lines.append(f"  Its questions follow {' and '.join(followed)}.")
    for chapter in book["chapters"]:
        count = f"{chapter['items']} of {chapter['requested']} items" if chapter["requested"] else "no items asked for"
        number = "" if chapter["chapter"] == chapter["title"] else f"{chapter['chapter']} "
        lines.append(f"  {count:>18}  {number}{chapter['title']}")
    chapters_by_cause: dict[str, list[str]] = {}
    for stale in book["stale"]:
        labels = chapters_by_cause.setdefault(f"{stale['asset']}: {', '.join(stale['reasons'])}", [])
        labels += [stale["chapter"]] if stale["chapter"] else []
    for cause, labels in chapters_by_cause.items():
        lines.append(f"  Stale {cause}" + (f" (chapter {', '.join(labels)})" if labels else ""))
    for version in book["versions"]:
        content = f"{version['items']} of {version['requested']} items, {version['created_at']}"
        lines.append(f"  {version['version']}: {'damaged' if version['damaged'] else content}, {version['path']}")
    return lines
