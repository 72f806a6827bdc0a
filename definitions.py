"""The entry point for `dagster dev` in a checkout."""

from qacgen_assets.definitions import defs

__all__ = ["defs"]
