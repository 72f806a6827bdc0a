"""Reads the tables that users hand in, as JSONL, JSON, Parquet or CSV, whatever their columns are called."""
