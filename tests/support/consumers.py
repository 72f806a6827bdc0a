"""Other tools' own loaders, in an environment apart, since their requirements clash with qacgen's.

It is installed once, into the user's cache folder. `python -m tests.support.consumers` does that ahead of the tests.
"""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from qacgen_resources.hashing import content_hash

PACKAGES = (
    "anki==26.9.3",
    "deepeval==4.3.1",
    # The last release with LabelledRagDataset.
    "llama-index-core==0.14.20",
    "moodle-xml-parser==0.3.1",
    "pygiftparserrgmf==0.0.5",
    "qti2latex==0.1.6",
)
# Its loader needs only tqdm; its requirements would bring torch.
WITHOUT_REQUIREMENTS = ("beir==2.2.0",)


@cache
def consumers_python():
    folder = user_cache_path("qacgen-ci") / f"consumers-{content_hash(PACKAGES, WITHOUT_REQUIREMENTS, sys.version)}"
    python, uv = folder / "bin/python", [sys.executable, "-m", "uv", "--quiet"]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "complete").exists():
            subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, folder], check=True)
            subprocess.run([*uv, "pip", "install", "--python", python, *PACKAGES], check=True)
            subprocess.run([*uv, "pip", "install", "--python", python, "--no-deps", *WITHOUT_REQUIREMENTS], check=True)
            (folder / "complete").touch()
    return python


def loaded_by(consumer, *paths):
    """What the function of that name in consumer_loaders.py makes of an export."""
    script, result = Path(__file__).with_name("consumer_loaders.py"), paths[0].parent / f"{consumer}.loaded"
    # In the C locale, a loader that names no encoding reads ASCII alone.
    environment = os.environ | {"DEEPEVAL_TELEMETRY_OPT_OUT": "1", "LC_ALL": "C"}
    command = [consumers_python(), "-I", "-X", "utf8=0", script, consumer, result, *paths]
    done = subprocess.run(command, cwd=result.parent, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(result.read_text())


if __name__ == "__main__":
    print(consumers_python())
