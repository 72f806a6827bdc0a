import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from qacgen_resources.llm.completion import parse_json, read_completion
from tests.support.gateways import ask
from tests.support.scripted_server import completion


class Note(BaseModel):
    text: str = ""


def read(content, request=None, **fields):
    return read_completion(completion(content, **fields).body, request or ask())


AWKWARD = st.lists(st.text() | st.sampled_from(["</think>", "<think>", "```", '{"text": "x"}', "\\", ",}", "“"]))


@given(AWKWARD.map("".join), st.sampled_from(["{}", "```json\n{}\n```", "<think>{{}}</think>{}", "Here: {} Done."]))
def test_valid_json_is_never_altered(text, wrapping):
    content = wrapping.format(json.dumps({"text": text}, ensure_ascii=False))
    assert parse_json(read(content, ask(schema=Note)).text, Note) == Note(text=text)


@pytest.mark.parametrize(
    "content",
    [
        "<think>Hm.</think>\n\nLima",
        "Hm, the template opened the tag.\n</think>\nLima",
        "<thinking>Hm.</thinking>Lima",
        [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Lima"}],
    ],
)
def test_thinking_is_left_out(content):
    assert (read(content).text, read(content).failure) == ("Lima", None)


def test_thinking_that_never_ends_is_no_answer():
    assert read("<think>Hm, Lima", finish_reason="length").text == ""


def test_a_book_about_thinking_tags_keeps_them():
    for text in ("It writes <think> and then </think> round it.", "The tag </think> ends it."):
        assert read(text, ask("What does </think> do?")).text == text


@pytest.mark.parametrize(
    "text", ['{"a": {"text": "inner"}, "text": "cu', '{"text": NaN}', '{"text": "\\ud800"}', "Lima"]
)
def test_broken_json_is_not_mended_or_mined_for_parts(text):
    assert parse_json(text, Note) is None


def test_a_whole_object_counts_even_if_chatter_after_it_was_cut():
    assert read('{"text": "Lima"} I hope th', ask(schema=Note), finish_reason="length").failure is None


@pytest.mark.parametrize(
    ("text", "failure"),
    [("I'm sorry, but I can't assist with that request.", "refused"), ("I cannot answer from these passages.", None)],
)
def test_a_refusal_in_words_is_told_from_an_abstention(text, failure):
    assert read(text).failure == failure


def test_a_low_token_count_is_no_truncation_unless_it_is_a_windows_size():
    assert read("ok", ask("word " * 3000), usage=(100, 1)).failure is None


def test_missing_token_counts_are_estimated():
    reply = read("12345678", usage=None)
    assert (reply.output_tokens, reply.tokens_reported) == (3, False)


def test_token_counts_of_zero_are_missing_ones():
    reply = read("12345678", usage=(0, 0))
    assert (reply.output_tokens, reply.tokens_reported) == (3, False)


def test_thinking_that_shows_only_in_the_total_is_output():
    document = completion("Lima", usage=(10, 2)).body
    assert not read_completion(document, ask()).thought
    document["usage"]["total_tokens"] = 60
    reply = read_completion(document, ask())
    assert (reply.input_tokens, reply.output_tokens, reply.thought) == (10, 50, True)


def test_vowel_signs_do_not_make_a_whole_prompt_look_cut():
    request = ask("कोशिकाओं में ऊर्जा " * 120)
    assert read_completion(completion("Lima", usage=(512, 1)).body, request).failure is None
