"""The search index, one LanceDB table for each book, and retrieval from it."""
