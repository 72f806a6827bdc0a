"""The names under which other tools, and teachers, keep the parts of a row."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    """What the rows of a kind of file hold."""

    names: Mapping[str, str]
    """For each part, the names of its column with spaces between them, most preferred first."""
    header: tuple[str, ...]
    """The parts by which a header is known. No row does without the first."""
    needs: str
    if_too_large: str

    def columns_for(self, part: str, columns: Iterable[str]) -> list[str]:
        """Those that may hold this part, best first. Case, accents, spacing and a note in brackets don't count."""
        known = self.names[part].replace("_", "").split()
        ranks = {column: known.index(plain) for column in columns if (plain := plain_name(column)) in known}
        return sorted(ranks, key=ranks.__getitem__)


def plain_name(column: str) -> str:
    if len(column) > 80:
        return ""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKD", column).lower())


# A set with both a reference and a system's response is audited on its reference.
_NAMES = {
    "id": "id item_id question_id qid query_id no number nr",
    "question": "question user_input input query questions question_text prompt pregunta frage pergunta domanda",
    "answer": """answer reference reference_answer expected_output ground_truth ground_truths correct_answer
        model_answer expected_answer answers answer_text response actual_output
        respuesta reponse antwort resposta risposta""",
    "context": """context reference_contexts reference_context contexts retrieved_contexts retrieval_context passage
        passages evidence source_text excerpt quote text contexto pasaje texto contexte kontext contesto""",
}
REQUIRED = ("question", "answer", "context")
QUESTIONS = Shape(_NAMES, REQUIRED, "Each needs a question, answer and context.", "Split it, or audit a sample.")
columns_for = QUESTIONS.columns_for
