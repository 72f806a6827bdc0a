"""Walks an HTML tree and writes its blocks. A heading's level is still that of its tag; see `outline`."""

import re
from dataclasses import dataclass, replace

from lxml import etree

from qacgen_resources.lake.rows.text import Block, BlockKind, ChunkKind, Span
from qacgen_resources.readers.markup.inline import apart_from, local_name, math_text, running_text, tagged_script, tidy
from qacgen_resources.readers.markup.list_labels import ListLabels
from qacgen_resources.readers.markup.meaning import BLOCK_TAGS, HEADING_RANKS, Meaning, meaning_of
from qacgen_resources.readers.markup.pictures import pictured_tex, stands_for_words
from qacgen_resources.readers.markup.tables import holds_data, table_text

# Stands for a cross-reference or a picture whose content the file does not hold.
GAP = "\ufffc"

_BRACKETED_GAP = re.compile(rf" ?\((?:[Ss]ee )?{GAP}\w?(?:(?:[,;]| and|, and) {GAP}\w?)*\)")
_UNREADABLE = re.compile(r"\ufffd+|\[…\]")


@dataclass(frozen=True)
class _Place:
    """What the elements around a piece of text make of it."""

    kind: BlockKind = "prose"
    role: ChunkKind | None = None
    rank: int | None = None
    list_depth: int = 0


def tree_blocks(root: etree._Element, emphasis_classes: frozenset[str] = frozenset()) -> list[Block]:
    return _Walk(emphasis_classes).read(root)


