import csv
import io
import json

import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from qacgen_assets.audit.rows import AuditRow, read_rows
from qacgen_resources.errors import InputError
from qacgen_resources.records import files

Q, A, C = "Où fond la glace, et à quel degré?", "0", 'Ice melts; it "thaws", at 0 °C.'
ROW = AuditRow("1", Q, A, (C,))
PLAIN = {"question": Q, "answer": A, "context": C}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="set.txt"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rows(path)[0]

    return read


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "document",
    [
        PLAIN,
        [PLAIN | {"answer": 0, "id": 1}],
        {"user_input": Q, "reference": A, "response": "wrong", "reference_contexts": [C], "retrieved_contexts": ["x"]},
        {"user_input": Q, "reference": None, "response": A, "reference_contexts": None, "retrieved_contexts": [C]},
        {"examples": [{"query": Q, "query_by": None, "reference_contexts": [C], "reference_answer": A}]},
        [{"input": Q, "actual_output": None, "expected_output": A, "context": [C], "source_file": "a.pdf"}],
        {"question": {"0": Q}, "answer": {"0": A}, "context": {"0": [C]}},
        {"question": [Q], "ground_truth": [A], "contexts": [[C]]},
        PLAIN | {"context": [{"chunk_id": "c", "text": f"Before. {C}"}], "citations": [{"quote": C}]},
        PLAIN | {"context": [{"text": C}], "citations": [{"quote": "Words that the context lacks."}]},
    ],
)
def test_each_tools_json_gives_the_same_row(read, document):
    assert read(json.dumps(document)) == read(json.dumps(document, indent=2)) == [ROW]


def test_jsonl_may_have_a_byte_order_mark_blank_lines_and_half_a_surrogate_pair(read):
    lines = [json.dumps(PLAIN), "", json.dumps(PLAIN | {"id": "b", "answer": "x\ud83d"})]
    assert read("\ufeff" + "\r\n".join(lines)) == [ROW, AuditRow("b", Q, "x?", (C,))]


def test_a_markdown_fence_is_not_a_row(read):
    assert read(f"```csv\n{as_csv([PLAIN, PLAIN.values()])}```\n") == [ROW]


def test_parquet_is_read(read):
    sink = io.BytesIO()
    parquet.write_table(pyarrow.Table.from_pylist([PLAIN | {"context": [{"text": C}]}]), sink)
    assert read(sink.getvalue()) == [ROW]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_sheet_is_read_as_spreadsheets_save_it(read, delimiter, encoding):
    header = ["Pregunta ", "Correct Answer", "PASSAGE (from the book)", ""]
    sheet = [["Quiz 3, term 2"], [], header, [Q, A, C, ""], ["", "", "", ""]]
    assert read(as_csv(sheet, delimiter).encode(encoding)) == [ROW]


def test_a_list_that_pandas_wrote_into_a_cell_is_unpacked(read):
    [row] = read(as_csv([PLAIN, [Q, A, repr([C, "It's cold."])]]))
    assert row.passages == (C, "It's cold.")


@pytest.mark.parametrize("gap", [" ", "\n "])
def test_a_numpy_array_in_a_cell_is_split(read, gap):
    [row] = read(as_csv([PLAIN, [Q, A, f"""[{C!r}{gap}"It's 'a' 'b'."]"""]]))
    assert row.passages == (C, "It's 'a' 'b'.")


