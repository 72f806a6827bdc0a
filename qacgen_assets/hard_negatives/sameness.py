"""Rules against wrong answers that are the right one in other words, or a part or a kind of it."""

import re

from rapidfuzz.fuzz import ratio

from qacgen_assets.hard_negatives.drafts import differing_words
from qacgen_resources.language.words import ARTICLES, content_words, stop_words, words
from qacgen_resources.verifier import VERIFIER_LANGUAGES

DENIAL = re.compile(r"\b(?:no|not|never|cannot|without|nunca|sin)\b|n['’]t\b", re.I)
SYMBOL = re.compile(r"[a-z]{1,2}|(?:([a-z])\1)+", re.I)  # Co is not CO, nor AaBb aabb
_CLAUSE_BREAK = re.compile(
    r"[.,;:] |\b(?:because|since|so|but|and|while|when|if|until|unless|is|are|porque|pero|sino|y|cuando|si)\b", re.I
)
_BETWEEN_MEMBERS = re.compile(r",? (?:and|y) ")
_SPELLING = re.compile(r"[ao](?=e\w{3})|(?<=\w{6})(?:a|on|um|us|i)$")  # "haemoglobin", and Latin plurals
_SAME_SPELLING = 85
_SAME_MEANING = 0.85
_NO_OPTION = re.compile(
    r"\b((all|none) of the|(right|wrong|false|correct) answers?|(todas|ninguna de) las anteriores)\b", re.I
)


def may_mean_the_same(old: str, new: str, similarity: float, language: str) -> bool:
    """`similarity` is that of the two texts' embeddings."""
    if _NO_OPTION.search(new):
        return True
    if language not in VERIFIER_LANGUAGES:
        # A denial would go unseen, and the embedder may not know the language. The critic's model verifies there.
        shorter, longer = sorted((words(old), words(new)), key=len)
        lacks_an_article = len(longer) == 2 and longer[1:] == shorter and longer[0] in stop_words(language)
        return shorter == longer or lacks_an_article
    if bool(DENIAL.search(old)) != bool(DENIAL.search(new)):
        return False
    one, other = set(content_words(old, language)), set(content_words(new, language))
    return (
        one <= other
        or other <= one
        or similarity >= _SAME_MEANING
        or ratio(old.lower(), new.lower()) >= _SAME_SPELLING
        or _abbreviates(old, new)
        or _abbreviates(new, old)
    )


def is_plainly_the_same(one: str, other: str, language: str) -> bool:
    """The same wording, its acronym, or a list in another order. Look-alikes, as 3:1 and 1:3, are left to a critic."""
    if language not in VERIFIER_LANGUAGES:
        return may_mean_the_same(one, other, 0, language)
    short, long = sorted(differing_words(one, other), key=len)
    is_spelt_out = len(long) > 2 * len(short) and _abbreviates(short, long)
    return is_spelt_out or _members(one, language) == _members(other, language)


def _members(text: str, language: str) -> list[list[str]]:
    """Of a list, whose order says nothing; or else the whole text."""
    return sorted(_wording(member, language) for member in _BETWEEN_MEMBERS.split(text))


def _wording(text: str, language: str) -> list[str]:
    """Without its article and endings. Figures, signs and symbols stay as they are."""
    written = text.rstrip(".").split()
    if len(written) > 1 and written[0].lower() in ARTICLES[language]:
        del written[0]
    stems = {word: content_words(word, language) for word in written if word.isalpha() and not SYMBOL.fullmatch(word)}
    return [_SPELLING.sub("", "".join(stems.get(word, ()))) or word for word in written]


def is_under_denial(before: str) -> bool:
    """Whether the clause that these words leave open is denied. What does not rise may well not fall either."""
    return bool(DENIAL.search(_CLAUSE_BREAK.split(before)[-1]))


def _abbreviates(short: str, long: str) -> bool:
    """Whether the letters of an acronym occur in the long form in order, starting with its first."""
    letters = iter(long.lower())
    is_acronym = short.isupper() and short.isalpha() and not long.isupper()
    return is_acronym and short[0] == long[0].upper() and all(letter in letters for letter in short.lower())
