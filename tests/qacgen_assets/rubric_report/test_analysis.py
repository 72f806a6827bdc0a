from xml.etree import ElementTree

import pytest

from qacgen_assets.rubric_report import analysis
from qacgen_assets.rubric_report.plot import interval_plot
from qacgen_assets.rubric_report.report import study_report
from qacgen_assets.rubric_report.rows import Score
from qacgen_assets.rubric_report.rubric import load_rubric
from qacgen_resources.errors import InputError
from qacgen_resources.settings import load_settings

RUBRIC = load_rubric(load_settings())


def scores(judge, origin, criterion, *given):
    return [Score(pair=pair, origin=origin, judge=judge, criterion=criterion, score=s) for pair, s in enumerate(given)]


def test_the_rubric_has_24_criteria_in_six_groups():
    assert [len(group.criteria) for group in RUBRIC.groups] == [4] * 6


def test_a_users_rubric_with_a_missing_descriptor_is_refused(tmp_path):
    (tmp_path / "rubrics").mkdir()
    criterion = "{id: c, asks: 'Good?', levels: [a, b, c, d]}"
    (tmp_path / "rubrics" / "own.yaml").write_text(f"groups: [{{id: g, title: G, criteria: [{criterion}]}}]")
    with pytest.raises(InputError, match=r"groups\.0\.criteria\.0\.levels"):
        load_rubric(load_settings(config_dir=tmp_path), "own")


def test_an_unmatched_question_counts_in_the_whole_set_only_and_a_group_is_its_criterias_mean():
    given = [
        *scores("a", "baseline", "concise", 2, 3, 5),
        *scores("a", "generated", "concise", 4, 4),
        *scores("a", "baseline", "language", 4, 5, 5),
        *scores("a", "generated", "language", 5, 3),
        *scores("b", "generated", "concise", 1, 1),
    ]
    tests = {(test["id"], test["track"]): test for test in analysis.tests_of("a", given, RUBRIC)}
    assert len(tests) == 2 * (24 + 6)
    assert [
        (tests["concise", track]["n_baseline"], tests["concise", track]["difference"]) for track in analysis.TRACKS
    ] == [
        (2, 1.5),
        (3, pytest.approx(4 - 10 / 3)),
    ]
    assert tests["clarity", "paired"]["difference"] == 4 - 3.5
    assert tests["fairness", "paired"]["verdict"] == "untestable"


def test_disagreement_is_that_of_a_table_worked_by_hand():
    given = [*scores("a", "baseline", "concise", 1, 3, 5, 5), *scores("b", "baseline", "concise", 1, 3, 5, 3)]
    given += [*scores("a", "baseline", "language", 5, 5), *scores("b", "baseline", "language", 5, 5, 1)]
    rows = {row["id"]: row for row in analysis.disagreement("a", "b", given, RUBRIC)}
    # The squared gaps average 1, and 5 by chance.
    assert [rows["concise"][name] for name in ("same", "mean_gap", "kappa")] == pytest.approx([0.75, 0.5, 1 - 1 / 5])
    assert (rows["language"]["scores"], rows["language"]["kappa"]) == (2, None)


def test_the_plot_draws_an_equivalent_interval_inside_the_band_and_keeps_names_as_text():
    given = [
        score for origin in ("baseline", "generated") for score in scores("<a&>", origin, "concise", *[2, 4] * 100)
    ]
    svg = ElementTree.fromstring(interval_plot(study_report(RUBRIC, ["<a&>", "b"], [], given, [])))
    assert "Judge: <a&>" in svg.itertext()
    bands, intervals = svg.findall("{*}rect[@fill='#009e73']"), svg.findall("{*}g[@class='equivalent']/{*}path")
    for band, interval in zip(bands * 2, intervals, strict=True):
        low, high = float(interval.get("d")[1:].split()[0]), float(interval.get("d").partition("H")[2])
        assert float(band.get("x")) < low < high < float(band.get("x")) + float(band.get("width"))
    assert len(intervals) == 4
