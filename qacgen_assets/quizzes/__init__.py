"""Quizzes: a few items on named topics, written on request and kept apart from the datasets."""
