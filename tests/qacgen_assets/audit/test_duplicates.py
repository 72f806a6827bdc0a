from qacgen_assets.audit.duplicates import with_duplicates
from qacgen_assets.audit.judge import Finding
from qacgen_assets.audit.rows import AuditRow
from qacgen_resources.settings import load_settings


def test_a_question_that_opens_with_its_setting_can_be_repeated(tmp_path):
    questions = ["In the context of geology, which rock forms from lava?", "Which rock forms from lava?"]
    rows = [AuditRow(str(n), question, "basalt", ("Lava cools into basalt.",)) for n, question in enumerate(questions)]
    findings = [Finding(row.id, row.question, 0.9, ()) for row in rows]
    marked = with_duplicates(rows, findings, load_settings(tmp_path), "en")
    assert [finding.reasons for finding in marked] == [(), ("duplicate",)]
