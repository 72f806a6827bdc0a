import math
import random
import textwrap
from itertools import pairwise

import ir_measures
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from qacgen_assets.evaluation_report.evidence import targets_of
from qacgen_assets.evaluation_report.labels import label_texts
from qacgen_assets.evaluation_report.retrieval_scores import retrieval_scores
from tests.support.scored_items import item, passages

SENTENCES = passages(60)
BOOK = [" ".join(sentences) for sentences in SENTENCES]
QUOTE = SENTENCES[40][2]
ONE = item({BOOK[40]: [QUOTE]})
TWO = item({BOOK[40]: [QUOTE, SENTENCES[40][4]], BOOK[50]: [SENTENCES[50][0]]})
PERFECT = {"recall@3": 1, "recall@5": 1, "recall@10": 1, "mrr": 1, "ndcg@10": 1}


def scores(asked, texts, *names, tokens=1024):
    found, _ = retrieval_scores(targets_of(asked), texts, tokens)
    return {name: pytest.approx(found[name]) for name in names or PERFECT}


def recall(asked, *texts):
    return retrieval_scores(targets_of(asked), texts, 1024)[0]["recall@10"]


def labelled(items, texts):
    return label_texts({each.id: targets_of(each) for each in items}, texts)


def cut(text, places):
    return [text[start:end] for start, end in pairwise([0, *sorted({p % len(text) for p in places} - {0}), len(text)])]


def test_every_metric_agrees_with_ir_measures():
    draw, qrels, run, ours = random.Random(0), {}, {}, {}
    for query in map(str, range(200)):
        relevant, ranked = draw.sample(range(25), draw.randint(1, 4)), draw.sample(range(25), draw.randint(1, 20))
        qrels[query] = {str(place): 1 for place in relevant}
        run[query] = {str(place): float(-rank) for rank, place in enumerate(ranked)}
        asked = item({BOOK[place]: draw.sample(SENTENCES[place], draw.randint(1, 3)) for place in relevant})
        ours[query], _ = retrieval_scores(targets_of(asked), [BOOK[place] for place in ranked], 1024)
    theirs = {"recall": "R", "precision": "P", "mrr": "RR", "ndcg": "nDCG"}
    names = {ir_measures.parse_measure(theirs[n.split("@")[0]] + "".join(n.partition("@")[1:])): n for n in ours["0"]}
    results = list(ir_measures.iter_calc(list(names), qrels, run))
    assert len(results) == 200 * 10
    assert [ours[r.query_id][names[r.measure]] for r in results] == pytest.approx([r.value for r in results])


@given(st.lists(st.integers(0, 2000), max_size=40), st.sampled_from([ONE, TWO]))
def test_the_gold_passages_score_one_however_they_are_cut(places, asked):
    assert scores(asked, [piece for passage in asked.context for piece in cut(passage.text, places)]) == PERFECT


@given(st.lists(st.integers(0, 2000), max_size=10))
def test_the_quotes_alone_score_one_however_they_are_cut(places):
    assert scores(TWO, [piece for citation in TWO.citations for piece in cut(citation.quote, places)]) == PERFECT


@example(241, 2144, 1)  # the last window has only the quote's last letters
@given(st.integers(30, 3000), st.integers(0, 3000), st.sampled_from([1, 0.75]))
def test_the_windows_of_the_book_that_touch_the_quote_score_one(size, shift, step):
    text = "\n\n".join(BOOK)
    start = text.index(QUOTE)
    windows = range(shift % size, len(text), int(size * step))
    touching = [text[at : at + size] for at in windows if at < start + len(QUOTE) - 1 and start < at + size]
    # Where windows overlap, the quote's first word or two alone make no hit of a window.
    if step < 1 and len(touching) > 1 and QUOTE[:20] not in touching[0]:
        touching = touching[1:]
    assert scores(ONE, touching) == PERFECT


@pytest.mark.parametrize(
    "texts",
    [
        BOOK[40].split() + BOOK[50].split(),
        [f"{BOOK[50]}\n{BOOK[40]}"],
        [QUOTE, SENTENCES[50][0], SENTENCES[40][4]],
        SENTENCES[50][::-1] + SENTENCES[40][::-1],
    ],
    ids=["word by word", "joined", "interleaved", "backwards"],
)
def test_the_evidence_scores_one_in_any_arrangement(texts):
    assert scores(TWO, texts) == PERFECT


def test_other_text_scores_zero():
    assert scores(TWO, [*BOOK[:8], "", " ".join(reversed(QUOTE.split()))]) == dict.fromkeys(PERFECT, 0)


def test_stray_words_of_the_passage_earn_nothing_and_keep_their_ranks():
    assert recall(ONE, *reversed(QUOTE.split())) == 0
    assert scores(ONE, ["a", QUOTE.split()[3], "o", BOOK[40]], "mrr") == {"mrr": 1 / 4}


def test_the_rest_of_the_gold_passage_is_no_evidence():
    assert recall(ONE, BOOK[40].replace(QUOTE, "")) == 0


def test_the_whole_book_as_one_passage_does_not_win():
    found, cut_short = retrieval_scores(targets_of(ONE), [" ".join(BOOK)] * 10, 1024)
    assert (set(found.values()), cut_short) == ({0}, 10)
    assert scores(ONE, [" ".join(BOOK)], tokens=100_000) == PERFECT


