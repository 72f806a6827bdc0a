"""Joins a lexical and a dense ranking into one, with scores from 0 to 1."""

from collections.abc import Sequence

Key = tuple[str, str]
"""A book and a chunk's id."""
Ranking = Sequence[tuple[Key, float]]

_RANK_OFFSET = 60


def best_first(scores: Ranking) -> list[tuple[Key, float]]:
    """Ties go by book and id, since retrieved text enters cached prompts."""
    return sorted(scores, key=lambda entry: (-entry[1], entry[0]))


def by_reciprocal_rank(lexical: Ranking, dense: Ranking) -> list[tuple[Key, float]]:
    def ranks(ranking: Ranking) -> dict[Key, float]:
        return {key: (_RANK_OFFSET + 1) / (_RANK_OFFSET + rank) for rank, (key, _) in enumerate(ranking, 1)}

    return _blend(ranks(lexical), ranks(dense), 0.5)


def lexical_first(lexical: Ranking, dense: Ranking) -> list[tuple[Key, float]]:
    """For vectors that say little: they only fill the places that keywords leave."""
    in_turn = list((dict(lexical) | dict(dense)).items())
    return by_reciprocal_rank(in_turn, in_turn)


def by_weight(lexical: Ranking, dense: Ranking, alpha: float) -> list[tuple[Key, float]]:
    """Each ranking's scores are stretched to run from 0 to 1; alpha is the dense ranking's share."""

    def stretched(ranking: Ranking) -> dict[Key, float]:
        low, high = (ranking[-1][1], ranking[0][1]) if ranking else (0, 0)
        return {key: (score - low) / (high - low) if high > low else 1.0 for key, score in ranking}

    return _blend(stretched(lexical) if alpha < 1 else {}, stretched(dense) if alpha > 0 else {}, alpha)


def _blend(lexical: dict[Key, float], dense: dict[Key, float], alpha: float) -> list[tuple[Key, float]]:
    return best_first([(key, (1 - alpha) * lexical.get(key, 0) + alpha * dense.get(key, 0)) for key in lexical | dense])
