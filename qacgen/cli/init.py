"""`qacgen init`."""

import shlex
from pathlib import Path

from qacgen.cli.options import Config, Home
from qacgen.terminal import say


def init(home: Home = None, config: Config = None) -> None:
    """Write the settings, prompts, constitutions and rubrics to ./config, for editing.

    Commands run here then use that folder. After an upgrade, run it again to refresh the files that you have not
    edited. It never changes one that you have.
    """
    from qacgen_resources.settings.config_folder import USUAL_NAME, find_folder, named_folder
    from qacgen_resources.settings.copying import Outcome, copy_config
    from qacgen_resources.settings.loading import find_home
    from qacgen_resources.shipped_files import shipped

    folder = named_folder(config) or Path(USUAL_NAME)
    outcomes = copy_config(folder)
    notes = {
        Outcome.UPDATED: "updated; you had not edited it",
        Outcome.REMOVED: "removed; it is no longer used, and you had not edited it",
        Outcome.KEPT: "yours, and left alone",
        Outcome.KEPT_BUT_SHIPPED_CHANGED: f"yours, and left alone; the original has changed in {shipped('config')}",
    }
    lines = [f"{folder / name}: {notes[outcome]}." for name, outcome in outcomes.items() if outcome in notes]
    written = sum(outcome is Outcome.WRITTEN for outcome in outcomes.values())
    files = "1 file" if written == 1 else f"{written} files"
    lines.append(f"Wrote {files} to {folder}." if written else f"{folder} lacks no file.")
    in_use = named_folder(None) or find_folder(None, find_home(home))
    commands = "Commands run here with this --home" if home else "Commands run here"
    if in_use and in_use.resolve() == folder.resolve():
        lines.append(f"{commands} use it. Start with agents.yaml and orchestrator.yaml.")
    else:
        lines += [f"{commands} use {in_use} instead."] if in_use else []
        lines.append(f"To use it, add --config {shlex.quote(str(folder))} to each command, or set QACGEN_CONFIG.")
    say("\n".join(lines))