def test_a_gold_passage_longer_than_the_budget_still_scores_one():
    long = " ".join(BOOK[:41])
    assert scores(item({long: [QUOTE]}), [long]) == PERFECT


def test_repeating_a_hit_finds_nothing_more():
    assert scores(TWO, [BOOK[50]] * 10, "recall@10", "ndcg@10") == {
        "recall@10": 0.5,
        "ndcg@10": 1 / (1 + 1 / math.log2(3)),
    }


def test_part_of_a_quote_earns_its_share_and_pieces_add_up_across_ranks():
    asked = item({"a" * 20 + " " + QUOTE: [QUOTE]})
    first, second = QUOTE[: len(QUOTE) * 2 // 5], QUOTE[len(QUOTE) * 2 // 5 :]
    found, _ = retrieval_scores(targets_of(asked), [first, BOOK[0], second], 1024)
    assert (found["recall@1"], found["recall@3"], found["mrr"]) == (pytest.approx(0.4, abs=0.05), 1, 1 / 3)


def test_a_pooled_positive_stands_in_for_the_evidence_and_is_no_further_thing_to_find():
    asked = item({BOOK[40]: [QUOTE]}, pooled=[BOOK[3]], answer=SENTENCES[3][1])
    for texts in ([BOOK[40]], [BOOK[3]], [SENTENCES[3][1]], [BOOK[3], BOOK[40]]):
        assert scores(asked, texts) == PERFECT
    assert scores(asked, [BOOK[3], BOOK[40], BOOK[0]], "precision@3") == {"precision@3": 2 / 3}
    assert recall(asked, SENTENCES[3][4]) == 0


CELL = "The ﬁrst “eukaryotic” cells—rich in mitochondria—appeared when a naïve host engulfed a small aerobic bacterium."


@pytest.mark.parametrize(
    "extracted",
    [
        CELL.upper().translate(str.maketrans("“”—Ï", '""-I')),
        textwrap.fill(CELL, 30).replace("mitochondria", "mito-\r\nchondria"),
        CELL.replace(" appeared", "").replace("when", "\n114 CHAPTER 4. CELL STRUCTURE\nwhen"),
        CELL.replace("mitochondria", "[**mitochondria**](https://example.org/glossary#mitochondria)"),
        CELL.replace("engulfed", "engu1fed").replace("cells", "celis"),
    ],
    ids=["typography", "line breaks", "running header", "markup", "ocr"],
)
def test_a_quote_is_found_in_another_programs_extraction(extracted):
    assert recall(item({CELL: [CELL]}), f"{BOOK[0]} {extracted} {BOOK[1]}") == 1


def test_a_sentence_that_only_shares_its_frame_with_the_quote_is_no_hit():
    frame = "The longest river of the province is the {}, which rises in the {} hills and reaches the sea at {}."
    quote, other = frame.format("Orlen", "Tavish", "Port Amsel"), frame.format("Kudra", "Benmore", "Little Wick")
    assert recall(item({quote: [quote]}), other) == 0


@pytest.mark.parametrize(
    "quote", ["线粒体把糖里储存的能量释放出来，供细胞的其余部分使用。", "মাইটোকন্ড্রিয়া কোষের জন্য শক্তি উৎপাদন করে।"]
)
def test_other_scripts_match_in_pieces_too(quote):
    asked = item({quote: [quote]})
    assert scores(asked, [f"{BOOK[0]} {quote[:14]}", f"{quote[14:]} {BOOK[1]}"]) == PERFECT
    assert recall(asked, quote[::-1]) == 0


def test_labels_go_to_the_texts_that_hold_evidence_with_their_shares():
    middle = len(QUOTE) * 7 // 10
    texts = [BOOK[0], BOOK[1] + QUOTE[:middle], QUOTE[middle:] + BOOK[2], BOOK[3]]
    asked = [item({BOOK[40]: [QUOTE]}, pooled=[BOOK[3]]), item({BOOK[9]: [BOOK[9]]}, id="book-2"), item(id="book-3")]
    labels = {key: [(label.text, label.share > 0.5) for label in own] for key, own in labelled(asked, texts).items()}
    assert labels == {"book-1": [(1, True), (2, False), (3, True)], "book-2": [], "book-3": []}


def test_a_cut_quote_is_labelled_in_every_copy_of_a_repeated_corpus():
    middle = len(QUOTE) // 2
    labels = labelled([ONE], [BOOK[1] + QUOTE[:middle], QUOTE[middle:] + BOOK[2], BOOK[3]] * 20)
    assert [label.text for label in labels[ONE.id]] == [place for place in range(60) if place % 3 != 2]


def test_a_word_that_many_texts_end_with_is_a_piece_of_a_quote_only_beside_the_rest():
    quote = "Photosynthesis turns the light that falls on a leaf into sugar and oxygen."
    texts = [*(f"{text} Photosynthesis" for text in BOOK[:9]), quote.removeprefix("Photosynthesis")]
    assert [label.text for label in labelled([item({quote: [quote]})], texts)["book-1"]] == [8, 9]


def test_a_quote_of_a_few_letters_is_labelled_among_texts_of_any_length():
    texts = ["", "E", BOOK[0], "So E = mc2.", "E=mc2"]
    assert [label.text for label in labelled([item({"E = mc2": ["E = mc2"]})], texts)["book-1"]] == [3, 4]
