"""Rewrites a list in a quiz request as a sentence, so that its numbers are not taken for counts."""

import re
from string import ascii_lowercase

_NUMBER = re.compile(r"(?<!\S)\(?(\d\d?|[a-z])[.)] ")
_BULLET = re.compile(r"(?<!\S)[-*•] ")
_SERIES = ([str(number) for number in range(1, 100)], list(ascii_lowercase))
# In "chapter 1. 3 MCQs on chapter 2. 4 open ones" the numbers only end sentences.
_LEADS_TO_A_LIST = re.compile(r"(?:^|[:.] |\b(?:on|about|sobre) )$", re.IGNORECASE)


def without_list_marks(text: str) -> str:
    """Of a request on one line. "MCQs on: 1. fog 2. hail" becomes "MCQs on fog; hail"."""
    for marks in (*(_counted(text, series) for series in _SERIES), list(_BULLET.finditer(text))):
        if len(marks) > 1 and _LEADS_TO_A_LIST.search(lead := text[: marks[0].start()]):
            ends = [*(mark.start() for mark in marks[1:]), len(text)]
            entries = (text[mark.end() : end].rstrip(" ,;.") for mark, end in zip(marks, ends, strict=True))
            return re.sub(r"(?i)\b(on|about|sobre): $", r"\1 ", lead) + "; ".join(entries)
    return text


def _counted(text: str, series: list[str]) -> list[re.Match[str]]:
    """The marks that count up from the series' first. Of "chapter 2. 2. hail", the second "2." is one."""
    marks: list[re.Match[str]] = []
    for found in _NUMBER.finditer(text):
        if marks and found[1] == marks[-1][1] and found.start() == marks[-1].end():
            marks[-1] = found
        elif [found[1]] == series[len(marks) : len(marks) + 1]:
            marks.append(found)
    return marks
