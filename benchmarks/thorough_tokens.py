"""The tokens that `thorough` spends on an item that is accepted at first try.

    python -m benchmarks.thorough_tokens

The scripted author passes every item, so each step is taken once. Prompts, their JSON schemas and replies are
counted by the embedded model's tokenizer. Under this set-up the critic's model is also the verifier.
"""

import json
import statistics
import tempfile
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.quality_sample import BOOKS, SAMPLE
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.llm.embedded.weights import REPOSITORY
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings
from tests.support.scripted_author import author
from tests.support.scripted_server import Http, Request, ScriptedServer, completion
from tests.support.workshop import toolkit_for, write_and_judge

ITEMS = 10
CHAPTER = "5"


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))

    def counting(request: Request) -> Http:
        reply = author(request)
        text = reply if isinstance(reply, str) else json.dumps(reply)
        prompt = request.text + json.dumps(request.schema or "")
        return completion(text, usage=(len(tokenizer.encode(prompt)), len(tokenizer.encode(text))))

    settings = load_settings().orchestrator
    print("| Book | Items | Calls | Tokens, median | Tokens, most |\n" + "|---" * 5 + "|")
    for book in ("biology", "ethics", "physics"):
        chapters = read_book(BOOKS / SAMPLE[book][0], settings.reading).chapters
        chapter = next(each for each in chapters if each.number == CHAPTER)
        chunks = chunk_chapter(chapter, book=book, chapter_key="key", language="en", settings=settings.chunking)
        with ScriptedServer(counting) as server, tempfile.TemporaryDirectory() as home:
            items = write_and_judge(chunks, ITEMS, toolkit_for(chunks, server, Path(home), "thorough"))
        first_tries = [
            item.attempts[0].calls
            for item in items
            if item.status == "accepted" and item.answerable and len(item.attempts) == 1
        ]
        tokens = [sum(call.input_tokens + call.output_tokens for call in calls) for calls in first_tries]
        calls = statistics.median(map(len, first_tries))
        print(f"| {book} | {len(tokens)} | {calls:.0f} | {statistics.median(tokens):,.0f} | {max(tokens):,} |")


if __name__ == "__main__":
    main()
