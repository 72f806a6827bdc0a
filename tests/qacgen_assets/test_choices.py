import pytest

from qacgen_assets.choices import choose, settings_for
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest
from qacgen_resources.settings import load_settings

URL = "http://127.0.0.1:9/v1"


def chat(settings, request):
    endpoint = settings_for(settings, request).agents.models.chat
    return endpoint.model, endpoint.base_url


def test_a_book_remembers_its_model_until_another_is_named_or_configured(tmp_path):
    settings = load_settings(tmp_path)
    request = choose(settings, BookRequest(), {"model": "big", "base_url": URL})
    assert chat(settings, choose(settings, request, {"model": None})) == ("big", URL)
    assert chat(settings, choose(settings, request, {"model": "embedded"})) == ("embedded", None)
    edited = load_settings(tmp_path, agents={"models": {"chat": {"model": "other"}}})
    assert chat(edited, request) == ("other", None)


def test_the_environments_address_counts_only_with_a_named_model_and_is_remembered(tmp_path, monkeypatch):
    settings = load_settings(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    assert chat(settings, choose(settings, BookRequest(), {})) == ("embedded", None)
    request = choose(settings, BookRequest(), {"model": "big"})
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert chat(settings, request) == ("big", URL)


def test_an_address_alone_reaches_a_served_embedded_model_and_moves_only_chat(tmp_path):
    settings = load_settings(tmp_path)
    request = choose(settings, BookRequest(), {"base_url": URL})
    assert chat(settings, request) == ("embedded", URL)
    assert settings_for(settings, request).agents.models.embedder.base_url is None


@pytest.mark.parametrize("url", ["http://me:hunter2@127.0.0.1/v1", "http://127.0.0.1/v1?api-key=hunter2"])
def test_an_address_with_a_key_is_refused_without_repeating_it(tmp_path, url):
    with pytest.raises(InputError, match="must hold no key") as refusal:
        choose(load_settings(tmp_path), BookRequest(), {"base_url": url})
    assert "hunter2" not in str(refusal.value)


def test_the_same_model_named_again_keeps_its_address_and_another_does_not(tmp_path):
    settings = load_settings(tmp_path)
    request = choose(settings, BookRequest(), {"model": "big", "base_url": URL})
    assert chat(settings, choose(settings, request, {"model": "big", "base_url": None})) == ("big", URL)
    assert chat(settings, choose(settings, request, {"model": "other"})) == ("other", None)


@pytest.mark.parametrize("options", [{"base_url": ""}, {"model": "big", "base_url": " "}])
def test_an_empty_address_is_refused(tmp_path, options):
    with pytest.raises(InputError, match="--base-url is empty"):
        choose(load_settings(tmp_path), BookRequest(), options)


@pytest.mark.parametrize("served_at", [None, "http://127.0.0.1:8080/v1"])
def test_a_named_critic_keeps_its_server_beside_the_embedded_writer(tmp_path, served_at):
    models = {"chat": {"model": "small", "base_url": URL}, "critic": {"model": "big"}}
    settings = load_settings(tmp_path, agents={"models": models})
    chosen = settings_for(settings, choose(settings, BookRequest(), {"model": "embedded", "base_url": served_at}))
    assert chosen.endpoint("critic").base_url == URL
    assert chosen.endpoint("generator").base_url == served_at


def test_an_address_without_a_scheme_is_not_remembered(tmp_path):
    with pytest.raises(InputError, match="not an HTTP address"):
        choose(load_settings(tmp_path), BookRequest(), {"base_url": "127.0.0.1:8080/v1"})
