"""The studio: local web pages for adding books, reviewing items and downloading exports."""
