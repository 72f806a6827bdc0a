"""Scores RAG systems against a dataset version; as an asset, it scores the built-in baselines."""
