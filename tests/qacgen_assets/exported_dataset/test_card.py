from qacgen_assets.exported_dataset.card import Published, dataset_card, export_card
from tests.support.written_versions import CHOICE, ITEMS, TERM, UNANSWERABLE, publish


def test_a_versions_card_states_mix_hardness_ranks_rejections_and_reviews(tmp_path):
    missed = TERM.hardness.model_copy(update={"word_overlap": 0.9, "bm25_rank": None, "closed_book_correct": True})
    items = [TERM.model_copy(update={"hardness": missed}), *ITEMS[1:]]
    version = publish(tmp_path, items)
    card = dataset_card(version.manifest, items, version.lake.settings)
    for line in (
        "| 1 | Cells | 3 | 2 | 1 of 1 |",
        "| mcq | 1 | 20% |",
        "| The question's content words that are in its evidence | 60% | 4 |",
        "| Answered rightly without the book | 100% | 1 |",
        "| BM25 | 0% | 75% | 75% | 0.38 |",
        "| duplicate | 7 |",
        "a person has reviewed 1 of them, edited 1, and kept 0",
        r"# Cells \& \<Rocks\>",
    ):
        assert line in card


def test_an_exports_card_counts_its_own_items_and_makes_up_no_score(tmp_path):
    splits = {"train": [TERM, UNANSWERABLE], "test": [CHOICE]}
    card = export_card("Cells", splits, dict.fromkeys(splits, "x"), [Published(publish(tmp_path).manifest, None)])
    for line in (
        "3 of the 5 items published: 2 in `train`, 1 in `test`.",
        "| factoid | 1 | 1 | 67% |",
        "| Answered rightly without the book | not measured | 0 |",
        "Not measured: this version has no evaluation report.",
        "no person has reviewed them",
    ):
        assert line in card
