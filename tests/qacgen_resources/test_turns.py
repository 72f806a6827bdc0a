import threading
import time
from contextvars import Context, copy_context

from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.turns import Turnstile, in_line, note_setback


def queue_up(turnstile, work):
    waiting = len(turnstile._waiting)
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive() and len(turnstile._waiting) == waiting:
        time.sleep(0.001)
    return thread


def test_work_with_more_setbacks_goes_first_and_the_rest_in_the_order_that_it_began():
    turnstile, order = Turnstile(1), []

    def enter(name):
        if name:
            with turnstile.turn():
                order.append(name)

    def join(name, setbacks):
        def work():
            with in_line(setbacks=setbacks):
                concurrently(enter, [name, None], 2)

        return queue_up(turnstile, work)

    with in_line(setbacks=0):
        begun_early = copy_context()
    with turnstile.turn():
        threads = [join("first", 0), join("retry", 1), join("second", 0), join("second retry", 2)]
        threads.append(queue_up(turnstile, lambda: begun_early.run(enter, "early")))
    for thread in threads:
        thread.join()
    assert order == ["second retry", "retry", "early", "first", "second"]


def test_a_setback_moves_up_the_threads_of_its_line_that_are_waiting_already():
    turnstile, order = Turnstile(1), []

    def enter(name):
        with turnstile.turn():
            order.append(name)

    with in_line(setbacks=0):
        smooth = copy_context()
    with turnstile.turn(), in_line(setbacks=0):
        troubled = copy_context()
        threads = [
            queue_up(turnstile, lambda: smooth.run(enter, "smooth")),
            queue_up(turnstile, lambda: troubled.run(enter, "troubled")),
            queue_up(turnstile, lambda: Context().run(enter, "in no line")),
        ]
        note_setback()
    for thread in threads:
        thread.join()
    assert order == ["in no line", "troubled", "smooth"]


def test_a_raised_limit_lets_a_waiting_thread_in():
    turnstile, entered = Turnstile(1.9), threading.Event()

    def enter():
        with turnstile.turn():
            entered.set()

    with turnstile.turn():
        queue_up(turnstile, enter)
        assert not entered.is_set()
        turnstile.set_limit(2)
        assert entered.wait(10)
