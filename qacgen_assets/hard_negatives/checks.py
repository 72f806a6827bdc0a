"""What must hold of a book's negatives."""

from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, unique
from qacgen_assets.hard_negatives.flaws import Choices, is_flawless
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import OPTIONS, ItemNegatives
from qacgen_resources.settings.agents import NegativeSettings

CHECKS = (
    Check(
        "no_negative_is_right",
        "No wrong answer is the answer, and no negative passage was judged to answer the question.",
        [unique("id"), is_true("answers_differ"), is_true("passages_do_not_answer")],
    ),
    Check("no_leak", "No negative passage is the item's evidence or a pooled positive.", [is_true("passages_apart")]),
    Check(
        "options_sound",
        "Each set of options has four that differ, with the answer at its index, and no known flaw.",
        [is_true("options_sound")],
    ),
    Check(
        "enough_wrong_answers",
        "Answerable items have, on average, five in six of the wrong answers asked for.",
        [between("share_found", 5 / 6)],
        blocking=False,
        frame="book",
    ),
)


def _options_are_sound(row: ItemNegatives, item: JudgedItem) -> bool:
    others = [option for place, option in enumerate(row.options) if place != row.answer_index]
    has_key = len(others) == OPTIONS - 1 and row.options[row.answer_index or 0] == item.answer
    return has_key and is_flawless(Choices(item.question, item.answer, others, item.language))


def frames(rows: Sequence[ItemNegatives], items: Sequence[JudgedItem], settings: NegativeSettings) -> Frames:
    by_id = {item.id: item for item in items}
    records = []
    for row in rows:
        item = by_id[row.item_id]
        cited = [quote.chunk_id for quote in item.evidence] if item.answerable else []
        positives = {*cited, *(passage.chunk_id for passage in row.pooled_positives)}
        scores = [passage.answerability for passage in row.negative_passages]
        records.append(
            {
                "id": row.item_id,
                "answers_differ": all(wrong.text.split() != item.answer.split() for wrong in row.wrong_answers),
                "passages_do_not_answer": all(
                    s is not None and s <= settings.max_negative_answerability for s in scores
                ),
                "options_sound": not row.options or _options_are_sound(row, item),
                "passages_apart": positives.isdisjoint(passage.chunk_id for passage in row.negative_passages),
            }
        )
    asked = settings.wrong_answers * sum(item.answerable for item in items)
    found = sum(len(row.wrong_answers) for row in rows if by_id[row.item_id].answerable)
    return {ROWS: frame(records), "book": frame([{"share_found": found / asked}] if asked else [])}
