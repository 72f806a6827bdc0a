"""Chooses evidence. A small model writes a good question from a good sentence and a bad one from any other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence, run_around, split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_assets.candidate_questions.worked_sums import worked_sums
from qacgen_resources.lake.rows.items import CognitiveLevel, QuestionType
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

MAX_RUN_CHARACTERS = 460
_MIN_CHARACTERS = 50
_MIN_FOCUS_WORDS = 3
_EXPOSITORY = frozenset({"prose", "definition", "theorem", "equation", "code", "summary", "glossary"})
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ][a-zà-ÿ]+|\d")

# The wording that shows what a sentence can carry, and how sure a sign it is.
_CUES: tuple[tuple[str, QuestionType, CognitiveLevel, float], ...] = (
    ("gives_reason", "reasoning", "understand", 0.3),
    ("contrasts", "comparison", "analyze", 0.3),
    ("sets_condition", "application", "apply", 0.2),
    ("gives_method", "application", "create", 0.1),
    ("has_effect", "analysis", "analyze", 0.15),
    ("weighs", "analysis", "evaluate", 0.25),
)
_CUES_AT_THE_START = frozenset({"sets_condition", "gives_method"})


def find_slots(chunks: Sequence[Chunk], language: str) -> list[Slot]:
    """The slots that a chapter's own wording points to."""
    passages = [chunk for chunk in chunks if chunk.level == "passage" and chunk.is_evidence]
    finder = _SlotFinder(Topics(passages, language), language)
    slots: list[Slot] = []
    for passage in passages:
        sentences = split_sentences(passage, language)
        slots += worked_sums(sentences)
        if passage.kind in _EXPOSITORY:
            slots += [slot for position in range(len(sentences)) for slot in finder.at(sentences, position)]
    # A book defines a term in its text, its summary and its glossary; the best of them will do.
    by_merit = sorted((slot for slot in slots if slot.question_type == "definition"), key=lambda slot: slot.merit)
    definitions = list({tuple(content_words(slot.terms[0], language)): slot for slot in by_merit}.values())
    left_out = {"definition", *phrasing(language).texts("beyond_a_small_model")}
    slots = [slot for slot in slots if slot.question_type not in left_out]
    return list(
        {slot.id: slot for slot in [*slots, *definitions, *_sibling_comparisons(definitions, language)]}.values()
    )


