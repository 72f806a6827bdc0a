"""What depends on a book's language: its detection, sentences, words, and the names of a book's pieces."""

from qacgen_resources.language.codes import language_name
from qacgen_resources.language.detection import detect_language
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words, stop_words

__all__ = ["content_words", "detect_language", "language_name", "sentence_spans", "stop_words"]
