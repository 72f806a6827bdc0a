import argparse
import json
import re
import runpy
import tomllib
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import jsonschema
import pytest
import yaml
from typer.main import get_command

from docs.generate import DOCS, generated_files
from qacgen.cli.main import app
from qacgen_resources.errors import InputError
from qacgen_resources.settings import load_settings
from qacgen_resources.settings.agents import AgentSettings
from tests.support import manual

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: str(page.relative_to(manual.CHECKOUT)))
QACGEN = get_command(app)


class Parsed(BaseException):
    """Ends a script as soon as it has read its arguments."""


def as_typed(words):
    """A synopsis made concrete: `[--parser a|b] N ...` becomes `--parser a 1`."""
    words = (word.strip("[]…").partition("|")[0] for word in words if word.strip("[]") not in ("...", "…"))
    return ["1" if re.fullmatch(r"[A-Z][A-Z_\d]*", word) else word for word in words]


def options_in(words):
    return {word.partition("=")[0] for word in as_typed(words) if re.match(r"--?[a-z]", word)} - {"--help"}


def check_qacgen(words, is_whole):
    name, *arguments = words
    if name.startswith("-") or name.isupper():
        command, arguments = QACGEN, words if name.startswith("-") else []
    else:
        assert name in QACGEN.commands, "no such command"
        command = QACGEN.commands[name]
    known = {option for parameter in command.params for option in (*parameter.opts, *parameter.secondary_opts)}
    assert options_in(arguments) <= known, "no such option"
    if is_whole and command is not QACGEN and "--help" not in arguments:
        command.make_context(name, as_typed(arguments))


def check_python(words, is_whole):
    _, module, *arguments = words
    spec = find_spec(module)
    if spec and spec.submodule_search_locations:
        spec = find_spec(f"{module}.__main__")
    assert spec, "no such module"
    if not Path(spec.origin).is_relative_to(manual.CHECKOUT / module.partition(".")[0]):
        return
    source = Path(spec.origin).read_text(encoding="utf-8")
    if not (is_whole and ".parse_args()" in source):
        assert all(option in source for option in options_in(arguments)), "no such option"
        return
    parse = argparse.ArgumentParser.parse_args

    def parse_only(parser):
        parse(parser, as_typed(arguments))
        raise Parsed

    with patch.object(argparse.ArgumentParser, "parse_args", parse_only), pytest.raises(Parsed):
        runpy.run_module(module, run_name="__main__")


def check_make(words, is_whole):
    makefile = (manual.CHECKOUT / "Makefile").read_text(encoding="utf-8")
    for word in words:
        name, is_variable, _ = word.partition("=")
        assert (f"$({name})" if is_variable else f"\n{name}:") in makefile, "no such target or variable"


def check_pip(words, is_whole):
    project = tomllib.loads((manual.CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for word in words:
        assert not re.fullmatch(r"qacgen(\[.*\])?", word), "no index has qacgen: install it by its path"
        for extras in re.findall(r"\[(.*)\]", word):
            assert set(extras.split(",")) <= set(project["optional-dependencies"]), "no such extra"


def faults_of(script, is_whole=True):
    """A command that is only mentioned in a sentence need not be whole."""
    checks = {"qacgen": check_qacgen, "python": check_python, "make": check_make, "pip": check_pip}
    faults = []
    for program, *words in manual.commands_in(script):
        try:
            checks[program.removesuffix("3")](words, is_whole)
        except (Exception, SystemExit) as error:
            faults.append((" ".join([program, *words]), type(error).__name__, str(error).partition("\n")[0]))
    return faults


def check_yaml(text):
    """A first line such as `# agents.yaml` names the file. Without one, it must be one of the two of settings."""
    values = yaml.safe_load(text)
    named = re.match(r"# \S*?(\w+)\.ya?ml", text)
    file = named[1] if named else "agents" if values.keys() & AgentSettings.model_fields else "orchestrator"
    if file in ("agents", "orchestrator"):
        load_settings(**{file: values})


@each_page
def test_the_commands_are_ones_that_the_programs_take(page):
    blocks = [text for language, text in manual.code_blocks(page) if language in manual.SHELLS]
    faults = [fault for text in blocks for fault in faults_of(text)]
    assert faults + [fault for text in manual.code_spans(page) for fault in faults_of(text, is_whole=False)] == []


@pytest.mark.parametrize(
    "wrong",
    [
        "qacgen rn --sample",
        "KEY=1 qacgen run --sampel  # a remark",
        "cd x && qacgen run --profile fast",
        "qacgen status; qacgen export book \\\n  --format csv > log",
        "make tests",
        "python -m benchmarks.nothing",
        "python -m benchmarks.chunks BOOKS --nothing",
        "pip install '.[nothing]'",
    ],
)
def test_a_wrong_command_is_noticed(wrong):
    assert len(faults_of(wrong)) == 1


@each_page
def test_the_examples_of_settings_load_and_those_of_python_compile(page):
    for language, text in manual.code_blocks(page):
        if language == "yaml":
            check_yaml(text)
        elif language == "python":
            compile(text, page.name, "exec")


@pytest.mark.parametrize("wrong", ["budget: {max_cost: 2}", "# config/agents.yaml\nbudget: {}", "seed: 1\nprices: {}"])
def test_a_wrong_example_of_settings_is_noticed(wrong):
    with pytest.raises(InputError):
        check_yaml(wrong)


@each_page
def test_relative_links_lead_to_a_file_and_its_heading(page):
    def is_broken(link):
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        has_anchor = link.fragment and target.suffix == ".md"
        return not target.exists() or (has_anchor and unquote(link.fragment) not in manual.anchors(target))

    relative = [link for link in map(urlsplit, manual.links(page)) if not link.scheme]
    assert [link.geturl() for link in relative if is_broken(link)] == []


def test_the_readme_leads_to_every_page():
    linked = {urlsplit(link).path for link in manual.links(manual.CHECKOUT / "README.md")}
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} - linked == set()


def test_generated_docs_have_not_drifted():
    drifted = [path.name for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text]
    assert not drifted, "run `make docs`"


def test_published_items_fit_the_published_schema(first_run):
    validator = jsonschema.Draft202012Validator(json.loads((DOCS / "dataset-item.schema.json").read_text()))
    for item in first_run.items():
        validator.validate(item)
    assert not validator.is_valid({**item, "citations": [{"page": 1}]})
