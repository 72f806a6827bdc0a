"""The scripted server's replies to the prompts for exam items."""

import re

_WRONG = ["marmalade", "herons", "bicycles", "trumpets", "lanterns"]


def examiner(name, request):
    message = request.last_message
    if name == "options/siblings":
        return ", ".join(_WRONG[:4])
    if name == "options/distractors":
        right = re.search(r"^Right answer: (.*)", message, re.MULTILINE)[1]
        last = re.findall(r"\w+", right)[-1]
        texts = [word.join(right.rsplit(last, 1)) for word in _WRONG]
        return {"options": [{"text": text, "reason": "The book has no such thing."} for text in texts]}
    if name == "options/review":
        options = re.findall(r"^(\d+)\. (.*)", message.rpartition("</book>")[2], re.MULTILINE)
        book = re.findall(r"\w+", message.partition("</book>")[0].lower())
        is_right = {number: set(re.findall(r"\w+", text.lower())) <= {"plainly", *book} for number, text in options}
        return {f"option_{number}": "right" if right else "tempting" for number, right in is_right.items()}
    if name == "scenarios/parts":
        return {"gives_answer_away": False, "repeats_a_part": False}
    if name == "scenarios/review":
        return {"is_realistic": True, "agrees_with_book": True, "gives_answer_away": False}
    subject = " ".join(re.findall(r"\w{5,}", re.search(r"^Case: (.*)", message, re.MULTILINE)[1])[-4:])
    return (
        f"A class spends a week on a farm. One pupil keeps notes on {subject}. Her friend doubts the notes. "
        "They argue over supper. The teacher asks both to look again."
    )
