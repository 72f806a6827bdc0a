"""A responder for the scripted server that plays every role, by copying and comparing words.

with ScriptedServer(author) as server:
    settings = load_settings(home, agents=cheap_agents(server))
"""

import json
import re

from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import stop_words
from tests.support.scripted_examiner import examiner

_OPENINGS = {"comparison": "What distinguishes", "analysis": "How do you get"}
_UNKNOWN_DETAIL = "Which Zanzibari postage stamp commemorated"


def cheap_agents(server, profile="lean"):
    """Settings under which the server also verifies and embeds, so that only the small cross-encoder is loaded."""
    endpoint = {"model": "scripted", "base_url": server.base_url}
    return {
        "profile": profile,
        "models": {"chat": endpoint, "embedder": endpoint, "verifier": "critic"},
        "retrieval": {"rerank": False},
    }


def author(request):
    folder, _, name = request.prompt.partition("/")
    return _ROLES[folder](name, request)


def but(prompt, reply, otherwise=author):
    """A responder that differs for one prompt. `reply` may be a function of the request."""

    def respond(request):
        if request.prompt != prompt:
            return otherwise(request)
        return reply(request) if callable(reply) else reply

    return respond


def fenced(request):
    return [text.strip() for text in re.findall(r"<book>(.*?)</book>", request.last_message, re.DOTALL)]


def line(request, label):
    return re.search(rf"^{label}: (.*)", request.last_message, re.MULTILINE)[1]


def _words(text):
    return list(dict.fromkeys(word for word in re.findall(r"[a-z]{4,}", text.lower()) if word not in stop_words("en")))


def _share(text, source):
    words = _words(text)
    return sum(word in source.lower() for word in words) / len(words) if words else 0


def _question(kind, text):
    words = _words(text)
    subject = " ".join(words[: max(2, min(6, len(words) // 2))])
    if kind == "unanswerable":
        return f"{_UNKNOWN_DETAIL} {subject}?"
    if kind in ("factoid", "calculation"):
        return f"Which word goes with {subject}?"
    return f"{_OPENINGS.get(kind, 'Why')} {subject}?"


def _answers(question, text):
    return _UNKNOWN_DETAIL not in question and _share(question, text) >= 0.6


def _as_answer(text):
    return f"Plainly, {text[0].lower()}{text[1:]}"


def _numbered(request):
    return {int(number): text for number, text in re.findall(r"^\[(\d+)\] (.*)", fenced(request)[0], re.MULTILINE)}


def _generator(name, request):
    if name == "reword":
        return request.last_message
    if name == "from_section":
        numbers = [int(number) for number in re.search(r"from sentence ([\d, ]+)", request.last_message)[1].split(",")]
        text = " ".join(_numbered(request)[number] for number in numbers)
        kind = "unanswerable" if "leave the answer empty" in request.last_message else "reasoning"
        return {"question": _question(kind, text), "answer": _as_answer(text), "sentences": numbers, "expression": None}
    text = fenced(request)[0]
    if name == "definition":
        return f"What is meant by {text}?"
    if name in ("role", "stage"):
        return f"What is the role of {text}?"
    if name == "application":
        return "What would happen?"
    if name == "two_terms":
        return "How does {} differ from {}?".format(*text.split("; "))
    if name in ("factoid", "calculation"):
        return f"Q: {_question(name, text)}\nA: {_words(text)[-1]}"
    return _question(name, text)


def _answerer(name, request):
    if name == "hypothesis":
        return request.last_message.rstrip("?")
    if name == "self_check":
        return {"support": "yes", "usefulness": "yes"}
    if name == "sum":
        return "1 + 1"
    question = line(request, "Question")
    if name == "relevance":
        grades = ["yes" if _answers(question, text) else "no" for text in fenced(request)]
        return {f"passage_{at + 1}": grade for at, grade in enumerate(grades)}
    if name == "from_passages":
        number, text = max(_numbered(request).items(), key=lambda pair: _share(question, pair[1]))
        return {"sentences": [number], "expression": None, "answer": _as_answer(text)}
    text = fenced(request)[0]
    if name == "phrase":
        return _words(text)[-1]
    return _as_answer(" ".join(text[start:end] for start, end in sentence_spans(text, "en")[:3]))


def _verifier(name, request):
    context = fenced(request)[0]
    if name == "answerability":
        holds = _answers(line(request, "Question"), context)
    else:
        said = line(request, "Answer" if name == "support" else "Claim").removeprefix("Plainly, ").lower()
        holds = all(said[start:end] in context.lower() for start, end in sentence_spans(said, "en")) or (
            set(re.findall(r"\w+", said)) <= set(re.findall(r"\w+", context.lower()))
        )
    return {"verdict": "yes" if holds else "no"}


def _critic(name, request):
    ratings = "factual_accuracy completeness terminology depth clarity no_hallucination concept_coverage agreement"
    labels = {"question_type": "reasoning", "cognitive_level": "understand", "fault": ""}
    return dict.fromkeys(ratings.split(), 9) | labels


def _ragas(name, request):
    given = json.loads(request.last_message.rpartition("\ninput: ")[2].removesuffix("Output:"))
    if name == "statements":
        return {"statements": [given["answer"]]}
    if name == "verdicts":
        verdicts = [(text, int(_share(text, given["context"]) > 0.7)) for text in given["statements"]]
        return {"statements": [{"statement": text, "reason": "r", "verdict": found} for text, found in verdicts]}
    if name == "relevancy":
        return {"question": _question("reasoning", given["response"].removeprefix("Plainly, ")), "noncommittal": 0}
    return {"reason": "r", "verdict": 1}


def _evaluation(name, request):
    _, reference, answer = fenced(request)
    return {"reason": "r", "grade": "right" if answer == reference else "wrong"}


def _negatives(name, request):
    if name == "closed_book":
        return "Nobody knows."
    return "- a shortage of marmalade\n- the migration of herons\n- a tax on bicycles\n- the ringing of bells"


_ROLES = {
    "generator": _generator,
    "answerer": _answerer,
    "verifier": _verifier,
    "critic": _critic,
    "ragas": _ragas,
    "evaluation": _evaluation,
    "negatives": _negatives,
    "assessment": examiner,
}
