"""The scores that later evaluations must not fall from. They are kept item by item, so they outlive a version."""

import json
from pathlib import Path

from pydantic import BaseModel, ValidationError
from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.scoring import DIGITS, ItemScores
from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.settings.base import Share


class SavedBaseline(BaseModel):
    """These are keys of `eval --json` too, so such a document serves as a baseline."""

    book: str
    version: str
    system: str
    built_in: bool
    tokens_per_rank: int
    scores: dict[str, dict[str, Share | None]]


def baseline_path(book: Book, file: Path | None) -> UPath:
    return UPath(file.expanduser()) if file else book.folder / "saved_baseline.json"


def rounded(scores: ItemScores) -> dict[str, dict[str, float | None]]:
    return {
        item_id: {metric: value and round(value, DIGITS) for metric, value in own.items()}
        for item_id, own in scores.items()
    }


def read_baseline(path: UPath) -> SavedBaseline | None:
    try:
        return SavedBaseline.model_validate(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a saved baseline's file.") from error
    except (ValidationError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a saved baseline. Delete it or name another, then --save-baseline.") from error


def write_baseline(path: UPath, saved: SavedBaseline) -> None:
    """An item a line, so that a change reads well in version control."""
    head = json.dumps(saved.model_dump(exclude={"scores"})).removesuffix("}")
    rows = ",\n".join(f"{json.dumps(item_id)}: {json.dumps(own)}" for item_id, own in saved.scores.items())
    storage.publish(path, f'{head}, "scores": {{\n{rows}\n}}}}\n'.encode())
