"""Tells the HTML in Markdown from what only looks like it: List<String>, a<b and c>d, or "the <title> element"."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html.defs import empty_tags, tags
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from qacgen_resources.readers.markup.meaning import UNREAD_TAGS

_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][\w:-]*)(?P<setting>\s+[\w:-]+=)?")
# Left open, these would take the text after them out of the reading.
_SWALLOWING = UNREAD_TAGS | {"plaintext", "xmp", "noembed", "noframes"}
_PARTS = {"ul": ("li",), "ol": ("li",), "dl": ("dt", "dd"), "table": ("thead", "tbody", "tr", "th", "td")}


def stray_tags_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("html_block", _closed_html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.after("inline", "stray_tags", _strays_to_text)


def _closed_html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A sentence may begin with a tag's name, too."""
    tag = _TAG.match(state.src, state.bMarks[line] + state.tShift[line])
    if tag and not tag["closes"] and tag["name"].lower() in _SWALLOWING:
        following = re.compile(rf"<(/?){tag['name']}\b", re.IGNORECASE).search(state.src, tag.end())
        if not (following and following[1]):
            return False
    return html_block(state, line, end, silent)


def _strays_to_text(state: StateCore) -> None:
    unclosed: defaultdict[str, list[tuple[Token, Token]]] = defaultdict(list)
    for block, token, tag in _tags(state.tokens):
        name = tag["name"].lower()
        if not tag["closes"]:
            is_anchor_or_style = tag["setting"] and name in tags and name not in _SWALLOWING
            if token is not block and not (name in empty_tags or is_anchor_or_style):
                token.type = "text"
            unclosed[name].append((block, token))
        elif unclosed[name]:
            opening_block, opening = unclosed[name].pop()
            if opening is not opening_block and (opening_block is block or name not in _SWALLOWING):
                opening.type = "html_inline"
            # The items of a list and the cells of a table need no end tags.
            for part in _PARTS.get(name, ()):
                while unclosed[part] and unclosed[part][-1][0] is block and token is not block:
                    unclosed[part].pop()[1].type = "html_inline"


def _tags(blocks: list[Token]) -> Iterator[tuple[Token, Token, re.Match[str]]]:
    """Each tag outside code, with its paragraph or block of HTML and the token that holds it."""
    for block in blocks:
        if block.type == "html_block":
            yield from ((block, block, tag) for tag in _TAG.finditer(block.content))
        for token in block.children or ():
            if token.type == "html_inline" and not token.content.endswith("/>") and (tag := _TAG.match(token.content)):
                yield block, token, tag
