"""Works out which headings are parts, chapters and sections, since authors start at any heading level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_resources.lake.rows.text import Block
from qacgen_resources.language.names import title_kind
from qacgen_resources.readers.numbering import Heading, split_heading

_TITLE_PAGE_CHARACTERS = 600
_LONGEST_TITLE = 120


@dataclass
class _Entry:
    block: Block
    rank: int
    heading: Heading
    body: list[Block]

    @property
    def size(self) -> int:
        return sum(len(block.text) for block in self.body)

    @property
    def dots(self) -> int:
        return (self.heading.number or "").count(".")


def outlined(blocks: Sequence[Block]) -> tuple[list[Block], str | None]:
    """The blocks with each heading's true level, number and title; and the book's title, if a heading gives it."""
    opening, entries = _entries(_with_typed_headings(blocks))
    title = None
    if _is_book_title(entries):
        title = entries[0].block.text
        opening += entries.pop(0).body
    chapter_rank = _chapter_rank(entries)
    # The lines of a title page are set as headings for their size alone.
    is_numbered = any(entry.heading.number for entry in entries)
    while is_numbered and len(entries) > 1 and _is_title_page_line(entries[0]):
        opening += [entries[0].block.model_copy(update={"kind": "prose", "level": None}), *entries.pop(0).body]
    deeper = sorted({entry.rank for entry in entries if entry.rank > chapter_rank})
    result = opening
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        level = _level(entry, following, chapter_rank, deeper)
        _, number, text = entry.heading
        update = {"level": level, "number": number, "text": text or entry.block.text, "terms": (), "unreadable": ()}
        result += [entry.block.model_copy(update=update), *entry.body]
    return result, title


def _with_typed_headings(blocks: Sequence[Block]) -> Sequence[Block]:
    """Where a file marks no headings, short lines such as "Chapter 2" and "2.1 Tides" are taken for them."""
    if sum(block.kind == "heading" for block in blocks) > 1:
        return blocks
    ranks = [_typed_rank(block) for block in blocks]
    # In a list of contents, such lines follow one another with no text between.
    is_listed = [
        bool(rank) and (ranks[index + 1 : index + 2] == [rank] or (index >= 4 and all(ranks[index - 4 : index])))
        for index, rank in enumerate(ranks)
    ]
    return [
        block.model_copy(update={"kind": "heading", "level": rank}) if rank and not listed else block
        for block, rank, listed in zip(blocks, ranks, is_listed, strict=True)
    ]


def _typed_rank(block: Block) -> int | None:
    if block.kind != "prose" or len(block.text) > _LONGEST_TITLE:
        return None
    label, number, title = split_heading(block.text)
    if title[:1].islower() or (title.endswith((".", ",", ":", ";")) and not title.isupper()) or "=" in title:
        return None
    if label:
        return 2 if label == "part" else 3
    is_set_off = block.text in block.terms or block.text.isupper()
    if number and title and ("." in number or is_set_off):
        return 3 + number.count(".")
    kind = title_kind(block.text) if len(block.text) < 30 and not block.text.endswith((".", ":")) else None
    if kind in ("front", "contents", "back"):
        return 3
    return 6 if kind or (block.text in block.terms and not block.text.endswith(".")) else None


def _entries(blocks: Sequence[Block]) -> tuple[list[Block], list[_Entry]]:
    """The text before the first heading, and each heading with its text. "Chapter 2" takes the next line as title."""
    opening: list[Block] = []
    entries: list[_Entry] = []
    for block in blocks:
        last = entries[-1] if entries else None
        awaits_title = last and last.heading.number and not last.heading.title and not last.body
        heading = split_heading(block.text) if block.kind == "heading" or awaits_title else None
        is_line = (
            block.kind == "prose" and len(block.text) < 80 and (block.text[-1] not in ".:," or block.text.isupper())
        )
        if last and awaits_title and heading and not heading.number and (block.kind == "heading" or is_line):
            last.heading = last.heading._replace(title=block.text)
        elif heading and block.kind == "heading":
            entries.append(_Entry(block, block.level or 1, heading, []))
        else:
            (last.body if last else opening).append(block)
    return opening, entries


def _is_book_title(entries: Sequence[_Entry]) -> bool:
    if not entries or entries[0].heading.number or title_kind(entries[0].block.text):
        return False
    first, rest = entries[0], entries[1:]
    top = min((entry.rank for entry in rest), default=7)
    if first.rank < top:
        # Over sections 3.1 and 3.2 stands a chapter, and so it does over the only "Summary" or "Exercises".
        return not any(entry.dots for entry in rest if entry.rank == top)
    has_sections = rest[0].rank > first.rank
    is_only_unnumbered = any(entry.heading.number for entry in rest if entry.rank == first.rank)
    is_short = (
        first.size < (_TITLE_PAGE_CHARACTERS if is_only_unnumbered else 1) or title_kind(rest[0].block.text) == "front"
    )
    return first.rank == top and is_short and not has_sections


def _is_title_page_line(entry: _Entry) -> bool:
    return not entry.heading.number and entry.size < _TITLE_PAGE_CHARACTERS / 2 and not title_kind(entry.block.text)


def _chapter_rank(entries: Sequence[_Entry]) -> int:
    called = Counter(entry.rank for entry in entries if entry.heading.label == "chapter")
    if called:
        return called.most_common(1)[0][0]
    others = [entry for entry in entries if entry.heading.label != "part"]
    # "2" is a chapter if "2.1" follows it, whatever stands above.
    heads: Counter[int] = Counter()
    latest: _Entry | None = None
    for entry in others:
        if entry.heading.number and not entry.dots:
            latest = entry
        elif latest and entry.dots and (entry.heading.number or "").partition(".")[0] == latest.heading.number:
            heads[latest.rank] += 1
    if heads:
        return heads.most_common(1)[0][0]
    top = min((entry.rank for entry in others), default=1)
    return top - 1 if others and all(entry.dots for entry in others if entry.rank == top) else top


def _level(entry: _Entry, following: _Entry | None, chapter_rank: int, deeper: list[int]) -> int:
    label = entry.heading.label
    if label == "part" and entry.rank <= chapter_rank:
        return 0
    if (
        label in ("chapter", "appendix")
        and entry.rank <= chapter_rank + (label == "chapter")
        and not _is_summary(entry)
    ):
        return 1
    if entry.rank > chapter_rank:
        return 2 + deeper.index(entry.rank)
    if entry.dots:
        return 1 + entry.dots
    if entry.rank < chapter_rank and following and following.rank <= chapter_rank and not title_kind(entry.block.text):
        return 0
    return 1


def _is_summary(entry: _Entry) -> bool:
    """As in "Chapter 3 Summary" or "Chapter 3 Exercises"."""
    return (
        title_kind(entry.heading.title) in ("summary", "exercise", "maybe_exercise")
        and entry.heading.label == "chapter"
    )