class _SlotFinder:
    def __init__(self, topics: Topics, language: str) -> None:
        self._topics = topics
        self._language = language
        self._words = phrasing(language)

    def at(self, sentences: Sequence[Sentence], position: int) -> Iterator[Slot]:
        sentence = sentences[position]
        short = tuple(run_around(sentences, position, explains=False, max_characters=MAX_RUN_CHARACTERS))
        if not short or short[-1].end - short[0].start < _MIN_CHARACTERS:
            return
        long = tuple(run_around(sentences, position, explains=True, max_characters=MAX_RUN_CHARACTERS))
        slots = list(self._definitions(sentence, short))
        is_in_a_scene = self._is_in_a_scene(sentence, sentences)
        is_illustration = self._words.find("tells_of_self", sentence.text) or (
            is_in_a_scene and self._has_displays(sentence, sentences)
        )
        if sentence.chunk.kind != "glossary" and not is_illustration:
            slots += [*self._facts(sentence, short), *self._explanations(sentence, long)]
        yield from (replace(slot, merit=slot.merit - 0.25 * is_in_a_scene) for slot in slots)

    def _has_displays(self, sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
        return sentence.chunk.kind in ("code", "equation") or any(each.text.startswith("```") for each in sentences)

    def _is_in_a_scene(self, sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
        """Beside a figure, a listing or a made-up case, "the block" or "the function" is the one shown there."""
        before = [each for each in sentences if each.paragraph == sentence.paragraph - 1]
        own = [each for each in sentences if each.paragraph == sentence.paragraph]
        follows_a_display = bool(before) and (before[-1].text.endswith((":", "```")) or not before[-1].is_readable)
        walks_through = self._has_displays(sentence, sentences) and self._words.find("walks_through", sentence.text)
        return bool(follows_a_display or walks_through) or any(
            self._words.find("sets_a_scene", each.statement) for each in own
        )

    def _definitions(self, sentence: Sentence, run: tuple[Sentence, ...]) -> Iterator[Slot]:
        if term := self._defined_term(sentence):
            term = self._topics.as_written_mid_sentence(term)
            bonus = 0.35 if self._topics.is_term(term) else 0.15
            is_entry = sentence.chunk.kind == "glossary"
            yield Slot("definition", "remember", (run,), self._merit(run) + bonus - 0.1 * is_entry, (term,))

    def _facts(self, sentence: Sentence, run: tuple[Sentence, ...]) -> Iterator[Slot]:
        is_particular = bool(_NAME_OR_NUMBER.search(sentence.text) or self._words.find("attributes", sentence.text))
        # Beside a listing, a name or a number is more likely the listing's than the subject's.
        bonus = -0.1 if sentence.chunk.kind in ("code", "equation") else 0.15 * is_particular
        merit = self._merit(run) + bonus - 0.15 * sentence.continues
        if len(run) == 1:
            yield Slot("unanswerable", "remember", (run,), merit)
        if len(run) == 1 or (len(run) == 2 and is_particular):
            yield Slot("factoid", "remember", (run,), merit)

    def _explanations(self, sentence: Sentence, run: tuple[Sentence, ...]) -> Iterator[Slot]:
        for cue, question_type, level, sureness in _CUES:
            match = self._words.find(cue, sentence.statement if cue in _CUES_AT_THE_START else sentence.text)
            if match is None or (cue == "sets_condition" and sentence.leans_back):
                continue
            if cue == "has_effect" and self._words.find("gives_reason", sentence.statement):
                continue  # asked "how" of a "because", a small model answers in a circle
            # "Therefore…" and "In contrast…" carry nothing without the sentence before them.
            is_a_link = cue == "contrasts" or (cue == "gives_reason" and match.start() == 0)
            if is_a_link and run[0] is sentence and sentence.continues:
                continue
            focus, stands_alone = self._focus(cue, match, sentence, run)
            merit = self._merit(run) + sureness + 0.15 * (len(run) > 1) - 0.1 * (not stands_alone)
            # After "Thus", the reason may be the whole paragraph and not the sentence before.
            merit -= 0.25 * (cue == "gives_reason" and bool(self._words.find("follows_from", sentence.text)))
            yield Slot(question_type, level, (run,), merit, (), focus, stands_alone, self._point(sentence, focus, run))
        if len(run) > 1 and run[0] is sentence and run[1].leans_back:
            yield Slot("analysis", "understand", (run,), self._merit(run) - 0.1)

    def _focus(self, cue: str, match: re.Match[str], sentence: Sentence, run: Sequence[Sentence]) -> tuple[str, bool]:
        """The least text that the question can be written from, and whether it makes sense without the rest."""
        if cue == "sets_condition":
            return match["focus"], True
        if cue == "gives_reason":
            focus = self._words.without("connective", match.groupdict().get("focus") or run[0].statement).rstrip(".,")
            is_too_thin = len(content_words(focus, self._language)) < _MIN_FOCUS_WORDS
            return focus, not (is_too_thin or self._words.find("leans_back", focus))
        return sentence.statement, not (sentence.leans_back or (sentence.continues and cue == "contrasts"))

    def _point(self, sentence: Sentence, focus: str, run: Sequence[Sentence]) -> str:
        """The sentence without its focus; after a bare "Therefore", the sentence before."""
        rest = sentence.statement if focus == sentence.statement else sentence.statement.replace(focus, "")
        if len(content_words(rest, self._language)) >= 2:
            return rest
        return run[max(run.index(sentence) - 1, 0)].text

    def _defined_term(self, sentence: Sentence) -> str | None:
        if sentence.chunk.kind == "glossary":
            match = self._words.find("glossary_entry", sentence.text)
            return match["term"] if match else None
        if (match := self._words.find("defines", sentence.statement)) and self._is_a_name(match["term"]):
            return match["term"]
        match = self._words.find("may_define", sentence.statement)
        return (
            match["term"] if match and self._is_a_name(match["term"]) and self._topics.is_term(match["term"]) else None
        )

    def _is_a_name(self, term: str) -> bool:
        words = term.split()
        return len(words) <= 4 and all(content_words(word, self._language) for word in (words[0], words[-1]))

    def _merit(self, run: Sequence[Sentence]) -> float:
        text = " ".join(sentence.text for sentence in run)
        chattiness = min(0.07 * self._words.count("personal", text), 0.35)
        symbols = min(
            0.08 * len(re.findall(r"[a-z]_(?=[a-z]{2})|[=_^+<>{}\[\]]|\b[b-xzB-HJ-XZ]\b(?<!['’].)", text)), 0.4
        )
        symbols += 0.2 * bool(self._words.find("names_a_symbol", text))
        symbols += 0.4 * self._topics.has_private_abbreviation(text)
        longest = max(len(sentence.text) for sentence in run)
        beside_code = 0.15 * (run[0].chunk.kind in ("code", "equation"))
        return 0.7 * self._topics.centrality(text) - chattiness - symbols - max(longest - 220, 0) / 800 - beside_code


def _sibling_comparisons(definitions: Sequence[Slot], language: str) -> Iterator[Slot]:
    """Pairs such as "kinetic energy" and "potential energy", or "endocytosis" and "exocytosis"."""
    head = 0 if phrasing(language).knows("noun_comes_first") else -1
    families: dict[str, dict[str, Slot]] = defaultdict(dict)
    for slot in definitions:
        term = slot.terms[0].lower()
        words = term.split()
        if len(words) == 2 or (len(words) == 1 and len(term) > 7):
            family = f"… {words[head]}" if len(words) == 2 else term[-6:]
            families[family].setdefault(term, slot)
    for by_term in families.values():
        # Terms that a book introduces one after the other are the ones that it means to be told apart.
        members = sorted(by_term.items(), key=lambda member: (member[1].passage.position, member[1].evidence[0].start))
        for (first_term, first), (second_term, second) in zip(members[::2], members[1::2], strict=False):
            if first_term in second_term or second_term in first_term or set(first.runs[0]) & set(second.runs[0]):
                continue
            question_type: QuestionType = "comparison" if first.passage.id == second.passage.id else "multi_hop"
            merit = min(first.merit, second.merit)
            yield Slot(question_type, "analyze", first.runs + second.runs, merit, first.terms + second.terms)
