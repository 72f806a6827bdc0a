import subprocess
import sys

INTERRUPTED_IN_A_FINALIZER = """
import signal, sys, time
from qacgen.cli import main

class Connection:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def long_run():
    Connection()
    for _ in range(100):
        time.sleep(0.1)

signal.signal(signal.SIGINT, signal.default_int_handler)
main.app.command("long-run")(main._with_short_errors(long_run))
main.main()
"""


def test_a_ctrl_c_during_a_finalizer_still_ends_the_command():
    command = [sys.executable, "-c", INTERRUPTED_IN_A_FINALIZER, "long-run"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode == 130
    assert ended.stderr == "qacgen: interrupted. Finished work is kept: run the same command to go on.\n"
