"""A book's topics: the terms that it lists, defines, stresses, gives a heading or keeps returning to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from qacgen_assets.candidate_questions.evidence import find_definitions
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import evidence_passages
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.terms import is_a_name
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_assets.concept_graph.names import Mention, Name, Names, name_of
from qacgen_assets.hard_negatives.terms import find_terms, glossary_entries, without_article
from qacgen_resources.lake.rows.graph import EdgeSource
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

CONFIDENCE: dict[EdgeSource, float] = {
    "glossary": 0.95,
    "definition": 0.8,
    "emphasis": 0.7,
    "heading": 0.6,
    "recurrence": 0.4,
}
_MIN_MERIT = 0.2
_RECURRING = 5
_MIN_PASSAGES = 4
_EVERYDAY = 0.15  # the share of passages from which a stressed word is taken for an everyday one
_SHARE_IN_ONE_CHAPTER, _SHARE_OF_A_MERE_WORD = 0.5, 0.75
_LONG_PLAIN_TERM = re.compile(r"(?!.*(ly|ed|mente)$)[a-zà-ÿ][a-zà-ÿ -]{6,}")
_MAX_CHAPTERS_WITH_A_HEADING = 2  # "Summary" heads a section in every chapter
_MAX_LABEL_CHARACTERS = 60
_CODE = re.compile(r"[_=]|\b[A-Za-z]?[a-z]+[A-Z][a-z]")


@dataclass
class Topic:
    name: Name
    label: str
    source: EdgeSource
    """The strongest sign that it is one."""
    marked_in: list[Chunk] = field(default_factory=list)
    """The passages that give any such sign, in the book's order."""
    definitions: list[Slot] = field(default_factory=list)
    mentions: Counter[str] = field(default_factory=Counter)
    """By passage id, in the book's order."""
    has_a_heading: bool = False
    entry: str = ""
    """In a glossary."""

    @property
    def meaning(self) -> str:
        return self.definition.evidence[0].quote if self.definition else self.entry

    @property
    def defining_chapters(self) -> set[str]:
        return {slot.passage.chapter_key for slot in self.definitions}

    @property
    def first_definitions(self) -> list[Slot]:
        """Those in the chapter that first defines it."""
        return [slot for slot in self.definitions if slot.chapter_keys == self.definitions[0].chapter_keys]

    @property
    def definition(self) -> Slot | None:
        return max(self.first_definitions, key=lambda slot: slot.merit, default=None)


@dataclass(frozen=True)
class _Sign:
    source: EdgeSource
    term: str
    passage: Chunk | None = None
    definition: Slot | None = None
    entry: str = ""


