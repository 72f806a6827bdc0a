"""What a named model is asked about a row."""

from collections.abc import Sequence

from pydantic import BaseModel

from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.choices import with_values
from qacgen_assets.judged_triplets.critic import Critic
from qacgen_assets.judged_triplets.verdict import Submission, Verdict
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import CriticVerifier


class Working(BaseModel):
    expression: str | None


class SecondOpinion:
    def __init__(self, toolkit: Toolkit, rows: Sequence[AuditRow]) -> None:
        self._toolkit = toolkit
        self._verifier = CriticVerifier(toolkit.gateway, toolkit.prompts)
        # A row has no second answer to agree with.
        settings = with_values(toolkit.settings, {"agents.thorough.gates.agreement": 0})
        # The contexts are too little of a book to tell which words are foreign to it.
        texts = (text for row in rows for each in (row, *row.parts) for text in (each.context, each.answer))
        self._critic = Critic(toolkit.steered(settings=settings), "\n\n".join(dict.fromkeys(texts)))

    def support(self, row: AuditRow) -> float:
        return self._verifier.support([(row.question, row.answer, row.context)])[0]

    def answerability(self, row: AuditRow) -> float:
        return self._verifier.answerability([(row.question, row.context)])[0]

    def working(self, row: AuditRow) -> str | None:
        """The arithmetic that the question calls for, if any. The model is not shown the answer that it is to check."""
        inputs = {"question": row.question, "context": row.context}
        request = self._toolkit.prompts.request(
            "audit/working", "critic", inputs, max_tokens=150, temperature=0.0, schema=Working
        )
        parsed = self._toolkit.gateway.chat(request).parsed
        return (parsed.expression or None) if isinstance(parsed, Working) else None

    def review(self, row: AuditRow) -> Verdict:
        """The passages go as one: in which order a retriever found them is no fault of the row."""
        submission = Submission(row.question, row.answer, (row.context,), row.context, row.expression)
        return self._critic.review(submission, verify=False)
