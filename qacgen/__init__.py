"""Turns textbooks into question-answer-context datasets, each item checked against the book."""
