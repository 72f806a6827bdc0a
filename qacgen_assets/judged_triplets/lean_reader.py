"""The lean answerer's steps: small encoders find and check, and the writer only words the answer."""

from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.judged_triplets.arithmetic import CalculationError, evaluate
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.book_words import in_the_books_words, is_ready_answer
from qacgen_assets.judged_triplets.lean_excerpts import excerpts_to_read, rated_excerpts
from qacgen_assets.judged_triplets.lean_self_check import trimmed_and_rated
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.judged_triplets.wording import sentences_of
from qacgen_resources.lake.rows.items import ModelCall
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

_LONG_ENOUGH_FOR_TWO_SENTENCES = 190
_SHORT_FORMS = {"factoid": "phrase", "definition": "sentence", "calculation": "sum"}
_FORMS = {  # a prompt's grammar and its limit of tokens
    "phrase": (r"root ::= [^\n]+", 30),
    "sentence": (r"root ::= [^\n]+", 80),
    "explanation": (r'root ::= s ". " s "." (" " s ".")?' "\n" r's ::= ([^.\n] | "." [^ \n])+', 130),
    "sum": (r"root ::= [-+*/^()., 0-9]+", 40),
}


class LeanReader:
    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit = toolkit

    def rate_passages(self, question: str, passages: Sequence[Chunk], calls: list[ModelCall]) -> list[Excerpt]:
        return rated_excerpts(Asked(question, self._toolkit.language), passages, self._toolkit)

    def write(self, question: str, excerpts: Sequence[Excerpt], feedback: Sequence[str], attempt: int) -> Draft:
        toolkit, asked = self._toolkit, Asked(question, self._toolkit.language)
        blank = Draft(question, "", tuple(excerpt.evidence for excerpt in excerpts_to_read(asked, excerpts)), ())
        form = _form(asked, blank.quotes)
        if form == "phrase" and (read := getattr(toolkit.verifier, "read", None)):
            # A second model's reading is a better check of a fact than the writer's own, and takes no time.
            return replace(blank, answer=read([(question, blank.quotes)])[0][0])
        quotes = [evidence.quote for evidence in blank.evidence]
        # Told that it strayed, a small model strays the same way again; the book's own words cannot.
        if form in ("sentence", "explanation") and (feedback or is_ready_answer(asked, quotes)):
            nearby = "\n".join(excerpt.passage.text for excerpt in excerpts)
            return replace(blank, answer=in_the_books_words(asked, quotes, nearby))
        grammar, max_tokens = _FORMS[form]
        inputs = {"question": question, "text": blank.quotes.replace("\n\n", " "), "feedback": feedback}
        reply = toolkit.gateway.chat(
            toolkit.prompts.request(
                f"answerer/{form}", "answerer", inputs, max_tokens=max_tokens, grammar=grammar, attempt=attempt
            )
        )
        draft = replace(blank, calls=(reply.call,))
        if form == "sum":
            try:
                return replace(draft, answer=f"{evaluate(reply.text):g}", expression=reply.text)
            except CalculationError:
                return draft
        finished = sentences_of(reply.text, asked.language)[: -1 if reply.failure else None]
        return replace(draft, answer=" ".join(finished))

    def self_check(self, draft: Draft, calls: list[ModelCall]) -> tuple[Draft, float]:
        return trimmed_and_rated(draft, self._toolkit)


def _form(asked: Asked, quotes: str) -> str:
    has_several_sentences = len(sentences_of(quotes, asked.language)) > 1
    has_two_points = (
        asked.type == "comparison" or has_several_sentences or len(quotes) >= _LONG_ENOUGH_FOR_TWO_SENTENCES
    )
    if asked.type == "definition" and has_several_sentences:
        return "explanation"
    return _SHORT_FORMS.get(asked.type, "explanation" if has_two_points else "sentence")
