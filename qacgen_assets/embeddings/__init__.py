"""Chunks as vectors and full-text entries in LanceDB."""
