"""What a retriever has to find for an item, and which texts of any chunking hold it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median_high

from qacgen_assets.evaluation_report.spans import Range, Span, length_of, letters
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

RELEVANT = 0.5
"""A text with this share of a target is a hit."""
_ALL, _NONE = 0.9, 0.1
# A shorter sentence could stand anywhere in the book, so it is looked for together with its neighbour.
_SHORTEST_SPAN = 40
_MOST_SPANS_OF_A_SEED = 2
_MOST_TEXTS_OF_A_SEED = 4

Held = dict[Span, list[Range]]


@dataclass(frozen=True, eq=False)
class Target:
    """The quotes in one passage of the evidence, or the answering sentence of a pooled positive."""

    passage: bytes
    spans: tuple[Span, ...]
    pooled: bool

    def held_by(self, text: bytes) -> Held:
        return {span: ranges for span in self.spans if (ranges := span.held_by(text))}

    def share(self, held: Held) -> float:
        """From 0 to 1. A few letters more or fewer make no difference at either end."""
        share = sum(length_of(held.get(span, ())) for span in self.spans) / sum(len(span.text) for span in self.spans)
        return 1.0 if share >= _ALL else 0.0 if share < _NONE else share


@dataclass(frozen=True)
class Label:
    """A text that holds evidence of an item."""

    text: int
    """Its place among the texts."""
    share: float
    """Of the quotes in one evidence passage, or of a pooled positive's answering sentence."""
    pooled: bool


def targets_of(item: DatasetItem) -> list[Target]:
    """Those of the evidence first. An unanswerable item has none."""
    passages = [letters(passage.text) for passage in item.context]
    quoted: dict[bytes, list[Span]] = defaultdict(list)
    for citation in item.citations:
        if quote := letters(citation.quote):
            home = next((passage for passage in passages if quote in passage), quote)
            quoted[home] += [Span(letters(text)) for text in _sentences(citation.quote, item.language)]
    targets = [Target(passage, tuple(spans), False) for passage, spans in quoted.items()]
    for positive in item.pooled_positives if targets else ():
        if sentence := letters(_answering_sentence(item, positive.text)):
            targets.append(Target(letters(positive.text), (Span(sentence),), True))
    return targets


def label_texts(
    items: Iterable[DatasetItem], texts: Sequence[str], *, least: float = RELEVANT
) -> dict[str, list[Label]]:
    """By item id, the texts that are hits, in their order.

    Where the evidence is cut so finely that no text holds the `least` share of it, those that hold any of it are hits.
    """
    targets = {item.id: targets_of(item) for item in items}
    every_target = [target for own in targets.values() for target in own]
    reduced = [letters(text) for text in texts]
    spans = {span.text: span for target in every_target for span in target.spans}
    holding = {
        sentence: {place for place in near if spans[sentence].held_by(reduced[place])}
        for sentence, near in _texts_near(spans.values(), reduced).items()
    }
    shares = {
        target: {
            place: share
            for place in set().union(*(holding[span.text] for span in target.spans))
            if (share := target.share(target.held_by(reduced[place])))
        }
        for target in every_target
    }
    return {item_id: _labels(own, shares, least) for item_id, own in targets.items()}


def _texts_near(spans: Iterable[Span], texts: Sequence[bytes]) -> dict[bytes, set[int]]:
    """By a span's text, the places of the texts that share a telling seed with it.

    A seed that many spans or many texts have, such as a long word, would pair each of those with all of these.
    """
    seeds = {span.text: {seed for _, seed in span.seeds} for span in spans}
    uses = Counter(seed for own in seeds.values() for seed in own)
    for sentence, own in seeds.items():
        most = max(_MOST_SPANS_OF_A_SEED, min(uses[seed] for seed in own))
        seeds[sentence] = {seed for seed in own if uses[seed] <= most}
    holders = _holders(set().union(*seeds.values()), texts)
    near = {}
    for sentence, own in seeds.items():
        # Overlapping or repeated texts raise the count of all of a span's seeds alike.
        most = max(_MOST_TEXTS_OF_A_SEED, 2 * median_high(len(holders[seed]) for seed in own))
        places = {place for seed in own if len(holders[seed]) <= most for place in holders[seed]}
        # The other end of a cut span may have only a common seed.
        beside = {place + step for place in places for step in (-1, 1)}
        near[sentence] = places.union(*(beside & holders[seed] for seed in own))
    return near


def _holders(seeds: set[bytes], texts: Sequence[bytes]) -> dict[bytes, set[int]]:
    holders: dict[bytes, set[int]] = {seed: set() for seed in seeds}
    sizes = set(map(len, seeds))
    for place, text in enumerate(texts):
        for seed in seeds.intersection(text[start : start + size] for size in sizes for start in range(len(text))):
            holders[seed].add(place)
    return holders


def _labels(targets: Sequence[Target], shares: dict[Target, dict[int, float]], least: float) -> list[Label]:
    labels: dict[int, Label] = {}
    for target in targets:
        hits = {place: share for place, share in shares[target].items() if share >= least}
        for place, share in (hits if hits or target.pooled else shares[target]).items():
            labels.setdefault(place, Label(place, share, target.pooled))
    return [labels[place] for place in sorted(labels)]


def _sentences(text: str, language: str) -> list[str]:
    sentences: list[str] = []
    for start, end in sentence_spans(text, language):
        if sentences and min(len(letters(part)) for part in (sentences[-1], text[start:end])) < _SHORTEST_SPAN:
            sentences[-1] += f" {text[start:end]}"
        else:
            sentences.append(text[start:end])
    return sentences or [text]


def _answering_sentence(item: DatasetItem, passage: str) -> str:
    """A pooled positive is judged whole. The sentence nearest to the answer and the question stands for it."""
    answer, question = (set(content_words(text, item.language)) for text in (item.answer, item.question))

    def overlap(sentence: str) -> int:
        words = set(content_words(sentence, item.language))
        return 2 * len(words & (answer - question)) + len(words & question)

    return max(_sentences(passage, item.language), key=overlap)
