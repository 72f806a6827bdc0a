from types import SimpleNamespace

import pytest

from qacgen_assets.hard_negatives.drafts import Subject, capitalised
from qacgen_assets.hard_negatives.sameness import may_mean_the_same
from qacgen_assets.hard_negatives.strategies.misconception import misconceptions, styled_like
from qacgen_resources.prompts import Prompts
from tests.support.answered_items import accepted_item
from tests.support.gateways import gateway_at
from tests.support.scripted_server import ScriptedServer, completion


def written(home, reply, may_ask_model=True, **options):
    with ScriptedServer(lambda request: reply) as server:
        gateway = gateway_at(server.base_url, home, **options)
        toolkit = SimpleNamespace(settings=gateway.settings, gateway=gateway, prompts=Prompts(gateway.settings))
        subject = Subject(accepted_item("Why does ice float?", "It is less dense."), (), None, toolkit, may_ask_model)
        return [draft.text for draft in misconceptions(subject)], bool(server.requests)


def test_a_models_wrong_answers_take_the_right_ones_style_and_a_cut_line_is_dropped(tmp_path):
    reply = completion("- fish push it up\n- the wind hol", finish_reason="length")
    assert written(tmp_path, reply) == (["Fish push it up."], 1)


@pytest.mark.parametrize("profile", ["lean", "thorough"])
def test_the_embedded_writer_is_never_asked_for_a_wrong_answer(tmp_path, profile):
    assert written(tmp_path, "- fish", model="embedded", agents={"profile": profile}) == ([], 0)


def test_no_writer_is_asked_about_a_reviewed_item(tmp_path):
    assert written(tmp_path, "- fish", may_ask_model=False) == ([], 0)


@pytest.mark.parametrize(
    ("right", "written", "styled"),
    [("খোপ সসীম।", "খোপ অসীম", "খোপ অসীম।"), ("খোপ সসীম", "খোপ অসীম।", "খোপ অসীম"), ("有限。", "无限.", "无限。")],
)
def test_a_wrong_answer_ends_as_the_right_one_does_in_any_script(right, written, styled):
    assert styled_like(right, written) == styled


def test_in_a_language_that_the_rules_do_not_know_only_the_same_words_mean_the_same():
    assert not may_mean_the_same("ভাষাটি রেগুলার।", "ভাষাটি রেগুলার নয়।", 0.98, "bn")
    assert may_mean_the_same("ভাষাটি রেগুলার।", "ভাষাটি রেগুলার", 0.98, "bn")
    assert may_mean_the_same("la mitochondrie", "mitochondrie", 0.5, "fr")


@pytest.mark.parametrize(
    ("right", "written"),
    [("AA", "aa"), ("aa", "Aa"), ("AB", "ab"), ("Tt × Tt", "tt × tt"), ("None", "len(x)"), ("Zero", "x = 5")],
)
def test_notation_keeps_its_case(right, written):
    assert styled_like(right, written) == written


def test_words_get_a_capital_and_notation_none():
    texts = ["a cell", "eels", "aa", "len(x)"]
    assert list(map(capitalised, texts)) == ["A cell", "Eels", "aa", "len(x)"]
