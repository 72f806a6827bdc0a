"""Reads PDFs through marker-pdf, and the JSON files that it writes."""
