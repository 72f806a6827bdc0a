"""Groups questions that ask much the same, and gives each group one section."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from qacgen_assets.exam_topics.rows import Family, PaperQuestion
from qacgen_assets.exam_topics.section_map import Asked, Match
from qacgen_resources.hashing import content_hash

_LEAST_LIKENESS = 0.72
_LARGEST_BLOCK = 3000
_LABEL_CHARACTERS = 110


def leaves_of(questions: Sequence[PaperQuestion]) -> dict[str, Asked]:
    """By id: the questions without parts, each with what its parents say."""
    contexts: dict[str | None, str] = {None: ""}
    for question in questions:
        contexts[question.id] = f"{question.text} {contexts[question.parent_id]}".strip()
    parents = {question.parent_id for question in questions}
    return {q.id: Asked(q.text, contexts[q.parent_id]) for q in questions if q.id not in parents}


def grouped(
    leaves: Sequence[PaperQuestion], vectors: np.ndarray, matches: Sequence[Match | None]
) -> tuple[list[Family], dict[str, PaperQuestion]]:
    """The families, and by id the questions with their family and section, which is the one that most of it match."""
    families, placed = [], {}
    for members in (members for block in _blocks(matches) for members in _clusters(block, vectors)):
        typicality = (vectors[members] @ vectors[members].sum(axis=0)).round(4)
        members = [members[at] for at in np.argsort(-typicality, kind="stable")]
        found = [match for at in members if (match := matches[at])]
        votes = Counter(match.place for match in found)
        place = votes.most_common(1)[0][0] if 2 * len(found) >= len(members) else None
        family = Family(
            id=content_hash(min(leaves[at].id for at in members), length=12),
            label=_label(leaves[members[0]]),
            question_ids=tuple(leaves[at].id for at in sorted(members)),
            years=tuple(sorted({year for at in members if (year := leaves[at].year)})),
            place=place,
        )
        families.append(family)
        for at in members:
            own = match if (match := matches[at]) and match.place == place else None
            update = {"place": place, "chunk_id": own and own.chunk_id, "match": own and own.similarity}
            placed[leaves[at].id] = leaves[at].model_copy(update={"family_id": family.id, **update})
    return families, placed


def _blocks(matches: Sequence[Match | None]) -> list[list[int]]:
    """Clustering compares all pairs, so very many questions are taken a few sections at a time."""
    order = sorted(range(len(matches)), key=lambda at: match.place.section_id if (match := matches[at]) else "")
    return [sorted(order[start : start + _LARGEST_BLOCK]) for start in range(0, len(order), _LARGEST_BLOCK)]


def _clusters(block: list[int], vectors: np.ndarray) -> list[list[int]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(block) < 2:
        return [block]
    clusters: defaultdict[int, list[int]] = defaultdict(list)
    numbers = fcluster(linkage(vectors[block], "average", "cosine"), 1 - _LEAST_LIKENESS, "distance")
    for at, number in zip(block, numbers, strict=True):
        clusters[number].append(at)
    return list(clusters.values())


def _label(question: PaperQuestion) -> str:
    text = question.text or f"Question {question.number}"
    return text if len(text) <= _LABEL_CHARACTERS else text[:_LABEL_CHARACTERS].rsplit(" ", 1)[0] + "…"
