"""Published versions whose items are written out here, in text that is awkward for every format."""

import hashlib

from qacgen_assets.exported_dataset.publishing import to_jsonl
from qacgen_resources.lake import storage
from qacgen_resources.lake.book_store import TABLE, BookStore
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.books import Outline, OutlineChapter, Receipt, Source
from qacgen_resources.lake.rows.dataset import ChapterTally, DatasetItem, Manifest
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.versions import DATASET, Versions
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings import load_settings
from tests.support.indexed_books import CELLS, ROCKS, chapter_chunks

AWKWARD = 'a < b && {x} ~ y = z #1: "c\\n" </text>]]> <script>alert(1)</script> &amp; Ω 细胞 কোষ خلية'
TITLE = 'Cells & <Rocks>: a "tour" 1/2'
PASSAGES = [
    *(f"{text} Every cell number {n} relies on that work all day long." for n, text in enumerate(CELLS)),
    *ROCKS,
    f"The rule of the two crystals is written as {AWKWARD}.",
    "Inside mitochondria, the energy held in sugar is released and stored again as ATP.",
    "Slate splits into thin sheets because pressure lined up its flat minerals.",
]
CHUNKS = chapter_chunks([*PASSAGES, {"text": "Exercise: name an organelle.", "is_evidence": False}], first_page=11)
IDS = [chunk.id for chunk in CHUNKS[2:]]
REVIEW = {"edited": True, "reviewer": None, "reviewed_at": "2026-01-01T00:00:00+00:00", "faults": ()}


def passage(text):
    at = PASSAGES.index(text) if text in PASSAGES else None
    return {"chunk_id": text if at is None else IDS[at], "text": text, "page": 11 + (at or 0)}


def cited(text):
    """A passage's first sentence. The printed page is ten less than the PDF's."""
    page = passage(text)["page"]
    quote = text.split(" Every")[0]
    return {"page": page, "page_end": page, "page_label": str(page - 10), "quote": quote, "verified": True}


def item(name, question, answer, evidence=(), negatives=(), pooled=(), **fields):
    def contexts(texts):
        return [passage(text) | {"section": "1.1", "relevance_score": 0.9} for text in texts]

    return DatasetItem.model_validate(
        {
            "id": f"science-{name}", "book": "science", "chapter": "1", "format": "open", "language": "en",
            "question": question, "question_type": "factoid" if evidence else "unanswerable",
            "difficulty": "beginner", "cognitive_level": "remember", "answerable": bool(evidence), "answer": answer,
            "expression": None, "context": contexts(evidence), "citations": [cited(text) for text in evidence],
            "hard_negatives": [], "negative_contexts": [passage(text) for text in negatives],
            "pooled_positives": contexts(pooled), "ragas_scores": {}, "constitutional_scores": {},
            "hardness": {"word_overlap": 0.5, "bm25_rank": 2} if evidence else {},
            "metadata": {
                "generated_at": "2026-01-01T00:00:00+00:00", "iterations": 1, "generation_time_seconds": 1.0,
                "cost_usd": None, "model": "writer", "profile": "lean", "scored_by": "rules", "source_sha256": "0",
            },
            **fields,
        }
    )  # fmt: skip


def _part(question, answer, marks, text):
    return {
        "question": question,
        "answer": answer,
        "marks": marks,
        "cognitive_level": "apply",
        "citations": [cited(text)],
    }


TERM = item(
    "term", "What releases the energy in sugar?", "The mitochondria", PASSAGES[:1], PASSAGES[1:3], PASSAGES[6:7]
)
ESSAY = item(
    "essay", f"Why does {AWKWARD} hold?\n\n    // [sound:a.mp3]", f"Because {AWKWARD}\nand so on.", PASSAGES[5:6],
    question_type="reasoning", cognitive_level="understand", difficulty="advanced", chapter="2", review=REVIEW,
)  # fmt: skip
OPTIONS = (f"Not {AWKWARD}", "%50% [html] -> sand", f"Granite, as {AWKWARD}", "=1+1")
CHOICE = item(
    "choice", f"Which rock cools slowly, if {AWKWARD}?", OPTIONS[2], PASSAGES[3:4], PASSAGES[7:],
    format="mcq", chapter="2", options=OPTIONS, answer_index=2,
    option_reasons=(f"No: {AWKWARD}", "Sand is carried.", "Its crystals grow.", "That is a sum."),
)  # fmt: skip
STRUCTURED = item(
    "structured", "(a) What builds sugar?\n(b) What joins amino acids?", "(a) Chloroplasts\n(b) Ribosomes",
    PASSAGES[1:3], format="structured", question_type="application", stimulus="A gardener keeps a fern in the dark.",
    parts=[_part("What builds sugar?", "Chloroplasts", 1, PASSAGES[1]),
           _part("What joins amino acids?", "Ribosomes", 3, PASSAGES[2])],
)  # fmt: skip
UNANSWERABLE = item("none", "Who first drew a ribosome?", "The book does not say.", negatives=PASSAGES[2:3])
ITEMS = [TERM, STRUCTURED, UNANSWERABLE, CHOICE, ESSAY]


def publish(home, items=ITEMS, book="science", course="default"):
    """The book's next version, made on a day that follows from its number."""
    lake, book_id = Lake(load_settings(home)), BookId(course, book)
    store, versions, jsonl = BookStore(lake, book_id), Versions(lake, book_id), to_jsonl(items)
    storage.publish(lake.raw / course / f"{book}.md", b"# A book")
    titles = {"1": "Cells", "2": "Rocks"}
    unread = {"kind": "body", "page": None, "sections": (), "text_version": "", "layout_version": "", "capacity": 9}
    chapters = [OutlineChapter(key=title, number=number, title=title, **unread) for number, title in titles.items()]
    outline = Outline(title=TITLE, language="en", pages=20, warnings=(), chapters=chapters)
    stored = {
        "parsed_markdown": {"outline": store.store("parsed_markdown", ".json", outline.model_dump_json().encode())},
        "semantic_chunks": {TABLE: store.store_table("semantic_chunks", Chunk, CHUNKS)},
    }
    blank = {"partition": "", "run_id": "", "created_at": "", "data_version": "", "inputs": {}, "settings": {}}
    counts = {"requested": 3, "items": 2, "sections": 1, "sections_covered": 1}
    name = versions.next_name()
    manifest = Manifest(
        course=course, book=book, title=TITLE, language="en", version=name,
        created_at=f"2026-01-0{name[1]}T00:00:00+00:00",
        source=Source(file="science.pdf", sha256="0", size=1, stored_as="sources/0.pdf"),
        items=len(items), requested=6, rejected={"duplicate": 7}, usage=Usage(),
        chapters=[ChapterTally(key=title, chapter=number, title=title, **counts) for number, title in titles.items()],
        files={DATASET: hashlib.sha256(jsonl).hexdigest()},
        materializations=[Receipt(asset=asset, files=files, **blank) for asset, files in stored.items()],
    )  # fmt: skip
    return versions.publish(manifest, {DATASET: jsonl})
