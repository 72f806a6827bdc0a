import numpy as np
import pytest

from qacgen_resources.embedder import ENGLISH, MULTILINGUAL, cross_encoder, embedder_name, open_embedder
from qacgen_resources.embedder.embedded import EmbeddedEmbedder, load_english
from qacgen_resources.errors import InputError
from qacgen_resources.settings import load_settings


def test_each_language_has_its_embedder_once_in_a_process():
    settings = load_settings()
    assert [embedder_name(settings, language) for language in ("en", "es")] == [ENGLISH, MULTILINGUAL]
    assert open_embedder(settings, "es") is open_embedder(settings, "bn")


def test_an_address_without_a_model_is_refused():
    settings = load_settings(agents={"models": {"embedder": {"base_url": "http://localhost/v1"}}})
    with pytest.raises(InputError, match="has a base_url but no model"):
        embedder_name(settings, "en")


@pytest.mark.parametrize(
    ("language", "same", "other"),
    [("en", "A kitten is napping.", "Prices rose sharply."), ("es", "El gato duerme.", "Los precios subieron.")],
)
def test_texts_of_one_meaning_lie_close(language, same, other):
    cat, near, far = open_embedder(load_settings(), language).embed(["The cat is sleeping.", same, other])
    assert cat @ near > 0.6 > 0.2 > cat @ far


@pytest.mark.parametrize("language", ["en", "es"])
def test_any_text_gets_a_unit_vector(language):
    embedder = open_embedder(load_settings(), language)
    vectors = embedder.embed(["", "\0\ud800", "word " * 100_000])
    assert (vectors.shape, vectors.dtype) == ((3, embedder.dimensions), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert embedder.embed([]).shape == (0, embedder.dimensions)


def test_a_vector_depends_on_neither_its_batch_nor_the_threads(monkeypatch):
    monkeypatch.setenv("QACGEN_THREADS", "1")
    alone = open_embedder(load_settings(), "en").embed(["Cells divide."])[0]
    monkeypatch.setenv("QACGEN_THREADS", "3")
    together = EmbeddedEmbedder(ENGLISH, load_english).embed(["Rocks weather slowly. " * 9, "Cells divide.", "Ice."])
    assert np.array_equal(alone, together[1])


def test_the_cross_encoder_tells_an_answer_from_a_passage_on_the_same_subject():
    passages = ["Water boils at 100 degrees Celsius.", "Water covers most of the planet.", "rock " * 5000]
    answer, related, unrelated = cross_encoder.relevance("At what temperature does water boil?", passages)
    assert answer > 0.95 > 0.05 > max(related, unrelated)
