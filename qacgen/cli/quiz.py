"""`qacgen quiz`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from qacgen.cli.options import Config, Course, Home, Json, names_a_folder, print_json
from qacgen.cli.requests import BaseUrl, MaxCalls, MaxCost, Model, Profile, notes_on, place_of, refusal
from qacgen.terminal import say, usage_in_words
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    from qacgen_assets.quizzes.rows import Quiz
    from qacgen_resources.lake.home import Lake


def quiz(
    request: Annotated[list[str], Argument(metavar="REQUEST", help='Such as "five easy MCQs on osmosis".')],
    course: Course = None,
    format_name: Annotated[str | None, Option("--format", metavar="F", help="Export it too, as `export` does.")] = None,
    out: Annotated[str | None, Option(metavar="PATH", help="The export's file or folder.")] = None,
    force: Annotated[bool, Option("--force", help="Replace files that are not unchanged exports.")] = False,
    fresh: Annotated[bool, Option("--fresh", help="Reuse no item that the course already has.")] = False,
    strict: Annotated[bool, Option("--strict", help="Let no other difficulty, level or type stand in.")] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    profile: Profile = None,
    max_cost: MaxCost = None,
    max_calls: MaxCalls = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Write the items that a request in plain words asks for, verify them, and put them in the review queue."""
    from qacgen.course import find_course
    from qacgen.progress_display import ProgressDisplay
    from qacgen_assets.choices import with_caps
    from qacgen_assets.exports.exporting import check_out
    from qacgen_assets.quizzes.launching import make_quiz
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    if (format_name is None) != (out is None) or (out is not None and out.strip() in ("", "-")):
        raise InputError("To export the quiz, give both --format and --out, with the name of a file or a folder.")
    lake = Lake(with_caps(load_settings(home, config), max_cost, max_calls))
    if format_name is not None and out:
        check_out(lake, format_name, Path(out), force=force, out_is_folder=names_a_folder(out))
    options = {"model": model, "base_url": base_url, "profile": profile}
    with ProgressDisplay() as display:
        made = make_quiz(
            lake,
            find_course(lake, course),
            " ".join(request),
            display,
            options=options,
            fresh=fresh,
            closest=not strict,
        )
    files: list[Path] = []
    try:
        if made.items and format_name and out:
            made, files = _exported(lake, made, format_name, out, force)
    finally:
        # The quiz is kept even if its export fails, so it is shown either way.
        if as_json:
            print_json({**made.model_dump(mode="json"), "files": [str(path.absolute()) for path in files]})
        else:
            say("\n".join(_shown(made, files)) if made.status == "made" else refusal(made))
    if made.status == "made" and not made.items:
        raise Exit(1)


def _exported(lake: "Lake", made: "Quiz", format_name: str, out: str, force: bool) -> tuple["Quiz", list[Path]]:
    from qacgen_assets.exports import exporting
    from qacgen_assets.quizzes.reviewed import quiz_versions

    versions, _ = quiz_versions(lake, made.course, made.id or "")
    report = exporting.export(versions, format_name, Path(out), force=force, out_is_folder=names_a_folder(out))
    left_out = [f"Left out of the export: {exporting.left_out_in_words(report)}."] * bool(report.left_out)
    return made.model_copy(update={"warnings": (*made.warnings, *report.warnings, *left_out)}), report.files


def _shown(made: "Quiz", files: list[Path]) -> Iterator[str]:
    yield from notes_on(made)
    for number, item in enumerate(made.items, 1):
        yield f"{number}. " + indent("\n".join(_lines(item)), "   ").lstrip() + "\n"
    reused = f", {len(made.reused)} of them reused" if made.reused else ""
    yield f"Quiz {made.id}: {len(made.items)} of {made.requested} items{reused}; {usage_in_words(made.usage)}."
    yield from (shortfall.message for shortfall in made.shortfalls)
    yield from made.warnings
    yield from (f"Exported to {path}" for path in files)
    if made.items:
        export = f"qacgen export --quiz {made.id} --course {made.course} --format exam --out DIR"
        yield f"Review it in `qacgen studio`. `{export}` writes it as reviewed."


def _lines(item: Mapping[str, Any]) -> Iterator[str]:
    yield from filter(None, (item.get("stimulus"), item["question"]))
    for at, option in enumerate(item.get("options", ())):
        yield f"{'*' if at == item['answer_index'] else ' '} {'ABCD'[at]}. {option}"
    if "options" not in item:
        yield "Answer:" + ("\n" if "parts" in item else " ") + item["answer"]
    first = item["citations"][0]
    place = place_of(item["context"][0]["section"] if item["context"] else None, first["page"], first["page_label"])
    yield f"({', '.join(filter(None, (item['difficulty'], item['cognitive_level'], place, item['id'])))})"