class _Walk:
    def __init__(self, emphasis_classes: frozenset[str]) -> None:
        self._emphasis_classes = emphasis_classes
        self._blocks: list[Block] = []
        self._place = _Place()
        self._pieces: list[str] = []
        self._terms: list[str] = []
        self._item_lines: list[str] = []
        self._marker = ""
        self._lists: list[ListLabels] = []
        self._open_emphases = 0
        self._opens_role = False
        self._follows_picture = False
        self._awaits_definition = False

    def read(self, root: etree._Element) -> list[Block]:
        # No recursion: unclosed tags nest old pages hundreds deep.
        opened: list[tuple[Meaning | None, _Place, list[str], int]] = []
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walk:
            tag = local_name(element)
            if event == "start":
                meaning, outer = meaning_of(element, tag, self._emphasis_classes), self._place
                if meaning.is_unread or self._read_whole(element, tag):
                    walk.skip_subtree()
                    opened.append((None, outer, self._pieces, 0))
                else:
                    self._enter(element, tag, meaning)
                    opened.append((meaning, outer, self._pieces, len(self._pieces)))
                    self._add(element.text)
                continue
            if event == "end":
                entered, outer, pieces, start = opened.pop()
                if entered:
                    self._leave(tag, entered, outer, start if pieces is self._pieces else None)
            if element is not root:
                self._add(element.tail)
        self._end_paragraph()
        self._end_list()
        return self._blocks

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(running_text(text))
            self._awaits_definition = self._awaits_definition and text.isspace()

    def _read_whole(self, element: etree._Element, tag: str) -> bool:
        """Reads the elements whose inside is not running text."""
        if tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            code = "".join(element.itertext()).replace("\xa0", " ")
            self._emit_apart("code", "\n".join(line.rstrip() for line in code.split("\n")).strip("\n"))
        elif tag == "table" and holds_data(element):
            for caption in element.iterchildren("caption"):
                self._emit_apart("caption", self._cell_text(caption))
            self._emit_apart("table", table_text(element, self._cell_text))
        elif tag == "math" and element.get("display") == "block":
            self._emit_apart("equation", tidy(math_text(element)))
        elif tag == "math":
            self._add(apart_from("".join(self._pieces[-1:]), math_text(element)))
        elif tag == "script" and "mode=display" in element.get("type", ""):
            self._emit_apart("equation", tidy(element.text or ""))
        elif tag == "script":
            self._add(f"${(element.text or '').strip()}$")
        elif tag == "img" and (tex := pictured_tex(element)):
            self._add(tex if self._place.kind == "equation" else f"${tex}$")
        else:
            return False
        return True

    def _cell_text(self, cell: etree._Element) -> str:
        return tidy(" ".join(block.text for block in tree_blocks(cell)))

    def _enter(self, element: etree._Element, tag: str, meaning: Meaning) -> None:
        place = self._place
        if tag == "br":
            self._break_line()
        elif tag == "img":
            before = "".join(self._pieces)
            self._follows_picture = not before.strip()
            if not place.rank and stands_for_words(element, before):
                self._pieces.append(GAP)
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        if not _is_block(tag, meaning):
            self._open_emphases += meaning.is_emphasis
            return
        # A definition follows its term in one paragraph, whatever wraps it.
        if tag == "dd" and (term := tidy("".join(self._pieces)).rstrip(":")):
            self._pieces, self._terms, self._awaits_definition = [f"{term}: "], [term], True
        elif not self._awaits_definition:
            self._end_paragraph()
        if tag in ("ul", "ol"):
            self._lists.append(ListLabels(element))
            place = replace(place, list_depth=place.list_depth + 1)
        elif tag == "li":
            label = self._lists[-1].label(element) if self._lists else "-"
            self._marker = "  " * min(place.list_depth - 1, 6) + f"{label} "
        if meaning.role and not place.role:
            self._end_list()
            place, self._opens_role = replace(place, role=meaning.role), True
        if tag in HEADING_RANKS and place.kind in ("prose", "footnote") and not meaning.is_title:
            place = replace(place, rank=HEADING_RANKS[tag])
        elif meaning.is_title or tag in HEADING_RANKS:
            place = replace(place, kind="caption")
        elif meaning.kind:
            place = replace(place, kind=meaning.kind)
        self._place = place

    def _break_line(self) -> None:
        """Ends a paragraph at once where no term is open, or a long page would be searched anew for each picture."""
        last = next((piece for piece in reversed(self._pieces) if piece == "\n" or piece.strip()), "")
        self._pieces.append("\n")
        if last == "\n" and not (self._open_emphases or self._place.rank or self._place.list_depth):
            self._end_paragraph()

    def _leave(self, tag: str, meaning: Meaning, outer: _Place, start: int | None) -> None:
        self._open_emphases -= meaning.is_emphasis and not _is_block(tag, meaning)
        if _is_block(tag, meaning):
            if tag != "dt":
                self._end_paragraph()
            if tag in ("ul", "ol"):
                self._lists.pop()
            if self._place.list_depth and not outer.list_depth:
                self._end_list()
            self._place = outer
        elif start is not None and tag in ("sup", "sub"):
            before = "".join(self._pieces[start - 1 : start])
            self._pieces[start:] = [tagged_script(tag, "".join(self._pieces[start:]).replace("\n", " "), before)]
        elif start is not None and meaning.is_emphasis:
            self._terms.append(tidy("".join(self._pieces[start:])))

    def _end_paragraph(self) -> None:
        if not self._pieces:
            return
        source, self._pieces, self._awaits_definition = "".join(self._pieces), [], False
        place = self._place
        # Two line breaks in a row are how old pages end a paragraph.
        for paragraph in [source] if place.rank or place.list_depth else re.split(r"\n\s*\n", source):
            text = tidy(paragraph.replace("\n", " "))
            if GAP in text:
                text = "" if text == GAP else _BRACKETED_GAP.sub("", text).replace(GAP, "[…]")
            if text and place.list_depth and not place.rank:
                self._item_lines.append((self._marker or "  ") + text)
                self._marker = ""
            elif text:
                self._end_list()
                is_caption = self._follows_picture and len(text) < 100 and text[-1].isalnum() and not text[0].islower()
                self._emit("heading" if place.rank else "caption" if is_caption else place.kind, text)
        if not self._item_lines:
            self._terms = []

    def _end_list(self) -> None:
        if self._item_lines:
            text, self._item_lines = "\n".join(self._item_lines), []
            self._emit("footnote" if self._place.kind == "footnote" else "list", text)

    def _emit_apart(self, kind: BlockKind, text: str) -> None:
        self._end_paragraph()
        self._end_list()
        if text.strip():
            self._emit(kind, text)

    def _emit(self, kind: BlockKind, text: str) -> None:
        terms = dict.fromkeys(term.strip(" .,:;—") for term in self._terms)
        self._blocks.append(
            Block(
                kind=kind,
                text=text,
                level=self._place.rank if kind == "heading" else None,
                terms=tuple(term for term in terms if 1 < len(term) <= 80 and term in text),
                unreadable=tuple(Span(start=gap.start(), end=gap.end()) for gap in _UNREADABLE.finditer(text)),
                role=self._place.role,
                opens_role=self._opens_role and self._place.role is not None,
            )
        )
        self._opens_role = self._follows_picture = False


def _is_block(tag: str, meaning: Meaning) -> bool:
    return (tag in BLOCK_TAGS and tag not in ("td", "th")) or meaning.is_title
