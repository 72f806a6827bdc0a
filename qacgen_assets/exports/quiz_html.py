"""An item as the HTML that a learning platform shows. It is on one line, and text in it stays text."""

import re
from html import escape

from qacgen_assets.exports.bundle import Entry
from qacgen_assets.exports.teaching import Task, marks_in_words, one_line, source_of, tasks_of, without_controls
from qacgen_assets.formulas import with_tex_brackets
from qacgen_resources.lake.rows.dataset import DatasetItem

_TERM = re.compile(r"[^\W_]+(?:[ -][^\W_]+){0,2}|-?\d+\.\d+")
_TERM_BYTES = 32
_ARTICLE = re.compile(r"^(?:the|an?|el|la|los|las|una?) (?=\w{3})", re.IGNORECASE)
_NAME_CHARACTERS = 70


def html(text: str) -> str:
    lines = escape(with_tex_brackets(without_controls(text)), quote=False).expandtabs(4).strip().splitlines()
    # Indentation carries meaning in code.
    return "<br>".join("&nbsp;" * (len(line) - len(line.lstrip(" "))) + line.lstrip(" ") for line in lines)


def question_html(item: DatasetItem) -> str:
    if not item.parts:
        return html(item.question)
    parts = (f"({t.label}) {html(t.question)} ({marks_in_words(t.marks, item.language)})" for t in tasks_of(item))
    return "".join(f"<p>{paragraph}</p>" for paragraph in (html(item.stimulus or ""), *parts))


def answer_html(entry: Entry) -> str:
    """The answer to each task, with the book's words and where they stand."""
    return "".join(
        f"<p>{f'({task.label}) ' if task.label else ''}{html(task.answer)}</p>{sources_html(entry, task)}"
        for task in tasks_of(entry.item)
    )


def sources_html(entry: Entry, task: Task) -> str:
    return "".join(
        f"<blockquote>{html(citation.quote)}<br><small>{html(source_of(entry, citation))}</small></blockquote>"
        for citation in task.citations
    )


def typed_answers(item: DatasetItem) -> list[str]:
    """The spellings of an open answer that is a term or a number, which a platform can mark. Otherwise none."""
    term = item.answer.strip().removesuffix(".")
    if item.format != "open" or len(term.encode()) > _TERM_BYTES or not _TERM.fullmatch(term):
        return []
    return list(dict.fromkeys([term, _ARTICLE.sub("", term)]))


def name_of(item: DatasetItem) -> str:
    """For the question bank's list, where Moodle would take angle brackets for a tag."""
    name = one_line(item.stimulus or item.question).replace("<", "‹").replace(">", "›")
    return name if len(name) <= _NAME_CHARACTERS else f"{name[: _NAME_CHARACTERS - 1]}…"


def reason_html(item: DatasetItem, place: int) -> str:
    """A reviewer's new options may come without reasons."""
    return html(item.option_reasons[place]) if place < len(item.option_reasons) else ""


def tags_of(item: DatasetItem) -> list[str]:
    return [item.question_type, item.difficulty, item.cognitive_level]
