import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.settings import load_settings
from qacgen_resources.settings.cron import is_cron_line
from qacgen_resources.settings.loading import read_yaml
from qacgen_resources.toolkit import check_language


def settings_from(tmp_path, text, encoding="utf-8"):
    (tmp_path / "agents.yaml").write_bytes(text.encode(encoding))
    return load_settings(config_dir=tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_file_changes_only_its_own_keys_however_it_was_saved(tmp_path, encoding):
    settings = settings_from(tmp_path, "# café\r\nretrieval:\r\n  alpha: 0.8\r\nnegatives:\r\n", encoding)
    assert settings.agents.retrieval == load_settings().agents.retrieval.model_copy(update={"alpha": 0.8})
    assert settings.agents.negatives == load_settings().agents.negatives


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("retrieval: {alpah: 0.8}", "unknown key `retrieval.alpah`. Did you mean `alpha`?"),
        (
            "generator: {type_shares: {factiod: 1}}",
            "unknown key `generator.type_shares.factiod`. Did you mean `factoid`?",
        ),
        ("retrieval: {alpha: 8}", "`retrieval.alpha`: Input should be less than or equal to 1."),
        ("seed: 1\n  models: 2", "line 2: not valid YAML"),
        ("seed: 1\nretrieval:\nseed: 2", "line 3: not valid YAML (`seed` is already on line 1"),
        ("retrieval:\n  alpha: 0.1\n  alpha: 0.2", "line 3: not valid YAML (`alpha` is already on line 2"),
        ("seed: 2020-13-45", "looks like a date"),
        ("- seed", "expected lines of `key: value`"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, text, message):
    with pytest.raises(InputError) as raised:
        settings_from(tmp_path, text)
    assert "agents.yaml" in str(raised.value)
    assert message in str(raised.value)


@pytest.mark.parametrize("name", ["agent.yaml", "agents.yaml.txt"])
def test_a_misnamed_file_is_not_passed_over_in_silence(tmp_path, name):
    (tmp_path / name).write_text("seed: 1")
    with pytest.raises(InputError, match=rf"{name}.*Rename it to agents\.yaml"):
        load_settings(config_dir=tmp_path)


@pytest.mark.parametrize(("written", "code"), [("en-US", "en"), ("pt_BR", "pt"), ("English", "en"), ("no", "no")])
def test_a_language_is_read_as_people_write_it(tmp_path, written, code):
    (tmp_path / "orchestrator.yaml").write_text(f"reading: {{language: {written}}}")
    assert load_settings(config_dir=tmp_path).orchestrator.reading.language == code


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reading: {language: Klingon}", "'Klingon' is no language"),
        ("prices: {3.5: {input: 1, output: 2}}", "put this name in quotes"),
    ],
)
def test_a_faulty_value_is_refused_with_its_remedy(tmp_path, text, message):
    (tmp_path / "orchestrator.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings(config_dir=tmp_path)


@pytest.mark.parametrize(
    ("chat", "profile"),
    [
        ({}, "lean"),
        ({"model": "my.GGUF"}, "lean"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "lean"),
        ({"model": "big", "base_url": "http://127.0.0.1:1/v1"}, "thorough"),
    ],
)
def test_the_profile_follows_the_model(chat, profile):
    assert load_settings(agents={"models": {"chat": chat}}).profile == profile


def test_a_language_that_the_embedded_model_cannot_write_needs_a_named_model():
    with pytest.raises(InputError, match=r"German.*English and Spanish.*--model"):
        check_language(load_settings(), "de")
    check_language(load_settings(agents={"models": {"chat": {"model": "big"}}}), "de")


def test_a_key_may_override_one_that_an_anchor_brings(tmp_path):
    (file := tmp_path / "anchors.yaml").write_text("a: &a {x: 1, y: 1}\nb: {c: &c {<<: *a, x: 2}}\nd: {<<: *c, y: 3}")
    assert read_yaml(file) == {"a": {"x": 1, "y": 1}, "b": {"c": {"x": 2, "y": 1}}, "d": {"x": 2, "y": 3}}


def test_two_files_for_the_same_settings_are_refused(tmp_path):
    (tmp_path / "agents.yml").write_text("seed: 1")
    with pytest.raises(InputError, match=r"agents\.yaml and agents\.yml"):
        settings_from(tmp_path, "seed: 2")


def test_a_schedule_that_is_no_cron_line_is_named_with_its_file(tmp_path):
    (tmp_path / "orchestrator.yaml").write_text("automation: {schedule: nightly}")
    with pytest.raises(InputError, match=r"orchestrator\.yaml: `automation\.schedule`: expected a cron line"):
        load_settings(config_dir=tmp_path)


def test_a_cron_line_is_what_dagster_takes_for_one():
    from dagster._utils.schedules import is_valid_cron_string

    sound = [
        "0 3 * * *",
        "*/15 1-5,22 * JAN-mar mon-fri",
        "@daily",
        "0 0 L * *",
        "0 0 ? * 7",
        "0 0 * * 5#2",
        "0 0 * * L5",
    ]
    faulty = ["@nightly", "0 3 * *", "0 0 3 * * *", "0 24 * * *", "*/0 * * * *", "0 0 30 2 *", "at 3 on each day"]
    assert all(is_cron_line(line) and is_valid_cron_string(line) for line in sound)
    assert not any(is_cron_line(line) or is_valid_cron_string(line) for line in faulty)


def test_a_language_may_be_in_capitals():
    assert load_settings(orchestrator={"reading": {"language": "EN"}}).orchestrator.reading.language == "en"


@pytest.mark.parametrize(
    ("chat", "critic", "base_url"),
    [("big", "embedded", None), ("embedded", "big", "http://a"), ("big", "other", "http://a")],
)
def test_a_role_inherits_the_address_unless_only_it_is_embedded(tmp_path, chat, critic, base_url):
    models = {"chat": {"model": chat, "base_url": "http://a"}, "critic": {"model": critic}}
    assert load_settings(tmp_path, agents={"models": models}).endpoint("critic").base_url == base_url
