"""Writes published versions in the formats that other tools read."""
