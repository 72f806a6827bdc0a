"""Gives a glossary's entries one form, where the book marks its terms by their type and not by a colon."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qacgen_assets.semantic_chunks.joined_text import JoinedText
from qacgen_resources.lake.rows.text import Block

# A line break, unlike a colon, leaves a quote as the page has it.
_AFTER_A_TERM = "\n"
_GOES_ON_AS_A_SENTENCE = re.compile(
    r"[:(=-]|\w{1,3}\. |(?:is|are|was|were|means|refers|occurs|or|and|es|son|se|fue|o|y) "
)
_SOON_A_COLON = re.compile(r"(?!(?i:an?|the|una?|el|la) )(?:[^\s:]+ ){0,3}[^\s:]+: ")


def as_entries(blocks: Sequence[Block]) -> list[Block]:
    """Each term on the first line of the block that has its meaning."""
    entries: list[Block] = []
    for block in (piece for whole in blocks for piece in _cut_before_each_term(whole)):
        # Terms that were headings keep their level, which tells a group's title from the term beneath it.
        is_after_a_list = (
            len(entries) > 2 and all(map(_is_a_term, entries[-3:])) and entries[-2].level == entries[-1].level
        )
        if entries and not is_after_a_list and _gives_the_meaning(block, entries[-1]):
            term = entries.pop()
            joined = JoinedText([term, block], " " if term.text.endswith(":") else _AFTER_A_TERM)
            entries.append(block.model_copy(update=dict(joined.slice(0, len(joined.text)))))
        else:
            entries.append(_with_its_term_set_off(block))
    return entries


def with_a_colon(entry: str) -> str:
    """For showing an entry on one line."""
    return re.sub(rf"{_AFTER_A_TERM}(?:[—–] ?)?", ": ", entry, count=1)


def _cut_before_each_term(block: Block) -> list[Block]:
    """Entries that follow a full line are read as one paragraph."""
    if block.kind != "prose" or len(block.terms) < 2 or not block.text.startswith(block.terms[0]):
        return [block]
    starts = re.finditer(rf"(?<=\. )(?:{'|'.join(map(re.escape, block.terms))})(?=:? [A-ZÀ-Þ]|: )", block.text)
    joined, cuts = JoinedText([block]), [0, *(start.start() for start in starts), len(block.text)]
    return [block.model_copy(update=dict(joined.slice(*joined.trimmed(*span)))) for span in pairwise(cuts)]


def _is_a_term(block: Block) -> bool:
    is_initial = len(block.text) == 1
    return (
        block.kind == "prose" and bool({block.text, block.text.removesuffix(":")} & set(block.terms)) and not is_initial
    )


def _opening_term(block: Block) -> str:
    return max(filter(block.text.startswith, block.terms), key=len, default="")


def _gives_the_meaning(block: Block, before: Block) -> bool:
    """Before a block with a term of its own stands the title of a group of entries."""
    if block.kind != "prose" or not _is_a_term(before) or _SOON_A_COLON.match(block.text):
        return False
    own = _opening_term(block)
    return (
        not own or own.casefold() == before.text.casefold() != block.text.casefold() or block.text.startswith(f"{own},")
    )


def _with_its_term_set_off(block: Block) -> Block:
    term = _opening_term(block)
    if block.kind != "prose" or not term or term.endswith(":"):
        return block
    entry = re.fullmatch(rf"({re.escape(term)}(?: \([^()]*\))?) (.+)", block.text, re.DOTALL)
    if not entry or _GOES_ON_AS_A_SENTENCE.match(entry[2]) or _SOON_A_COLON.match(entry[2]):
        return block
    return block.model_copy(update={"text": _AFTER_A_TERM.join(entry.groups())})
