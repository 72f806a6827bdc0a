"""Reads a quiz request as teachers write it: groups of a count and labels, with topics before, between or after."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile

from qacgen_assets.asking.cues import cue, folded, reply
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import Request, names_no_subject
from qacgen_assets.quizzes.rows import Want
from qacgen_assets.quizzes.tokens import LABELS, NOT, Token, tokens_of
from qacgen_resources.errors import InputError

MOST_ITEMS = 50
_USUAL_COUNT, _USUAL_STRUCTURED = 5, 2
_WITHIN_A_GROUP = (*LABELS, "number", "article", "noun", "whole", "each", "rest", "padding")
# After these, even "recall" or "evaluation" is a topic.
_SURE_OPENERS = ("on", "about", "covering", "regarding", "concerning", "sobre", "acerca de", "acerca del")
_ADDING = ("and", "plus", "also", "then", "as well as", "y", "e", "mas", "ademas", "+", "&")


@dataclass
class _Group:
    count: int | None = None
    labels: dict[str, list[str]] = field(default_factory=dict)
    noun: str | None = None
    topic: str | None = None
    is_added: bool = False
    """It follows an "and", so it is no share of the group before it."""
    is_each: bool = False

    @property
    def is_named(self) -> bool:
        return self.noun in ("one", "many") or "format" in self.labels

    @property
    def formats(self) -> list[str]:
        """Those that are asked for, or else the first that is not ruled out."""
        named = self.labels.get("format", [])
        left = [name for name in ("open", "mcq", "structured") if NOT + name not in named]
        return [name for name in named if name in left] or left[:1]

    def inherit(self, other: "_Group", *names: str) -> None:
        self.labels = {name: other.labels[name] for name in names or LABELS if name in other.labels} | self.labels


def parse_quiz(request: Request, is_known: Callable[[str], bool]) -> list[Want]:
    """Raises Declined if something must be asked back, and InputError for a count out of bounds."""
    groups = _Reader(request, tokens_of(request.text, request.language, is_known)).groups()
    if unsupported := [name for group in groups for name in group.labels.get("unsupported", ())]:
        raise Declined("unsupported_format", reply("unsupported_format", request.language, format=unsupported[0]))
    groups = _with_topics(_without_header(groups))
    check_count(sum(_count(group) for group in groups if _count(group) > 0))
    if not all(group.topic for group in groups):
        raise Declined("vague", reply("vague_quiz", request.language))
    return [want for group in groups for want in _wants(group)]


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_ITEMS:
        asked = f"{count:,} items" if count else "no item"
        raise InputError(f"That asks for {asked}. A quiz has 1 to {MOST_ITEMS}; `qacgen run` writes more.")


class _Reader:
    def __init__(self, request: Request, tokens: Sequence[Token]) -> None:
        self._text = request.text
        self._language = request.language
        self._tokens = tokens
        self._groups = [_Group()]
        self._link: str | None = None
        """The joining word or mark since the last word that said anything."""

    def groups(self) -> list[_Group]:
        at = 0
        while at < len(self._tokens):
            token = self._tokens[at]
            if token.kind == "other":
                at = self._read_topic(at, is_announced=False)
            elif token.kind == "opens_topic" and not self._leads_to_labels(at):
                at = self._read_topic(at + 1, is_announced=True)
            else:
                self._take(token, at)
                at += 1
        return self._groups

    def _take(self, token: Token, at: int) -> None:
        group = self._groups[-1]
        if token.kind in ("joins", "mark"):
            self._link = token.word
            return
        if token.kind == "number" and cue("percent").match(folded(self._text), token.end):
            raise Declined("vague", reply("percentage", self._language))
        if token.kind == "number" or (token.kind == "article" and self._means_one(at)):
            if group.count is not None or group.noun == "quiz" or (group.is_named and group.topic and self._link):
                group = self._next_group()
            group.count = int(token.value) if token.kind == "number" else 1
        elif token.kind == "rest":
            left = (self._groups[0].count or 0) - sum(each.count or 0 for each in self._groups[1:])
            self._next_group().count = max(left, 0)
        elif token.kind in LABELS:
            if self._link and group.topic and group.is_named and self._has_own_topic(at):
                group = self._next_group()
            is_afterthought = self._link and group.topic and token.kind != "format"
            for each in self._groups if is_afterthought else [group]:
                if each is group or token.kind not in each.labels:
                    each.labels.setdefault(token.kind, []).append(token.value)
        elif token.kind in ("noun", "whole"):
            group.noun = token.value if group.noun in (None, "one") else group.noun
        group.is_each |= token.kind == "each"
        if token.kind not in ("padding", "article", "opens_topic"):
            self._link = None

    def _next_group(self) -> _Group:
        self._groups.append(_Group(is_added=self._link in _ADDING))
        return self._groups[-1]

    def _run(self, at: int) -> tuple[list[Token], Token | None]:
        """The words from here that could all describe a group, and the one after them."""
        run = list(takewhile(lambda token: token.kind in _WITHIN_A_GROUP, self._tokens[at:]))
        return run, next(iter(self._tokens[at + len(run) :]), None)

    def _means_one(self, at: int) -> bool:
        """Not in "a hard quiz", "a few questions" or "a mix of easy questions"."""
        run, _ = self._run(at + 1)
        is_a_question = any(token.kind == "format" or (token.kind, token.value) == ("noun", "one") for token in run)
        return is_a_question and not any(token.kind in ("number", "whole") or token.value == "many" for token in run)

    def _has_own_topic(self, at: int) -> bool:
        after = self._run(at)[1]
        return after is not None and after.word in _SURE_OPENERS

    def _leads_to_labels(self, at: int) -> bool:
        """As in "about five questions", "of medium difficulty" and "preguntas de opción múltiple"."""
        run, after = self._run(at + 1)
        kinds = {token.kind for token in run}
        if "number" in kinds and kinds & {"noun", "format"}:
            return True
        is_closed = after is None or after.kind != "other"
        return self._tokens[at].word not in _SURE_OPENERS and is_closed and bool(kinds & {*LABELS, "noun", "whole"})

    def _ends_topic(self, at: int, is_announced: bool) -> bool:
        """Only a whole group does, so "simple diffusion and the three laws" is all topic."""
        is_linked = self._tokens[at].kind in ("joins", "mark")
        if self._tokens[at].kind == "opens_topic" and self._tokens[at].word not in _SURE_OPENERS:
            run, after = self._run(at + 1)
            return after is None and {"difficulty"} <= {token.kind for token in run}
        run, after = self._run(at + is_linked)
        kinds, is_closed = {token.kind for token in run}, after is None or after.kind != "other"
        if is_closed and (first := next((token for token in run if token.kind != "padding"), None)) and first.rules_out:
            # "Open" and "structured" also describe things, as in "data that is not structured".
            return is_linked or "noun" in kinds or first.value not in (NOT + "open", NOT + "structured")
        if not run or (not is_linked and run[0].kind in ("padding", "article")):
            return False
        if kinds & {"number", "article"} and kinds & {"noun", "format", "unsupported"}:
            return is_closed or is_linked
        if not is_linked:
            names_items = bool(kinds & {"noun", "format", "whole"}) and not self._groups[-1].noun
            return is_closed and (kinds == {"each"} or (names_items and not is_announced))
        if "number" in kinds and after and after.word in _SURE_OPENERS:
            return True
        if len(run) == 1 and kinds <= {"difficulty", "level", "type"} and self._is_in_a_list(at + 1):
            return False
        is_set_off = self._tokens[at].kind == "mark" or "number" in kinds
        return is_closed and bool(kinds & {"format", "difficulty", "each"} or (is_set_off and kinds & set(LABELS)))

    def _is_in_a_list(self, at: int) -> bool:
        """Of topics, as the label words of "median and average" and "precision, recall and accuracy" are."""
        if self._tokens[at - 1].word in _ADDING:
            return True
        rest = dropwhile(lambda token: token.word in (",", *_ADDING), self._tokens[at + 1 :])
        after = next(rest, None)
        if after is None or cue("chapter").fullmatch(after.word) or cue("section").fullmatch(after.word):
            return False
        return self._tokens[at - 1].word == "," and after.kind == "other"

    def _read_topic(self, start: int, *, is_announced: bool) -> int:
        end = next((at for at in range(start + 1, len(self._tokens)) if self._ends_topic(at, is_announced)), None)
        own = list(self._tokens[start:end])
        while own and own[-1].kind in ("mark", "joins") and own[-1].word != ")":
            own.pop()
        topic = self._text[own[0].start : own[-1].end] if own else ""
        if not names_no_subject(topic) or cue("whole_course").fullmatch(folded(topic)):
            group = self._groups[-1]
            group.topic = f"{group.topic} {topic}" if group.topic else topic
        self._link = None
        return end or len(self._tokens)


def _without_header(groups: list[_Group]) -> list[_Group]:
    """The first group may sum the others up: "a hard quiz with…", or "ten questions, three of them easy"."""
    first, *rest = groups
    if not rest:
        return groups
    shares = sum(group.count or 0 for group in rest)
    differs = any(
        first.labels.get(name, values) != values for group in rest for name, values in group.labels.items()
    ) or bool(first.topic and any(group.topic for group in rest[:1]))
    if first.count is not None and (rest[0].is_added or differs or not 0 < shares <= first.count):
        return _sharing_formats(groups)
    if first.count is None and first.is_named and first.noun != "quiz":
        return _sharing_formats(groups)
    for group in rest:
        group.inherit(first)
        group.topic = group.topic or first.topic
    first.count = (first.count or shares) - shares
    return _sharing_formats(rest) + [first] * bool(first.count)


def _sharing_formats(groups: list[_Group]) -> list[_Group]:
    """In "two easy and three hard MCQs" and in "three MCQs on X and two on Y", all are MCQs."""
    for at, group in enumerate(groups):
        neighbours = [*groups[at + 1 :], *reversed(groups[:at])]
        if not group.is_named and (named := next((each for each in neighbours if each.is_named), None)):
            group.inherit(named, *(["format"] if group.labels else []))
    return groups


def _with_topics(groups: list[_Group]) -> list[_Group]:
    """A topic holds for the groups before it that have none, and the last one for those after it."""
    topic = next((group.topic for group in reversed(groups) if group.topic), None)
    for group in reversed(groups):
        topic = group.topic = group.topic or topic
    return groups


def _count(group: _Group) -> int:
    if group.count is not None:
        return group.count
    if group.noun == "one":
        return 1
    return _USUAL_STRUCTURED if group.formats == ["structured"] else _USUAL_COUNT


def _wants(group: _Group) -> Iterator[Want]:
    """Several values of a label, as in "six easy and hard questions", take turns."""

    def in_turn(name: str, place: int) -> str | None:
        values = list(dict.fromkeys(group.formats if name == "format" else group.labels.get(name, ())))
        return values[place % len(values)] if values else None

    names = {"format": "format", "difficulty": "difficulty", "cognitive_level": "level", "question_type": "type"}
    kinds = Counter(tuple(in_turn(name, place) for name in names.values()) for place in range(_count(group)))
    for values, count in kinds.items():
        labels = {name: value for name, value in zip(names, values, strict=True) if value}
        # A structured item climbs through all the levels, so it can't be asked for at one.
        # It is advanced anyway; another difficulty is kept, so that the quiz can say that it was not met.
        if labels.get("format") == "structured":
            kept = ("format",) if labels.get("difficulty", "advanced") == "advanced" else ("format", "difficulty")
            labels = {name: labels[name] for name in kept}
        yield Want.model_validate({"count": count, "topic": group.topic, "each": group.is_each, **labels})
