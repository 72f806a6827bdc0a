import shutil

import dagster as dg
import pandas as pd
import pytest

from qacgen_assets.checking import ROWS, Check, between, is_true, row_count, run_checks, unique
from qacgen_assets.definitions import build_definitions
from qacgen_assets.preview import code_block, markdown_table
from qacgen_resources.settings import load_settings
from qacgen_resources.shipped_files import shipped

# For each asset: its partitions, its parents, and its checks, of which those with "?" only warn.
GRAPH = """
candidate_questions | chapters | semantic_chunks | no_duplicates? questions_written? sections_covered? well_formed
chapter_text | chapters | parsed_markdown |
concept_graph | courses | exam_topics semantic_chunks | books_have_topics? edges_are_sound prerequisites_come_first
embeddings | chapters | semantic_chunks | finite_and_normalised one_per_chunk
evaluation_report | books | exported_dataset | evidence_can_be_found? evidence_scores_full?
exam_topics | courses | embeddings parsed_markdown | counted_once mostly_mapped? papers_split? weights_in_range
exported_dataset | books | hard_negatives | every_quote_on_its_page? mix? not_empty schema
hard_negatives | books | judged_triplets reviews | enough_wrong_answers? no_leak no_negative_is_right options_sound
judged_triplets | chapters | candidate_questions embeddings | count_reached? never_over_count quotes_verify \
verdicts_agree_with_gates
parsed_markdown | books | raw_pdf | has_chapters has_text not_garbled
quizzes | books | embeddings | count_reached? every_quote_on_its_page? never_over_count schema
raw_pdf | books |  | stored_intact within_limits
reviews | books | judged_triplets | edits_verify? evidence_stands? one_decision_each
rubric_report | books | embeddings | has_pairs scored_by_both? scores_on_the_scale
semantic_chunks | chapters | chapter_text | sizes? text_covered unique_ids
"""


def graph_of(*arguments):
    return build_definitions(load_settings(*arguments)).resolve_asset_graph()


def test_the_asset_graph_is_as_documented(tmp_path):
    graph, lines = graph_of(tmp_path), []
    for node in graph.asset_nodes:
        parents = " ".join(sorted(key.to_user_string() for key in node.parent_keys))
        specs = [graph.get_check_spec(key) for key in node.check_keys]
        checks = " ".join(sorted(spec.name + ("" if spec.blocking else "?") for spec in specs))
        lines.append(f"{node.key.to_user_string()} | {node.partitions_def.name} | {parents} | {checks}".strip())
        assert node.description
    assert sorted(lines) == GRAPH.strip().splitlines()


def test_a_prompt_is_part_of_the_code_version_of_the_assets_that_use_it(tmp_path):
    shutil.copytree(shipped("config/prompts/critic"), tmp_path / "prompts/critic")
    before = {node.key: node.code_version for node in graph_of(tmp_path, tmp_path).asset_nodes}
    prompt = tmp_path / "prompts/critic/review.yaml"
    prompt.write_text(prompt.read_text().replace("version: ", "version: 9"))
    changed = [node.key for node in graph_of(tmp_path, tmp_path).asset_nodes if node.code_version != before[node.key]]
    assert sorted(changed) == [dg.AssetKey("judged_triplets"), dg.AssetKey("reviews")]


@pytest.mark.parametrize(
    ("expectation", "fault"),
    [
        (is_true("fine"), "`fine` fails in 1 of 3 rows (b)"),
        (is_true("fine", mostly=0.6), None),
        (between("size", 1, 2), "`size` fails in 1 of 3 rows (c)"),
        (unique("fine"), "`fine` fails in 2 of 3 rows (a, c)"),
        (row_count(4), "rows: 3"),
        (is_true("absent"), "absent: could not be checked"),
    ],
)
def test_a_check_fails_with_the_rows_at_fault(expectation, fault):
    table = pd.DataFrame({"id": [*"abc"], "fine": [True, False, True], "size": [1, 2, 3]})
    (result,) = run_checks([Check("name", "It holds.", [expectation])], {ROWS: table})
    assert (result.passed, result.description) == (not fault, fault or "It holds.")


def test_a_books_text_stays_text_in_a_preview():
    from markdown_it import MarkdownIt

    text = "a | b\n<img src=x> [c](d) *e* `f` &amp; \\"
    tokens = MarkdownIt().enable("table").parse(markdown_table(["Text"], [[text]]))
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert [(piece.type, piece.content) for piece in cell.children] == [("text", text.replace("\n", " "))]
    assert [token.content for token in MarkdownIt().parse(code_block("```\n# a"))] == ["```\n# a\n"]
