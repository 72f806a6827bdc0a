"""Reads PDFs: `reader.py` names the steps in order."""
