from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qacgen_resources.embedder import ENGLISH, MULTILINGUAL, embedded_embedder
from qacgen_resources.errors import InputError
from qacgen_resources.index.store import Index
from tests.support.indexed_books import CELLS, ROCKS, WordEmbedder, put, retriever_on, texts_of

SPANISH = ["Los volcanes expulsan lava y ceniza durante las erupciones.", "Las abejas polinizan las flores del huerto."]
FILLER = " ".join(f"Step {n} of the long worked example repeats the same dull routine." for n in range(80))
SYNTAX = ["' OR '1'='1", '"; DROP TABLE x; --', "../other", "a/b", "%", "\\", "`x`", "\0", "NOT (", "School", "school"]
names = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=8), min_size=1, max_size=3).map("".join)


@pytest.fixture
def index(tmp_path):
    return Index(str(tmp_path))


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """A course of an English and a Spanish book, on the embedded models."""
    index, english = Index(str(tmp_path_factory.mktemp("index"))), embedded_embedder(ENGLISH)
    put(index, CELLS, embedder=english, title="Cells")
    put(index, ROCKS, embedder=english, key="rocks", title="Rocks")
    put(index, SPANISH, embedder=embedded_embedder(MULTILINGUAL), book="ciencias", language="es", title="Naturaleza")
    return lambda **retrieval: retriever_on(index, embedder=english, **retrieval)


def test_vector_search_finds_a_passage_that_shares_no_word_with_the_query(real):
    assert real().keyword_search("photosynthesis", 3) == []
    [hit] = real().vector_search("photosynthesis", 1)
    assert hit.chunk.text == CELLS[1]
    assert hit.score == pytest.approx(hit.similarity, abs=1e-4)


def test_the_reranker_scores_the_answer_high_and_the_rest_low(real):
    best, *others = real(rerank=True).search("How does granite form?", book="science")
    assert best.chunk.text == ROCKS[0]
    assert best.score > 0.9 > 0.1 > max(hit.score for hit in others)


def test_books_of_two_languages_share_a_course(real):
    retriever = real(rerank=True)
    assert texts_of(retriever.search("¿Qué sale de un volcán?", k=1)) == [SPANISH[0]]
    assert texts_of(retriever.search("What do ribosomes make?", k=1)) == [CELLS[2]]
    assert texts_of(retriever.vector_search("insects that visit blossoms", 1)) == [SPANISH[1]]


def test_keywords_rank_a_book_whose_language_the_embedder_does_not_know(index):
    passages = [
        "পাঁচটি পায়রা চারটি খোপে বসলে অন্তত একটি খোপে দুটি পায়রা থাকে।",
        "একটি ভাষাকে নিয়মিত বলা হয় যদি কোনো যন্ত্র তাকে গ্রহণ করে।",
        "ক্লাসের দুজন ছাত্রের জন্মদিন একই মাসে পড়বেই।",
        "বর্গের ভেতরে পাঁচটি বিন্দু নিলে দুটি কাছাকাছি থাকে।",
    ]
    embedder = embedded_embedder(MULTILINGUAL)
    put(index, passages, embedder=embedder, language="bn")
    retriever = retriever_on(index, embedder=embedder, redundancy=0.5)
    hits = retriever.search("কাদের জন্মদিন মেলে?")
    assert (hits[0].chunk.text, hits[0].score, len(hits)) == (passages[2], 1.0, 4)


def test_a_hypothesis_leads_a_vague_query_to_its_passage(real):
    query, guess = "Which one is soft?", "Rivers carry grains that are cemented into sandstone."
    assert texts_of(real().search(query, book="science", hypothesis=guess, k=1)) == [ROCKS[1]]
    assert texts_of(real().search(query, book="science", hypothesis="Ribosomes join amino acids.", k=1)) == [CELLS[2]]


def test_any_texts_are_ranked_by_the_cross_encoder_or_else_the_embedder(real, index):
    wrong, right = real().rank_texts("What do ribosomes make?", [ROCKS[0], CELLS[2]])
    assert 0 <= wrong < 0.01 < 0.9 < right <= 1
    spanish = retriever_on(index, embedder=embedded_embedder(MULTILINGUAL))
    right, wrong = spanish.rank_texts("¿Qué sale de un volcán?", SPANISH)
    assert 0 <= wrong < 0.3 < 0.5 < right <= 1
    assert real().rank_texts("anything", []) == spanish.rank_texts("algo", []) == []


@pytest.mark.parametrize(
    ("language", "wanted", "other", "query"),
    [
        ("en", "The cell’s membranes were dividing.", "Granite cools slowly.", "divides"),
        ("es", *SPANISH, "erupcion"),
        ("de", "Die Zellen teilen sich.", "Granit kühlt langsam ab.", "Zelle"),
        ("zh", "光合作用在叶绿体中进行。", "花岗岩由岩浆冷却形成。", "叶绿体是什么"),
        ("ja", "光合成は葉緑体で行われる。", "花崗岩はマグマからできる。", "葉緑体"),
        ("bn", "বিন্যাসের সংখ্যা গণনা করো।", "বৃত্তের ক্ষেত্রফল নির্ণয় করো।", "বিন্যাস"),
    ],
)
def test_keywords_are_matched_in_the_books_language(index, language, wanted, other, query):
    put(index, [other, wanted], language=language)
    assert texts_of(retriever_on(index).keyword_search(query, 5)) == [wanted]


