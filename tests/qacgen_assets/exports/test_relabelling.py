import json

import pytest

from qacgen_assets.exports.exporting import export
from qacgen_assets.exports.own_chunks import read_chunks
from qacgen_resources.errors import InputError
from tests.support.consumers import loaded_by
from tests.support.written_versions import CHOICE, ESSAY, PASSAGES, STRUCTURED, TERM, UNANSWERABLE

GRANITE = PASSAGES[3]
# Another extraction: other line breaks, case and hyphenation, and other cuts.
CHUNKS = {
    "cells 1": PASSAGES[0].upper().replace("ENERGY", "EN-\nERGY"),
    "cells\t2": f"{PASSAGES[1]}\n{PASSAGES[2]}",
    "granite-a": f"Rocks come next. {GRANITE[:55]}",
    "granite-b": f"{GRANITE[55:]} {PASSAGES[4]}",
    "again": PASSAGES[6],
    "slate": PASSAGES[7],
}


def corpus_of(folder, chunks):
    path = folder / "chunks.jsonl"
    path.write_text("".join(f"{json.dumps({'id': name, 'text': text})}\n" for name, text in chunks.items()))
    return path


def test_labels_move_to_the_chunks_that_hold_their_text(version, tmp_path):
    report = export([version], "jsonl", tmp_path / "out", corpus=corpus_of(tmp_path, CHUNKS))
    labels = {
        row["id"]: [[p["chunk_id"] for p in row[kind]] for kind in ("context", "pooled_positives", "negative_contexts")]
        for row in map(json.loads, (tmp_path / "out").read_text().splitlines())
    }
    assert labels == {
        TERM.id: [["cells 1"], ["again"], ["cells\t2"]],
        STRUCTURED.id: [["cells\t2"], [], []],
        UNANSWERABLE.id: [[], [], ["cells\t2"]],
        CHOICE.id: [["granite-a", "granite-b"], [], ["slate"]],
    }
    assert report.left_out == {"evidence_not_in_corpus": [ESSAY.id]}


def test_beir_gets_the_users_corpus(exported, tmp_path):
    corpus, _, qrels = loaded_by("beir", exported("beir", corpus=corpus_of(tmp_path, CHUNKS)))["test"]
    assert {name: document["text"] for name, document in corpus.items()} == CHUNKS
    assert qrels[STRUCTURED.id] == {"cells\t2": 1}


def test_a_chunk_that_holds_the_evidence_is_no_negative_and_binds_its_items_to_one_split(exported, tmp_path):
    corpus = corpus_of(tmp_path, {"all cells": " ".join(PASSAGES[:3]), "rock": GRANITE})
    for seed in range(5):
        files = exported("jsonl", corpus=corpus, split="1/1", seed=seed).iterdir()
        (rows,) = (text.splitlines() for path in files if TERM.id in (text := path.read_text()))
        assert json.loads(rows[0])["negative_contexts"] == []
        assert json.loads(rows[1])["id"] == STRUCTURED.id


def test_an_item_needs_all_of_its_evidence(version, tmp_path):
    corpus = corpus_of(tmp_path, {"a": PASSAGES[0], "one hop": PASSAGES[1], "half": GRANITE[:45]})
    left_out = export([version], "ragas", tmp_path / "out", corpus=corpus).left_out
    assert left_out == {"evidence_not_in_corpus": [CHOICE.id, ESSAY.id, STRUCTURED.id]}


def test_another_books_chunks_are_refused(exported, tmp_path):
    with pytest.raises(InputError, match="another book"):
        exported("ragas", corpus=corpus_of(tmp_path, {"a": "The Treaty of Paris ended the war in 1783."}))


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        (b'\xef\xbb\xbf{"_id": 7, "text": "a"}\r\n\r\n{"_id": 0, "text": "b"}\r\n', ["7", "0"]),
        (b"My chunks\nChunk ID;Content\nx;a\ny;b\nz;\n", ["x", "y"]),
        (b'[{"id": null, "page_content": "a"}, {"id": null, "page_content": "b"}]', ["1", "2"]),
        (b'{"id": null, "text": "a", "metadata": {"id": "x"}}\n{"text": "b", "metadata": {"id": "y"}}', ["x", "y"]),
        (b'{"text": "a", "metadata": {"doc_id": "x"}}\n{"text": "b", "metadata": {"doc_id": "x"}}', ["1", "2"]),
        (b"id,chunk_id,text\nx,0,a\ny,1,b\n", ["x", "y"]),
        (b"id,chunk_id,text\nx,0,a\ny,0,b\n", ["x", "y"]),
        (b"id,chunk_id,text\nbook,x,a\nbook,y,b\n", ["x", "y"]),
        (b'{"ids": ["x", "y"], "documents": ["a", "b"]}', ["x", "y"]),
        (b'{"nodes": [{"id_": "x", "text": "a"}, {"id_": "y", "text": "b"}]}', ["x", "y"]),
    ],
)
def test_chunks_are_read_as_other_tools_save_them(tmp_path, content, ids):
    (tmp_path / "chunks").write_bytes(content)
    assert [(chunk.id, chunk.text) for chunk in read_chunks(tmp_path / "chunks")[0]] == list(
        zip(ids, "ab", strict=True)
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no rows"),
        ('{"id": 1, "text": "a"}\n{"id": 2, "text"}', "line 2: not valid JSON"),
        ('{"id": 1, "text": "a"}\n{"id": 1, "text": "b"}', "row 2: an earlier chunk has the id '1'"),
        ('{"id": 1, "text": "a"}\n{"text": "b"}', "row 2: has no id"),
        ('{"id": 1, "words": "a"}', "has no column that holds text"),
    ],
)
def test_a_faulty_corpus_is_refused_with_its_place(tmp_path, content, message):
    (tmp_path / "chunks").write_text(content)
    with pytest.raises(InputError, match=message):
        read_chunks(tmp_path / "chunks")


def test_the_unnamed_index_column_of_pandas_is_no_title(tmp_path):
    (tmp_path / "chunks.csv").write_text(",id,text\n0,a,One\n1,b,Two\n")
    assert [chunk.title for chunk in read_chunks(tmp_path / "chunks.csv")[0]] == ["", ""]
