"""A structured item's wrong answers: each is the right one with one part answered wrongly."""

from dataclasses import replace

from qacgen_assets.assessment.parts import part_as_item, with_parts
from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.wrong_answers import wrong_answers
from qacgen_resources.lake.rows.negatives import WrongAnswer


def wrong_in_one_part(subject: Subject) -> list[WrongAnswer]:
    item, found = subject.item, list[WrongAnswer]()
    for part in item.parts:
        if len(found) < subject.toolkit.settings.agents.negatives.wrong_answers:
            for wrong in wrong_answers(replace(subject, item=part_as_item(item, part)), [], [], wanted=1):
                parts = [
                    each.model_copy(update={"answer": wrong.text}) if each is part else each for each in item.parts
                ]
                text = with_parts(item, parts).answer
                found.append(wrong.model_copy(update={"text": text, "claim": wrong.claim or wrong.text}))
    return found
