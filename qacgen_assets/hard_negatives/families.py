"""Groups the terms that an English book stresses, by their names and by its outline: its forces, -isms or fallacies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words, stop_words

_TERM = re.compile(r"(?:[^\W\d_][\w’'-]+ ){0,2}[^\W\d_]{3,}")
_ENDING = re.compile(r"(?<=\w{3})(?:ism|ology|osis|itis)$")
_COUNTED = re.compile(r"\b(?:two|three|four|five|other|good|bad)\b")
_LEAST_USES = 2
_SHORT_SHARE_IN_A_LIST = 2 / 3


class Families:
    def __init__(self, passages: Sequence[Chunk], names: Iterable[str]) -> None:
        """`names` are further terms, beside those that the book sets apart."""
        self._by_name = _by_name(passages, names)
        self._by_outline = _by_outline(passages)
        paths = {each.heading_path for each in passages if each.heading_path}
        self._classes = {(_stems(path[-1]), _stems(title)) for path in paths for title in path[:-1]}

    def of(self, term: str) -> list[str]:
        """Without the titles that it stands under, which name its classes. It may be among them itself."""
        stems = _stems(term)
        family = [*self._by_outline.get(stems, ()), *self._by_name.get(_family_name(term), ())]
        return [each for each in family if (stems, _stems(each)) not in self._classes]


def _family_name(term: str) -> str:
    """Its noun or that noun's ending; empty if neither tells what it is."""
    noun = term.lower().rpartition(" ")[2]
    if not _is_a_term(term):
        return ""
    if ending := _ENDING.search(noun):
        return f"-{ending[0]}"
    # "Kant's argument" is no kind of argument.
    return " ".join([*_stems(noun), *re.findall(r"[’']s ", term)]) if " " in term else ""


def _by_name(passages: Sequence[Chunk], names: Iterable[str]) -> dict[str, list[str]]:
    """Each term as the running text writes it, since a heading's capitals say nothing."""
    stressed = {*names, *(text for each in passages for text in (*each.terms, *each.heading_path))}
    wanted = {term.lower() for term in stressed if _family_name(term)}
    written: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for phrase in _phrases(passage.text):
            if (lower := phrase.lower()) in wanted or f"{lower}s" in wanted:
                written[_stems(phrase)][phrase] += 1
    families = defaultdict(list)
    for forms in written.values():
        term = max(forms, key=lambda form: (form.islower(), forms[form]))
        if forms.total() >= _LEAST_USES and (family := _family_name(term)):
            families[family].append(term)
    return families


def _by_outline(passages: Sequence[Chunk]) -> dict[tuple[str, ...], list[str]]:
    """The titles within a section, where they read as a list of terms. One that recurs is a part of the layout."""
    paths = dict.fromkeys(each.heading_path[:end] for each in passages for end in range(3, len(each.heading_path) + 1))
    uses = Counter(path[-1] for path in paths)
    lists: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for path in paths:
        lists[path[:-1]] += [path[-1]] * (uses[path[-1]] == 1)
    families: dict[tuple[str, ...], list[str]] = {}
    for titles in lists.values():
        terms = list(filter(_TERM.fullmatch, titles))
        if len(terms) >= _SHORT_SHARE_IN_A_LIST * len(titles):
            families |= {_stems(term): terms for term in terms}
    return families


def _is_a_term(text: str) -> bool:
    words = text.lower().split()
    is_a_task = len(words) > 2 and words[0].endswith("ing")  # "Applying Newton's laws"
    is_plain = stop_words("en").isdisjoint(words) and not _COUNTED.search(text.lower())
    return bool(_TERM.fullmatch(text)) and is_plain and not is_a_task


def _stems(text: str) -> tuple[str, ...]:
    return tuple(content_words(text, "en"))


def _phrases(text: str) -> Iterator[str]:
    for clause in re.split(r"[^\w’' -]", text):
        words = clause.split()
        yield from (" ".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words) - size + 1))
