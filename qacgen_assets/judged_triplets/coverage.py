"""How many of a question's concepts its evidence has. A question with others rests on a premise from elsewhere."""

from qacgen_assets.judged_triplets.wording import subject_words, words_missing
from qacgen_resources.language.words import content_words, words
from qacgen_resources.toolkit import Toolkit

_SYNONYM_SIMILARITY = 0.55


def concept_coverage(question: str, evidence: str, toolkit: Toolkit) -> float:
    """Synonyms count, since a question in other words than the book's is the better one."""
    language = toolkit.language
    concepts = subject_words(question, language)
    missing = words_missing(concepts, evidence, language)
    if not missing:
        return 1.0
    spelling = {stem: word for word in words(question) for stem in content_words(word, language)}
    known = sorted({word for word in words(evidence) if content_words(word, language)})
    asked = [spelling.get(stem, stem) for stem in sorted(missing)]
    if not known:
        return 0.0
    nearest = (toolkit.embedder.embed(asked) @ toolkit.embedder.embed(known).T).max(axis=1)
    return 1 - int((nearest < _SYNONYM_SIMILARITY).sum()) / len(concepts)
