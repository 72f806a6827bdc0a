"""Scores an answer by its words, without a model."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.evaluation_report.predictions import Prediction
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.language.numbers import IN_THOUSANDS, MINUS, with_carets, with_plain_numbers
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import ARTICLES, words

ANSWERABLE_METRICS = ("exact_match", "token_f1", "answer_rate")
ABSTENTION = "abstention"
ANSWER_METRICS = (*ANSWERABLE_METRICS, ABSTENTION)

# "Materials" and "sources" are also things in the world, so they need a word that points at what was retrieved.
_SOURCE = (
    r"(?:(?:provided|given|supplied|retrieved|available) (?:context|passage|excerpt|document|text|material|source"
    r"|information)s?|(?:the|these|this) (?:context|passage|excerpt|document|text|(?:text)?book)s?(?! (?:of|file)\b)"
    r"|(?:material|source|information)s? (?:provided|given))"
)
_TELLS = (
    r"(?:say|mention|indicate|describe|cover|answer|specif(?:y|ie)|state|address|discuss|explain|tell|identif(?:y|ie)"
    r"|contain|include|provide|give)s?\b"
)
# How assistants decline, beyond the phrasings that the critic looks for. "Empty Response" is LlamaIndex's.
_DECLINES = re.compile(
    r"\bI(?: (?:do not|don't) (?:know|have"
    rf"|(?:see|find) (?:anything|[^.:]*?\b(?:answer|information|mention\w*|{_SOURCE})))"
    r"| have (?:no|insufficient) information"
    r"|(?: can ?not| can't| could(?: not|n't)| did(?: not|n't)(?!.*, but )"
    r"|(?:'m| am| was)(?: unable| not able|n't able) to)"
    r" (?:answer|find|locate|determine|say|tell|provide|help)|(?:'m| am) not sure)\b"
    r"|\b(?:cannot|can't) be answered\b|\bno answer (?:is |was )?(?:found|available|given|in)\b"
    rf"|\b{_SOURCE}(?: (?:that )?(?:you(?:'ve| have)? )?(?:provided|gave|shared))?"
    r"(?: (?:only )?(?:describe|discuss|mention|cover)(?:e?s)? (?!that\b)[^.]*?\bbut(?: it| they)?)?"
    rf" do(?:es)?(?:n't| not) (?:\w+ly )?{_TELLS}"
    rf"|(?:\bnone of|\bnothing in|(?:n't|\bnot) something) (?:the )?{_SOURCE} {_TELLS}"
    r"|(?:\bcan(?:not|'t) be|(?:^|\b(?:we|one) )can(?:not|'t)|\bimpossible to|(?:n't|\bnot) possible to)"
    r" (?:determine|answer|tell|infer)\w*"
    rf" [^.]*?\b{_SOURCE}"
    rf"|(?:n't|\bnot) enough information (?:to answer|in (?:the )?{_SOURCE})"
    rf"|\b{_SOURCE} lacks? (?:\w+ )?information\b"
    r"|\binformation is not (?:available|found) in the (?:retrieved|provided)\b"
    rf"|^\W*(?:not (?:mentioned|stated|specified|found)(?: in {_SOURCE})?|empty response|no answer|no idea"
    r"|no relevant (?:information|documents?|context|passages?|results?)(?: (?:was |were )?(?:found|available))?"
    r"|(?:not enough|insufficient) (?:information|context)(?: to answer.*)?|unable to answer.*)\W*$"
    r"|\bno (?:puedo (?:responder|encontrar)|tengo (?:suficiente )?información)\b",
    re.IGNORECASE,
)
_OPENING_CHARACTERS = 300
# The splitter takes an option's letter, or the "C." of "Vitamin C. I don't know", for an initial, and wants a capital.
_PLAIN_END = re.compile(r"\. I |(?<=^[A-D])\. (?=[A-Z])|(?<=[a-z]{4})\. ")
_THINKING = re.compile(r"\A\s*<(think|thinking|thought|reasoning)>.*?</\1>", re.DOTALL)
# Only at the end of a sentence, and never joined to a name as in t[0].
_CITATION_MARKS = re.compile(r"(?:(?<=[\w.)%]) |(?<=\.))\[\d{1,2}\](?:,? ?\[\d{1,2}\]){0,9}(?=\.?$|\.\s)")
_COURTESY = re.compile(
    r"^\W*(?:(?:I'm |I am )?sorry|I apologi[sz]e|lo siento|(?:great|good) question)\W+", re.IGNORECASE
)
_LEAD_IN = re.compile(r"^(?:the )?(?:correct )?answer(?: is)?:? ", re.IGNORECASE)
_OPTION_LETTER = re.compile(r"(?:option )?\(?([A-D])(?:[.)]?|[.):] (.+))\.?", re.IGNORECASE)
# The word splitter drops a sign, which would make -5 equal 5.
_MINUS = re.compile(rf"{MINUS}(?=\d)")
_SPACED_RANGE = re.compile(r"(?<=[\d%°]) –(?=\d)")
# It would also read 10²³ as 1023.
_RAISED_POWER = re.compile(r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+")
_TIMES_TEN = re.compile(r"(?<=\d) ?x ?(?=10\^)")


def answer_scores(item: DatasetItem, prediction: Prediction) -> dict[str, float]:
    prediction = replace(prediction, answer=_without_extras(item, _after_thinking(prediction)))
    declined = abstains(item, prediction)
    if not item.answerable:
        return {ABSTENTION: float(declined)}
    exact, f1 = (0.0, 0.0) if declined else _word_scores(item, said(item, prediction))
    return {"exact_match": exact, "token_f1": f1, "answer_rate": float(not declined)}


def said(item: DatasetItem, prediction: Prediction) -> str:
    """The answer, with a multiple-choice letter as the option that it names."""
    answer = _after_thinking(prediction)
    bare = _LEAD_IN.sub("", re.sub(r"(?<!\w)\*+|\*+(?!\w)", "", answer))
    # An option may itself be a letter: a language, a blood group.
    if own := next((each for each in (answer, bare, bare.removesuffix(".")) if each in item.options), None):
        return own
    if not (letter := item.options and _OPTION_LETTER.fullmatch(bare)):
        return answer
    option = dict(zip("ABCD", item.options, strict=False)).get(letter[1].upper(), answer)
    # "C. elegans" names no option.
    return option if not letter[2] or _tokens(letter[2], item.language) == _tokens(option, item.language) else answer


def abstains(item: DatasetItem, prediction: Prediction) -> bool:
    """Only the first sentence is read: a caveat after an answer is no abstention."""
    if prediction.abstained is not None:
        return prediction.abstained
    answer = said(item, prediction)
    if answer == item.answer.strip():
        return not item.answerable
    opening = _opening(_COURTESY.sub("", answer.replace("’", "'").replace("*", "")), item.language)
    by_critic = (phrasing(language).find("abstains", opening) for language in {item.language, "en"})
    return not answer or bool(_DECLINES.search(opening)) or any(by_critic)


def _after_thinking(prediction: Prediction) -> str:
    return _THINKING.sub("", prediction.answer or "").strip()


def _without_extras(item: DatasetItem, answer: str) -> str:
    """Without citation marks, or the ".0" that pandas gives a whole number, unless the item's own texts have such."""
    own = " ".join((item.answer, *item.options))
    if re.fullmatch(r"-?\d+\.0", answer) and ".0" not in own:
        return answer.removesuffix(".0")
    return answer if "[" in own else _CITATION_MARKS.sub("", answer)


