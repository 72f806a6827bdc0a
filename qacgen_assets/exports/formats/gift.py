"""GIFT, in the subset that parsers other than Moodle's read too.

That has no feedback on a whole question (`####`), so an essay's model answer is a comment above it.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from qacgen_assets.exports import quiz_html as quiz
from qacgen_assets.exports.bundle import Bundle, Entry
from qacgen_assets.exports.formats.moodle import category_of
from qacgen_assets.exports.teaching import one_line, source_of, tasks_of


def encode(bundle: Bundle) -> bytes:
    blocks = []
    for path, entries in groupby(bundle.entries, category_of):
        blocks += [f"$CATEGORY: $course$/top/{path}", *("\n".join(_lines(entry)) for entry in entries)]
    return ("\n\n".join(blocks) + "\n").encode()


def _lines(entry: Entry) -> Iterator[str]:
    item, tasks = entry.item, tasks_of(entry.item)
    yield " ".join([f"// [id:{item.id}]", *(f"[tag:{tag}]" for tag in quiz.tags_of(item))])
    stem = f"::{_escaped(quiz.name_of(item))}::[html]{_escaped(quiz.question_html(item))}"
    sources = quiz.sources_html(entry, tasks[0])
    if item.options:
        yield f"{stem} {{"
        for place, option in enumerate(item.options):
            sign, more = ("=", sources) if place == item.answer_index else ("~", "")
            yield f"  {sign}{_option(quiz.html(option))}{_feedback(quiz.reason_html(item, place) + more)}"
        yield "}"
    elif spellings := quiz.typed_answers(item):
        yield from (f"{stem} {{", *(f"  ={spelling}{_feedback(sources)}" for spelling in spellings), "}")
    else:
        for task in tasks:
            yield f"// Answer{f' ({task.label})' if task.label else ''}: {one_line(task.answer)}"
            yield from (f"// Source: {source_of(entry, citation)}" for citation in task.citations)
        yield f"{stem} {{}}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", text)


def _option(html: str) -> str:
    """At its start, `%50%` would be a weight and `[html]` a format; GIFT has no escape for them."""
    return _escaped(re.sub(r"^[%\[]", _entity, html))


def _feedback(html: str) -> str:
    """Some parsers end feedback at the next `=`, `~` or brace, escaped or not."""
    return " #" + _option(re.sub("[={}~]", _entity, html)) if html else ""


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
