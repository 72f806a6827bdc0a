"""The pipeline's names in a teacher's words."""

FORMATS = {"open": "Open question", "mcq": "Multiple choice", "structured": "Structured"}

COURSE_PAGES = (("Sources", ()), ("Ask", ("ask",)), ("Quiz", ("quiz",)), ("Topics", ("topics",)), ("Graph", ("graph",)))
EDGE_SOURCES = {
    "outline": "The outline",
    "glossary": "The glossary",
    "definition": "A definition",
    "emphasis": "A term in bold or italics",
    "heading": "A heading",
    "recurrence": "A recurring term",
    "mention": "A mention",
    "wording": "Like wording",
    "paper": "A past paper",
}
KINDS = {"book": "Book", "notes": "Notes", "syllabus": "Syllabus", "paper": "Past paper"}

_TERMS = {
    "concept_graph": "Linking topics",
    "exam_topics": "Weighing past papers",
    "hard_negatives": "Wrong answers",
    "multi_hop": "Joins passages",
    "negatives and export": "Finding wrong answers, and publishing",
}
_REASONS = {
    "answer_abstains": "The answer declines to answer",
    "answer_in_question": "The question gives its answer away",
    "answer_leans_on_quote": "The answer needs the quote to make sense",
    "answer_refers_to_source": "The answer mentions the text",
    "answer_repeats_question": "The answer repeats the question",
    "answerable_after_all": "The book does answer it",
    "answered_by_the_book": "The book does answer it",
    "answerer_disagrees": "A second reading gave another answer",
    "asks_beside_the_point": "It misses the passage’s point",
    "clashes_with_a_part": "It gives away or repeats another part of its structured item",
    "concepts_not_covered": "The answer leaves part of the question open",
    "concepts_not_in_evidence": "It asks about things the quote lacks",
    "duplicate": "It repeats another question",
    "evidence_does_not_answer": "The quote does not answer it",
    "evidence_not_found": "A search for it misses the quote",
    "foreign_terms": "It uses terms that the book does not",
    "loose_pronoun": "A pronoun points at nothing",
    "low_answer_relevancy": "The answer is beside the point",
    "low_composite": "Its overall score is low",
    "low_constitution": "Accuracy, depth or clarity is weak",
    "low_context_precision": "The quote is mostly about something else",
    "low_faithfulness": "The answer says more than the book",
    "not_as_requested": "It is not of the kind that was asked for",
    "not_the_books_calculation": "The sum is not the one that the book works",
    "off_topic": "It is not about the topic that was asked for",
    "other_parts_missing": "It was written for a structured item that came to nothing",
    "refers_to_source": "It mentions the text or a figure",
    "retired": "A later run has replaced it",
    "too_few_options": "No three sound wrong options were found",
    "trivial_answer": "The chapter’s title gives the answer away",
    "unreadable_draft": "The model wrote no question",
    "unreadable_verdict": "The critic’s verdict could not be read",
    "unsupported_answer": "The quote does not support the answer",
    "unsupported_number": "A number is not in the quote",
}


def in_words(name: str) -> str:
    return FORMATS.get(name) or _TERMS.get(name) or _REASONS.get(name) or name.replace("_", " ").capitalize()


def counted(number: float, noun: str) -> str:
    return f"{number:,.15g} {noun}{'' if number == 1 else 's'}"


def dollars(cost: float | None) -> str:
    if cost is None:
        return "Unknown"
    return "Free" if not cost else "Under $0.01" if cost < 0.01 else f"${cost:,.2f}"
