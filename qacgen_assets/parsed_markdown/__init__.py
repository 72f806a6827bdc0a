"""A book's text, as blocks of Markdown."""
