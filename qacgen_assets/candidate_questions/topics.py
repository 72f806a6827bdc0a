"""What a chapter is about: the terms that it stresses, and how central a sentence is to them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words, words

_OFTEN = 12
_PAST_TO_PRESENT_IN_A_STORY = 2
_RECURRING = 3
_TECHNICAL_LETTERS = 8
_ARGUING_SHARE = 0.009  # of a chapter's words
_JOINING = r"\w{0,2}\W?(?:,| and| or| versus| vs| from| y| o) "
_MAX_FIELD_WORDS = 4
_NAME = re.compile(r"\b[A-ZÀ-Þ][a-zà-ÿ]+")
_ABBREVIATED = re.compile(r"((?:\w+ ){2,3})\(([A-Z]{2,3})\)")


class Topics:
    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
        self._language = language
        text = " ".join(passage.text for passage in passages)
        self._text_as_written = text
        self._text = text.lower()
        self._names = frozenset(re.findall(r"(?<=[^\W\d][\w,] )[A-ZÀ-Þ]\w+", text))
        self._small_words = frozenset(re.findall(r"\b[a-zà-ÿ]\w+", text))
        self._common_capitals = {name for name in self._names if name.lower() in self._small_words}
        self._abbreviations = {
            short: " ".join(long.lower().split()[-len(short) :])
            for long, short in _ABBREVIATED.findall(text)
            if "".join(word[0] for word in long.upper().split()).endswith(short)
        }
        self._counts = Counter(content_words(self._text, language))
        self.is_short = max(self._counts.values(), default=0) < _OFTEN / 2
        self.is_argued = phrasing(language).count("argues", text) > _ARGUING_SHARE * len(text.split())
        """Whether the chapter weighs views against each other, so that a bare claim may not be the book's own."""
        past, present = (phrasing(language).count(f"tells_the_{tense}", text) for tense in ("past", "present"))
        self.is_narrative = past > _PAST_TO_PRESENT_IN_A_STORY * present
        self.proves = any(passage.kind == "theorem" for passage in passages)
        self.works_examples = any(passage.kind == "example" for passage in passages)
        self._titles = {title for passage in passages for title in passage.heading_path}
        terms = {term for passage in passages for term in passage.terms}
        in_the_text = {term for passage in passages if passage.kind != "glossary" for term in passage.terms}
        self._set_apart = {tuple(content_words(term, language)) for term in in_the_text}
        self._stressed = {tuple(content_words(phrase, language)) for phrase in self._titles | terms}
        self.key_words = {word for phrase in self._stressed if len(phrase) <= 6 for word in phrase}

    def is_term(self, phrase: str) -> bool:
        """Whether the book sets the phrase apart, or keeps returning to it."""
        stems = tuple(content_words(phrase, self._language))
        if not stems:
            return False
        return stems in self._stressed or (len(stems) > 1 and self._text.count(phrase.lower()) >= _RECURRING)

    def is_introduced_elsewhere(self, term: str, passage: Chunk) -> bool:
        """Whether the book sets the term apart in another passage, so that this one only says something of it."""
        stems = tuple(content_words(term, self._language))
        return stems in self._set_apart and all(tuple(content_words(t, self._language)) != stems for t in passage.terms)

    def is_told(self, sentence: str) -> bool:
        """Whether the sentence is a part of the story that the chapter tells."""
        if not self.is_narrative:
            return False
        words = phrasing(self._language)
        is_past = words.find("tells_the_past", sentence) or words.find("may_tell_the_past", sentence)
        return bool(is_past) and not words.find("tells_the_present", sentence)

    def is_a_label(self, term: str) -> bool:
        """Such as "Conclusion:", which opens a line of each worked example."""
        return self._text.count(f"{term.lower()}: ") >= _RECURRING

    def names_a_subject(self, text: str) -> bool:
        """Whether the text holds a name, a word of a heading or stressed term, or a long word that recurs."""
        if self.is_short or self._names & set(re.findall(r"\w+", text)) - self._common_capitals:
            return True
        return any(
            stem in self.key_words or (len(word) >= _TECHNICAL_LETTERS and self._counts[stem] >= _RECURRING)
            for word in words(text)
            for stem in content_words(word, self._language)
        )

    def has_a_strangers_name(self, text: str) -> bool:
        """Whether the text names someone or something that no heading or stressed term does."""
        names = " ".join(_NAME.findall(text))
        return not set(content_words(names, self._language)) <= self.key_words

    def field_of(self, passage: Chunk) -> str:
        """The nearest heading that names a subject which the text speaks of, and is no mere "Overview"."""
        return next(filter(None, map(self.subjects.get, reversed(passage.heading_path))), "")

    @cached_property
    def subjects(self) -> dict[str, str]:
        """For each heading that names a subject, the subject as the text writes it."""
        subjects = {}
        for heading in self._titles:
            title = heading.strip(" .?")
            is_plain = len(title.split()) <= _MAX_FIELD_WORDS and not re.search(r"[,:?]", title)
            if is_plain and len(title) >= _TECHNICAL_LETTERS and self._text.count(title.lower()) >= _RECURRING:
                subjects[heading] = title.lower() if self._text_as_written.count(title.lower()) > 1 else title
        return subjects

    def lists_together(self, first: str, second: str) -> bool:
        """Whether the chapter somewhere writes the two side by side, as in "acids and bases"."""
        between = r"\w{0,2}[”\"]?,? (?:\w{1,7} ){0,2}[“\"]?"
        pairs = ((first.lower(), second.lower()), (second.lower(), first.lower()))
        return any(
            re.search(rf"{re.escape(one)}(?={_JOINING}){between}{re.escape(other)}", self._text) for one, other in pairs
        )

    def as_written_mid_sentence(self, term: str) -> str:
        """Without the capitals that a term has only for opening its sentence, or as a headword."""
        first = re.split(r"\W", term)[0]
        if " " in term and term.istitle() and term.lower() in self._text_as_written:
            return term.lower()
        if len(first) == 1 or not first.istitle() or not term[1:].islower():
            return term
        is_a_name = self._mid_sentence[first] > self._text_as_written.count(f" {first.lower()}")
        return term if is_a_name else term.lower()

    @cached_property
    def _mid_sentence(self) -> Counter[str]:
        return Counter(re.findall(r" (?:(?<=\w )|(?<=\w, ))(\w+)", self._text_as_written))

    def has_private_abbreviation(self, text: str) -> bool:
        """Whether the text uses initials that the chapter coined, without spelling them out."""
        used = set(re.findall(r"\b[A-Z]{2,3}\b", text))
        return any(short in used and long not in text.lower() for short, long in self._abbreviations.items())

    def centrality(self, text: str) -> float:
        """From 0, for an aside in words that the chapter uses nowhere else, to about 1."""
        stems = set(content_words(text, self._language))
        if not stems:
            return 0.0
        recurrence = sum(map(self._recurrence, sorted(stems))) / len(stems)
        return 0.6 * recurrence + 0.4 * min(len(stems & self.key_words) / 3, 1)

    def _recurrence(self, word: str) -> float:
        """In a text too short for any word to recur much, none is the worse for being rare."""
        if self.is_short:
            return 1.0
        return min(math.log(self._counts[word] or 1) / math.log(_OFTEN), 1)
