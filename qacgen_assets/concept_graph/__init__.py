"""The concept_graph asset: what a course teaches, where, and what builds on what."""
