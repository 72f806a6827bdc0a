"""What the book says of its terms, and the reasons that it gives, cut so that they can be said of something else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

BECAUSE = re.compile(r"\b(?:because|porque|ya que|debido a que) (?!of\b)", re.I)
_SUBJECT = r"(?!(?:If|When|As|Because|Since|While|Although|In|By|To|Si|Cuando|En|Para) )((?:[\w’'-]+ ){1,5}?)"
_NO_VERB = "across|towards|whereas|unless|plus|versus|minus"
# A verb that the list lacks is known by its -s and the determiner after it.
_CLAUSES = {
    "en": [
        re.compile(rf"{_SUBJECT}(?=(?:is|are|was|were|has|have|means|refers|can) )"),
        re.compile(
            rf"{_SUBJECT}(?<!\b[Tt]he )(?<!\b[Aa] )(?!{_NO_VERB})(?=[a-z]{{3,}}s (?:the|an?|its|some|all|each) )"
        ),
    ],
    "es": [
        re.compile(
            rf"{_SUBJECT}(?=(?:(?:es|son) (?:el|la|los|las|un\w*)|(?:tiene|permite|devuelve|sirve|contiene)n?) )"
        )
    ],
}
_PLURAL_VERB = re.compile(r"(are|were|have|son|\w+en) ")
_DEFINES = re.compile(
    r"(?:(?:is|are|es|son) (?=(?:an?|the|any|el|la|los|las|un\w*) )|are (?=\w+s (?:that|of) )|means |refers to )"
)
_ARTICLE = re.compile(r"(?:an?|the|any|el|la|los|las|una?) ", re.I)
# These lean on the words round them, and make no sense elsewhere.
_LEANS = re.compile(
    r"\b(this|these|those|such|also|too|another|other|same|former|latter|above|below|here|however|therefore|thus|then"
    r"|figure|table|chapter|section|example|I|we|you|our|your|my|me|us|he|she|his|her|called|known|only|just|not"
    r"|whereas|while|both|like|more|but|mientras|pero"
    r"|est[aeo]s?|es[aeo]s?|también|otr[oa]s?|mism[oa]s?|anterior|ejemplo|capítulo|figura|\w+mos|nuestr\w+)\b"
    r"|[\[\]:;?\n`“”\"]|\. |^\W|^(as|for|in|if|when|while|with|si|en|al) ",
    re.I,
)
_PRONOUN = re.compile(r"\b(it|its|they|their|them|there|that is|su|sus)\b", re.I)
_LEAST_WORDS, _MOST_WORDS = 5, 30


@dataclass(frozen=True)
class Statement:
    about: str
    """The term that it describes, or the fact that it gives a reason for."""
    text: str
    """From the verb on, or from after "because"; without a full stop."""
    is_reason: bool
    chunk: Chunk
    about_stems: frozenset[str]
    stems: frozenset[str]
    """Of `about` and `text` together."""


def split_clause(sentence: str, language: str) -> tuple[str, str] | None:
    """A short subject with its trailing space, and the rest from the verb on."""
    for pattern in _CLAUSES.get(language, []):
        if clause := pattern.match(sentence):
            return clause[1], sentence[clause.end() :]
    return None


def is_plural(predicate: str) -> bool:
    return bool(_PLURAL_VERB.match(predicate))


def definition_in(predicate: str) -> str | None:
    """What follows "is", if the predicate says what a thing is."""
    link = _DEFINES.match(predicate)
    return predicate[link.end() :] if link else None


def statements_in(chunk: Chunk, language: str, terms: set[str]) -> Iterator[Statement]:
    """`terms` are the book's technical terms, in lower case."""
    if chunk.kind not in ("prose", "definition", "glossary", "summary"):
        return
    for start, end in sentence_spans(chunk.text, language):
        sentence = re.sub(r" \([^()]*\)", "", chunk.text[start:end]).rstrip("., ")
        if any(span.start < end and start < span.end for span in chunk.unreadable):
            continue
        for about, text, is_reason in _readings(sentence, chunk, language, terms):
            if _LEAST_WORDS <= len(text.split()) <= _MOST_WORDS and not _LEANS.search(text):
                topic = frozenset(content_words(about, language))
                yield Statement(about, text, is_reason, chunk, topic, topic.union(content_words(text, language)))


def _readings(sentence: str, chunk: Chunk, language: str, terms: set[str]) -> Iterator[tuple[str, str, bool]]:
    if chunk.kind == "glossary":
        for term in chunk.terms:
            meaning = sentence.removeprefix(term).lstrip(":—– ")
            if sentence.startswith((f"{term}:", f"{term} ")) and _ARTICLE.match(meaning):
                yield term, f"{'es' if language == 'es' else 'is'} {meaning[0].lower()}{meaning[1:]}", False
        return
    if (link := BECAUSE.search(sentence)) and link.start() and not _PRONOUN.search(sentence[link.end() :]):
        yield sentence[: link.start()], sentence[link.end() :], True
    elif clause := split_clause(sentence, language):
        article = _ARTICLE.match(clause[0])
        about = clause[0][article.end() if article else 0 :].strip()
        if about.lower() in terms:
            yield about, clause[1], False
