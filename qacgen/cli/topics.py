"""`qacgen topics`."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from qacgen.cli.options import Config, Home, Json, print_json
from qacgen.cli.options import Course as CourseOption
from qacgen.terminal import say
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    from qacgen_assets.exam_topics.rows import ExamTopics, Paper, Topic


def topics(
    course: CourseOption = None,
    examiner: Annotated[str | None, Option(metavar="NAME", help="Give weight to what this examiner has set.")] = None,
    questions: Annotated[bool, Option("--questions", help="List each paper's questions too.")] = False,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Rank the topics that a course's past papers ask about, with the years, marks and pages behind each."""
    from qacgen.course import find_course
    from qacgen_assets.course import Course
    from qacgen_assets.exam_topics.rows import CAVEAT
    from qacgen_assets.exam_topics.stored import topics_of
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    lake = Lake(load_settings(home, config))
    opened = Course(lake, name := find_course(lake, course))
    if not opened.sources("paper"):
        raise InputError(
            f"The course `{name}` has no past paper.\n"
            f"Add one with `qacgen run FILE --course {name} --kind paper --year YYYY`."
        )
    if (found := topics_of(opened, examiner)) is None:
        raise InputError(
            f"The papers of `{name}` have not been weighed since it changed. Run `qacgen run --course {name}`."
        )
    if as_json:
        print_json({"course": name, "examiner": examiner, "note": CAVEAT, **_document(found)})
        return
    papers = (line for paper in found.papers for line in _paper_lines(paper, found, questions))
    ranked = (_shown(rank, topic) for rank, topic in enumerate(found.topics, 1))
    say("\n\n".join(["\n".join(papers), *ranked, CAVEAT]))


def _document(found: "ExamTopics") -> dict[str, object]:
    def asked_in(paper: str) -> list[dict[str, object]]:
        return [question.model_dump() for question in found.questions if question.paper == paper]

    return {
        "topics": [topic.model_dump() for topic in found.topics],
        "families": [family.model_dump() for family in found.families],
        "papers": [paper.model_dump() | {"questions": asked_in(paper.paper)} for paper in found.papers],
    }


def _paper_lines(paper: "Paper", found: "ExamTopics", lists_questions: bool) -> Iterator[str]:
    own = [question for question in found.questions if question.paper == paper.paper]
    whole = sum(question.parent_id is None for question in own)
    facts = [
        str(paper.year or "year unknown"),
        paper.examiner,
        f"{whole} questions and {len(own) - whole} parts",
        _marks(paper.marks),
    ]
    if paper.stated_marks not in (None, paper.marks):
        facts.append(f"out of {paper.stated_marks:g} by its head")
    yield f"{paper.paper}: {', '.join(filter(None, facts))}"
    yield from (f"  Warning: {warning}" for warning in paper.warnings)
    for question in own if lists_questions else ():
        number = " ".join(filter(None, (question.paper_section, question.number)))
        yield f"  {number}{_facts(question.marks, question.page)} {question.text[:70]}".rstrip()


def _shown(rank: int, topic: "Topic") -> str:
    if place := topic.place:
        section = "" if place.section in (None, place.title) else f"{place.section} "
        title = f"{section}{place.title} ({place.book}{f', page {place.page}' if place.page else ''})"
    else:
        title = f"Not found in the course's books: {topic.title}"
    parts = ", ".join(f"{name} {'n/a' if value is None else f'{value:.2f}'}" for name, value in topic.parts)
    lines = [f"{rank}. {title}", f"   weight {topic.weight:.2f}: {parts}"]
    for (paper, year), evidence in groupby(topic.evidence, lambda each: (each.paper, each.year)):
        asked = ", ".join(f"{each.number}{_facts(each.marks, each.page)}" for each in evidence)
        lines.append(f"   {year or 'undated'}, {paper}: {asked}")
    return "\n".join(lines)


def _facts(marks: float | None, page: int | None) -> str:
    facts = ", ".join(filter(None, (_marks(marks), f"page {page}" if page else "")))
    return f" [{facts}]" if facts else ""


def _marks(marks: float | None) -> str:
    return "" if marks is None else f"{round(marks, 2):g} mark{'s' * (round(marks, 2) != 1)}"
