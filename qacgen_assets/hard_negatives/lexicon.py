"""What a book's own wording tells, without any model: its terms, verbs and statements, and which terms it links."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Generic, TypeVar

from qacgen_assets.hard_negatives.drafts import starts_sentence
from qacgen_assets.hard_negatives.families import Families
from qacgen_assets.hard_negatives.people import find_people
from qacgen_assets.hard_negatives.statement_index import StatementIndex
from qacgen_assets.hard_negatives.statements import statements_in
from qacgen_assets.hard_negatives.terms import (
    AFTER_THE_CLASS,
    LONGEST_TERM_WORDS,
    WORD,
    Term,
    find_terms,
    glossary_entries,
)
from qacgen_assets.hard_negatives.verbs import Verbs
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

Table = TypeVar("Table")

_ARTICLE = r"(?:(?:an?|the|el|la|los|las|una?) )?"
_SYNONYM_LINK = re.compile(
    r"(?:(?:,| \() ?(?:or|o|i\.e\.,?)|(?:,| \()? ?(?:is |are )?(?:also |often |sometimes |también )?"
    rf"(?:called|known as|termed|llamad[oa]s?)) {_ARTICLE}| \({_ARTICLE}"
)
_KIND_LINK = re.compile(
    rf"(?: (?:is|are|es|son)|,? (?:such as|like|including|como))(?: an? (?:type|kind|form) of)? {_ARTICLE}"
)
_LIST_LINK = re.compile(rf"(?:,? (?:and|y|e)| or| o| versus| vs\.|,? but not| rather than| than) {_ARTICLE}")


class _built_once(Generic[Table]):
    """A `cached_property` for which other threads wait, since building takes seconds."""

    def __init__(self, build: Callable[[Any], Table]) -> None:
        self._build = build

    def __get__(self, lexicon: "Lexicon", owner: type) -> Table:
        tables, name = vars(lexicon), self._build.__name__
        with lexicon.building:
            if name not in tables:
                tables[name] = self._build(lexicon)
        table: Table = tables[name]
        return table


class Lexicon:
    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
        self._chunks = passages
        self._language = language
        self.building = threading.RLock()

    def terms_in(self, text: str) -> Iterator[tuple[int, int, Term]]:
        """The longest terms, from left to right."""
        terms, covered = self.terms, 0
        for start, end in _phrases(text):
            phrase = text[start:end]
            term = terms.get(phrase)
            if not term and phrase[0].isupper() and starts_sentence(text[max(start - 8, 0) : start]):
                term = terms.get(phrase[0].lower() + phrase[1:])
            if term and start >= covered:
                covered = end
                yield start, end, term

    @_built_once
    def terms(self) -> dict[str, Term]:
        return find_terms(self._chunks, self._language)

    @_built_once
    def people(self) -> dict[str, list[Chunk]]:
        return find_people(self._chunks) if self._language == "en" else {}

    @_built_once
    def families(self) -> Families:
        return Families(self._chunks, (text for text, term in self.terms.items() if term.is_technical))

    @_built_once
    def verbs(self) -> Verbs:
        return Verbs(chunk.text for chunk in self._chunks if chunk.kind != "code" and self._language == "en")

    @_built_once
    def statements(self) -> StatementIndex:
        technical, language = {text.lower() for text, term in self.terms.items() if term.is_technical}, self._language
        found = (each for chunk in self._chunks for each in statements_in(chunk, language, technical, self.verbs))
        return StatementIndex(found, self._chunks, language)

    @_built_once
    def passages_with(self) -> dict[str, set[int]]:
        """A glossary vouches for a stem, but its entries stand together only by the alphabet."""
        places: dict[str, set[int]] = defaultdict(set)
        for place, chunk in enumerate(self._chunks):
            for stem in content_words(chunk.text, self._language):
                places[stem].update([place] * (chunk.kind != "glossary"))
        return places

    @_built_once
    def links(self) -> tuple[dict[Term, set[Term]], dict[Term, set[Term]]]:
        """For each term: those listed beside it, and those given as another name for it or as a kind of it."""
        listed: dict[Term, set[Term]] = defaultdict(set)
        equated: dict[Term, set[Term]] = defaultdict(set)
        for chunk in self._chunks:
            for (_, end, first), (start, _, second) in pairwise(self.terms_in(chunk.text)):
                link = chunk.text[end:start]
                is_equated = _SYNONYM_LINK.fullmatch(link) or _KIND_LINK.fullmatch(link)
                if is_equated or _LIST_LINK.fullmatch(link):
                    (equated if is_equated else listed)[first].add(second)
                    (equated if is_equated else listed)[second].add(first)
            for text, meaning in glossary_entries(chunk):
                for *_, genus in self.terms_in(AFTER_THE_CLASS.split(meaning)[0]) if text in self.terms else ():
                    equated[self.terms[text]].add(genus)
                    equated[genus].add(self.terms[text])
        return listed, equated


# Every chapter's options draw on the whole book. The other place is for the chapter's own.
@lru_cache(2)
def lexicon_of(passages: tuple[Chunk, ...], language: str) -> Lexicon:
    return Lexicon(passages, language)


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    """Runs of words with only spaces between them: by start, and the longest first."""
    words = list(WORD.finditer(text))
    for place, first in enumerate(words):
        ends = [first.end()]
        for word in words[place + 1 : place + LONGEST_TERM_WORDS]:
            if text[ends[-1] : word.start()] != " ":
                break
            ends.append(word.end())
        yield from ((first.start(), end) for end in reversed(ends))
