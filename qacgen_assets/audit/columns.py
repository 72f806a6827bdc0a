"""The names under which other tools, and teachers, keep the parts of a row."""

import re
import unicodedata
from collections.abc import Iterable

# Most preferred first: a set with both a reference and a system's response is audited on its reference.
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
_PLAIN = {part: [name.replace("_", "") for name in names.split()] for part, names in _NAMES.items()}


def columns_for(part: str, columns: Iterable[str]) -> list[str]:
    """The columns that may hold this part, best first. Case, accents, spacing and a note in brackets don't count."""
    ranks = {column: _PLAIN[part].index(plain) for column in columns if (plain := _plain(column)) in _PLAIN[part]}
    return sorted(ranks, key=ranks.__getitem__)


def _plain(column: str) -> str:
    if len(column) > 80:
        return ""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKD", column).lower())
