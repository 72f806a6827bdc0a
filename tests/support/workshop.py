"""The agents at work on one chapter, against the scripted server and a real index."""

from functools import cache
from pathlib import Path

from qacgen_assets.candidate_questions.generator import write_candidates
from qacgen_assets.judged_triplets.judging import judge_chapter
from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.index.store import Index
from qacgen_resources.llm.gateway import Gateway
from qacgen_resources.llm.ledger import MemoryLedger
from qacgen_resources.llm.reply_store import MemoryReplyStore
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings
from qacgen_resources.toolkit import Toolkit
from tests.support.scripted_author import cheap_agents


@cache
def sample_chapter(number="1"):
    settings = load_settings().orchestrator
    book = read_book(Path(__file__).parents[2] / "sample_book/book.md", settings.reading)
    chapter = next(chapter for chapter in book.chapters if chapter.number == number)
    return chunk_chapter(chapter, book="sample", chapter_key=number, language="en", settings=settings.chunking)


def toolkit_for(chunks, server, folder, profile="lean", **agents):
    cheap = cheap_agents(server, profile)
    cheap["models"] |= agents.pop("models", {})
    settings = load_settings(folder, agents=cheap | agents)
    gateway = Gateway(settings, MemoryReplyStore(), MemoryLedger(settings.orchestrator.budget))
    index = Index(str(folder / "index"))
    toolkit = Toolkit(settings, course="default", language="en", gateway=gateway, index=index)
    index.put_chapter("default", chunks[0].book, chunks[0].chapter_key, chunks, toolkit.embedder, "en")
    index.finish_book("default", chunks[0].book)
    return toolkit


def write_and_judge(chunks, count, toolkit, kept=(), **options):
    return judge_chapter(chunks, write_candidates(chunks, count, kept, toolkit), count, kept, toolkit, **options)


def accepted(items):
    return [item for item in items if item.status == "accepted"]
