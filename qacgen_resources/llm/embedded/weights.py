"""The embedded writer's GGUF file, downloaded and converted on first use."""

from pathlib import Path

from qacgen_resources.errors import InputError
from qacgen_resources.settings.agents import EMBEDDED

REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_GGUF = "model.gguf"


def gguf_path(model: str) -> Path:
    """`model` is "embedded" or the path of the user's own file."""
    if model == EMBEDDED:
        from qacgen_resources.model_store import prepared

        return prepared("smollm2-1.7b-instruct-q4", REPOSITORY, _FILES, _build) / _GGUF
    path = Path(model).expanduser()
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise InputError(f"{model}: cannot be read ({error.strerror}). Give the path of a GGUF file.") from error
    if magic != b"GGUF":
        raise InputError(f"{model}: not a GGUF file. Download it again, or name another model.")
    return path


def _build(downloaded: Path, output: Path) -> None:
    from qacgen_resources.llm.embedded.conversion import convert

    convert(downloaded, output / _GGUF)
