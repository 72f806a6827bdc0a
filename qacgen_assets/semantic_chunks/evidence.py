"""Recognises text that no question should be written from, where no heading gives it away."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qacgen_resources.lake.rows.text import Block, PagedText
from qacgen_resources.language.names import title_kind

_AFTER_THIS = r"(?:(?:by|at) the end of|after (?:reading|completing|studying|finishing)) this"
_AFTER_THIS_IN_SPANISH = r"al (?:final(?:izar)?|terminar) (?:de )?est[ae]"
_OBJECTIVES = re.compile(
    rf"{_AFTER_THIS} (?:\w+ )?"
    r"(?:chapter|section|unit|lesson|lecture|module|topic|course|book|tutorial|lab|workshop|episode)|"
    r"(?:you|students?) (?:will|should) be able to\W*$|in this (?:chapter|section|unit),? you will\b|"
    rf"{_AFTER_THIS_IN_SPANISH} (?:cap[ií]tulo|secci[oó]n|unidad|lecci[oó]n|m[oó]dulo|tema|curso|libro)|"
    # Any other noun may be a reaction or a war, unless the reader is addressed.
    rf"(?:{_AFTER_THIS}|{_AFTER_THIS_IN_SPANISH}) [^.:]{{1,60}}\b"
    r"(?:you|students?|learners?|pupils?|participants?|usted(?:es)?|estudiantes?|alumn[oa]s?|alumnado|"
    r"(?:podr|ser|sabr|deber|habr|estar)(?:[áa]s|éis)|capa(?:z|ces) de)\b|"
    r"à la fin de ce|am ende dieses|ao final dest[ae]",
    re.IGNORECASE,
)
# A group for each kind of sign. Two dates, or two "et al.", may stand in any paragraph.
_CITATION = re.compile(
    r"(\bdoi\b)|(\bISBN\b)|(\bet al\.)|(\bpp?\. ?\d)|(\b[Vv]ols?\. ?[\dIVX])|(\d+ ?(?:\(\d+\))?: ?\d+[–-]\d+)|"
    r"(\(\d{4}\)[.:,])|([,;.] (?:1[6-9]|20)\d\d[.;])|(\b[Aa]ccessed\b)|(https?://)|(www\.)"
)
_YEAR_OR_PAGES = re.compile(r"[12][06-9]\d\d|p\. ?\d|ols?\.|doi|ISBN|http")
_AUTHOR_FIRST = re.compile(r"\W{0,3}(?:\d{1,3}\W{1,3})?(?:[A-Z][\w'’-]+,? [A-Z]{1,2}[.,]|(?:[A-Z]\. ?)+[A-Z]\w+,)")
_CONTENTS_LINE = re.compile(r"\W{0,2}\d+(?:\.\d+)+\.? +[^\W\d][^.=]{2,90}$|.*(?:\. ?){5}|.*…{2}")
_POINTER = re.compile(
    r"(?:watch|visit|view|click|explore|check out|go to)\b.{0,60}\b(?:video|site|website|link|here|animation)", re.I
)
_EAST_ASIAN = re.compile(r"[\u3041-\ud7a3]")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_NUMBERED_QUESTION = re.compile(r"^\(?(?:\d{1,3}|[a-z])[.)] .*[?？]$", re.MULTILINE)
_INSTRUCTION = re.compile(
    r"___|(?:^|\. )(?:Find|Calculate|Compute|Show|Prove|Explain|Write|Draw|Determine|Construct|Modify|Hint|"
    r"Calcula|Escribe|Explica|Demuestra|Halla)\b"
)
_OPTION = re.compile(r"^\(?[A-E][.)] ", re.MULTILINE)
_FIRST_OPTION = re.compile(r"\(?[1aAi][.)] ")
_OFFERS_A_CHOICE = re.compile(
    r"\bwhich (?:\w+ )?of the following\b|\bcuál(?:es)? de l[ao]s siguientes\b", re.IGNORECASE
)
_TRUE_OR_FALSE = re.compile(r"^[\W\d]{0,6}(?:true or false|verdadero o falso)[:?]", re.IGNORECASE | re.MULTILINE)
_FEWEST_LETTERS = 20
_FEWEST_LETTERS_OF_ASIDE = 60


def is_apparatus(blocks: Sequence[Block]) -> bool:
    """Whether the blocks are learning objectives, a list of contents or of references, or a pointer to the web."""
    first = blocks[0].text
    opening = first.partition("\n")[0]
    has_list = len(blocks) > 1 or "\n" in first or "•" in first
    if has_list and len(opening) < 300 and _OBJECTIVES.search(opening):
        return True
    if has_list and len(opening) < 40 and title_kind(opening) in ("objectives", "contents", "references"):
        return True
    if len(blocks) == 1 and len(first) < 300 and _POINTER.match(first):
        return True
    lines = [line for block in blocks if block.kind not in ("code", "equation") for line in block.text.split("\n")]
    listed = sum(len(line) for line in lines if _is_reference(line) or _CONTENTS_LINE.match(line[:200]))
    return listed > 0.6 * sum(len(block.text) for block in blocks)


def _is_reference(line: str) -> bool:
    if len(line) > 500 or not _YEAR_OR_PAGES.search(line):
        return False
    signs, has_an_author = [each.lastindex for each in _CITATION.finditer(line)], bool(_AUTHOR_FIRST.match(line))
    return len(set(signs)) + has_an_author >= 2 and len(signs) + has_an_author >= 2 + len(line) // 250


def is_task(blocks: Sequence[Block]) -> bool:
    """Whether blocks that no heading or label marks are a worksheet, numbered questions or a choice of answers."""
    running = "\n".join(block.text for block in blocks if block.kind in ("prose", "list"))
    if _TRUE_OR_FALSE.search(running) or any(opens_options(stem, block) for stem, block in pairwise(blocks)):
        return True
    asked = sum(len(question) for question in _NUMBERED_QUESTION.findall(running))
    options = _OPTION.findall(running)
    is_choice = len(options) >= 2 and ("?" in running or options[0].endswith(") ")) and len(running) < 1000
    return "_____" in running or is_choice or asked > 0.7 * max(len(running), 1)


def opens_options(stem: Block, block: Block) -> bool:
    """Whether a list holds a question's options, of which some are false. Converters often number them."""
    if (stem.kind, block.kind) != ("prose", "list") or not stem.text.endswith(("?", "？", ":")):
        return False
    is_counted = not stem.text.endswith(":") and _FIRST_OPTION.match(block.text)
    return bool(is_counted or _OFFERS_A_CHOICE.search(stem.text.rpartition(". ")[2]))


def asks_something(block: Block) -> bool:
    """Whether a block that follows an exercise's opening reads as more of it."""
    return block.kind != "prose" or "?" in block.text or bool(_INSTRUCTION.search(block.text))


def is_option(block: Block) -> bool:
    return bool(_OPTION.match(block.text))


def is_scrap(aside: Block) -> bool:
    """Whether a caption or note is too short to state anything: a figure's labels, a box's title, a credit."""
    return _weighed_letters(aside.text) < _FEWEST_LETTERS_OF_ASIDE or not is_readable(aside)


def is_readable(passage: PagedText) -> bool:
    """Whether most of the passage could be read, and says something."""
    unread = sum(span.end - span.start for span in passage.unreadable)
    return 2 * unread < len(passage.text) and _weighed_letters(passage.text) >= _FEWEST_LETTERS


def _weighed_letters(text: str) -> int:
    """A character of Chinese or Japanese says as much as a short word."""
    sample = _ADDRESS.sub("", text[:400])
    return sum(map(str.isalpha, sample)) + 2 * len(_EAST_ASIAN.findall(sample))
