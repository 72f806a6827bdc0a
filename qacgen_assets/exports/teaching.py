"""What the formats for teachers share: marks, sources, and the few words of their own that they print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from qacgen_assets.exports.bundle import Entry
from qacgen_assets.exports.chapters import chapter_key
from qacgen_resources.lake.rows.dataset import Citation, DatasetItem

WORDS = {
    "en": {
        "chapter": "Chapter", "page": "p.", "pdf_page": "PDF page", "mark": "mark", "marks": "marks",
        "paper": "Exam", "key": "Answer key", "name": "Name", "date": "Date", "total": "Total", "code": "Paper",
        "mcq": "Multiple choice", "open": "Written answers", "structured": "Structured questions",
        "mcq_how": "Mark the one best answer.", "open_how": "Answer in the space given.",
        "structured_how": "Read the scenario, then answer every part.",
    },
    "es": {
        "chapter": "Capítulo", "page": "p.", "pdf_page": "página del PDF", "mark": "punto", "marks": "puntos",
        "paper": "Examen", "key": "Soluciones", "name": "Nombre", "date": "Fecha", "total": "Total", "code": "Modelo",
        "mcq": "Opción múltiple", "open": "Preguntas abiertas", "structured": "Preguntas estructuradas",
        "mcq_how": "Marca la mejor respuesta.", "open_how": "Responde en el espacio indicado.",
        "structured_how": "Lee el caso y responde a todos los apartados.",
    },
}  # fmt: skip
# Not allowed in XML, and of no use on a page.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True)
class Task:
    """One thing to answer: an item, or a part of a structured one."""

    label: str
    """A part's letter; otherwise empty."""
    question: str
    answer: str
    marks: int
    citations: Sequence[Citation]


def words_for(language: str) -> dict[str, str]:
    return WORDS.get(language, WORDS["en"])


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    return without_controls(" ".join(text.split()))


def tasks_of(item: DatasetItem) -> list[Task]:
    """Choosing or recalling earns one mark, and any other open question two."""
    if item.parts:
        lettered = zip(ascii_lowercase, item.parts, strict=False)
        return [Task(letter, part.question, part.answer, part.marks, part.citations) for letter, part in lettered]
    marks = 1 if item.options or item.cognitive_level == "remember" else 2
    return [Task("", item.question, item.answer, marks, item.citations)]


def marks_of(item: DatasetItem) -> int:
    return sum(task.marks for task in tasks_of(item))


def marks_in_words(marks: int, language: str) -> str:
    return f"{marks} {words_for(language)['mark' if marks == 1 else 'marks']}"


def chapter_name(entry: Entry) -> str:
    label, key = entry.item.chapter, chapter_key(entry)
    title = next((tally.title for tally in entry.version.manifest.chapters if tally.key == key), label)
    return one_line(label if title == label else f"{words_for(entry.item.language)['chapter']} {label}, {title}")


def source_of(entry: Entry, citation: Citation) -> str:
    """Where a reader finds the quote: by the printed page, or by the section in a book without pages."""
    item, words = entry.item, words_for(entry.item.language)
    section = next((passage.section for passage in item.context if citation.quote in passage.text), None)
    place = [entry.version.manifest.title, chapter_name(entry), section and f"§ {section}"]
    if citation.page:
        pages = f"{citation.page}" + (f"–{citation.page_end}" if citation.page_end not in (None, citation.page) else "")
        if citation.page_label == str(citation.page):
            place.append(f"{words['page']} {pages}")
        elif citation.page_label:
            place.append(f"{words['page']} {citation.page_label} ({words['pdf_page']} {pages})")
        else:
            place.append(f"{words['pdf_page']} {pages}")
    return one_line(", ".join(filter(None, place)))
