import json

import pytest

from qacgen_assets.exam_topics.query_log import read_queries
from qacgen_resources.errors import InputError

WIND, RAIN = "What makes wind, and why?", "why does it rain"


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def chat(text):
    return {"messages": [{"role": "user", "content": text}, {"role": "assistant", "content": "Because."}]}


LOGS = {
    "plain.txt": f"{WIND}\r\n\r\n{RAIN}\r\nWhy does it  rain?\r\n",
    "stamped.log": f"# March\n2024-03-01 10:00:01\t{WIND}\n[2024-03-01T10:05:00Z] {RAIN}\n2024-03-02 - {RAIN}",
    "local.log": f"3/1/2024 9:05 PM {WIND}\n01.03.2024, 10:05:00 - {RAIN}\n[10:06:01] {RAIN}",
    "slashes.log": f"2024/03/01 10:00:01 {WIND}\n2024-03-01 10:05:00 am {RAIN}\n10:06:01 {RAIN}",
    "transcript.txt": f"User: {WIND}\nAssistant: Air.\nIt moves.\n- user: {RAIN}\nBot: Drops.\nUser: {RAIN}",
    "titled.txt": f"Searches in March\nquery\tcount\n{WIND}\t1\n{RAIN}\t2",
    "desk.csv": f'role,text\ncustomer,"{WIND}"\nAgent,Air\ncustomer,{RAIN}\nchatbot,Drops\ncustomer,{RAIN}',
    "typed.jsonl": lines(
        *({"messages": [{"type": "human", "content": q}, {"type": "ai", "content": "Air"}]} for q in (WIND, RAIN, RAIN))
    ),
    "turns.csv": f'type,content\nuser,"{WIND}"\nassistant,Air\nuser,{RAIN}\nassistant,Drops\nuser,{RAIN}',
    "kibana.csv": f'query,Count of records\n"{WIND}",1\n{RAIN},2\n(not set),9',
    "traces.csv": "id,input\n" + "".join(f'1,"{{""question"": ""{q}""}}"\n' for q in (WIND, RAIN, RAIN)),
    "bullets.md": f"- {WIND}\n- {RAIN}\n- {RAIN}",
    "uniq.txt": f"      1 {WIND}\n      2 {RAIN}",
    "bare.csv": f'"{WIND}"\n{RAIN}\n{RAIN}',
    "headed.csv": f"Query\n{WIND}\n{RAIN}\n{RAIN}",
    "titled.csv": f"Searches, March 2024\nAll users\n\nSearch term\n{WIND}\n{RAIN}\n{RAIN}",
    "titled.log": f"Help desk\nQuestions:\n{WIND}\n{RAIN}\n{RAIN}",
    "report.csv": f'# ---\n# Start date: 20240301\n\nSearch term,Event count\n"{WIND}",1\n{RAIN},2\nGrand total,3',
    "exploration.csv": f'# -----\n# Free form 1\n\nSearch term,Event count\n,3,Grand total\n"{WIND}",1\n{RAIN},2',
    "subtitled.csv": f'Help desk\nSearch terms\nQuery,Count\n"{WIND}",1\n{RAIN},2',
    "counted.csv": f"Searches in March\n\nSearch term;Count\n{WIND};\n{RAIN};2\nunasked;0\nTotal;3",
    "wide.csv": f'time,user,question,answer\n1,a,"{WIND}",Air\n2,b,{RAIN},Drops\n3,c,{RAIN},Drops\n4,d,,',
    "tabs.tsv": f"id\tquery\n1\t{WIND}\n2\t{RAIN}\n3\t{RAIN}",
    "rows.jsonl": lines({"query": WIND}, {"query": RAIN, "count": 2}, {"query": None}),
    "nested.jsonl": lines(*({"at": 1, "request": {"q": query}} for query in (WIND, RAIN, RAIN))),
    "turns.jsonl": lines(*(turn for query in (WIND, RAIN, RAIN) for turn in chat(query)["messages"])),
    "chats.jsonl": lines(*map(chat, (WIND, RAIN, RAIN))),
    "strings.jsonl": lines(WIND, RAIN, RAIN),
    "list.json": json.dumps([WIND, RAIN, RAIN], indent=1),
    "pandas.csv": f',query\n0,"{WIND}"\n1,{RAIN}\n2,{RAIN}',
    "ranked.csv": f'#,Search term,Event count\n1,"{WIND}",1\n2,{RAIN},2',
    "ranked.tsv": f"#\tQuery\n1\t{WIND}\n2\t{RAIN}\n3\t{RAIN}",
    "form.csv": f'Time,Question,Was it helpful?\n9:00,"{WIND}",no\n9:01,{RAIN},no\n9:02,{RAIN},yes',
    "table.md": f"| query | count |\n|---|---|\n| {WIND} | 1 |\n| {RAIN} | 2 |",
    "syslog.log": f"Mar  1 10:00:01 {WIND}\n3/1/24, 9:05 PM - {RAIN}\nMar 11 10:00:01 {RAIN}",
    "faq.txt": f"Q: {WIND}\nA: Air.\nQuestion: {RAIN}\nAnswer: Drops.\nQ: {RAIN}",
    "from.jsonl": lines(*({"from": who, "text": q} for q in (WIND, RAIN, RAIN) for who in ("user", "bot"))),
    "prompted.jsonl": lines(
        *({"messages": [{"type": "system", "content": "Teach"}, {"content": q}]} for q in (WIND, RAIN, RAIN))
    ),
    "keyed.json": json.dumps({"queries": [WIND, RAIN, RAIN]}),
}


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_gives_its_queries_with_their_repeats(tmp_path, name, encoding):
    (path := tmp_path / name).write_bytes(LOGS[name].encode(encoding))
    assert read_queries(path) == {WIND: 1, RAIN: 2}


