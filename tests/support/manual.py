"""Reads the README and the docs as Markdown: their code, links and anchors."""

import re
import shlex
from collections import Counter
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", CHECKOUT / "data_lake/README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
SHELLS = ("", "sh", "bash", "shell", "console")


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def _inline(page, *kinds):
    return [child for token in _tokens(page) for child in token.children or () if child.type in kinds]


def code_blocks(page):
    """Pairs of language and text. An indented block has no language."""
    return [(token.info.strip(), token.content) for token in _tokens(page) if token.type in ("fence", "code_block")]


def code_spans(page):
    return [token.content for token in _inline(page, "code_inline")]


def links(page):
    return [token.attrs.get("href") or token.attrs["src"] for token in _inline(page, "link_open", "image")]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens, seen, found = _tokens(page), Counter(), set()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(child.content for child in tokens[at + 1].children)
            slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def commands_in(script):
    """The words of each qacgen, make, pip or `python -m` command, without variables, comments and redirections."""
    start = re.compile(r"(?:^|&&|;| \|) *(?:\$ )?(?:\w+=\S* +)*(?:\S*bin/|uv )?((?:qacgen|make|pip|python3? -m) .*)")
    for line in script.replace("\\\n", " ").splitlines():
        rest = re.sub(r"(^|\s)#.*", "", line)
        while found := start.search(rest):
            command = re.split(r" (?:&&?|\||2?>>?)(?: |$)|; ", found[1])[0]
            yield shlex.split(command)
            rest = found[1][len(command) :]
