"""Moves items' labels from qacgen's passages to the user's own chunks, by the text that they hold."""

from collections.abc import Iterable, Sequence

from qacgen_assets.evaluation_report.evidence import RELEVANT, targets_in, targets_of
from qacgen_assets.evaluation_report.labels import Label, label_texts
from qacgen_assets.exports.bundle import Document, Entry
from qacgen_resources.lake.rows.dataset import Context, DatasetItem, NegativeContext


def relabelled(entries: Sequence[Entry], chunks: Sequence[Document]) -> list[Entry]:
    """Without the items of which a quote is in no chunk: the rest of their evidence would not answer them."""
    items = [entry.item for entry in entries]
    languages = {text: item.language for item in items for text in _texts_to_find(item)}
    # An item's targets are kept under its id. Each text is looked for by itself too, and kept under its own words.
    targets = {item.id: targets_of(item) for item in items}
    targets |= {text: targets_in(text, language) for text, language in languages.items()}
    labels = label_texts(targets, [chunk.text for chunk in chunks])
    return [
        _moved(entry, labels, chunks)
        for entry in entries
        if all(_is_whole(labels[citation.quote]) for citation in entry.item.citations)
    ]


def _texts_to_find(item: DatasetItem) -> Iterable[str]:
    return (*(citation.quote for citation in item.citations), *(passage.text for passage in item.negative_contexts))


def _is_whole(pieces: Sequence[Label]) -> bool:
    """Nearly: a few words on one side of a cut are too little to be found."""
    return sum(piece.share for piece in pieces) >= 0.75


def _moved(entry: Entry, labels: dict[str, list[Label]], chunks: Sequence[Document]) -> Entry:
    item = entry.item
    evidence: dict[int, Context] = {}
    for citation in item.citations:
        pieces = labels[citation.quote]
        section = next((passage.section for passage in item.context if citation.quote in passage.text), None)
        for label in [piece for piece in pieces if piece.share == 1] or pieces:
            evidence.setdefault(label.text, _context(chunks[label.text], citation.page, section))
    pooled = [hit.text for hit in labels[item.id] if hit.share >= RELEVANT and hit.text not in evidence]
    touched = {*evidence, *(label.text for label in labels[item.id])}
    negatives: dict[int, NegativeContext] = {}
    for passage in item.negative_contexts:
        if clean := [label for label in labels[passage.text] if label.text not in touched]:
            at = max(clean, key=lambda label: label.share).text
            negatives[at] = NegativeContext(chunk_id=chunks[at].id, text=chunks[at].text, page=passage.page)
    return entry.with_fields(
        context=tuple(evidence.values()),
        pooled_positives=tuple(_context(chunks[at], None, None) for at in pooled),
        negative_contexts=tuple(negatives.values()),
    )


def _context(chunk: Document, page: int | None, section: str | None) -> Context:
    return Context(chunk_id=chunk.id, text=chunk.text, page=page, section=section, relevance_score=None)
