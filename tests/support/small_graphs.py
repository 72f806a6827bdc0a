"""A book of a few sentences, with its part of the concept graph."""

from qacgen_assets.concept_graph.book_graph import book_graph
from qacgen_assets.concept_graph.pairs import chapter_pairs
from tests.support.indexed_books import chapter_chunks


def glossary(**entries):
    terms = [term.replace("_", " ") for term in entries]
    text = "\n\n".join(f"{term}: {meaning}" for term, meaning in zip(terms, entries.values(), strict=True))
    return {"text": text, "terms": tuple(terms), "kind": "glossary"}


GEOLOGY = {
    "volcanoes": [
        "Magma rises through cracks, and hardens into igneous rock wherever it loses its heat.",
        glossary(
            magma="molten material that collects beneath the surface of the planet",
            igneous_rock="a solid mass of minerals that forms when hot magma cools",
            cooling_joint="a crack that opens as a sheet of lava shrinks",
        ),
    ],
    "rivers": [
        "Rivers drop their load in layers, and over ages the layers become sedimentary rock.",
        glossary(
            sedimentary_rock="a solid mass of minerals that forms when loose grains settle",
            plunge_pool="a hollow that a waterfall digs out along a cooling joint",
        ),
    ],
}


class SmallBook:
    def __init__(self, chapters=GEOLOGY, name="science", language="en"):
        self.chapters = {
            key: chapter_chunks(passages, book=name, key=key, title=key) for key, passages in chapters.items()
        }
        self.nodes, self.edges = book_graph(name, name, self.chapters, language)
        self.topics = {node.label: node for node in self.nodes if node.kind == "topic"}

    def links(self, kind):
        labels = {node.id: node.label for node in self.nodes}
        return {(labels[edge.start], labels[edge.end]): edge for edge in self.edges if edge.kind == kind}

    def pairs(self, key, in_use=None):
        return chapter_pairs(self.nodes, self.edges, key, in_use or self.chapters, self.chapters.get)
