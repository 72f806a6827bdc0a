"""Finds the files that ship with qacgen: the default config and the sample book."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped(relative: str) -> Path:
    """A path given from the repository's root. A wheel carries these inside the package."""
    in_checkout = _PACKAGE.parent / relative
    is_checkout = (_PACKAGE.parent / "definitions.py").exists() and in_checkout.exists()
    return in_checkout if is_checkout else _PACKAGE / "shipped" / relative
