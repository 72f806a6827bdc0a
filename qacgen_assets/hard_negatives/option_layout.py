"""Puts a multiple-choice item's options in order, each with the reason why it is right or wrong."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from qacgen_assets.hard_negatives.drafts import differing_words
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import OPTIONS, ItemNegatives, WrongAnswer

_REASONS = {
    "en": {
        "key": "The book says: “{quote}”",
        "borrowed": "This belongs to something else. The book says: “{quote}”",
        "turned": "The book says otherwise: “{quote}”",
        "edited": "It has “{new}” where the book supports “{old}”.",
    },
    "es": {
        "key": "El libro dice: «{quote}»",
        "borrowed": "Esto corresponde a otra cosa. El libro dice: «{quote}»",
        "turned": "El libro dice lo contrario: «{quote}»",
        "edited": "Dice «{new}» donde el libro respalda «{old}».",
    },
}
_IN_ANY_LANGUAGE = {"key": "“{quote}”", "borrowed": "“{quote}”", "turned": "“{quote}”", "edited": "“{new}” ≠ “{old}”"}


def with_options(rows: Sequence[ItemNegatives], items: Mapping[str, JudgedItem]) -> list[ItemNegatives]:
    """Keys are spread evenly over the positions, and one that has a position keeps it."""
    taken = Counter(row.answer_index for row in rows if row.answer_index is not None)
    laid_out = []
    for row in rows:
        item = items[row.item_id]
        if item.format == "mcq" and len(row.wrong_answers) == OPTIONS - 1:
            place = row.answer_index
            if place is None:
                # With no slack, three keys would give the fourth away.
                fewest = min(taken[each] for each in range(OPTIONS))
                place = random.Random(item.id).choice([each for each in range(OPTIONS) if taken[each] <= fewest + 1])
                taken[place] += 1
            row = _laid_out(row, item, place)
        laid_out.append(row)
    return laid_out


def _laid_out(row: ItemNegatives, item: JudgedItem, place: int) -> ItemNegatives:
    templates = _REASONS.get(item.language, _IN_ANY_LANGUAGE)
    options = [(wrong.text, wrong.reason or _reason(item, wrong, templates)) for wrong in row.wrong_answers]
    random.Random(item.id).shuffle(options)
    quote = " ".join(word for each in item.evidence for word in each.quote.split())
    options.insert(place, (item.answer, templates["key"].format(quote=quote)))
    texts, reasons = zip(*options, strict=True)
    return row.model_copy(update={"options": texts, "answer_index": place, "option_reasons": reasons})


def _reason(item: JudgedItem, wrong: WrongAnswer, templates: Mapping[str, str]) -> str:
    if wrong.source:
        kind = "turned" if wrong.strategy == "relation_inversion" else "borrowed"
        return templates[kind].format(quote=" ".join(wrong.source.split()))
    old, new = differing_words(item.answer, wrong.text)
    return templates["edited"].format(old=old, new=new)
