"""The lake: where tables, sources and dataset versions are kept."""
