"""An item's history as plain text, for the terminal and the Dagster UI."""

from collections.abc import Iterator, Mapping
from textwrap import indent
from typing import Any


def tell(history: Mapping[str, Any], *, with_prompts: bool) -> str:
    item, source = history["item"], history["source"]
    standing = (
        f"in {', '.join(history['versions'])}" if history["versions"] else ", ".join(item["reasons"]) or "not exported"
    )
    retired = f"; gone from {history['retired_in']}" if history["retired_in"] else ""
    lines = [f"{item['id']}: {history['status']} ({standing}{retired})"]
    lines += [_entry("Question", item["question"]), _entry("Answer", item["answer"])]
    lines += [_entry(f"Cites{_page(citation['page'])}", citation["quote"]) for citation in item.get("citations", ())]
    if item.get("stimulus"):
        lines.insert(1, _entry("Scenario", item["stimulus"]))
    for place, (option, reason) in enumerate(zip(item.get("options", ()), item.get("option_reasons", ()), strict=True)):
        lines.append(_entry("Right option" if place == item["answer_index"] else "Option", f"{option}\n{reason}"))
    for review in history["reviews"]:
        by = f" by {review['reviewer']}" if review["reviewer"] else ""
        lines += ["", f"Review {review['number']}: {review['action']}{by}, {review['reviewed_at']}"]
        if review["action"] == "edit":
            lines += [_entry("Question", review["text"]["question"]), _entry("Answer", review["text"]["answer"])]
    lines += [line for call in history["review_calls"] for line in _call(call, with_prompts)]
    if negatives := history["negatives"]:
        lines += ["", "Negatives"]
        lines += [_entry(f"Wrong ({wrong['strategy']})", wrong["text"]) for wrong in negatives["wrong_answers"]]
        lines += [_entry(f"Passage{_page(p['page'])}", p["chunk_id"]) for p in item.get("negative_contexts", ())]
        lines += [line for call in negatives["calls"] for line in _call(call, with_prompts)]
    for attempt in history["attempts"]:
        lines += ["", f"Attempt {attempt['number']}: {', '.join(attempt['reasons']) or 'accepted'}"]
        lines += [_entry("Question", attempt["question"]), _entry("Answer", attempt["answer"])]
        lines += [line for call in attempt["calls"] for line in _call(call, with_prompts)]
        lines.append(_entry("Scores", ", ".join(_scores(attempt["scores"])) or "none computed"))
        lines += [_entry(f"Feedback to the {feedback['agent']}", feedback["text"]) for feedback in attempt["feedback"]]
    for chunk in history["chunks"]:
        section = f", section {chunk['section']}" if chunk["section"] else ""
        lines += ["", f"Chunk {chunk['id']}{section}{_page(chunk['page'])}", indent(chunk["text"] or "(lost)", "  ")]
    lines += ["", f"Source {source['file']}", _entry("SHA-256", source["sha256"]), _entry("Kept at", source["path"])]
    lines += ["", "Dagster runs"]
    lines += [f"  {made['asset']:<19}  {made['run_id']}  {made['partition']}" for made in history["materializations"]]
    return "\n".join(lines)


def _entry(name: str, text: str) -> str:
    return f"  {name}: {indent(text, '    ').lstrip()}"


def _page(page: int | None) -> str:
    return f", page {page}" if page else ""


def _call(call: Mapping[str, Any], with_prompts: bool) -> Iterator[str]:
    name = f"{call['prompt']} {call['prompt_version']}"
    for message in (call["messages"] or ()) if with_prompts else ():
        yield _entry(f"{name}, {message['role']}", message["content"])
    yield _entry(f"{name}, reply of {call['model']}", call["reply"])


def _scores(scores: Mapping[str, Any]) -> Iterator[str]:
    for name, score in scores.items():
        if isinstance(score, Mapping):
            yield from _scores(score)
        elif score is not None:
            yield f"{name} {score:.2f}"
