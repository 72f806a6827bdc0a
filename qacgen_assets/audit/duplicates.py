"""Marks the rows that repeat earlier ones."""

from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.audit.judge import Finding
from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_resources.embedder import open_embedder
from qacgen_resources.language.words import content_words, words
from qacgen_resources.settings import Settings

DUPLICATE = "duplicate"


def with_duplicates(
    rows: Sequence[AuditRow], findings: Sequence[Finding], settings: Settings, language: str
) -> list[Finding]:
    """A row is a duplicate if it copies any earlier row, or repeats the question of an earlier accepted one.

    A rejected row doesn't use up its question, so that the right answer after a wrong one is kept.
    """
    memory = QuestionMemory(open_embedder(settings, language), settings.agents.generator.max_similarity, language)
    seen: set[tuple[str, str, str]] = set()
    accepted: dict[str, AuditRow] = {}
    marked = []
    for row, finding in zip(rows, findings, strict=True):
        content = (" ".join(row.question.casefold().split()), row.answer.casefold(), row.context)
        earlier = memory.all_repeated(row.question) if row.question and finding.accepted else ()
        if content in seen or any(_ask_the_same(row, accepted[question], language) for question in earlier):
            finding = replace(finding, reasons=(*finding.reasons, DUPLICATE))
        elif finding.accepted:
            memory.add(row.question)
            accepted[row.question] = row
        seen.add(content)
        marked.append(finding)
    return marked


def _ask_the_same(row: AuditRow, earlier: AuditRow, language: str) -> bool:
    """Two similar questions whose right answers have no word in common ask different things."""
    first, second = (_telling_words(each, language) for each in (row, earlier))
    return words(row.question) == words(earlier.question) or not first.isdisjoint(second)


def _telling_words(row: AuditRow, language: str) -> set[str]:
    """A full sentence repeats its question's words, which any similar question's answer has too."""
    said = set(content_words(row.answer, language) or words(row.answer))
    return said - set(content_words(row.question, language)) or said
