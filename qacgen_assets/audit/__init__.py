"""Judges any question-answer-context file with the pipeline's critic."""
