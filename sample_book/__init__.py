"""The sample book: its Markdown source, and the script that sets it as a PDF."""
