"""Says why a quiz has less than was asked for, and what would help."""

from collections import Counter
from collections.abc import Iterator

from qacgen_assets.judged_triplets.rejections import in_words, rejections
from qacgen_assets.quizzes.rows import Cause, Shortfall, Want
from qacgen_assets.quizzes.writing import Filling
from qacgen_resources.settings import Settings


def shortfall_of(filling: Filling, withheld: Counter[str], settings: Settings) -> Shortfall | None:
    """`withheld` counts its accepted items that could not be published, by their fault."""
    want, rejected = filling.want, rejections(filling.failed) + withheld
    delivered = len(filling.items) - withheld.total()
    exact = max(delivered - filling.stand_ins, 0)
    if exact >= want.count:
        return None
    cause: Cause = "limit_reached" if filling.met_limit else "drafts_failed" if rejected else "no_evidence"
    why = {
        "limit_reached": "The quiz reached its limit of calls, tokens or time.",
        "drafts_failed": f"Drafts were rejected ({in_words(rejected)}), and then the evidence or the tries ran out.",
        "no_evidence": "The book has no further text on it that can carry such an item.",
    }[cause]
    stand_ins = f" Items with the nearest labels stand in for {filling.stand_ins}." if filling.stand_ins else ""
    remedies = " ".join(_remedies(want, cause, settings))
    if not want.is_possible:
        always = "A structured item climbs through four levels, so it is always advanced."
        # Unless the stand-ins fell short as well, nothing else went wrong.
        is_all = delivered >= want.count or (cause == "no_evidence" and not delivered)
        why, remedies = (always, "Open items can be easier.") if is_all else (f"{always} {why}", remedies)
    message = f"Asked for {want.describe()}, and got {exact or 'none'}.{stand_ins} {why} {remedies}"
    return Shortfall(
        want=want,
        missing=want.count - exact,
        stand_ins=filling.stand_ins,
        cause=cause,
        rejected=dict(rejected),
        message=message,
    )


def _remedies(want: Want, cause: Cause, settings: Settings) -> Iterator[str]:
    if cause == "limit_reached":
        yield "Ask again: the items so far are reused."
        return
    is_demanding = want.format == "structured" or want.difficulty == "advanced"
    if settings.profile == "lean" and (is_demanding or want.cognitive_level in ("analyze", "evaluate", "create")):
        yield "The embedded model and the lean profile seldom manage these: name a stronger model with --model."
    yield "A wider topic, or its chapter, has more evidence."
