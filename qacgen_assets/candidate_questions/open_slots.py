"""Slots for a capable model, which needs no cue in the book's wording to ask any kind of question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from qacgen_assets.candidate_questions.sentences import Sentence, evidence_passages, split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_resources.lake.rows.items import CognitiveLevel, QuestionType
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

Kinds = tuple[tuple[QuestionType, CognitiveLevel], ...]
KINDS: Kinds = (
    ("reasoning", "understand"),
    ("application", "apply"),
    ("comparison", "understand"),
    ("analysis", "analyze"),
    ("definition", "remember"),
    ("factoid", "remember"),
    ("analysis", "evaluate"),
    ("application", "create"),
    ("unanswerable", "remember"),
)
_KINDS_PER_SENTENCE = 3
_MIN_WORDS = 5
_MIN_SHARED_WORDS = 2
_MAX_USES_OF_A_RARE_WORD = 4


def open_slots(chunks: Sequence[Chunk], language: str, kinds: Kinds = KINDS) -> list[Slot]:
    passages = evidence_passages(chunks)
    topics = Topics(passages, language)
    sentences = [
        sentence
        for passage in passages
        if passage.kind not in ("caption", "note")
        for sentence in split_sentences(passage, language)
        if (sentence.is_general or (sentence.is_readable and passage.kind in ("example", "table")))
        and len(content_words(sentence.text, language)) >= _MIN_WORDS
    ]
    slots = []
    for position, sentence in enumerate(sentences):
        merit = 0.6 * topics.centrality(sentence.text) - 0.1 * sentence.leans_back
        for turn in range(min(_KINDS_PER_SENTENCE, len(kinds))):
            question_type, level = kinds[(position * (_KINDS_PER_SENTENCE + 1) + turn) % len(kinds)]
            # The particulars of an example are there to work with, and nobody need remember them.
            if not (sentence.chunk.kind == "example" and level == "remember"):
                slots.append(Slot(question_type, level, ((sentence,),), merit))
        if sentence.chunk.kind in ("example", "equation") and len(re.findall(r"\d+", sentence.text)) >= 2:
            slots.append(Slot("calculation", "apply", ((sentence,),), merit))
    return slots + list(_linked_pairs(sentences, topics, language))


def _linked_pairs(sentences: Sequence[Sentence], topics: Topics, language: str) -> Iterator[Slot]:
    """Sentences in passages that are not neighbours, and share words which the chapter seldom uses."""
    users: dict[str, list[int]] = defaultdict(list)
    for position, sentence in enumerate(sentences):
        for word in dict.fromkeys(content_words(sentence.text, language)):
            users[word].append(position)
    shared: dict[tuple[int, int], int] = defaultdict(int)
    for positions in users.values():
        if 2 <= len(positions) <= _MAX_USES_OF_A_RARE_WORD:
            shared[positions[0], positions[-1]] += 1
    for (first, second), count in shared.items():
        earlier, later = sentences[first], sentences[second]
        if count >= _MIN_SHARED_WORDS and later.chunk.position - earlier.chunk.position > 1:
            merit = 0.6 * min(topics.centrality(earlier.text), topics.centrality(later.text))
            yield Slot("multi_hop", "analyze", ((earlier,), (later,)), merit)
