"""Turns textbooks into question-answer-context datasets, each item checked against the book."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qacgen.api.dataset import Dataset, lineage, load
    from qacgen.api.evaluation import Evaluation, evaluate
    from qacgen.api.running import add, run
    from qacgen_resources.errors import BudgetExceeded, InputError, QacgenError

__all__ = [
    "BudgetExceeded",
    "Dataset",
    "Evaluation",
    "InputError",
    "QacgenError",
    "add",
    "evaluate",
    "lineage",
    "load",
    "run",
]

_MODULES = {
    **dict.fromkeys(("Dataset", "lineage", "load"), "qacgen.api.dataset"),
    **dict.fromkeys(("add", "run"), "qacgen.api.running"),
    **dict.fromkeys(("Evaluation", "evaluate"), "qacgen.api.evaluation"),
    **dict.fromkeys(("BudgetExceeded", "InputError", "QacgenError"), "qacgen_resources.errors"),
}

# Every command imports this package, so the API loads on first use. Type checkers must not take any name for valid.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _MODULES:
            raise AttributeError(f"module 'qacgen' has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return __all__
