"""Writes what derives from the code, in the docs and dagster.yaml: `make docs`. A test fails when they have drifted."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import yaml
from typer.main import get_command
from typer.testing import CliRunner

from qacgen.cli.main import app
from qacgen_assets.automation.instance import instance_config
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.settings import load_settings

DOCS = Path(__file__).parent


def _commands() -> str:
    shared = re.compile(r"^  --(home|config|debug|help)\b.*\n(?: {8,}.*\n)*", re.MULTILINE)
    rows, sections = ["| Command | Does |", "|---|---|"], []
    for name, command in get_command(app).commands.items():
        summary = " ".join(command.help.partition("\n\n")[0].split())
        rows.append(f"| [`{name}`](#{name}) | {summary} |")
        usage = shared.sub("", CliRunner().invoke(app, [name, "--help"], prog_name="qacgen").stdout)
        sections.append(f"### {name}\n\n```text\n{usage.strip().removesuffix('Options:').strip()}\n```")
    return "\n\n".join(["\n".join(rows), *sections])


def _checks() -> str:
    from qacgen_assets.definitions import ASSETS

    rows = [
        f"| `{asset.key.to_user_string()}` | `{spec.name}` | {'blocks' if spec.blocking else 'warns'} "
        f"| {spec.description} |"
        for asset in ASSETS
        for spec in asset.check_specs
    ]
    return "\n".join(["| Asset | Check | On failure | What holds |", "|---|---|---|---|", *rows])


def _orchestrator() -> str:
    return f"```yaml\n{(DOCS.parent / 'config/orchestrator.yaml').read_text(encoding='utf-8').strip()}\n```"


def _dagster_yaml() -> str:
    config = yaml.safe_dump(instance_config(load_settings(config_dir=DOCS.parent / "config")))
    return (
        f"# For `dagster dev` in a checkout: a home's settings, so also no telemetry. `make docs` writes it.\n{config}"
    )


_SECTIONS: dict[str, Callable[[], str]] = {"commands": _commands, "checks": _checks, "orchestrator": _orchestrator}
_SECTION = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def generated_files() -> dict[Path, str]:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **DatasetItem.model_json_schema()}
    files = {DOCS / "dataset-item.schema.json": json.dumps(schema, indent=1) + "\n"}
    files[DOCS.parent / "dagster.yaml"] = _dagster_yaml()
    for page in DOCS.glob("*.md"):
        text, count = _SECTION.subn(
            lambda found: f"{found[1]}{_SECTIONS[found[2]]()}\n{found[3]}", page.read_text(encoding="utf-8")
        )
        if count:
            files[page] = text
    return files


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.write_text(content, encoding="utf-8")
