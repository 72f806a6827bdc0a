"""What a system said to each item, from the shapes in which RAG code usually returns it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qacgen_resources.records.cells import unpacked

OnProgress = Callable[[str, int, int], None]
"""Is given a task's name, the items done and their total."""

# Without case or separators, most preferred first.
_ANSWER = ("answer", "response", "actualoutput", "output", "prediction", "result", "generatedanswer", "predictedanswer")
_CONTEXTS = (
    *("contexts", "retrievedcontexts", "retrievalcontext", "context"),
    *("sourcenodes", "sourcedocuments", "documents", "passages"),
    *("retrieveddocs", "retrieveddocuments", "retrievedchunks", "retrievedpassages", "chunks", "docs", "sources"),
)
_MAY_BE_NO_TEXTS = ("chunks", "docs", "sources", "retrieveddocs", "retrieveddocuments", "retrievedchunks")
_TEXT = ("text", "page_content", "content", "quote", "node")
_SEPARATORS = re.compile(r"[\s_-]")
_LONGEST_ERROR = 300


class Malformed(ValueError):
    """The message says what a prediction has, and what it should have."""


@dataclass(frozen=True)
class Prediction:
    answer: str | None = None
    contexts: tuple[str, ...] | None = None
    abstained: bool | None = None
    """The system's own word. Without it, the answer's wording decides."""
    error: str | None = None


@dataclass(frozen=True)
class Run:
    """One system's predictions, by item id."""

    system: str
    predictions: Mapping[str, Prediction]
    unknown_ids: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_built_in: bool = False


def failure(cause: object) -> Prediction:
    return Prediction(error=" ".join(str(cause).split())[:_LONGEST_ERROR] or "failed")


def plain_keys(record: Mapping[Any, Any]) -> dict[str, Any]:
    return {_SEPARATORS.sub("", str(key).lower()): value for key, value in record.items()}


def is_dataset_row(record: Mapping[Any, Any]) -> bool:
    """A row of `dataset.jsonl`, or of the CSV export."""
    return "question_type" in record and ("citations" in record or "quotes" in record)


def may_keep_gold_context(record: Mapping[Any, Any]) -> bool:
    """Whether it has an item's columns, and no new key for contexts."""
    names = plain_keys(record).keys()
    return ("question" in names or is_dataset_row(record)) and names & _CONTEXTS == {"context"}


def has_a_systems_answer(record: Mapping[Any, Any], prediction: Prediction, gold_answer: str) -> bool:
    """Under a new key, or written over the item's. The CSV export may put an apostrophe before that."""
    return bool(plain_keys(record).keys() & _ANSWER[1:]) or prediction.answer not in (gold_answer, f"'{gold_answer}")


def passed_over(record: Mapping[Any, Any], prediction: Prediction) -> str | None:
    """The key of another answer than the one that is scored, beside `answer`."""
    if prediction.answer is None or prediction.answer != str(plain_keys(record).get("answer")):
        return None
    others = (
        key
        for key, text in record.items()
        if isinstance(text, str | int | float) and _given(text) and str(text) != prediction.answer
    )
    return next((key for key in others if plain_keys({key: None}).keys() & _ANSWER), None)


def prediction_from(value: object) -> Prediction:
    """A text is an answer, and a list is contexts. A pair, a mapping or a LlamaIndex response may hold both."""
    if isinstance(value, str):
        return Prediction(answer=value)
    if isinstance(value, Mapping):
        return _from_record(value)
    if isinstance(value, tuple) and len(value) == 2 and _is_an_answer_with_contexts(*value):
        return _from_record({"answer": value[0], "contexts": value[1]})
    if isinstance(value, list | tuple):
        return Prediction(contexts=_contexts(value))
    if hasattr(value, "source_nodes"):
        return Prediction(_answer(_response_text(value)), _contexts(value.source_nodes))
    if fields := _attributes(value):
        return _from_record(fields)
    if isinstance(message := getattr(value, "content", None), str):
        return Prediction(answer=message)
    raise Malformed(f"is {_kind(value)}, not an answer, a list of contexts, or a mapping of `answer` and `contexts`")


