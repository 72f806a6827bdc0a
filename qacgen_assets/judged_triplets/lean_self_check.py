"""The lean answerer's check of its own answer, one sentence at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.wording import sentences_of, share_found, subject_words, words_missing
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_MIN_SHARE_OF_BOOK_WORDS = 0.75
_MIN_NEW_WORDS = 2
_NEAR = 5  # content words
_MAX_SHUFFLED = 0.2
_MOST_OF_A_SENTENCE = 0.7


def trimmed_and_rated(draft: Draft, toolkit: Toolkit) -> tuple[Draft, float]:
    """Drops sentences that add nothing, and ends the answer before the first that the quotes don't support."""
    language = toolkit.language
    asked = Asked(draft.question, language)
    if draft.expression or asked.type == "factoid":
        return draft, 1.0  # a span or a sum has nothing to trim; its check is agreement with the generator
    kept: list[str] = []
    ratings = []
    for claim in sentences_of(draft.answer, language):
        if _adds_nothing(claim, asked, kept):
            continue
        if share_found(claim, f"{draft.question}\n{draft.quotes}", language) < _MIN_SHARE_OF_BOOK_WORDS:
            break
        if _garbles(claim, draft.question, draft.quotes, language) or _alters_the_cause(claim, draft, language):
            break
        rating = toolkit.verifier.entailment([(" ".join([*kept, claim]), draft.quotes)])[0]
        if rating < toolkit.settings.profile_settings.answerer.min_self_rating:
            break
        kept.append(claim)
        ratings.append(rating)
    if not kept or (not draft.answer.startswith(kept[0]) and phrasing(language).find("leans_back", kept[0])):
        return draft, 0.0
    trimmed = replace(draft, answer=" ".join(kept))
    return trimmed, min(*ratings, _usefulness(trimmed, asked))


def _garbles(claim: str, question: str, quotes: str, language: str) -> bool:
    """The verifier misses a claim that shuffles the book's own words, or drops its "may" or "most"."""
    pairs = list(pairwise(content_words(claim, language)))
    sources = [content_words(text, language) for text in (question, quotes)]
    near = {
        frozenset((word, other)) for text in sources for at, word in enumerate(text) for other in text[at : at + _NEAR]
    }
    known = {word for text in sources for word in text}
    shuffled = sum(set(pair) <= known and frozenset(pair) not in near for pair in pairs)
    source = max(sentences_of(quotes, language), key=lambda sentence: share_found(claim, sentence, language))
    has = phrasing(language).find
    if has("gives_a_purpose", source) and has("gives_a_cause", claim) and not has("gives_a_cause", source):
        return True
    drops_a_qualifier = has("qualifies", source) and not has("qualifies", f"{question} {claim}")
    is_most_of_it = share_found(source, f"{question} {claim}", language) >= _MOST_OF_A_SENTENCE
    return shuffled > max(_MAX_SHUFFLED * len(pairs), 1) or bool(drops_a_qualifier and is_most_of_it)


def _alters_the_cause(claim: str, draft: Draft, language: str) -> bool:
    """Where the book says "because", a small model may put another of its statements there, or add one of its own."""
    has = phrasing(language).find
    stated = " ".join(sentence for sentence in sentences_of(draft.quotes, language) if has("gives_a_cause", sentence))
    link = has("gives_a_cause", claim)
    return bool(stated and link and share_found(claim[link.end() :], f"{draft.question}\n{stated}", language) < 1)


def _adds_nothing(claim: str, asked: Asked, kept: Sequence[str]) -> bool:
    if len(kept) < 2 and asked.type == "comparison" and (kept or len(asked.parts) == 2):
        # Its two halves are often the same words with one turned round, so only the question's own count for nothing.
        return not words_missing(subject_words(claim, asked.language), asked.text, asked.language)
    words = phrasing(asked.language)
    if kept and asked.is_beside(claim):
        return True
    new_words = words_missing(subject_words(claim, asked.language), " ".join([asked.text, *kept]), asked.language)
    needed = 1 if not kept and words.find("gives_reason", claim) else _MIN_NEW_WORDS
    return len(new_words) < needed or bool(words.find("is_padding", claim))


def _usefulness(draft: Draft, asked: Asked) -> float:
    """A definition must be whole, and a comparison must speak of both things."""
    language = asked.language
    if asked.type == "definition":
        said = f"{draft.question} {draft.answer}"
        return max(share_found(claim, said, language) for claim in sentences_of(draft.quotes, language))
    if asked.type == "comparison":
        is_in_two = len(asked.parts) == 2 or len(sentences_of(draft.answer, language)) > 1
        has_two_sides = is_in_two or bool(phrasing(language).find("sets_side_by_side", draft.answer))
        return float(has_two_sides and asked.cover_of_each_part(draft.answer) == 1)
    return 1.0
