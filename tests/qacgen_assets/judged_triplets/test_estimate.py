import pytest

from qacgen_assets.judged_triplets.estimate import usage_per_item
from qacgen_resources.settings import load_settings


@pytest.mark.parametrize(
    ("language", "verifier", "calls"), [("en", "embedded", 7.5), ("bn", "embedded", 16.5), ("en", "critic", 16.5)]
)
def test_the_critics_verdicts_are_counted_where_it_verifies(language, verifier, calls):
    settings = load_settings(agents={"profile": "thorough", "models": {"verifier": verifier}})
    assert usage_per_item(settings, language)["critic"][0] == calls
