"""The lean answerer's steps: small encoders find and check, and the writer only words the answer."""

from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.calculator import CalculationError, evaluate
from qacgen_assets.judged_triplets.lean_excerpts import excerpts_to_read, rated_excerpts
from qacgen_assets.judged_triplets.lean_self_check import trimmed_and_rated
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.judged_triplets.wording import claims_of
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
        if feedback and form in ("sentence", "explanation"):
            # Told that it strayed, a small model strays the same way again; the book's own words cannot.
            return replace(blank, answer=_in_the_books_words(asked, [evidence.quote for evidence in blank.evidence]))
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
        finished = claims_of(reply.text, asked.language)[: -1 if reply.failure else None]
        return replace(draft, answer=" ".join(finished))

    def self_check(self, draft: Draft, calls: list[ModelCall]) -> tuple[Draft, float]:
        return trimmed_and_rated(draft, self._toolkit)


def _form(asked: Asked, quotes: str) -> str:
    has_two_points = (
        asked.type == "comparison"
        or len(claims_of(quotes, asked.language)) > 1
        or len(quotes) >= _LONG_ENOUGH_FOR_TWO_SENTENCES
    )
    return _SHORT_FORMS.get(asked.type, "explanation" if has_two_points else "sentence")


def _in_the_books_words(asked: Asked, quotes: Sequence[str]) -> str:
    statements = [_from_the_point(asked, quote) for quote in quotes]
    if len(statements) == 1 and phrasing(asked.language).find("glossary_entry", statements[0]):
        statements = [statements[0].partition(": ")[2]]
    return " ".join(f"{text[:1].upper()}{text[1:]}{'.' * text[-1:].isalnum()}" for text in statements)


def _from_the_point(asked: Asked, quote: str) -> str:
    """Without a first sentence that only leads up to the one which answers."""
    words = phrasing(asked.language)
    first, *rest = claims_of(quote, asked.language)
    if rest and asked.cover(rest[0]) > asked.cover(first):
        second = words.without("connective", rest[0])
        if not (words.find("leans_back", second) or words.find("follows_from", rest[0])):
            return " ".join([second, *rest[1:]])
    return words.without("connective", quote)
