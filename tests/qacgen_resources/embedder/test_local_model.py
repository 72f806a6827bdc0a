from qacgen_resources.embedder import memo
from qacgen_resources.embedder.local_model import LocalModel


def counting_model():
    seen = []
    return LocalModel(lambda: lambda text: seen.append(text) or len(text)), seen


def test_an_input_is_run_once_however_often_it_is_given():
    model, seen = counting_model()
    assert model.run_each(["a", "bb", "a"]) == [1, 2, 1]
    assert model.run_each(["bb", "ccc"]) == [2, 3]
    assert sorted(seen) == ["a", "bb", "ccc"]


def test_more_inputs_than_are_remembered_are_all_answered_and_then_forgotten(monkeypatch):
    monkeypatch.setattr(memo, "_REMEMBERED", 2)
    model, seen = counting_model()
    assert model.run_each(["a", "bb", "ccc"]) == [1, 2, 3]
    assert model.run_each(["a"]) == [1] and seen.count("a") == 2
