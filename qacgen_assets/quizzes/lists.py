"""Rewrites a list in a quiz request as a sentence, so that its numbers are not taken for counts."""

import re

_MARK = re.compile(r"^[ \t]*(?:[-*•]|\(?(?:\d\d?|[a-z])[.)])[ \t]+", re.MULTILINE)
_OPENS_TOPICS = re.compile(r"\b(on|about|sobre):?$", re.IGNORECASE)


def without_list_marks(text: str) -> str:
    """The lines "MCQs on:", "1. fog" and "2. hail" become "MCQs on fog; hail"."""
    lead, *entries = (piece.strip() for piece in _MARK.split(text))
    if len(entries) < 2:
        return text
    if lead and not lead.endswith((":", ".")) and not _OPENS_TOPICS.search(lead):
        lead += ":"
    return _OPENS_TOPICS.sub(r"\1", lead) + " " + "; ".join(entry.rstrip(",;.") for entry in entries)
