"""A passage's sentences, and the short runs of them that make sense on their own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import ends_as_a_statement, sentence_spans
from qacgen_resources.language.words import content_words

_PARAGRAPH = re.compile(r"(?s)```.*?(?:```|\Z)|(?:[^\n]|\n(?!\n|[-*] |\d+\. |```))+")
_LIST_MARK = re.compile(r"\s*(?:[-*>] |\d+\. )?")
_MAX_SENTENCES_BACK = 2
_MIN_SHARED_WORDS = 2


@dataclass(frozen=True)
class Sentence:
    chunk: Chunk
    start: int
    end: int
    paragraph: int
    statement: str
    """The text without an opening such as "However,"."""
    is_readable: bool
    """It was read reliably, and is not addressed to a model."""
    is_general: bool
    """It states something about the subject, not about the book, a figure or a running example."""
    leans_back: bool
    continues: bool
    opens_a_stage: bool
    """It starts to tell what happens in one stage of a process."""
    tells_of_self: bool
    words: frozenset[str]

    @property
    def text(self) -> str:
        return self.chunk.text[self.start : self.end]

    @property
    def has_stressed_term(self) -> bool:
        return any(term.lower() in self.text.lower() for term in self.chunk.terms)


def evidence_passages(chunks: Iterable[Chunk]) -> list[Chunk]:
    return [chunk for chunk in chunks if is_searchable(chunk)]


def split_sentences(chunk: Chunk, language: str) -> list[Sentence]:
    return list(_sentences_of(chunk, language))


@lru_cache(maxsize=4096)
def _sentences_of(chunk: Chunk, language: str) -> list[Sentence]:
    """Remembered, since the graph, the plan and each search read the same passages."""
    sentences = []
    for number, paragraph in enumerate(_PARAGRAPH.finditer(chunk.text)):
        mark = _LIST_MARK.match(paragraph[0])
        offset = paragraph.start() + (mark.end() if mark else 0)
        text = chunk.text[offset : paragraph.end()]
        spans = [(0, len(text))] if text.startswith(("```", "|")) else sentence_spans(text, language)
        sentences += [_sentence(chunk, offset + start, offset + end, number, language) for start, end in spans]
    return sentences


def _sentence(chunk: Chunk, start: int, end: int, paragraph: int, language: str) -> Sentence:
    words = phrasing(language)
    text = chunk.text[start:end]
    statement = words.without("connective", words.without("connective", text))
    is_garbled = any(span.start < end and start < span.end for span in chunk.unreadable)
    is_readable = not is_garbled and not words.find("addresses_model", text)
    is_whole = chunk.kind == "glossary" or (ends_as_a_statement(text) and not text[:1].islower())
    return Sentence(
        chunk=chunk,
        start=start,
        end=end,
        paragraph=paragraph,
        statement=statement,
        is_readable=is_readable,
        is_general=is_readable and is_whole and not words.find("unfit", statement),
        leans_back=bool(words.find("leans_back", statement)) or _points_outside(statement, language),
        continues=bool(words.find("continues", text)),
        opens_a_stage=bool(words.find("describes_a_stage", statement)),
        tells_of_self=bool(words.find("tells_of_self", text)),
        words=frozenset(content_words(text, language)),
    )


def _points_outside(statement: str, language: str) -> bool:
    pointer = phrasing(language).find("points_to", statement)
    earlier = content_words(statement[: pointer.start("noun")], language) if pointer else []
    return pointer is not None and not set(content_words(pointer["noun"], language)) & set(earlier)


def has_a_loose_symbol(text: str, language: str) -> bool:
    """Whether it speaks of "G" without saying that this is a group, say."""
    words = phrasing(language)
    for symbol in {match["symbol"] for match in words.find_all("stands_as_a_symbol", text)}:
        if not words.find("introduces_a_symbol", re.sub(rf"\b{symbol}(?![^\W_])", "SYMBOL", text)):
            return True
    return False


def has_displays(passage: Sequence[Sentence]) -> bool:
    return passage[0].chunk.kind in ("code", "equation") or any(each.text.startswith("```") for each in passage)


def is_in_a_scene(sentence: Sentence, passage: Sequence[Sentence], language: str) -> bool:
    """Beside a figure, a listing or a made-up case, "the block" or "the function" is the one shown there."""
    words = phrasing(language)
    before = [each for each in passage if each.paragraph == sentence.paragraph - 1]
    own = [each for each in passage if each.paragraph == sentence.paragraph]
    follows_a_display = bool(before) and (before[-1].text.endswith((":", "```")) or not before[-1].is_readable)
    walks_through = has_displays(passage) and words.find("speaks_as_we", sentence.text)
    return bool(follows_a_display or walks_through) or any(words.find("sets_a_scene", each.statement) for each in own)


def run_around(sentences: Sequence[Sentence], position: int, *, explains: bool, max_characters: int) -> list[Sentence]:
    """The sentence with those that it leans on; empty if it can't be made to stand alone.

    A run that `explains` also takes the sentence that it continues, and those that continue it.
    """
    anchor = sentences[position]

    def can_span(first: int, last: int) -> bool:
        return (
            first >= max(0, position - _MAX_SENTENCES_BACK)
            and last < len(sentences)
            and all(each.is_general and each.paragraph == anchor.paragraph for each in sentences[first : last + 1])
            and sentences[last].end - sentences[first].start <= max_characters
        )

    starts = [first for first in range(position, -1, -1) if can_span(first, position)]
    starts = [first for first in starts if not sentences[first].leans_back]
    if not starts:
        return []
    first = next((each for each in starts if not sentences[each].continues), starts[0]) if explains else starts[0]
    last = position
    while explains and last - first < 2 and can_span(first, last + 1):
        following = sentences[last + 1]
        is_on_the_same_point = first == last and len(following.words & anchor.words) >= _MIN_SHARED_WORDS
        if following.opens_a_stage or following.tells_of_self:
            break
        if not (following.leans_back or following.continues or is_on_the_same_point or anchor.opens_a_stage):
            break
        last += 1
    return list(sentences[first : last + 1])


def is_elaborated(sentence: Sentence, run: Sequence[Sentence]) -> bool:
    """Whether the run's next sentence carries this one's thought on."""
    return any(each.leans_back or each.continues for each in run[run.index(sentence) + 1 :][:1])


def quote_of(run: Sequence[Sentence]) -> Evidence:
    chunk, start = run[0].chunk, run[0].start
    return Evidence(
        chunk_id=chunk.id, chapter_key=chunk.chapter_key, start=start, quote=chunk.text[start : run[-1].end]
    )


def overlap(first: Evidence, second: Evidence) -> bool:
    return first.chunk_id == second.chunk_id and first.start < second.end and second.start < first.end