def _opening(answer: str, language: str) -> str:
    """The first sentence, without the stops of its abbreviations, at which the patterns would halt."""
    text = _PLAIN_END.split(" ".join(answer[:_OPENING_CHARACTERS].split()))[0]
    return next((re.sub(r"\.(?=.)", "", text[start:end]) for start, end in sentence_spans(text, language)), "")


def _word_scores(item: DatasetItem, answer: str) -> tuple[float, float]:
    """Exact match and F1."""
    given, right = _tokens(answer, item.language), _tokens(item.answer, item.language)
    key = item.answer if item.answer_index is None else item.options[item.answer_index]
    if any(_tokens(option, item.language) == given for option in item.options if option != key):
        # A wrong option earns nothing, though it may differ from the key only in its signs.
        is_key = float(_is_spelt_as(key, answer, item.options))
        return is_key, is_key
    shared = (Counter(given) & Counter(right)).total()
    return float(bool(given) and given == right), 2 * shared / (len(given) + len(right)) if shared else 0.0


def _is_spelt_as(key: str, answer: str, options: Sequence[str]) -> bool:
    """Letter case counts only where it tells two options apart."""
    bare_key, bare_answer, *bare = ("".join(text.split()).rstrip(".") for text in (key, answer, *options))
    alike = [option for option in bare if option.casefold() == bare_answer.casefold()]
    return bare_answer == bare_key or alike == [bare_key]


def _tokens(text: str, language: str) -> list[str]:
    plain = _RAISED_POWER.sub(lambda power: with_carets(power[0]), with_plain_numbers(_SPACED_RANGE.sub("–", text)))
    if language == "en":  # elsewhere the comma may be a decimal one
        plain = IN_THOUSANDS.sub(lambda number: number[0].replace(",", ""), plain)
    found = words(_MINUS.sub("minus ", _TIMES_TEN.sub(" ", plain))) or text.split()
    return [word for word in found if word not in ARTICLES.get(language, ())] or found
