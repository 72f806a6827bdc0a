"""Audits a file's rows: picks a judge for each language, then looks for duplicates."""

from collections.abc import Callable, Sequence

from qacgen_assets.audit.duplicates import with_duplicates
from qacgen_assets.audit.judge import Finding, RowJudge
from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.toolkit_for_run import new_launch_id, open_toolkit
from qacgen_resources.errors import InputError
from qacgen_resources.language.codes import language_name
from qacgen_resources.language.detection import detect_language
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED
from qacgen_resources.verifier import VERIFIER_LANGUAGES, Verifier, embedded_verifier
from qacgen_resources.verifier.passage import likeliest_language


def audit_rows(
    rows: Sequence[AuditRow],
    settings: Settings,
    on_row: Callable[[], object] = lambda: None,
    verifier: Verifier | None = None,
) -> list[Finding]:
    """One finding a row, in order. The home is touched only if a chat model is called, for its replies and cost.

    `verifier` stands in for the embedded one under the lean profile.
    """
    usual = detect_language("\n".join(f"{row.question} {row.context}" for row in rows))
    languages = [_language(row, usual) for row in rows]
    launch_id = new_launch_id("audit")
    opened = {each: _open_judge(settings, each, rows, verifier, launch_id) for each in dict.fromkeys(languages)}

    def judge(index: int) -> Finding:
        finding = opened[languages[index]][0].judge(rows[index])
        on_row()
        return finding

    findings = concurrently(judge, range(len(rows)), max(workers for _, workers in opened.values()))
    return with_duplicates(rows, findings, settings, usual)


def _language(row: AuditRow, usual: str) -> str:
    """One row is too little text to tell all languages apart, but enough to choose among the verifier's."""
    stated = (row.language or "").replace("_", "-").partition("-")[0]
    if language_name(stated) != stated:
        return stated
    return likeliest_language(f"{row.question} {row.context}", usual) if usual in VERIFIER_LANGUAGES else usual


def _open_judge(
    settings: Settings, language: str, rows: Sequence[AuditRow], verifier: Verifier | None, launch_id: str
) -> tuple[RowJudge, int]:
    """The judge, and how many rows it can take at once."""
    if language not in VERIFIER_LANGUAGES and settings.endpoint("critic").model == EMBEDDED:
        known = " and ".join(sorted(map(language_name, VERIFIER_LANGUAGES)))
        raise InputError(
            f"The rows are in {language_name(language)}, and the embedded verifier reads only {known}. "
            "Name a model that knows the language, with --model and --base-url."
        )
    if settings.profile == "lean" and settings.agents.models.verifier != "critic" and language in VERIFIER_LANGUAGES:
        return RowJudge(settings, language, verifier or embedded_verifier()), 1

    from qacgen_assets.audit.second_opinion import SecondOpinion

    toolkit = open_toolkit(settings, "default", language, launch_id)
    toolkit.gateway.check_reachable(["critic"])
    model = SecondOpinion(toolkit, rows) if settings.profile == "thorough" else None
    return RowJudge(settings, language, toolkit.verifier, model), toolkit.gateway.concurrency("critic")