class BookTopics:
    def __init__(self, chapters: Mapping[str, Sequence[Chunk]], language: str) -> None:
        """`chapters` are all of the book's, in order."""
        self.language = language
        self.passages = {passage.id: passage for chunks in chapters.values() for passage in evidence_passages(chunks)}
        self.order = {passage_id: place for place, passage_id in enumerate(self.passages)}
        prose = [passage for passage in self.passages.values() if passage.kind not in ("caption", "table", "example")]
        self._nouns = {name_of(text, language): term for text, term in reversed(find_terms(prose, language).items())}
        found = self._candidates(chapters)
        candidates = Names(found, language)
        self.mentions: dict[str, list[Mention]] = {}
        for passage in self.passages.values():
            self.mentions[passage.id] = list(candidates.mentions(passage.text))
            for mention in self.mentions[passage.id]:
                found[mention.name].mentions[passage.id] += 1
        titles = {title for passage in self.passages.values() for title in passage.heading_path}
        self._in_headings = {name for title in titles for name in candidates.within(title)}
        for name in {name_of(without_article(title), language) for title in titles} & found.keys():
            found[name].has_a_heading = True
        homes = {
            name: home for name, topic in found.items() if self._is_a_concept(topic) and (home := self._home(topic))
        }
        self.homes = dict(sorted(homes.items(), key=lambda entry: self.order[entry[1].id]))
        """For each topic, in the book's order: the passage that teaches it."""
        self.topics = {name: found[name] for name in self.homes}
        self.names = Names(self.topics, language)

    def _candidates(self, chapters: Mapping[str, Sequence[Chunk]]) -> dict[Name, Topic]:
        found: dict[Name, Topic] = {}
        for sign in self._signs(chapters):
            label = label_of(sign.term)
            if not _can_name_a_topic(label, sign.source, self.language):
                continue
            name = name_of(label, self.language)
            topic = found.setdefault(name, Topic(name, label, sign.source))
            if CONFIDENCE[sign.source] > CONFIDENCE[topic.source]:
                topic.label, topic.source = label, sign.source
            topic.marked_in += [sign.passage] if sign.passage else []
            topic.definitions += [sign.definition] if sign.definition else []
            topic.entry = topic.entry or sign.entry
        return found

    def _signs(self, chapters: Mapping[str, Sequence[Chunk]]) -> Iterator[_Sign]:
        language = self.language
        headed = Counter(title for chunks in chapters.values() for title in {t for c in chunks for t in c.heading_path})
        for chunks in chapters.values():
            # A glossary at the back of the book is no evidence, but it vouches for its terms all the same.
            for chunk in chunks:
                for term, meaning in glossary_entries(chunk):
                    yield _Sign("glossary", term, self.passages.get(chunk.id), entry=f"{term}: {meaning}")
            passages = evidence_passages(chunks)
            chapter = Topics(passages, language)
            for slot in find_definitions(passages, chapter, language):
                if slot.passage.kind == "glossary":
                    yield _Sign("glossary", slot.terms[0], slot.passage, slot)
                elif slot.merit >= _MIN_MERIT:
                    yield _Sign("definition", slot.terms[0], slot.passage, slot)
            subjects = {
                title: subject
                for title, subject in chapter.subjects.items()
                if headed[title] <= _MAX_CHAPTERS_WITH_A_HEADING
            }
            for passage in passages:
                for term in passage.terms if passage.kind != "glossary" else ():
                    if noun := self._nouns.get(name_of(label_of(term), language)):
                        yield _Sign("emphasis", noun.text, passage)
                    elif _LONG_PLAIN_TERM.match(term):
                        yield _Sign("emphasis", term, passage)
                opened = [subjects.pop(title) for title in passage.heading_path if title in subjects]
                yield from (_Sign("heading", subject, passage) for subject in opened)
        for noun in self._nouns.values():
            if noun.uses >= _RECURRING and (" " in noun.text or noun.is_technical):
                yield _Sign("recurrence", noun.text)

    def _is_a_concept(self, topic: Topic) -> bool:
        """Italics also stress everyday words, and a book repeats its stock phrases. Those are spread over all of it."""
        if topic.source == "glossary":
            return True
        chapters = Counter(self.passages[passage_id].chapter_key for passage_id in topic.mentions)
        is_gathered = max(chapters.values(), default=0) >= _SHARE_IN_ONE_CHAPTER * chapters.total()
        is_headed, is_technical = topic.name in self._in_headings, self.is_technical(topic)
        if topic.source == "recurrence":
            is_a_phrase = len(topic.name) > 1
            is_marked = (is_headed or is_gathered) if is_a_phrase else (is_headed and topic.label[0].isupper())
            return is_marked and chapters.total() >= _MIN_PASSAGES
        if topic.source == "definition":
            return is_technical or is_headed or (is_gathered and chapters.total() >= _MIN_PASSAGES)
        if topic.source == "heading":
            return bool(chapters) and (is_technical or is_gathered)
        is_a_rare_word = chapters.total() < _EVERYDAY * len(self.passages)
        is_a_term = topic.name in self._nouns and (is_technical or (is_headed and is_a_rare_word))
        return chapters.total() > 1 and (
            is_a_term or max(chapters.values()) >= _SHARE_OF_A_MERE_WORD * chapters.total()
        )

    def is_technical(self, topic: Topic) -> bool:
        """Whether its name has one meaning wherever it is used, which "light" and "value" have not."""
        return len(topic.name) > 1 or bool(phrasing(self.language).find("is_technical", topic.label))

    def _home(self, topic: Topic) -> Chunk | None:
        """Where the text first defines or stresses it; failing that, where it is named most."""
        in_the_text = [passage for passage in topic.marked_in if passage.kind not in ("glossary", "summary")]
        stressing = [
            passage
            for passage in map(self.passages.__getitem__, topic.mentions)
            if passage.kind != "glossary" and any(name_of(term, self.language) == topic.name for term in passage.terms)
        ]
        if marked := in_the_text + stressing:
            return min(marked, key=lambda passage: self.order[passage.id])
        listed_in = {passage.chapter_key for passage in topic.marked_in}
        by_chapter: dict[str, list[Chunk]] = defaultdict(list)
        for passage in map(self.passages.__getitem__, topic.mentions):
            if not listed_in or passage.chapter_key in listed_in:
                by_chapter[passage.chapter_key].append(passage)
        chapter = max(by_chapter.values(), key=len, default=topic.marked_in)
        return max(chapter, key=lambda passage: (passage.kind != "glossary", topic.mentions[passage.id]), default=None)


def label_of(term: str) -> str:
    return without_article(re.sub(r"\s*\([^)]*\)", "", term).strip(" .,:;“”\"'"))


def _can_name_a_topic(label: str, source: EdgeSource, language: str) -> bool:
    if not (1 < len(label) <= _MAX_LABEL_CHARACTERS and content_words(label, language)):
        return False
    is_plain = not (_CODE.search(label) or phrasing(language).find("names_no_topic", label))
    return source == "glossary" or (is_plain and is_a_name(label, language))
