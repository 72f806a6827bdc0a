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
    "bullets.md": f"- {WIND}\n- {RAIN}\n- {RAIN}",
    "uniq.txt": f"      1 {WIND}\n      2 {RAIN}",
    "bare.csv": f'"{WIND}"\n{RAIN}\n{RAIN}',
    "headed.csv": f"Query\n{WIND}\n{RAIN}\n{RAIN}",
    "counted.csv": f"Searches in March\n\nSearch term;Count\n{WIND};\n{RAIN};2\nunasked;0\nTotal;3",
    "wide.csv": f'time,user,question,answer\n1,a,"{WIND}",Air\n2,b,{RAIN},Drops\n3,c,{RAIN},Drops\n4,d,,',
    "tabs.tsv": f"id\tquery\n1\t{WIND}\n2\t{RAIN}\n3\t{RAIN}",
    "rows.jsonl": lines({"query": WIND}, {"query": RAIN, "count": 2}, {"query": None}),
    "nested.jsonl": lines(*({"at": 1, "request": {"q": query}} for query in (WIND, RAIN, RAIN))),
    "turns.jsonl": lines(*(turn for query in (WIND, RAIN, RAIN) for turn in chat(query)["messages"])),
    "chats.jsonl": lines(*map(chat, (WIND, RAIN, RAIN))),
    "strings.jsonl": lines(WIND, RAIN, RAIN),
    "list.json": json.dumps([WIND, RAIN, RAIN], indent=1),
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
