"""Settles the groups of a quiz request into wants: totals give way to their shares, and each group gets a topic."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from qacgen_assets.asking.cues import reply
from qacgen_assets.asking.replies import Declined
from qacgen_assets.asking.routing import MOST_CHARACTERS, Request, routed
from qacgen_assets.quizzes.groups import Group
from qacgen_assets.quizzes.lists import without_list_marks
from qacgen_assets.quizzes.reading import read_groups
from qacgen_assets.quizzes.rows import Want
from qacgen_assets.quizzes.tokens import tokens_of
from qacgen_resources.errors import InputError

MOST_ITEMS = 50


def quiz_request(text: str) -> Request:
    return routed(without_list_marks(text) if len(text) <= MOST_CHARACTERS else text)


def parse_quiz(request: Request, is_known: Callable[[str], bool]) -> list[Want]:
    """Raises Declined if something must be asked back, and InputError for a count out of bounds."""
    groups = read_groups(request, tokens_of(request.text, request.language, is_known))
    if unsupported := [name for group in groups for name in group.labels.get("unsupported", ())]:
        raise Declined("unsupported_format", reply("unsupported_format", request.language, format=unsupported[0]))
    cuts = [0, *(at for at, group in enumerate(groups) if group.opens_list), len(groups)]
    lists = (_without_totals(groups[start:end], request.language) for start, end in pairwise(cuts))
    groups = [group for own in lists for group in _with_topics(_without_header(own))]
    check_count(sum(group.size for group in groups if group.size > 0))
    if not all(group.topic for group in groups):
        raise Declined("vague", reply("vague_quiz", request.language))
    # A want can name a label, but has no way to rule one out.
    if any(not group.values(name) for group in groups for name in group.labels):
        raise Declined("vague", reply("ruled_out", request.language))
    return [want for group in groups for want in _wants(group)]


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_ITEMS:
        asked = f"{count:,} items" if count else "no item"
        raise InputError(f"That asks for {asked}. A quiz has 1 to {MOST_ITEMS}; `qacgen run` writes more.")


def _without_totals(groups: list[Group], language: str) -> list[Group]:
    """Takes what is said to be a share, as in "ten MCQs, two of them open", out of the count before it."""
    at = next((at for at in range(1, len(groups)) if groups[at].is_share and groups[at - 1].count), None)
    if at is None:
        return groups
    total, first = groups[at - 1], groups[at]
    shares, left = [first], total.size - first.size
    for group in groups[at + 1 :]:
        is_apart = total.topic and not first.topic and group.topic and group.is_named
        if not group.is_share and (is_apart or left <= 0):
            break
        shares.append(group)
        left -= group.size
    if left < 0:
        raise Declined("vague", reply("shares_exceed_total", language))
    if not total.is_named and at > 1:
        total.inherit(groups[at - 2], "format")
    parts = _shared_out(total, shares)
    for part in parts:
        # Settled, so it takes no labels from a neighbour and is no share of another part.
        part.noun, part.is_share, part.is_added = "many", False, total.is_added or part is not parts[0]
    return _without_totals([*groups[: at - 1], *parts, *groups[at + len(shares) :]], language)


def _without_header(groups: list[Group]) -> list[Group]:
    """The first group may sum the others up: "a hard quiz with…", or "ten questions, three of them easy"."""
    first, *rest = groups
    if not rest:
        return groups
    shares = sum(group.count or 0 for group in rest)
    differs = any(
        first.labels.get(name, values) != values for group in rest for name, values in group.labels.items()
    ) or bool(first.topic and any(group.topic for group in rest[:1]))
    if first.count == shares and _itemises_topics(first, rest):
        return _shared_out(first, rest)
    if first.count is not None and (rest[0].is_added or differs or not 0 < shares <= first.count):
        return _sharing_formats(groups)
    if first.count is None and first.is_named and first.noun != "quiz":
        return _sharing_formats(groups)
    return _shared_out(first, rest)


def _itemises_topics(first: Group, rest: list[Group]) -> bool:
    """As in "ten questions on chapters 1 and 2, six on chapter 1 and four on chapter 2"."""
    named = (first.topic or "").replace(",", " ").split()
    return len(rest) > 1 and not rest[0].is_added and all(g.topic and g.topic.split()[-1] in named for g in rest)


def _shared_out(total: Group, shares: list[Group]) -> list[Group]:
    """The shares, and what they leave of the total. Of "six questions, three on each of…", nothing is left."""
    is_spread = any(group.is_each and (group.topic or not group.labels) for group in shares)
    for group in shares:
        group.inherit(total)
        group.is_each |= total.is_each and not group.topic
        group.topic = group.topic or total.topic
    total.count = 0 if is_spread or not total.count else total.count - sum(group.count or 0 for group in shares)
    return _sharing_formats(shares) + [total] * bool(total.count)


def _sharing_formats(groups: list[Group]) -> list[Group]:
    """In "two easy and three hard MCQs" and in "three MCQs on X and two on Y", all are MCQs."""
    for at, group in enumerate(groups):
        neighbours = [*groups[at + 1 :], *reversed(groups[:at])]
        if not group.is_named and (named := next((each for each in neighbours if each.is_named), None)):
            group.inherit(named, *(["format"] if group.labels else []))
    return groups


def _with_topics(groups: list[Group]) -> list[Group]:
    """A topic holds for the groups before it that have none, and the last one for those after it."""
    topic = next((group.topic for group in reversed(groups) if group.topic), None)
    is_each = False
    for group in reversed(groups):
        is_each = group.is_each if group.topic else is_each
        topic = group.topic = group.topic or topic
        group.is_each |= is_each
    return groups


def _wants(group: Group) -> Iterator[Want]:
    """Several values of a label, as in "six easy and hard questions", take turns."""

    def in_turn(name: str, place: int) -> str | None:
        values = group.values(name)
        return values[place % len(values)] if values else None

    names = {"format": "format", "difficulty": "difficulty", "cognitive_level": "level", "question_type": "type"}
    kinds = Counter(tuple(in_turn(name, place) for name in names.values()) for place in range(group.size))
    for values, count in kinds.items():
        labels = {name: value for name, value in zip(names, values, strict=True) if value}
        # A structured item climbs through all the levels, so it can't be asked for at one.
        # It is advanced anyway; another difficulty is kept, so that the quiz can say that it was not met.
        if labels.get("format") == "structured":
            kept = ("format",) if labels.get("difficulty", "advanced") == "advanced" else ("format", "difficulty")
            labels = {name: labels[name] for name in kept}
        yield Want.model_validate({"count": count, "topic": group.topic, "each": group.is_each, **labels})