def test_quotes_that_swallow_no_row_are_read(read):
    rows = read('question,answer,context\na,b,a 5" disk\nc,d,"Cogito" is Latin\ne,"two\nlines" ,f\n')
    assert [row.context for row in rows] == ['a 5" disk', "Cogito is Latin", "f"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("mark", "\x0b\x0c\x85\u2028")
def test_a_page_break_in_a_cell_ends_no_row(read, mark, encoding):
    rows = read(f"question,answer,context\nWhy?,So,One{mark}two\n".encode(encoding))
    assert [row.context for row in rows] == ["One two"]


@given(st.lists(st.text('ab ,;"\n\t|', min_size=1).map("x{}x".format), min_size=3, max_size=3), st.sampled_from(",;\t"))
def test_any_cell_survives_any_delimiter(read, cells, delimiter):
    [row] = read(as_csv([PLAIN, cells], delimiter))
    assert [row.question, row.answer, row.context] == cells


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no rows"),
        ("question,answer,context\n", "has no rows"),
        ("question,answer\nWhy?,So.\n", "no context column"),
        ("question,answer,answer,context\na,b,c,d\n", "two columns are headed `answer`"),
        ("question,answer,context\nWhy?,So,and so,Text\n", "line 2: more cells than headings"),
        ('question,answer,context\na,b,c\nWhy?,So,"Text\nd,e,f\n', "line 3: a quote is opened"),
        ('question,answer,context\na,b,"open\nc,d,e\nf,g,"shut"\nh,i,j\n', "line 2: a quote is opened"),
        ('question\tanswer\tcontext\na\tb\t"To be\nc\td\ta 5" disk\n', "line 2: a quote is opened"),
        (json.dumps(PLAIN) + '\n{"question": oops}\n', "line 2: not valid JSON"),
        ("[1, 2]", "row 1 is not a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        (b"PK\x03\x04sheet", "Save a spreadsheet as CSV"),
        (b"PAR1 and no more", "damaged Parquet"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="larger than 1 MB"):
        read(b" " * 1_000_001)


def test_the_apostrophes_that_guard_our_own_csv_are_no_part_of_a_row(tmp_path):
    (path := tmp_path / "set.csv").write_text("question,answer,context,right_option\nWhen?,'May 1945,In May 1945.,\n")
    assert read_rows(path)[0][0].answer == "May 1945"


@pytest.mark.parametrize(
    ("column", "cell", "answer"),
    [
        ("ground_truths", "['in 1665', '1665']", "in 1665"),
        ("answers", "{'text': ['1665'], 'answer_start': [3]}", "1665"),
        ("answers", "{'text': array(['a [b]', 'c'],\n      dtype=object), 'answer_start': array([3, 9])}", "a [b]"),
        ("answers", "{'answer_start': [], 'text': []}", ""),
        ("answer", "['a', 'b']", "['a', 'b']"),
    ],
)
def test_a_csv_column_of_several_answers_gives_the_first(read, column, cell, answer):
    assert [row.answer for row in read(as_csv([("question", column, "context"), (Q, cell, C)]))] == [answer]


def test_a_whole_number_loses_the_decimal_that_pandas_gave_it_unless_the_context_has_it(read):
    rows = read(as_csv([PLAIN, (Q, "1665.0", "It was 1665."), (Q, "7.0", "Its pH is 7.0.")]))
    assert [row.answer for row in rows] == ["1665", "7.0"]


def test_optional_columns_are_found_whatever_their_case(read):
    optional = {"Expression": "1 - 1", "Answerable": False, "Language": "FR", "Citations": [{"quote": "Ice melts"}]}
    [row] = read(json.dumps(PLAIN | optional | {"Parts": [{"question": "Why?", "answer": "Heat"}]}))
    assert (row.expression, row.marked_unanswerable, row.language, row.passages) == (
        "1 - 1",
        True,
        "fr",
        ("Ice melts",),
    )
    assert [part.question for part in row.parts] == ["Why?"]


def test_the_unnamed_index_column_of_pandas_is_no_id(read):
    assert [row.id for row in read(as_csv([["", *PLAIN], [0, Q, A, C], [0, Q, A, C]]))] == ["1", "2"]


def test_deepevals_metadata_gives_the_id_but_not_the_answer(read):
    golden = {"input": Q, "expected_output": A, "context": [C], "additional_metadata": {"id": "b-1", "answer": "x"}}
    assert read(json.dumps([golden])) == [AuditRow("b-1", Q, A, (C,))]


def test_cells_are_read_as_other_tools_fill_them(tmp_path):
    import pandas as pd
    from langchain_core.documents import Document

    context = [Document("It is 330 m tall. It is of iron.", metadata={"page": 300}), Document("It's in Paris.")]
    row = {"question": "How tall?", "answer": "300 m", "ground_truth": "330 m", "context": context, "answerable": 0}
    pd.DataFrame([row, row | {"quotes": "It is of iron.\n\nIt's in Paris."}]).to_csv(path := tmp_path / "a.csv")
    (whole, quoted), warnings = read_rows(path)
    assert whole.passages == ("It is 330 m tall. It is of iron.", "It's in Paris.") and whole.marked_unanswerable
    assert quoted.passages == ("It is of iron.", "It's in Paris.")
    assert "To judge `ground_truth`" in warnings[0]
