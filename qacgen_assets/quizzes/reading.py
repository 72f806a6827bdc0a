"""Reads a quiz request's tokens into groups of a count and labels, with topics before, between or after."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from qacgen_assets.asking.cues import cue, folded, reply
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import Request, names_no_subject
from qacgen_assets.quizzes.groups import Group
from qacgen_assets.quizzes.tokens import LABELS, NOT, Token

_WITHIN_A_GROUP = (*LABELS, "number", "article", "noun", "whole", "each", "rest", "padding")
# After these, even "recall" or "evaluation" is a topic.
_SURE_OPENERS = ("on", "about", "covering", "regarding", "concerning", "sobre", "acerca de", "acerca del")
_ADDING = ("and", "plus", "also", "then", "as well as", "y", "e", "mas", "ademas", "+", "&")
_WITHIN = ("of", "de", "del")
_ITEMISING = (":", "(")
_NUMBERED = re.compile(rf" (?:(?:{cue('article').pattern}) )?(?:{cue('chapter', 'section').pattern})(?![a-z])")
_SECTIONS_OF_A_CHAPTER = re.compile(rf"(?:{cue('section').pattern}) \d+(?:(?:{cue('joins_topics').pattern})\d+)+ $")
_ORDER = re.compile(rf" (?:{cue('orders_items').pattern})$")


def read_groups(request: Request, tokens: Sequence[Token]) -> list[Group]:
    """As they are written: a total and its shares are all there, and a group may lack its topic."""
    return _Reader(request, tokens).groups()


class _Reader:
    def __init__(self, request: Request, tokens: Sequence[Token]) -> None:
        self._text = request.text
        self._language = request.language
        self._tokens = tokens
        self._groups = [Group()]
        self._link: str | None = None
        """The joining word or mark since the last word that said anything."""
        self._topics_lead = False

    def groups(self) -> list[Group]:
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
            group.is_share |= self._is_a_share(at)
        elif token.value == "half":
            whole = next(each for each in reversed(self._groups) if not each.is_share)
            whole.count = whole.size
            half = self._next_group()
            half.count, half.is_share = (whole.count + (group is whole)) // 2, True
        elif token.kind == "rest":
            left = (self._groups[0].count or 0) - sum(each.count or 0 for each in self._groups[1:])
            self._next_group().count = max(left, 0)
        elif token.kind in LABELS:
            if self._link and group.topic and group.is_named and self._has_own_topic(at):
                group = self._next_group()
            before = takewhile(lambda each: each.kind in (*LABELS, "padding"), reversed(self._tokens[:at]))
            is_for_all = any(each.value == "all" for each in before)
            is_afterthought = is_for_all or (self._link and group.topic and token.kind != "format")
            for each in self._groups if is_afterthought else [group]:
                if each is group or token.kind not in each.labels:
                    each.labels.setdefault(token.kind, []).append(token.value)
        elif token.kind in ("noun", "whole"):
            group.noun = token.value if group.noun in (None, "one") else group.noun
        group.is_each |= token.kind == "each"
        if token.kind not in ("padding", "article", "opens_topic"):
            self._link = None

    def _next_group(self) -> Group:
        self._groups.append(Group(is_added=self._link in _ADDING, is_share=self._link in _ITEMISING))
        return self._groups[-1]

    def _is_a_share(self, at: int) -> bool:
        """Of the number here, as in "including 2" and "2 of them"."""
        return len(self._groups) > 1 and any(
            token.value == "of_total" for token in self._tokens[max(at - 1, 0) : at + 2]
        )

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
            is_set_off = is_linked and (first.kind == "format" or self._tokens[at].word not in _ADDING)
            return is_set_off or "noun" in kinds or _is_only_said_of_items(first)
        if not run or (not is_linked and run[0].kind in ("padding", "article")):
            return False
        if kinds & {"number", "article"} and kinds & {"noun", "format", "unsupported"}:
            return is_closed or is_linked
        if not is_linked:
            names_items = bool(kinds & {"noun", "format", "whole"}) and not self._groups[-1].noun
            return is_closed and (kinds == {"each"} or (names_items and not is_announced))
        if ("number" in kinds or any(token.value == "half" for token in run)) and self._opens_topic(at, len(run)):
            return True
        if len(run) == 1 and kinds <= {"difficulty", "level", "type"} and self._is_in_a_list(at + 1):
            return False
        is_set_off = self._tokens[at].kind == "mark" or "number" in kinds
        return is_closed and bool(kinds & {"format", "difficulty", "each"} or (is_set_off and kinds & set(LABELS)))

    def _opens_topic(self, link: int, length: int) -> bool:
        """After a link and a count. So in "chapter 1 and 3 from chapter 2", but not in "…and 3 from the book"."""
        opener = next(iter(self._tokens[link + 1 + length :]), None)
        if opener is None or opener.kind != "opens_topic":
            return False
        if opener.word in _SURE_OPENERS:
            return True
        text = folded(self._text)
        is_parallel = any(token.word == opener.word for token in self._tokens[:link])
        if _NUMBERED.match(text, opener.end):
            # In "World Wars 1 and 2 from chapter 7", and "lessons 1-2 and 4 of unit 3", the number ends a list.
            is_first_place = not _NUMBERED.search(text[: self._tokens[link].start])
            is_within = is_first_place or (opener.word in _WITHIN and not is_parallel)
            is_listed = self._tokens[link - 1].word[-1].isdigit() and is_within
            return not (is_listed or _SECTIONS_OF_A_CHAPTER.search(text[: opener.start]))
        return is_parallel and self._tokens[link + 1].word.isdigit() and not self._tokens[link - 1].value[0].isdigit()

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
        if [token.kind for token in self._tokens[start : start + 2]] == ["each", "opens_topic"]:
            self._groups[-1].is_each = True
            start += 2
        end = next((at for at in range(start + 1, len(self._tokens)) if self._ends_topic(at, is_announced)), None)
        own = list(self._tokens[start:end])
        while own and own[-1].kind in ("mark", "joins") and own[-1].word != ")":
            own.pop()
        topic = self._text[own[0].start : own[-1].end] if own else ""
        if end and self._tokens[end].kind == "number" and (order := _ORDER.search(folded(topic))):
            topic = topic[: order.start()]
        if not names_no_subject(topic) or cue("whole_course").fullmatch(folded(topic)):
            group = self._group_of_topic(end, is_announced)
            group.topic = f"{group.topic} {topic}" if group.topic else topic
        self._link = None
        return end or len(self._tokens)

    def _group_of_topic(self, end: int | None, is_announced: bool) -> Group:
        """A new one for the second topic of "fog: 5 MCQs; hail: 3 MCQs"."""
        group = self._groups[-1]
        self._topics_lead |= len(self._groups) == 1 and group.count is None
        is_done = group.count is not None and (self._link or (group.is_named and not is_announced))
        if not (is_done and end and self._has_own_items(end)):
            return group
        if self._topics_lead:
            self._groups.append(Group(opens_list=True))
        elif group.is_share and self._tokens[end].word == ":":
            raise Declined("vague", reply("unclear_groups", self._language))
        return self._groups[-1]

    def _has_own_items(self, at: int) -> bool:
        """Of the topic that ends here."""
        run, _ = self._run(at + (self._tokens[at].kind == "mark"))
        kinds = {token.kind for token in run}
        is_counted = bool(
            kinds & {"number", "article"} and (kinds & {"noun", "format"} or self._tokens[at].word == ":")
        )
        return is_counted and not any(token.value == "of_total" for token in run)


def _is_only_said_of_items(negation: Token) -> bool:
    """Most labels also describe things, as in "data that is not structured" and "oxides that are not basic"."""
    if negation.kind == "format":
        return negation.value not in (NOT + "open", NOT + "structured")
    return negation.value == NOT + "calculation" or bool(cue("degree").search(negation.word))
