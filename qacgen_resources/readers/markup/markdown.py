"""Reads Markdown: CommonMark with tables, footnotes, definition lists and mathematics, and the HTML among it."""

import re
from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.readers.markup.dialects import bracketed_tex, split_front_matter, to_commonmark
from qacgen_resources.readers.markup.finishing import as_document
from qacgen_resources.readers.markup.html import parse_html
from qacgen_resources.readers.markup.stray_tags import stray_tags_plugin
from qacgen_resources.readers.markup.tree import tree_blocks
from qacgen_resources.settings.orchestrator import ReadingSettings


def read_markdown(path: Path, settings: ReadingSettings) -> Document:
    text, warnings = decode(path.read_bytes())
    fields, text = split_front_matter(text)
    page = _parser(bracketed_tex(text)).render(to_commonmark(text))
    root, parse_warnings = parse_html(f"<body>{page}")
    return as_document(tree_blocks(root), fields.get("title"), fields.get("lang"), (*warnings, *parse_warnings))


def _parser(tex: re.Pattern[str]) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(deflist_plugin)
    # Without these limits, two prices in one sentence would be read as a formula.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(stray_tags_plugin)
    parser.inline.ruler.before("escape", "bracketed_tex", partial(_bracketed_tex, tex))
    parser.add_render_rule("image", _image)
    parser.add_render_rule("s_open", lambda *_: "<del>")
    parser.add_render_rule("s_close", lambda *_: "</del>")
    parser.add_render_rule("footnote_ref", lambda *_: "")
    parser.add_render_rule("footnote_reference_open", lambda *_: '<div class="footnote">')
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    parser.add_render_rule("math_inline", _formula)
    parser.add_render_rule("math_inline_double", _formula)
    parser.add_render_rule("math_block", _display)
    parser.add_render_rule("math_block_label", _display)
    return parser


def _bracketed_tex(tex: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    found = tex.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """A picture leaves its title as a caption; or its description, if it is numbered like one."""
    token = tokens[index]
    caption = str(token.attrGet("title") or "") or (
        token.content if re.match(r"\S+ \d+[\d.]*[.:]? ", token.content) else ""
    )
    inline = (
        renderer.renderInline(MarkdownIt().use(stray_tags_plugin).parseInline(caption)[0].children, options, env)
        if re.search("[<*]", caption)
        else escape(caption)
    )
    if caption:
        return f"<figcaption>{inline}</figcaption>"
    # Only in a sentence: after a lone picture, a short paragraph would be taken for its caption.
    follows_words = any(each.type != "image" and each.content.strip() for each in tokens[max(index - 3, 0) : index])
    return f'<img alt="{escape(token.content)}">' if follows_words else ""


def _formula(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    return escape(f"${tokens[index].content.strip()}$")


def _display(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    return f'<div class="equation">{escape(tokens[index].content)}</div>'