def _attributes(value: object) -> dict[str, object]:
    """Those under a prediction's names. Some objects make theirs on demand, and list none."""
    listed = (name for name in dir(value) if name[0] != "_" and name.replace("_", "") in (*_ANSWER, *_CONTEXTS))
    found = {name: getattr(value, name) for name in ("answer", "contexts", *listed) if hasattr(value, name)}
    found = {name: held for name, held in found.items() if not callable(held)}
    if not _are_texts(found.get("context")):  # on an object, it is as often the state of a request
        del found["context"]
    return found and found | {"abstained": getattr(value, "abstained", None)}


def _response_text(response: object) -> object:
    """`str` reads a streaming response to its end, but gives "None" for one without text."""
    text = getattr(response, "response", None) or str(response)
    return getattr(response, "response", getattr(response, "response_txt", None)) if text == "None" else text


def _is_an_answer_with_contexts(first: object, second: object) -> bool:
    """Two texts, or two documents, are two contexts."""
    return isinstance(second, list | tuple) or first is None or (isinstance(first, str) and not isinstance(second, str))


def _from_record(record: Mapping[Any, Any]) -> Prediction:
    fields = plain_keys(record)
    if _given(fields.get("error")) and fields["error"]:
        return failure(fields["error"])
    if not any(name in fields for name in (*_ANSWER, *_CONTEXTS, "abstained")) and fields.keys() - {"id", "error"}:
        keys = ", ".join(ascii(str(key)[:30]) for key in list(record)[:8])
        raise Malformed(f"has neither `answer` nor `contexts` (its keys: {keys})")
    if is_dataset_row(record):
        # Its own `answer` and `context` are the gold ones, unless the system's were written over them.
        for gold, names in (("answer", _ANSWER), ("context", _CONTEXTS)):
            if fields.keys() & (set(names) - {gold}):
                fields.pop(gold, None)
    if fields.keys() & {"expectedoutput", "retrievalcontext"}:
        fields.pop("context", None)  # DeepEval's name for the gold passages
    for name in fields.keys() & _MAY_BE_NO_TEXTS:
        if not _are_texts(fields[name]):
            del fields[name]
    answer, contexts = (next(filter(_given, map(fields.get, names)), None) for names in (_ANSWER, _CONTEXTS))
    abstained = fields.get("abstained")
    if _given(abstained) and abstained not in (True, False):
        raise Malformed(f"has {_kind(abstained)} as `abstained`, not true or false")
    if not any(map(_given, (answer, contexts, abstained))):
        return failure("gave neither an answer nor contexts")
    return Prediction(_answer(answer), _contexts(contexts), bool(abstained) if _given(abstained) else None)


def _given(value: object) -> bool:
    """pandas writes NaN for an empty cell."""
    return value is not None and not (isinstance(value, float) and math.isnan(value))


def _answer(value: object) -> str | None:
    value = getattr(value, "content", value)  # of a chat message
    if value is not None and not isinstance(value, str | int | float):
        raise Malformed(f"has {_kind(value)} as its answer, not a text")
    return None if value is None else str(value)


def _contexts(value: object) -> tuple[str, ...] | None:
    if value is None:
        return None
    value = value.tolist() if hasattr(value, "tolist") else unpacked(value)
    match value:
        case [[*texts]] if all(isinstance(text, str) for text in texts):  # Chroma has a list for each query
            value = texts
    return tuple(map(_text, value if isinstance(value, Sequence) and not isinstance(value, str) else [value]))


def _text(context: Any, depth: int = 0) -> str:
    if isinstance(context, str) or context is None:
        return context or ""
    if hasattr(context, "get_content"):
        return str(context.get_content())
    if isinstance(context, list | tuple) and len(context) == 2 and isinstance(context[1], int | float):
        held = [context[0]]  # with its score
    elif isinstance(context, Mapping):
        held = [context[name] for name in _TEXT if name in context]
    else:
        held = [getattr(context, name) for name in _TEXT if hasattr(context, name)]
    if not held or depth > 2:
        raise Malformed(f"has {_kind(context)} without text among its contexts, which must be the retrieved texts")
    return _text(next((each for each in held if _given(each) and each != ""), None), depth + 1)


def _kind(value: object) -> str:
    names = {
        type(None): "nothing",
        dict: "an object",
        list: "a list",
        str: "a text",
        int: "a number",
        float: "a number",
    }
    return names.get(type(value), f"a {type(value).__name__}")


def _are_texts(value: object) -> bool:
    try:
        _contexts(value if _given(value) else None)
    except Malformed:
        return False
    return True
