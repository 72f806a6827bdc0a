"""Requests in plain words: routing, the coverage gate, and answers checked against the course."""
