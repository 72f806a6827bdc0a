"""The arithmetic behind the performance figures."""

from benchmarks.performance.measuring import covered_seconds
from benchmarks.performance.peers import rates_of

MODEL = {"calls": 4, "seconds": 100, "prompt_tokens": 900, "cached_tokens": 600, "output_tokens": 100}


def rates(questions, verdicts):
    items = [{"key": str(key), "question": question} for key, question in enumerate(questions)]
    run = {"seconds": 120, "exit_status": 0, "was_stopped": False, "model": MODEL, "items": items}
    return rates_of(run, {str(key): {"valid": valid} for key, valid in enumerate(verdicts)})


def test_a_question_asked_twice_is_one_valid_item():
    found = rates(["Why?", "why?", "How?", "What?"], [True, True, True, False])
    assert (found["Valid share"], found["Valid items a minute"]) == (0.5, 1)
    assert (found["Tokens a valid item"], found["The same, uncached"]) == (500, 200)


def test_a_tool_that_made_nothing_has_no_cost_for_an_item():
    found = rates([], [])
    assert (found["Valid items a minute"], found["Valid share"], found["Tokens a valid item"]) == (0, None, None)


def test_nothing_is_rated_while_a_label_is_missing():
    assert rates(["Why?", "How?"], [True])["Valid items a minute"] is None


def test_time_in_overlapping_spans_counts_once():
    assert covered_seconds([(5, 6), (0, 3), (1, 2), (2, 4)]) == 5