def test_a_passage_is_found_by_the_heading_above_it(index):
    put(index, ["It has four chambers."], key="heart", title="Heart")
    put(index, ["It has two lobes."], key="liver", title="Liver")
    retriever = retriever_on(index)
    for search in (retriever.keyword_search, retriever.vector_search):
        assert texts_of(search("liver", 1)) == ["It has two lobes."]


def test_a_long_chunk_is_found_by_its_end_and_returned_whole_and_once(index):
    long = f"{FILLER} " + "Volcanoes erupt lava and ash. " * 30
    assert put(index, [long, *CELLS]).vectors > 6
    hits = retriever_on(index).vector_search("volcanoes erupt lava", 10)
    assert texts_of(hits)[0] == long
    assert len(hits) == 4
    assert hits[0].similarity > 0.6


def test_exercises_and_titles_are_never_found(index):
    put(index, [*CELLS, {"text": "What do ribosomes do?", "kind": "exercise", "is_evidence": False}])
    assert set(texts_of(retriever_on(index).search("What do ribosomes do? Overview", k=10))) == set(CELLS)


def test_ties_are_broken_by_id_however_many_there_are(index):
    put(index, ["Sugar is sweet."] * 60)
    retriever = retriever_on(index)
    first = sorted(chunk.id for chunk in retriever.chunks("science") if chunk.level == "passage")[:3]
    for search in (retriever.keyword_search, retriever.vector_search):
        assert [hit.chunk.id for hit in search("sugar", 3)] == first


def test_a_pack_drops_copies_and_near_copies(index):
    put(index, [CELLS[0], CELLS[0], CELLS[0].replace("of the cell", "of the whole cell"), ROCKS[0]])
    assert len(retriever_on(index).search("mitochondria")) == 2
    assert len(retriever_on(index, redundancy=1).search("mitochondria")) == 3


@pytest.mark.parametrize(("alpha", "search"), [(0, "keyword_search"), (1, "vector_search")])
def test_the_ends_of_weighted_fusion_are_the_two_searches(index, alpha, search):
    put(index, CELLS + ROCKS)
    retriever = retriever_on(index, fusion="weighted", alpha=alpha)
    query = "sugar and water from rivers"
    assert texts_of(retriever.search(query)) == texts_of(getattr(retriever, search)(query, 4))


def test_a_pack_restores_the_passage_that_a_hit_leans_on(index):
    put(index, [ROCKS[0], "These can be seen without a lens."])
    [hit] = retriever_on(index).search("seen without a lens", k=1)
    assert [chunk.text for chunk in hit.passages] == [ROCKS[0], "These can be seen without a lens."]


@pytest.mark.parametrize("query", ["", "  \n", "the of", "\ud800", "sugar " * 100_000])
def test_odd_queries_are_just_text(index, query):
    put(index, CELLS)
    retriever = retriever_on(index)
    assert len(retriever.keyword_search(query, 5)) == (2 if "sugar" in query else 0)
    assert len(retriever.search(query)) == (3 if query.strip() else 0)
    assert retriever.search(query, k=0) == []


def test_a_book_indexed_by_another_endpoint_model_is_refused_with_the_remedy(index):
    put(index, CELLS, embedder=WordEmbedder("old-model"))
    with pytest.raises(InputError, match=r"`science` was indexed by another embedder \(`old-model`.*qacgen run"):
        retriever_on(index).search("sugar")


def test_threads_get_the_same_packs(index):
    put(index, CELLS + ROCKS)
    queries, retriever = ["sugar", "granite", "proteins"] * 4, retriever_on(index)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(retriever.search, queries)) == [retriever_on(index).search(query) for query in queries]


@settings(max_examples=12)
@given(courses=st.lists(names, min_size=2, max_size=2, unique=True), book=names, key=names, query=names)
def test_no_name_or_query_reaches_another_course_or_chapter(tmp_path_factory, courses, book, key, query):
    index, (ours, theirs) = Index(str(tmp_path_factory.mktemp("index"))), courses
    put(index, ROCKS, course=theirs, book=book, key=key)
    put(index, CELLS[:1], course=ours, book=book, key=f"{key}-kept")
    put(index, ["To be replaced."], course=ours, book=book, key=key)
    put(index, CELLS[1:], course=ours, book=book, key=key)
    retriever = retriever_on(index, course=ours)
    assert retriever.books() == [book]
    assert set(texts_of(retriever.search(f"granite {query}", k=10))) == set(CELLS)
    assert retriever.chunk(book, query) is None
    foreign = retriever_on(index, course=theirs).chunks(book)[-1]
    assert retriever.chunk(book, foreign.id) is None
    index.keep_chapters(ours, book, [f"{key}-kept"])
    assert texts_of(retriever.vector_search("granite", 10, book=book)) == CELLS[:1]
