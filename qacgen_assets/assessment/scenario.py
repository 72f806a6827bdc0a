"""A structured item's scenario. It is written last, round the third part's case, to fit questions that hold."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.rules import answer_faults
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT
from qacgen_assets.judged_triplets.wording import sentences_of, share_found, subject_words, words_missing
from qacgen_resources.lake.rows.items import Attempt, Feedback, JudgedItem, ModelCall, Scores
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.codes import language_name
from qacgen_resources.toolkit import Toolkit

CASE = 2
"""The part that applies a rule to a case."""
_LEAST_SENTENCES, _MOST_SENTENCES = 5, 8
_LEAST_SHARED_WORDS = 2
_MOST_OF_AN_ANSWER = 0.7
_TRIES = 3
_FIVE_SENTENCES = 'root ::= sentence (" " sentence){4}\nsentence ::= [A-ZÁÉÍÓÚÑ] [^.?!"\\n]{12,200} "."'
_DEEDS = "adds builds checks chooses collects compares counts marks measures places prepares records runs takes writes"
_FIVE_DEEDS = f"""root ::= "A " ("student" | "researcher" | "technician") " is" rest deed deed deed deed
deed ::= (" She " | " Then she ") ({" | ".join(f'"{verb}"' for verb in _DEEDS.split())}) rest
rest ::= " " [^.?!"\\n]{{8,160}} "."
"""
_TEACHES = re.compile(
    r"\b(?:will|would|because|causes?|causing|due to|means|leads? to|results? in|(?:is|are) (?:called|known)"
    r"|(?:explain|learn|know|see|find|conclude|predict|notice|observe|realize|remember|read|note)s? that"
    r"|porque|causa|significa|se llama|(?:explica|aprende|sabe|ve|observa|descubre) que)\b(?P<lesson>.*)",
    re.IGNORECASE,
)
_MOST_FROM_THE_CASE = 0.8
_ADVICE = {
    "scenario_length": "It must have five to eight different sentences.",
    "scenario_asks": "It must ask nothing.",
    "scenario_wording": "It must be in the book's language, without a preamble, and must not mention the book.",
    "scenario_off_topic": "It must be realistic, and about the case.",
    "scenario_gives_answer": "It gave an answer away.",
    "scenario_contradicts_book": "It contradicted the book.",
    "scenario_states_facts": "It must tell only what happens before the outcome, and explain nothing.",
}


class _Review(BaseModel):
    is_realistic: bool
    agrees_with_book: bool
    gives_answer_away: bool


def scenario_attempts(item: JudgedItem, chunks: Sequence[Chunk], toolkit: Toolkit) -> list[Attempt]:
    """The `answer` of the last is the scenario, which stands if that has no reasons."""
    case = item.parts[CASE]
    passage = next(chunk for chunk in chunks if chunk.id == case.evidence[0].chunk_id)
    quotes = "\n\n".join(quote.quote for quote in item.evidence)
    is_lean = toolkit.settings.profile == "lean"
    attempts: list[Attempt] = []
    while len(attempts) < _TRIES and (not attempts or attempts[-1].feedback):
        inputs = {
            "language": language_name(toolkit.language),
            "text": quotes,
            "topic": passage.heading_path[-1] if passage.heading_path else "",
            "case": case.question,
            "questions": [part.question for part in item.parts if part is not case],
            "feedback": list(dict.fromkeys(note.text for attempt in attempts for note in attempt.feedback)),
        }
        # The short prompt has examples in two languages only.
        prompt = "short" if is_lean and phrasing(toolkit.language).knows("gives_reason") else "full"
        reply = toolkit.gateway.chat(
            toolkit.prompts.request(
                f"assessment/scenarios/{prompt}",
                "generator",
                inputs,
                max_tokens=200 if prompt == "short" else 600,
                grammar=_FIVE_DEEDS if toolkit.language == "en" else _FIVE_SENTENCES,
                attempt=len(attempts),
            )
        )
        scenario, calls = "" if reply.failure else " ".join(reply.text.split()), [reply.call]
        reasons = scenario_faults(scenario, item)
        if not reasons:
            reasons = _lessons(scenario, item) if is_lean else _reviewed(scenario, item, quotes, toolkit, calls)
        attempts.append(
            Attempt(
                number=len(attempts) + 1,
                question=case.question,
                answer=scenario,
                answerer_reply=None,
                retrieved=(),
                calls=tuple(calls),
                scores=Scores(),
                reasons=tuple(reasons),
                feedback=tuple(Feedback(agent="generator", text=_ADVICE[name]) for name in reasons if name in _ADVICE),
            )
        )
    return attempts


def scenario_faults(scenario: str, item: JudgedItem) -> list[str]:
    language, words = item.language, phrasing(item.language)
    sentences = sentences_of(scenario, language)
    asked = subject_words(item.parts[CASE].question, language)
    faults = {
        "scenario_length": not _LEAST_SENTENCES <= len(set(sentences)) == len(sentences) <= _MOST_SENTENCES,
        "scenario_asks": scenario.endswith(("?", "？", "؟")),
        "scenario_wording": any(words.find(cue, scenario) for cue in ("preamble", "answer_refers_to_source"))
        or "answer_in_wrong_language" in answer_faults(scenario, scenario, language),
        "scenario_off_topic": len(asked - words_missing(asked, scenario, language))
        < min(_LEAST_SHARED_WORDS, len(asked)),
        "scenario_gives_answer": any(
            _gives_away(scenario, part.question, part.answer, language) for part in item.parts
        ),
    }
    return [name for name, is_found in faults.items() if is_found]


def _gives_away(scenario: str, question: str, answer: str, language: str) -> bool:
    told = words_missing(subject_words(answer, language), question, language)
    return bool(told) and 1 - len(words_missing(told, scenario, language)) / len(told) >= _MOST_OF_AN_ANSWER


def _lessons(scenario: str, item: JudgedItem) -> list[str]:
    """No critic reads a lean scenario, so it may state no cause, outcome or name that its case does not."""
    lessons = (_TEACHES.search(sentence) for sentence in sentences_of(scenario, item.language))
    case = item.parts[CASE].question
    is_new = any(found and share_found(found["lesson"], case, item.language) < _MOST_FROM_THE_CASE for found in lessons)
    return ["scenario_states_facts"] * is_new


def _reviewed(scenario: str, item: JudgedItem, quotes: str, toolkit: Toolkit, calls: list[ModelCall]) -> list[str]:
    inputs = {"text": quotes, "scenario": scenario, "questions": item.question, "answers": item.answer}
    reply = toolkit.gateway.chat(
        toolkit.prompts.request("assessment/scenarios/review", "critic", inputs, max_tokens=80, schema=_Review)
    )
    calls.append(reply.call)
    if not isinstance(review := reply.parsed, _Review):
        return [UNREADABLE_VERDICT]
    faults = {
        "scenario_off_topic": not review.is_realistic,
        "scenario_contradicts_book": not review.agrees_with_book,
        "scenario_gives_answer": review.gives_answer_away,
    }
    return [name for name, is_found in faults.items() if is_found]
