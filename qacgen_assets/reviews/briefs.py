"""What a queue is sorted, filtered and searched by. It is read from columns, so a large book opens without its rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from qacgen_assets.assessment.parts import TOO_FEW_OPTIONS
from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives
from qacgen_resources.lake.rows.reviews import ItemText, Standing

_LABELS = ("id", "status", "chapter_key", "format", "question_type", "cognitive_level")


class Brief(NamedTuple):
    id: str
    status: str
    chapter_key: str
    format: str
    question_type: str
    cognitive_level: str
    standing: Standing | None
    flags: tuple[str, ...]
    certainty: float | None
    texts: tuple[str, ...]
    """Its scenario or else its question, and then the rest of its wording and its quotes."""

    @property
    def in_queue(self) -> bool:
        return self.standing in (None, "evidence_changed") or (self.standing == "edited" and bool(self.flags))


def brief_of(item: JudgedItem, text: ItemText, standing: Standing | None, flags: tuple[str, ...]) -> Brief:
    quotes = (quote.quote for quote in item.evidence)
    return Brief._make(
        (
            *(getattr(item, label) for label in _LABELS),
            standing,
            flags,
            _certainty(item.scores.support, item.scores.composite),
            _texts(text.stimulus, text.question, text.answer, text.options, quotes),
        )
    )


def undecided_briefs(judged: KeyedTable[JudgedItem], negatives: KeyedTable[ItemNegatives]) -> Iterator[Brief]:
    options_of = dict(negatives.select("item_id", "options"))
    fields = ("reasons", "scores.support", "scores.composite", "stimulus", "question", "answer", "evidence.quote")
    for *labels, reasons, support, composite, stimulus, question, answer, quotes in judged.select(*_LABELS, *fields):
        options = options_of.get(labels[0]) or ()
        flags = undecided_flags(labels[_LABELS.index("format")], reasons, options)
        texts = _texts(stimulus, question, answer, options, quotes)
        yield Brief._make((*labels, None, flags, _certainty(support, composite), texts))


def undecided_flags(item_format: str, reasons: Sequence[str], options: Sequence[str]) -> tuple[str, ...]:
    return tuple(reasons) or ((TOO_FEW_OPTIONS,) if item_format == "mcq" and not options else ())


def least_certain_first(brief: Brief) -> tuple[bool, bool, bool, float]:
    """Of the rejected drafts, the least certain verdict is that on the best one."""
    is_rejected, score = brief.status == "rejected", brief.certainty or 0.0
    came_back = brief.in_queue and brief.standing is not None
    return not came_back, is_rejected, not brief.flags, -score if is_rejected else score


def _certainty(*scores: float | None) -> float | None:
    return min((score for score in scores if score is not None), default=None)


def _texts(stimulus: str | None, question: str, answer: str, *more: Iterable[str]) -> tuple[str, ...]:
    return (*([stimulus] if stimulus else []), question, answer, *(text for texts in more for text in texts))
