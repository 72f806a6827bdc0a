"""`qacgen export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qacgen.cli.options import Config, Home, Json, names_a_folder, print_json
from qacgen.terminal import say, warn
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.lake.versions import Version

_FORMATS = (
    "jsonl, parquet, csv, ragas, deepeval, llamaindex, beir, triplets, hf, chat; "
    "for teaching: moodle, gift, qti, anki, exam."
)


def export(
    book: Annotated[str | None, Argument(metavar="BOOK", help="Else every book of --course.")] = None,
    *,
    format_name: Annotated[str, Option("--format", metavar="F", help=_FORMATS)],
    out: Annotated[str, Option(metavar="PATH", help="A file or a folder.")],
    course: Annotated[str | None, Option(metavar="ID", help="The course to export, or that of BOOK.")] = None,
    version: Annotated[str | None, Option(metavar="V", help="Else the latest.")] = None,
    quiz: Annotated[str | None, Option(metavar="ID", help="A quiz, such as q3, in place of a dataset.")] = None,
    chapters: Annotated[str | None, Option(metavar="2,4-6", help="Printed numbers or titles.")] = None,
    types: Annotated[list[str] | None, Option(metavar="T,…", help="Such as factoid,multi_hop.")] = None,
    difficulties: Annotated[
        list[str] | None, Option(metavar="D,…", help="Of beginner, intermediate, advanced.")
    ] = None,
    levels: Annotated[list[str] | None, Option(metavar="L,…", help="Bloom levels, such as apply,analyze.")] = None,
    item_formats: Annotated[list[str] | None, Option(metavar="F,…", help="Of open, mcq, structured.")] = None,
    answerable_only: Annotated[bool, Option("--answerable-only", help="Leave out unanswerable items.")] = False,
    reviewed_only: Annotated[bool, Option("--reviewed-only", help="Only what a person accepted or edited.")] = False,
    limit: Annotated[int | None, Option(metavar="N", help="At most so many items, drawn at random.")] = None,
    split: Annotated[str | None, Option(metavar="80/10/10", help="Train/dev/test, sharing no evidence.")] = None,
    seed: Annotated[int, Option(metavar="N", help="For --split and --limit.")] = 0,
    corpus: Annotated[Path | None, Option(metavar="FILE", help="Your own chunks (id, text) to label.")] = None,
    force: Annotated[bool, Option("--force", help="Replace files that are not unchanged exports.")] = False,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Write a book's dataset, or a whole course's, in another tool's format. Nothing is uploaded."""
    from dataclasses import asdict

    from qacgen_assets.exports import exporting
    from qacgen_assets.exports.selection import Selection
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    if out.strip() in ("", "-"):
        raise InputError("--out needs the name of a file or a folder.")
    selection = Selection(
        chapters=chapters, types=_listed(types), difficulties=_listed(difficulties), levels=_listed(levels),
        formats=_listed(item_formats), answerable_only=answerable_only, reviewed_only=reviewed_only, limit=limit,
    )  # fmt: skip
    versions, warnings = _versions(Lake(load_settings(home, config)), book, course, version, quiz)
    report = exporting.export(
        versions, format_name, Path(out), selection,
        split=split, corpus=corpus, seed=seed, force=force, out_is_folder=names_a_folder(out),
    )  # fmt: skip
    report.warnings[:0] = warnings
    for warning in report.warnings:
        warn(warning)
    manifests = [source.manifest for source in versions]
    if as_json:
        sources = [manifest.model_dump(include={"course", "book", "version"}) for manifest in manifests]
        print_json({**asdict(report), "files": [str(path.absolute()) for path in report.files], "datasets": sources})
        return
    splits = ", ".join(f"{count} {name}" for name, count in report.splits.items())
    count = f"{report.items} item{'s' * (report.items != 1)}{f' ({splits})' if splits else ''}"
    say(f"Exported {count} of {', '.join(f'{m.book} {m.version}' for m in manifests)} as {report.format}:")
    say("\n".join(f"  {path}" for path in report.files))
    if report.left_out:
        say(f"Left out: {exporting.left_out_in_words(report)}. --json lists their ids.")


def _listed(values: list[str] | None) -> tuple[str, ...]:
    """The option may be repeated, and may hold commas."""
    return tuple(",".join(values or ()).lower().replace("-", "_").replace(",", " ").split())


def _versions(
    lake: "Lake", book: str | None, course: str | None, version: str | None, quiz: str | None
) -> tuple[list["Version"], list[str]]:
    from qacgen.course import find_course
    from qacgen_assets.exported_dataset.lookup import book_version, course_versions, unpublished_reviews

    if quiz is not None:
        from qacgen_assets.quizzes.reviewed import quiz_versions

        if book is not None or version is not None:
            raise InputError("A quiz belongs to a course and has no versions. Give --quiz without BOOK and --version.")
        return quiz_versions(lake, find_course(lake, course), quiz)
    if book is not None:
        chosen = book_version(lake, lake.find_book(book, course), version)
        return [chosen], [*unpublished_reviews(chosen)] if version is None else []
    if version is not None:
        raise InputError("--version needs one book. Name the BOOK.")
    versions, warnings = course_versions(lake, find_course(lake, course))
    return versions, warnings + [warning for latest in versions for warning in unpublished_reviews(latest)]
