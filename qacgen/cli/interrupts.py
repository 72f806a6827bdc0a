"""Python drops a Ctrl-C that arrives while a finalizer runs, and Dagster's database connections have many."""

import _thread
import sys
import threading

_UNTIL_THE_FINALIZER_ENDS_SECONDS = 0.05


def repeat_dropped_interrupts() -> None:
    report = sys.unraisablehook

    def hook(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            threading.Timer(_UNTIL_THE_FINALIZER_ENDS_SECONDS, _thread.interrupt_main).start()
        else:
            report(dropped)

    sys.unraisablehook = hook
