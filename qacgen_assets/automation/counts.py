"""How many items each chapter gets."""

from collections.abc import Mapping, Sequence

from qacgen_resources.lake.rows.books import BookRequest, Outline, OutlineChapter

_WEIGHT_STEPS = 10**6


def chapter_counts(request: BookRequest, outline: Outline, questions_per_book: int) -> dict[str, int]:
    """The counts of the chosen body chapters, in the book's order."""
    body = [chapter for chapter in outline.chapters if chapter.kind == "body"]
    if request.usual_count is None:
        return _share(questions_per_book, body)
    chosen = [chapter.key for chapter in body if chapter.key in request.counts or not request.subset]
    return {key: request.counts.get(key, request.usual_count) for key in chosen}


def with_counts(
    request: BookRequest,
    outline: Outline,
    questions_per_book: int,
    *,
    chapters: Sequence[OutlineChapter] | None = None,
    subset: bool | None = None,
    per_chapter: int | None = None,
    questions: int | None = None,
    afresh: bool = False,
) -> BookRequest:
    """The request with these chapters and this count. What is not given stays as remembered.

    With `afresh`, the total is shared out anew, as when the request's weights have changed.
    """
    current = chapter_counts(request, outline, questions_per_book)
    chosen = chapters or [chapter for chapter in outline.chapters if chapter.key in current]
    is_new = request.usual_count is None
    is_per_chapter = per_chapter is not None or (request.per_chapter and questions is None and not afresh)
    usual = per_chapter or request.usual_count or 1
    if is_per_chapter:
        counts = {chapter.key: per_chapter or current.get(chapter.key, usual) for chapter in chosen}
    else:
        total = questions or sum(current.values()) or questions_per_book
        counts = _reshare(_by_weight(total, chosen, request), {} if is_new or afresh else current)
        if is_new or counts != current:
            usual = max(1, round(total / max(len(chosen), 1)))
    if chapters is None:
        # A chapter that a later edition brings back finds its count, and so its items, again.
        counts = {key: count for key, count in request.counts.items() if outline.chapter(key) is None} | counts
    subset = request.subset if subset is None else subset
    return request.model_copy(
        update={"counts": counts, "usual_count": usual, "per_chapter": is_per_chapter, "subset": subset}
    )


def with_chapter(
    request: BookRequest, outline: Outline, questions_per_book: int, chapter_key: str, count: int | None = None
) -> BookRequest:
    """The request with one more chapter, at this count or the usual one. The others stay as they are."""
    request = with_counts(request, outline, questions_per_book)
    count = count or request.counts.get(chapter_key) or request.usual_count or 1
    return request.model_copy(update={"counts": request.counts | {chapter_key: count}})


def _share(total: int, chapters: Sequence[OutlineChapter]) -> dict[str, int]:
    """By capacity; but every chapter with usable text gets an item, if there are enough."""
    capacity = {chapter.key: chapter.capacity for chapter in chapters}
    if not any(capacity.values()):
        capacity = dict.fromkeys(capacity, 1)
    usable = sum(map(bool, capacity.values()))
    if total < usable:
        return _apportion(total, capacity)
    rest = _apportion(total - usable, capacity)
    return {key: rest[key] + bool(weight) for key, weight in capacity.items()}


def _by_weight(total: int, chapters: Sequence[OutlineChapter], request: BookRequest) -> dict[str, int]:
    """As the request's steering weighs the chapters. What they can't carry goes to the others, by capacity."""
    steered = {chapter.key: request.steering[chapter.key] for chapter in chapters if chapter.key in request.steering}
    weights = {key: round(_WEIGHT_STEPS * sum(each.section_weights.values())) for key, each in steered.items()}
    counts, room = dict.fromkeys((c.key for c in chapters), 0), {c.key: c.capacity for c in chapters}
    while (left := total - sum(counts.values())) and (
        with_room := {key: weight for key, weight in weights.items() if weight and counts[key] < room[key]}
    ):
        for key, share in _apportion(left, with_room).items():
            counts[key] = min(counts[key] + share, room[key])
    others = [chapter for chapter in chapters if chapter.capacity and not counts[chapter.key]]
    rest = _share(left, others if others and left < total else chapters)
    return {key: count + rest.get(key, 0) for key, count in counts.items()}


def _reshare(fair: Mapping[str, int], current: Mapping[str, int]) -> dict[str, int]:
    """Reaches the total by only adding or only removing, so that no item is dropped here and paid for there."""
    total = sum(fair.values())
    counts = {key: current.get(key, share) for key, share in fair.items()}
    missing = total - sum(counts.values())
    direction = 1 if missing > 0 else -1
    steps = _apportion(abs(missing), {key: max(direction * (fair[key] - counts[key]), 0) for key in counts})
    return {key: count + direction * steps[key] for key, count in counts.items()}


def _apportion(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole shares by the largest remainder."""
    whole = sum(weights.values()) or 1
    shares = {key: total * weight // whole for key, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda key: -(total * weights[key] % whole))
    for key in by_remainder[: total - sum(shares.values())]:
        shares[key] += 1
    return shares
