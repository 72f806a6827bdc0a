"""Finds the people of an English book, from the words that stand round each name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from qacgen_assets.hard_negatives.drafts import starts_sentence
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import stop_words

_TITLE = re.compile(
    r"(?:(?:Mrs?|Ms|Dr)\.|Miss|Sir|Lord|Lady|King|Queen|Prince|Emperor|Pope|Bishop|President|Senator|Governor|Secretary"
    r"|Judge|(?:Chief )?Justice|Professor|General|Colonel|Major|Captain|Admiral|Commodore) (?=[A-Z])"
)
_WORD = r"(?:Ma?c|O[’'])?[A-ZÀ-Þ][a-zß-ž]+(?:-[A-Z][a-z]+)?"
_INITIALS = r"(?!U\.S\.)(?:[A-Z]\.){1,3}"
_NAME = re.compile(
    rf"(?<![\w.-])(?:(?:(?:Mrs?|Ms|Dr|St)\.|{_INITIALS}|{_WORD}) (?:(?:de|von|van) )?){{0,3}}{_WORD}"
    r"(?: [IVX]{2,5})?(?![\w-])"
)
_NUMERAL = re.compile(r" [IVX]+$")
_AFTER_A_ROLE = re.compile(r"(?:\b\w{4,}(?:ist|pher|cian|rian)|\bauthor|\bwriter|\bpoet|\bleader),? $")
_BEFORE_A_DEED = re.compile(
    r" \((?:c\. )?\d{3,4} ?[-–]| (?:said|says|wrote|writes|argue[sd]|believed|proved|discovered|was born|died"
    r"|himself|herself)\b"
)
# After a variable that ends a sentence: "…in G. Hence…"
_OPENS_A_SENTENCE = re.compile(r"\. (?:Thus|Hence|Therefore|Furthermore|Moreover|However|Let|Suppose|\w{6,}ly)$")
_CREDIT = re.compile(r"\((?:credit|source|photo)[^()]*\)", re.I)
_OPENS_A_PLACE = re.compile(r"(?:New|North|South|East|West|Great|Fort|Lake|San)\b")
_MOST_SHARE_AS_A_THING = 0.2


@dataclass
class _Uses:
    passages: list[Chunk] = field(default_factory=list)
    before: Counter[str] = field(default_factory=Counter)
    is_personal: bool = False

    @property
    def is_a_thing(self) -> bool:
        as_a_thing = sum(self.before[word] for word in ("the", "a", "an", "in", "at"))
        return as_a_thing > _MOST_SHARE_AS_A_THING * len(self.passages)


def find_people(passages: Sequence[Chunk]) -> dict[str, list[Chunk]]:
    """Each form of a name, with the passages that have it."""
    uses: dict[str, _Uses] = defaultdict(_Uses)
    for passage in passages:
        for name, before, after in _mentions(_CREDIT.sub("", passage.text)) if passage.kind != "code" else ():
            uses[name].passages.append(passage)
            uses[name].before[before.lower().rstrip().rpartition(" ")[2]] += 1
            is_titled = _TITLE.match(name) or _NUMERAL.search(name) or re.search(_INITIALS, name)
            uses[name].is_personal |= bool(is_titled or _AFTER_A_ROLE.search(before) or _BEFORE_A_DEED.match(after))
    common = {word for passage in passages for word in re.findall(r"\b[a-z]+\b", passage.text)}
    # "Part II" has the form of a name.
    likely = {name for name, used in uses.items() if not used.is_a_thing and surname(name).lower() not in common}
    people = {name for name in likely if uses[name].is_personal}
    openings = {parts[0] for name in people if len(parts := _TITLE.sub("", name).split()) > 1}
    first_names = {word for word in openings if word.lower() not in common}
    people |= {name for name in likely if " " in name and name.split()[0] in first_names}
    people |= likely & set(map(surname, people))
    return {name: uses[name].passages for name in sorted(people)}


def has_the_form_of_a_name(text: str) -> bool:
    has_small_words = any(word.istitle() and word.lower() in stop_words("en") for word in text.split())
    is_another_thing = has_small_words or _OPENS_A_SENTENCE.search(text) or _OPENS_A_PLACE.match(text)
    return bool(_NAME.fullmatch(text)) and not is_another_thing


def form_of(name: str) -> str:
    """Among three surnames, a title or a first name would mark the key."""
    title = _TITLE.match(name)
    return title[0] if title else "ruler" if _NUMERAL.search(name) else "in full" if " " in name else "surname"


def surname(name: str) -> str:
    return _NUMERAL.sub("", name).split()[-1]


def _mentions(text: str) -> Iterator[tuple[str, str, str]]:
    for found in _NAME.finditer(text):
        name, before = found[0], text[max(found.start() - 30, 0) : found.start()]
        first, _, rest = name.partition(" ")
        if first.lower() in stop_words("en"):
            name, before = rest, f"{first} "
        elif starts_sentence(before) and not _TITLE.match(name):  # any word may have that capital
            continue
        if has_the_form_of_a_name(name):
            yield name, before, text[found.end() : found.end() + 20]
