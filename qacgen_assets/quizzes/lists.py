"""Rewrites a list in a quiz request as a sentence, so that its numbers are not taken for counts."""

import re
from itertools import pairwise
from string import ascii_lowercase

_MARK = re.compile(r"^[ \t]*(?:[-*•]|\(?(?:\d\d?|[a-z])[.)])[ \t]+", re.MULTILINE)
_NUMBER = re.compile(r"(?<!\S)\(?(\d\d?|[a-z])[.)] ")
_SERIES = ([str(number) for number in range(1, 100)], list(ascii_lowercase))
# In "chapter 1. 3 MCQs on chapter 2. 4 open ones" the numbers only end sentences.
_LEADS_TO_A_LIST = re.compile(r"(?:^|[:.] |\b(?:on|about|sobre) )$", re.IGNORECASE)
_OPENS_TOPICS = re.compile(r"\b(on|about|sobre):?$", re.IGNORECASE)


def without_list_marks(text: str) -> str:
    """The lines "MCQs on:", "1. fog" and "2. hail" become "MCQs on fog; hail"."""
    lead, *entries = (piece.strip() for piece in _MARK.split(text if "\n" in text.strip() else _in_lines(text)))
    if len(entries) < 2:
        return text
    if lead and not lead.endswith((":", ".")) and not _OPENS_TOPICS.search(lead):
        lead += ":"
    return _OPENS_TOPICS.sub(r"\1", lead) + " " + "; ".join(entry.rstrip(",;.") for entry in entries)


def _in_lines(text: str) -> str:
    """A list that was typed in one line, with each numbered entry in its own."""
    for marks in (_counted(text, series) for series in _SERIES):
        if len(marks) > 1 and _LEADS_TO_A_LIST.search(text[: marks[0].start()]):
            return "\n".join(text[start:end] for start, end in pairwise([0, *(m.start() for m in marks), len(text)]))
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
