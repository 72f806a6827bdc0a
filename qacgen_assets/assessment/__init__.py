"""Exam items: how a chapter's items become multiple-choice and structured ones."""
