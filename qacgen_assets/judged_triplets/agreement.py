"""Whether the answerer, working alone, came to the generator's answer; and which quotes the item then cites."""

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.sentences import overlap
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.arithmetic import CalculationError, have_same_value
from qacgen_assets.judged_triplets.calculator import matches_result
from qacgen_assets.judged_triplets.verdict import by_passage
from qacgen_assets.judged_triplets.wording import is_phrase, share_found, shared_substance
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.language.numbers import numbers_missing
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier import ACCEPTANCE_POINT


def agreement(written: Draft, answered: Draft, slot: Slot, toolkit: Toolkit) -> float | None:
    """From 0 to 1; null where the critic's model will judge it."""
    language = toolkit.language
    if written.expression:
        return float(_same_result(written, answered, language))
    if toolkit.settings.profile == "thorough":
        return None
    if slot.asks_meaning:
        # A book defines a term more than once, in other words each time, so meanings are compared.
        first, second = toolkit.embedder.embed([written.quotes, answered.answer])
        return min(max(float(first @ second), 0.0), 1.0)
    if written.answer and numbers_missing(written.answer, answered.answer, language):
        return 0.0
    return shared_substance(written.answer or slot.point or written.quotes, answered.answer, written.question, language)


def _same_result(written: Draft, answered: Draft, language: str) -> bool:
    if not (written.expression and answered.expression):
        return False
    try:
        is_same = have_same_value(written.expression, answered.expression)
    except CalculationError:
        return False
    return is_same or matches_result(answered.expression, written.answer, language)


def citations(written: Draft, answered: Draft, answer: str, slot: Slot, toolkit: Toolkit) -> tuple[Evidence, ...]:
    """The quotes that prove the answer: the generator's, the answerer's, or both.

    Only quotes from the slot's chapters count, so that an edit elsewhere never touches the item. Those of its own
    chapter come first, since an item belongs where its first quote is.
    """
    others = [quote for quote in answered.evidence if quote.chapter_key in slot.chapter_keys]
    if _answerers_suffice(written, answered, toolkit) or _is_another_definition(written, others, answer, slot, toolkit):
        quotes = others
    else:
        own = [_with_relevance(quote, answered) for quote in written.evidence]
        quotes = _proof(written, own, others, answer, toolkit)
    return tuple(sorted(quotes, key=lambda quote: quote.chapter_key != slot.passage.chapter_key))


def _answerers_suffice(written: Draft, answered: Draft, toolkit: Toolkit) -> bool:
    """A capable answerer cites all that its answer needs. The generator's other quotes only led up to the question."""
    return (
        toolkit.settings.profile == "thorough"
        and not written.expression
        and any(overlap(own, other) for own in written.evidence for other in answered.evidence)
    )


def _is_another_definition(written: Draft, others: list[Evidence], answer: str, slot: Slot, toolkit: Toolkit) -> bool:
    """A book defines a term more than once, and the verifier may take one wording for proof of the other."""
    if toolkit.settings.profile != "lean" or slot.question_type != "definition":
        return False
    read = " ".join(quote.quote for quote in others)
    return share_found(answer, written.quotes, toolkit.language) < share_found(answer, read, toolkit.language) == 1


def _proof(
    written: Draft, quotes: list[Evidence], others: list[Evidence], answer: str, toolkit: Toolkit
) -> list[Evidence]:
    if written.expression or (toolkit.settings.profile == "lean" and _suffice(written.quotes, answer, toolkit)):
        return quotes
    if others and toolkit.settings.profile == "lean" and not written.answer:
        return others
    for other in others:
        joined = other
        for quote in [quote for quote in quotes if overlap(quote, other)]:
            quotes.remove(quote)
            joined = _joined(quote, joined)
        quotes.append(joined)
    return quotes


def needs_several_passages(evidence: tuple[Evidence, ...], answer: str, toolkit: Toolkit) -> bool:
    """Whether no one passage's quotes prove the whole answer."""
    passages = by_passage(evidence)
    return len(passages) > 1 and not any(_suffice(" ".join(quotes), answer, toolkit) for quotes in passages)


def _suffice(quotes: str, answer: str, toolkit: Toolkit) -> bool:
    if is_phrase(answer):
        return share_found(answer, quotes, toolkit.language) == 1
    return toolkit.verifier.entailment([(answer, quotes)])[0] >= ACCEPTANCE_POINT


def _with_relevance(quote: Evidence, answered: Draft) -> Evidence:
    found = next((other for other in answered.evidence if overlap(quote, other)), None)
    return quote.model_copy(update={"relevance": found.relevance}) if found else quote


def _joined(first: Evidence, second: Evidence) -> Evidence:
    earlier, later = sorted((first, second), key=lambda quote: quote.start)
    text = earlier.quote + later.quote[earlier.end - later.start :]
    return earlier.model_copy(update={"quote": text, "relevance": first.relevance or second.relevance})
