"""Splits a past paper into questions. No step knows a layout: each weighs what a line could be by its neighbours.

lines (`furniture`) → `entries` with `labels` and `marks` → `sections` → `runs` of labels → a `tree` → `marking`
"""
