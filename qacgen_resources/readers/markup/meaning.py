"""What an HTML element stands for, going by its tag and by the class names that publishers' tools commonly write."""

import re
from dataclasses import dataclass

from lxml import etree

from qacgen_resources.lake.rows.text import BlockKind, ChunkKind
from qacgen_resources.language.names import title_kind

HEADING_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
# Not `head`: in a page that leaves out its <body> tag, the parser puts elements that it does not know there.
UNREAD_TAGS = frozenset(
    "title script style template noscript nav svg button select textarea iframe audio video rt rp del".split()  # noqa: SIM905
)
_UNREAD_NAMES = frozenset(
    """pagenum pagebreak noteref fnanchor footnote-number footnote-reference footnote-backref footnote-ref-link
    backlink footnote-back headerlink mw-editsection navigation navbar breadcrumb breadcrumbs toc sr-only katex-html
    linenos pg-boilerplate""".split()  # noqa: SIM905
)
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("caption", "figcaption", "figure", "figcenter", "figleft", "figright"), "caption"),
    **dict.fromkeys(("footnote", "footnotes", "footnotetext", "thefootnotes", "endnote", "endnotes"), "footnote"),
    **dict.fromkeys(("footnote-refs", "rearnote"), "footnote"),
    **dict.fromkeys(("aside", "sidebar", "sidenote", "marginnote"), "note"),
    **dict.fromkeys(("equation", "displaymath"), "equation"),
}
_ROLES: dict[str, ChunkKind] = {
    **dict.fromkeys(("theorem", "lemma", "proposition", "corollary"), "theorem"),
    **dict.fromkeys(("exercise", "exercises", "question", "problem", "quiz"), "exercise"),
    "definition": "definition",
    "example": "example",
}
_BOXES = frozenset(("note", "tip", "important", "caution", "warning"))
_EMPHASIS_TAGS = frozenset(("b", "strong", "i", "em", "dfn", "emphasis"))
_EMPHASIS_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)|font-style\s*:\s*italic", re.IGNORECASE)
HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}|[*†‡]+|[a-z])\]?")


@dataclass(frozen=True)
class Meaning:
    is_unread: bool = False
    kind: BlockKind | None = None
    role: ChunkKind | None = None
    is_emphasis: bool = False
    is_title: bool = False
    """The title of a box, which is no heading of the book."""


def meaning_of(element: etree._Element, tag: str, emphasis_classes: frozenset[str]) -> Meaning:
    attributes = element.attrib
    classes = attributes.get("class", "").split()
    typed = " ".join(attributes.get(key, "") for key in ("data-type", "epub:type", "role"))
    names = [tag, *(name.lower().removeprefix("doc-") for name in (*typed.split(), *classes))]
    style = attributes.get("style", "")
    is_unread = (
        (tag in UNREAD_TAGS and not _is_unrendered_tex(element, tag))
        or (tag not in ("html", "body", "main") and not _UNREAD_NAMES.isdisjoint(names))
        or "hidden" in attributes
        or bool(style and HIDDEN_STYLE.search(style))
        or _is_note_mark(element, tag)
        or (tag == "ul" and "toctree-wrapper" in class_of_parent(element))
    )
    is_display = tag in BLOCK_TAGS and "math" in names
    return Meaning(
        is_unread=is_unread,
        kind="equation" if is_display else next((_KINDS[name] for name in names if name in _KINDS), None),
        role=next((_ROLES[name] for name in names[1:] if name in _ROLES), None) if tag in BLOCK_TAGS else None,
        is_emphasis=tag in _EMPHASIS_TAGS
        or "term" in names
        or not emphasis_classes.isdisjoint(classes)
        or bool(style and _EMPHASIS_STYLE.search(style)),
        is_title=attributes.get("data-type") == "title" or "admonition-title" in names or _heads_a_box(element, tag),
    )


def _heads_a_box(element: etree._Element, tag: str) -> bool:
    """As a heading, "Tip" would stand over all the text that follows its box."""
    box = element.getparent() if tag in HEADING_RANKS else None
    if box is None or box.tag != "div" or box[0] is not element:
        return False
    names = f"{box.get('class', '')} {box.get('data-type', '')}".split()
    # Quarto titles a callout with a heading of any rank.
    is_a_box = any(name.startswith("callout") or (name in _BOXES and HEADING_RANKS[tag] > 2) for name in names)
    return is_a_box and not title_kind("".join(element.itertext()))


def class_of_parent(element: etree._Element) -> str:
    parent = element.getparent()
    return "" if parent is None else parent.get("class", "")


def _is_unrendered_tex(element: etree._Element, tag: str) -> bool:
    """MathJax keeps a formula in a script. A page saved from a browser has it typeset just before that."""
    if tag != "script" or not element.get("type", "").startswith("math/tex"):
        return False
    before = element.getprevious()
    return before is None or "MathJax" not in before.get("class", "") or not "".join(before.itertext()).strip()


def _is_note_mark(element: etree._Element, tag: str) -> bool:
    """A raised link such as "3" points to a footnote; read as text, it would become an exponent."""
    link = element if tag == "a" else element.find(".//a") if tag == "sup" else None
    if link is None or "#" not in link.get("href", ""):
        return False
    text = "".join(element.itertext()).strip()
    is_raised = tag == "sup" or element.find(".//sup") is not None or text.startswith("[")
    return is_raised and bool(_NOTE_MARK.fullmatch(text))


def emphasis_classes_in(stylesheet: str) -> frozenset[str]:
    """The classes that a stylesheet sets in bold or italics. E-book converters mark terms in no other way."""
    classes: set[str] = set()
    for rule in stylesheet.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        if _EMPHASIS_STYLE.search(declarations):
            simple = (re.fullmatch(r"(?:span)?\.([\w-]+)", selector.strip()) for selector in selectors.split(","))
            classes.update(found[1] for found in simple if found)
    return frozenset(classes)
