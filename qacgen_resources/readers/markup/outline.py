"""Works out which headings are parts, chapters and sections, since authors start at any heading level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from qacgen_resources.lake.rows.text import Block
from qacgen_resources.language.names import fold, title_kind
from qacgen_resources.readers.numbering import Heading, split_heading

_TITLE_PAGE_CHARACTERS = 600
_LONGEST_TITLE = 120
# The rank of a line that only looks like a heading. It can start a section, never a chapter.
_GUESSED = 7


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
    opening, entries = _entries(list(_with_run_in_headings(_with_typed_headings(blocks))))
    _unlabel_sections(entries)
    title = None
    if sum(len(block.text) for block in opening) < _TITLE_PAGE_CHARACTERS and _is_book_title(entries):
        title = entries[0].block.text
        opening += entries.pop(0).body
    chapter_rank = _chapter_rank(entries)
    # The lines of a title page are set as headings for their size alone.
    is_numbered = any(entry.heading.number and not entry.dots and entry.rank == chapter_rank for entry in entries)
    while is_numbered and _is_title_page_line(entries[0], entries[1:2], chapter_rank):
        opening += [entries[0].block.model_copy(update={"kind": "prose", "level": None}), *entries.pop(0).body]
    deeper = sorted({entry.rank for entry in entries if entry.rank > chapter_rank})
    result = opening
    for entry, following, lower in zip(entries, [*entries[1:], None], _steps_down(entries), strict=False):
        level = _level(entry, following, chapter_rank, deeper)
        level += lower if entry.rank > chapter_rank else 0
        _, number, text = entry.heading
        update = {"level": level, "number": number, "text": text or entry.block.text, "terms": (), "unreadable": ()}
        result += [entry.block.model_copy(update=update), *entry.body]
    return result, title


def _with_typed_headings(blocks: Sequence[Block]) -> Sequence[Block]:
    """Where a file marks no headings, short lines such as "Chapter 2" and "2.1 Tides" are taken for them."""
    if sum(block.kind == "heading" for block in blocks) > 1:
        return blocks
    ranks = [_typed_rank(block) if block is not blocks[-1] else None for block in blocks]
    if not any(rank == 3 and split_heading(block.text).number for block, rank in zip(blocks, ranks, strict=True)):
        ranks = [_GUESSED if rank == 3 else rank for rank in ranks]
    # A line in a list of contents is followed by another like it, or comes again later.
    keys = [_numbered_title(block) if rank else None for block, rank in zip(blocks, ranks, strict=True)]
    last_places = {key: index for index, key in enumerate(keys)}
    is_listed = [
        ranks[index + 1 : index + 2] == [ranks[index]] or (key is not None and last_places[key] > index)
        for index, key in enumerate(keys)
    ]
    return [
        block.model_copy(update={"kind": "heading", "level": rank}) if rank and not listed else block
        for block, rank, listed in zip(blocks, ranks, is_listed, strict=True)
    ]


def _with_run_in_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Older books open a paragraph with its heading, as in "**The Spring Tide.**—Twice a month…"."""
    for block in blocks:
        title, dash, rest = block.text.partition(".—")
        if block.kind == "prose" and dash and rest.strip() and block.terms[:1] == (title,) and not block.unreadable:
            yield block.model_copy(update={"kind": "heading", "level": _GUESSED, "text": title, "terms": ()})
            block = block.model_copy(update={"text": rest.strip(), "terms": block.terms[1:]})
        yield block


def _numbered_title(block: Block) -> tuple[str, str] | None:
    _, number, title = split_heading(block.text)
    return (number, fold(title)) if number and title else None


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
    is_short_line = len(block.text) < 60 and block.text[0].isupper() and block.text[-1].isalpha()
    return _GUESSED if kind or is_short_line or block.text in block.terms else None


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
    # A letter before a title is a number only in a series; alone it is an author's initial.
    lettered = [entry for entry in entries if not entry.heading.label and (entry.heading.number or "").isalpha()]
    if len(lettered) == 1:
        lettered[0].heading = Heading(None, None, lettered[0].block.text)
    return opening, entries


def _unlabel_sections(entries: Sequence[_Entry]) -> None:
    """Under chapter 3, "Chapter 3 Test" is a section. A rank that stands over other chapters too is that of parts."""
    called = [
        (entry, each)
        for index, entry in enumerate(entries)
        if entry.heading.number and entry.heading.label != "part"
        for each in _beneath(entries, index)
        if each.heading.label == "chapter"
    ]
    ranks_of_parts = {entry.rank for entry, each in called if each.heading.number != entry.heading.number}
    for entry, each in called:
        if entry.rank not in ranks_of_parts:
            each.heading = Heading(None, None, each.heading.title)


def _beneath(entries: Sequence[_Entry], index: int) -> Iterator[_Entry]:
    following = (entries[at] for at in range(index + 1, len(entries)))
    return takewhile(lambda entry: entry.rank > entries[index].rank, following)


def _is_book_title(entries: Sequence[_Entry]) -> bool:
    if not entries or entries[0].heading.number or title_kind(entries[0].block.text):
        return False
    first, rest = entries[0], entries[1:]
    if first.rank == _GUESSED:
        return False
    top = min((entry.rank for entry in rest), default=_GUESSED + 1)
    if first.rank < top:
        # What stands right over sections 3.1 and 3.2 is a chapter.
        numbered = [entry for entry in rest if entry.rank == top and entry.heading.number]
        return not numbered or not all(entry.dots for entry in numbered)
    has_sections = rest[0].rank > first.rank
    is_only_unnumbered = any(entry.heading.number for entry in rest if entry.rank == first.rank)
    is_short = (
        first.size < (_TITLE_PAGE_CHARACTERS if is_only_unnumbered else 1) or title_kind(rest[0].block.text) == "front"
    )
    return first.rank == top and is_short and not has_sections


def _is_title_page_line(entry: _Entry, following: Sequence[_Entry], chapter_rank: int) -> bool:
    is_part = entry.rank < chapter_rank and any(
        each.heading.number and each.heading.label != "part" for each in following
    )
    is_short = entry.size < _TITLE_PAGE_CHARACTERS / 2
    return is_short and not (entry.heading.number or is_part or title_kind(entry.block.text))


def _chapter_rank(entries: Sequence[_Entry]) -> int:
    called = Counter(entry.rank for entry in entries if entry.heading.label == "chapter" and not _is_summary(entry))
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
    are_sections = top == _GUESSED or (others and all(entry.dots for entry in others if entry.rank == top))
    return top - 1 if are_sections else top


def _steps_down(entries: Sequence[_Entry]) -> Iterator[int]:
    """How far below its tag's level each heading stands. DocBook gives 5.6 and 5.6.1 the same tag."""
    above: list[tuple[_Entry, int]] = []
    for entry in entries:
        while above and not (above[-1][0].rank < entry.rank or _numbers_a_part_of(entry, above[-1][0])):
            above.pop()
        steps = above[-1][1] + (above[-1][0].rank == entry.rank) if above else 0
        above.append((entry, steps))
        yield steps


def _numbers_a_part_of(entry: _Entry, other: _Entry) -> bool:
    is_beside = bool(other.dots) and other.rank == entry.rank
    return is_beside and (entry.heading.number or "").startswith(f"{other.heading.number}.")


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