def test_a_query_that_opens_like_a_time_or_a_speaker_is_kept_whole(tmp_path):
    queries = ["10:30 in Lima is when in Oslo", "Model: what is it", "1.2.10 exercise"]
    (path := tmp_path / "log.txt").write_text("\n".join(queries))
    assert list(read_queries(path)) == queries


@pytest.mark.parametrize("name", ["log.txt", "log.csv", "log.log"])
@pytest.mark.parametrize(
    "query", ["search", "input, output", "#include or import", "# of bits in a byte", "// operator"]
)
def test_a_query_that_looks_like_a_header_or_a_comment_is_kept_with_those_above_it(tmp_path, name, query):
    (path := tmp_path / name).write_text(f"// Exported\n# March\nloops\n{query}\n## April\nlists")
    assert list(read_queries(path)) == ["loops", query, "lists"]


def test_two_stray_speakers_make_no_transcript_of_a_long_log(tmp_path):
    (path := tmp_path / "log.txt").write_text(f"{RAIN}\n" * 30 + "Question: why is it cold\nModel: what is it")
    assert read_queries(path).total() == 32


def test_a_stamped_query_is_no_header(tmp_path):
    (path := tmp_path / "log.txt").write_text("2024-03-01 10:00:01\tsearch\n2024-03-01 10:00:02\tlists")
    assert list(read_queries(path)) == ["search", "lists"]


def test_thousands_in_a_count_may_be_grouped(tmp_path):
    (path := tmp_path / "log.csv").write_text('query,count\nwind,"1,200"\nrain,1.200\nhail,3.0')
    assert read_queries(path) == {"wind": 1200, "rain": 1200, "hail": 3}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "cannot be read"),
        ("empty.txt", " \n", "holds no query"),
        ("head.csv", "query,count\n", "holds no query"),
        ("other.csv", "when,who\n1,ann\n2,bo", "no column is headed `query`"),
        ("other.jsonl", '{"when": 1}', "no column of queries among 'when'"),
        ("count.csv", "query,count\nwind,often", "row 1: `count` is 'often'"),
        ("comment.jsonl", '// March\n{"query": "wind"}', "line 1: not valid JSON"),
        ("book.xlsx", "PK\x03\x04", "Save a spreadsheet as CSV"),
    ],
)
def test_a_file_that_is_no_log_is_refused_with_its_cause(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_queries(tmp_path / name)


def test_a_search_for_the_name_of_a_column_loses_no_line_above_it(tmp_path):
    (log := tmp_path / "log.txt").write_text("sql joins\nindexes\nquery\ntransactions")
    assert len(read_queries(log)) == 4
