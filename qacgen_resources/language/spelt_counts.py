"""Whole numbers under a hundred in words, as books write them."""

import re
from functools import cache

_UNDER_TENS = {
    "en": """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen""",
    "es": """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis
        diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis
        veintisiete veintiocho veintinueve""",
    "bn": "শূন্য এক দুই তিন চার পাঁচ ছয় সাত আট নয় দশ এগারো বারো",
}
_TENS = {
    "en": ("twenty thirty forty fifty sixty seventy eighty ninety", "-"),
    "es": ("treinta cuarenta cincuenta sesenta setenta ochenta noventa", " y "),
}


@cache
def spelt_counts(language: str) -> tuple[str, ...]:
    """Each stands at the index of its value. Empty for a language whose words are unknown."""
    first = _UNDER_TENS.get(language, "").split()
    tens, joint = _TENS.get(language, ("", ""))
    endings = ["", *(joint + unit for unit in first[1:10])]
    return (*first, *(ten + ending for ten in tens.split() for ending in endings))


@cache
def spelt_count_pattern(language: str) -> str:
    """The longest come first, so that "twenty-three" is neither twenty nor three."""
    return "|".join(sorted(spelt_counts(language), key=len, reverse=True))


def counts_spelt_in(text: str, language: str) -> set[int]:
    found = re.findall(rf"\b(?:{spelt_count_pattern(language)})\b", " ".join(text.lower().split()))
    return set(map(spelt_counts(language).index, found))
