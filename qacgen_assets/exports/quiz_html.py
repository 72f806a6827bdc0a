"""An item as the HTML that a learning platform shows. It is on one line, and text in it stays text."""

import re
from html import escape

import regex

from qacgen_assets.exports.bundle import Entry
from qacgen_assets.exports.teaching import Task, marks_in_words, one_line, source_of, tasks_of, without_controls
from qacgen_assets.formulas import with_tex_brackets
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.language.sentences import FULL_STOPS
from qacgen_resources.language.words import ARTICLES, is_unspaced

_TERM = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:[ -][\p{L}\p{M}\p{N}]+){0,2}")
_NUMBER = re.compile(r"[-−]?\d+(?:[.,]\d+)*")
_IN_THOUSANDS = {
    "en": re.compile(r"-?[1-9]\d{0,2}(,)\d{3}(?:,\d{3})*(?:\.\d+)?"),
    "es": re.compile(r"-?[1-9]\d{0,2}(\.)\d{3}(?:\.\d{3})*(?:,\d+)?"),
}
# "Figura 2.1" shows nothing about how a book writes decimals.
_DECIMAL_POINT = re.compile(
    r"(?<!figura )(?<!tabla )(?<!sección )(?<![\d.])(?:0\.\d|\d++\.(?:\d\d?|\d{4,}+)(?!\.?\d))", re.IGNORECASE
)
_LOAN_PHRASE = re.compile(r"a (?:priori|posteriori|fortiori|cappella|la)\b", re.IGNORECASE)
_TERM_BYTES = 32
_UNSPACED_TERM_LENGTH = 6  # more is likely a clause, which has many right wordings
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
    term = re.sub(f"[{FULL_STOPS}]$", "", item.answer.strip())
    is_long = len(term.encode()) > _TERM_BYTES or (is_unspaced(term) and _length(term) > _UNSPACED_TERM_LENGTH)
    if item.format != "open" or is_long:
        return []
    source = "\n".join(passage.text for passage in item.context)
    if _NUMBER.fullmatch(term):
        return _number_spellings(term, source, item.language)
    return _term_spellings(term, source, item.language) if _TERM.fullmatch(term) else []


def _length(term: str) -> int:
    """A run of katakana or of Latin letters is one word, like a Chinese character."""
    return len(regex.sub(r"[\p{Katakana}ー]+|\p{Latin}+", "_", term))


def _number_spellings(number: str, source: str, language: str) -> list[str]:
    typed = number.replace("−", "-")
    grouped = _IN_THOUSANDS[language].fullmatch(typed) if language in _IN_THOUSANDS else None
    if re.fullmatch(r"-?\d+\.\d+", typed) and _DECIMAL_POINT.search(source):
        grouped = None
    return list(dict.fromkeys([number, typed, typed.replace(grouped[1], "") if grouped else typed]))


def _term_spellings(term: str, source: str, language: str) -> list[str]:
    """Only the book's own language has articles: in an English one, "Los" is part of a name."""
    articles = () if term[0].isdigit() else ARTICLES.get(language, ())
    first, _, rest = term.partition(" ")
    # A capital within a sentence makes it part of the term: "the A site", "de El Niño".
    is_whole = _LOAN_PHRASE.match(term) or re.search(rf"\w {re.escape(f'{first.capitalize()} {rest}')}\b", source)
    bare = rest if first.lower() in articles and len(rest) >= 3 and not is_whole else term
    others = [bare, *(f"{article} {bare}" for article in articles)]
    return [term, *(other for other in others if other.lower() != term.lower())]


def name_of(item: DatasetItem) -> str:
    """For the question bank's list, where Moodle would take angle brackets for a tag."""
    name = one_line(item.stimulus or item.question).replace("<", "‹").replace(">", "›")
    return name if len(name) <= _NAME_CHARACTERS else f"{name[: _NAME_CHARACTERS - 1]}…"


def reason_html(item: DatasetItem, place: int) -> str:
    """A reviewer's new options may come without reasons."""
    return html(item.option_reasons[place]) if place < len(item.option_reasons) else ""


def tags_of(item: DatasetItem) -> list[str]:
    return [item.question_type, item.difficulty, item.cognitive_level]
