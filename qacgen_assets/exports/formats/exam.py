"""A paper to print and, in a file of its own, its key. Both are single pages of HTML that load nothing."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from qacgen_assets.exports import teaching
from qacgen_assets.exports.bundle import Bundle, Files
from qacgen_assets.formulas import with_formulas
from qacgen_resources.hashing import content_hash

_ORDER = ("mcq", "open", "structured")
_HANDWRITTEN_LINE = 55
_MOST_LINES = 12


def files(bundle: Bundle) -> Files:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("exam_pages")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"shown": _shown, "lines": _lines_for, "marks_of": teaching.marks_of, "tasks": teaching.tasks_of}
    entries = sorted(bundle.entries, key=lambda entry: _ORDER.index(entry.item.format))
    items, language = [entry.item for entry in entries], entries[0].item.language
    numbered = list(enumerate(entries, 1))
    facts = {
        "title": teaching.one_line(bundle.title),
        "language": language,
        "words": teaching.words_for(language),
        "in_marks": lambda marks: teaching.marks_in_words(marks, language),
        "source_of": teaching.source_of,
        "sections": {name: found for name in _ORDER if (found := [n for n in numbered if n[1].item.format == name])},
        "total": sum(map(teaching.marks_of, items)),
        # Printed on both, so that a key is never used on another paper.
        "code": content_hash([(item.stimulus, item.question, item.options) for item in items], length=6).upper(),
    }
    return {name: pages.get_template(name).render(facts).encode() for name in ("paper.html", "key.html")}


def _shown(text: str) -> Markup:
    return with_formulas(teaching.without_controls(text).strip())


def _lines_for(task: teaching.Task) -> int:
    """Room for a longer answer than the key's."""
    return min(max(task.marks + 1, len(task.answer) // _HANDWRITTEN_LINE + 2), _MOST_LINES)
