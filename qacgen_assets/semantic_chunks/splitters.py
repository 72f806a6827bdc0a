"""LlamaIndex's splitters, as alternatives to cutting along the book's structure."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from qacgen_resources.errors import InputError
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.settings.orchestrator import ChunkingSettings

Embed = Callable[[Sequence[str]], Any]
"""Gives one vector for each text."""


def split_with_llama_index(
    text: str, language: str, settings: ChunkingSettings, embed: Embed | None
) -> Iterator[tuple[int, int]]:
    """Ranges that cover the text. A piece over `max_characters` goes through the sentence splitter as well."""

    def sentences(piece: str) -> list[str]:
        starts = [start for start, _ in sentence_spans(piece, language)]
        return [piece[start:end] for start, end in pairwise([0, *starts[1:], len(piece)])]

    if settings.splitter == "sentence":
        pieces = _by_sentences(text, sentences, settings)
    else:
        coarse = _by_meaning(text, sentences, embed) if settings.splitter == "semantic" else _by_headers(text)
        pieces = []
        for piece in coarse:
            pieces += _by_sentences(piece, sentences, settings) if len(piece) > settings.max_characters else [piece]
    # The splitters return copies with their spacing changed, so the pieces are found again by counting the rest.
    filled = [offset for offset, character in enumerate(text) if not character.isspace()]
    starts, count = [], 0
    for piece in pieces:
        if count < len(filled):
            starts.append(filled[count])
        count += len("".join(piece.split()))
    return pairwise([0, *starts[1:], len(text)])


def _by_sentences(text: str, sentences: Callable[[str], list[str]], settings: ChunkingSettings) -> list[str]:
    from llama_index.core.node_parser import SentenceSplitter

    # With our own measure and sentences it needs neither tiktoken's nor NLTK's data.
    splitter = SentenceSplitter(
        chunk_size=min(settings.target_characters, settings.max_characters),
        chunk_overlap=0,
        tokenizer=list,
        chunking_tokenizer_fn=sentences,
    )
    return splitter.split_text(text)


def _by_headers(text: str) -> list[str]:
    from llama_index.core.node_parser import MarkdownNodeParser
    from llama_index.core.schema import TextNode

    return [node.text for node in MarkdownNodeParser().get_nodes_from_node(TextNode(text=text))]


def _by_meaning(text: str, sentences: Callable[[str], list[str]], embed: Embed | None) -> list[str]:
    if embed is None:
        raise InputError("chunking.splitter: `semantic` needs an embedder. Choose structure, sentence or markdown.")
    from llama_index.core import Document
    from llama_index.core.embeddings import BaseEmbedding
    from llama_index.core.node_parser import SemanticSplitterNodeParser

    def vectors(texts: list[str]) -> list[list[float]]:
        return [[float(value) for value in vector] for vector in embed(texts)]

    class Embedding(BaseEmbedding):
        def _get_text_embeddings(self, texts: list[str]) -> list[list[float]]:
            return vectors(texts)

        def _get_text_embedding(self, text: str) -> list[float]:
            return vectors([text])[0]

        def _get_query_embedding(self, query: str) -> list[float]:
            return vectors([query])[0]

        async def _aget_query_embedding(self, query: str) -> list[float]:
            return vectors([query])[0]

    splitter = SemanticSplitterNodeParser(embed_model=Embedding(embed_batch_size=64), sentence_splitter=sentences)
    return [node.get_content() for node in splitter.build_semantic_nodes_from_documents([Document(text=text)])]
