"""The entry point for `dagster dev` in a checkout."""
