"""Gathers families into topics, and weighs each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from qacgen_assets.exam_topics.rows import CountedQuestion, Family, Paper, PaperQuestion, Topic, WeightParts
from qacgen_resources.errors import InputError

SHARES = {"frequency": 0.30, "recency": 0.20, "marks": 0.20, "syllabus": 0.15, "examiner": 0.10, "confidence": 0.05}
_HALF_LIFE_YEARS = 3


def ranked_topics(
    papers: Sequence[Paper], questions: Sequence[PaperQuestion], families: Sequence[Family], examiner: str | None = None
) -> list[Topic]:
    """Heaviest first."""
    set_by_examiner = _papers_of(examiner, papers) if examiner is not None else None
    whole: dict[str, str] = {}
    for question in questions:
        whole[question.id] = whole[question.parent_id] if question.parent_id else question.id
    groups = _groups(families, whole)
    topic_of = {family.id: key for key, group in groups.items() for family in group}
    asked: defaultdict[str, list[PaperQuestion]] = defaultdict(list)
    for question in questions:
        if question.family_id:
            asked[topic_of[question.family_id]].append(question)

    # A question counts once for a topic, however many parts it was cut into.
    times = {key: len({whole[q.id] for q in own}) for key, own in asked.items()}
    by_examiner = {
        key: len({whole[q.id] for q in own if q.paper in (set_by_examiner or ())}) for key, own in asked.items()
    }
    marks = {key: sum(q.counted_marks or 0 for q in own) for key, own in asked.items()}
    most_times, most_by_examiner, most_marks = (max(each.values(), default=0) for each in (times, by_examiner, marks))
    newest = max((question.year or 0 for question in questions), default=0)
    topics = []
    for key, group in groups.items():
        years, place = sorted({year for family in group for year in family.years}), group[0].place
        parts = {
            "frequency": times[key] / most_times,
            "recency": 0.5 ** ((newest - years[-1]) / _HALF_LIFE_YEARS) if years else None,
            "marks": marks[key] / most_marks if marks[key] else None,
            "syllabus": max((family.syllabus for family in group if family.syllabus is not None), default=None),
            "examiner": None if set_by_examiner is None else by_examiner[key] / (most_by_examiner or 1),
            "confidence": fmean(question.confidence for question in asked[key]),
        }
        known = {name: round(value, 4) for name, value in parts.items() if value is not None}
        topics.append(
            Topic(
                id=key,
                title=place.title if place else group[0].label,
                place=place,
                weight=round(
                    sum(SHARES[name] * known[name] for name in known) / sum(map(SHARES.__getitem__, known)), 4
                ),
                parts=WeightParts.model_validate(parts | known),
                years=tuple(years),
                marks=round(marks[key], 2) or None,
                family_ids=tuple(family.id for family in group),
                evidence=tuple(map(_counted, asked[key])),
            )
        )
    return sorted(topics, key=lambda topic: -topic.weight)


def _groups(families: Sequence[Family], whole: Mapping[str, str]) -> dict[str, list[Family]]:
    """By section. A family without one joins an earlier such family that holds a part of one of its questions."""
    groups: defaultdict[str, list[Family]] = defaultdict(list)
    unmapped: dict[str, str] = {}
    for family in families:
        if family.place:
            key = f"{family.place.book}/{family.place.section_id}"
        else:
            wholes = [whole[question_id] for question_id in family.question_ids]
            key = next((unmapped[each] for each in wholes if each in unmapped), family.id)
            unmapped.update(dict.fromkeys(wholes, key))
        groups[key].append(family)
    return groups


def _counted(question: PaperQuestion) -> CountedQuestion:
    shared = question.model_dump(include={"paper", "year", "number", "page"})
    return CountedQuestion(question_id=question.id, marks=question.counted_marks, **shared)


def _papers_of(examiner: str, papers: Sequence[Paper]) -> set[str]:
    def plain(name: str) -> list[str]:
        return name.casefold().replace(".", " ").split()

    if own := {paper.paper for paper in papers if paper.examiner and plain(paper.examiner) == plain(examiner)}:
        return own
    known = sorted({paper.examiner for paper in papers if paper.examiner})
    remedy = (
        f"Its examiners are: {', '.join(known)}."
        if known
        else "Name one with `qacgen run FILE --kind paper --examiner NAME`."
    )
    raise InputError(f"--examiner {examiner!r}: no paper of the course has this examiner. {remedy}")
