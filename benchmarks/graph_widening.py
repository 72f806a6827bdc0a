"""Whether the concept graph's two further passages beat two more from plain search, on the biology book's questions.

    python -m benchmarks.graph_widening --work FOLDER

FOLDER keeps the index, and may be that of `benchmarks.retrieval`.
"""

import argparse
from functools import cache, partial
from pathlib import Path

from benchmarks.retrieval import COURSE, PACK, Bench
from benchmarks.retrieval_book import BOOK, index_book, read_chapters, read_questions
from qacgen_assets.concept_graph.book_graph import book_graph
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.widening import linked_hits
from qacgen_resources.index.hit import Hit
from qacgen_resources.index.store import Index
from qacgen_resources.settings import load_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--books", type=Path, default=Path("../shared/books"))
    options = parser.parse_args()

    settings, index = load_settings(options.work), Index(str(options.work / "index"))
    bench = Bench(index, settings, read_questions(options.books))
    chapters = read_chapters(options.books, bench.questions, settings)
    index_book(index, COURSE, chapters, settings)
    bench.embedder.embed([question.text for question in bench.questions])
    graph, retriever = Graph(*book_graph(BOOK, BOOK, chapters, "en")), bench.retriever(fusion="reciprocal_rank")
    pack = cache(partial(retriever.search, book=BOOK))

    def widened(query: str, hops: int) -> list[Hit]:
        seen = {passage.id for hit in pack(query) for passage in hit.passages}
        return pack(query) + linked_hits(graph, retriever, query, seen=seen, hops=hops, book=BOOK)

    bench.compare(
        {
            "Two more from plain search": partial(retriever.search, book=BOOK, k=PACK + 2),
            "The pack alone": pack,
            "One hop": partial(widened, hops=1),
            "Two hops": partial(widened, hops=2),
        }
    )
    print("\nThe CPU time of the hops is on top of the pack's.")


if __name__ == "__main__":
    main()
