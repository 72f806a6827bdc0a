"""What holds for any reply. test_completion.py has the examples, and that valid JSON is never altered."""

import json

from hypothesis import assume, given
from hypothesis import strategies as st
from pydantic import BaseModel

from qacgen_resources.llm.completion import parse_json, read_completion
from tests.support.gateways import ask
from tests.support.scripted_server import completion


class Note(BaseModel):
    text: str = ""
    notes: list["Note"] = []


PIECES = st.sampled_from(["<think>", "</think>", "```", "{", "}", '"', "\\", "\n", " ", '{"text": "x"}'])
TEXTS = st.lists(st.text(max_size=5) | PIECES, max_size=6).map("".join)
NOTES = st.recursive(
    st.builds(Note, text=TEXTS),
    lambda inner: st.builds(Note, text=TEXTS, notes=st.lists(inner, max_size=2)),
    max_leaves=4,
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 600) | st.floats() | TEXTS | st.sampled_from(["\ud800", "text"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
    max_leaves=3,
)


def shaped(**fields):
    """Mostly an object with these fields, and now and then anything else."""
    whole = st.fixed_dictionaries(fields)
    return st.integers(0, 5).flatmap(lambda die: ANYTHING if die == 5 else whole)


CONTENTS = TEXTS | TEXTS.map("\ud800".__add__) | NOTES.map(Note.model_dump_json) | ANYTHING
MESSAGES = shaped(content=CONTENTS, refusal=st.sampled_from([None, None, None, "No.", 1]))
CHOICES = shaped(message=MESSAGES, finish_reason=st.sampled_from(["stop", "length", None, []]))
USAGES = shaped(prompt_tokens=ANYTHING, completion_tokens=ANYTHING, completion_tokens_details=ANYTHING)


@given(shaped(choices=CHOICES.map(lambda choice: [choice]), usage=USAGES), st.sampled_from([None, Note]))
def test_whatever_a_server_sends_is_a_usable_reply_or_a_named_failure(document, schema):
    reply = read_completion(document if isinstance(document, dict) else {"choices": document}, ask(schema=schema))
    assert reply.text == reply.text.encode().decode()
    assert reply.input_tokens >= 0 and reply.output_tokens >= 0
    assert reply.failure or (parse_json(reply.text, Note) if schema else reply.text)


@given(NOTES, st.data())
def test_json_that_is_cut_anywhere_is_never_taken_for_a_whole_reply(note, data):
    whole = note.model_dump_json()
    cut = whole[: data.draw(st.integers(0, len(whole) - 1))]
    assert read_completion(completion(cut, finish_reason="length").body, ask(schema=Note)).failure == "cut"


@given(TEXTS, NOTES)
def test_nothing_that_a_model_thinks_reaches_its_answer(thought, note):
    assume("</think>" not in thought)
    content = f"<think>{thought}{json.dumps({'text': 'a first idea'})}</think>\n{note.model_dump_json()}"
    assert parse_json(read_completion(completion(content).body, ask(schema=Note)).text, Note) == note


@given(TEXTS)
def test_plain_text_loses_only_the_space_around_it(text):
    assume("think>" not in text)
    assert read_completion(completion(text).body, ask()).text == text.strip()
