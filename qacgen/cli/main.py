"""The `qacgen` command. Command modules import what is slow inside their functions, so that `--help` is quick."""

import functools
import inspect
import io
import os
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer

from qacgen.cli.interrupts import repeat_dropped_interrupts
from qacgen.terminal import warn
from qacgen_resources.errors import QacgenError
from qacgen_resources.gc_pause import collect_rarely

# Each is a module of this package with a function of the same name.
COMMANDS = (
    *("run", "inspect", "init", "status", "ui", "lineage", "diff", "export", "audit", "evaluate", "search"),
    *("ask", "quiz", "topics", "rubric", "studio", "mcp", "serve_model", "worker"),
)
_TYPED_AS = {"evaluate": "eval", "serve_model": "serve-model"}
INTERRUPTED = 130

_Debug = Annotated[bool, typer.Option("--debug", help="Add the traceback to an error.")]


def _describe(error: BaseException) -> tuple[str, int]:
    """The message and exit status of an error that ended a command."""
    if isinstance(error, QacgenError):
        return str(error), error.exit_status
    if isinstance(error, KeyboardInterrupt):
        return "interrupted. Finished work is kept: run the same command to go on.", INTERRUPTED
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.", 1
    first_line = str(error).strip().partition("\n")[0]
    return f"unexpected {type(error).__name__}: {first_line}\nAdd --debug to see the traceback.", 1


def _with_short_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--debug` to a command, and turns its errors into a message and an exit status."""

    @functools.wraps(command)
    def guarded(debug: bool = False, **arguments: Any) -> None:
        try:
            command(**arguments)
        except (typer.Exit, typer.Abort, typer.BadParameter, BrokenPipeError):
            raise
        except (Exception, KeyboardInterrupt) as error:
            if debug:
                traceback.print_exc()
            message, status = _describe(error)
            warn(f"qacgen: {message}")
            raise typer.Exit(status) from error

    signature = inspect.signature(command, eval_str=True)
    option = inspect.Parameter("debug", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=_Debug)
    guarded.__signature__ = signature.replace(parameters=[*signature.parameters.values(), option])  # type: ignore[attr-defined]
    guarded.__annotations__ = {**command.__annotations__, "debug": _Debug}
    return guarded


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"qacgen {version('qacgen')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Turns textbooks into question-answer-context datasets, each item checked against the book."""


app = typer.Typer(
    callback=_root, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
for _name in COMMANDS:
    app.command(_TYPED_AS.get(_name, _name))(_with_short_errors(getattr(import_module(f"qacgen.cli.{_name}"), _name)))


def main() -> None:
    # A book's text must not crash the report on a terminal or pipe with a narrow encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    repeat_dropped_interrupts()
    collect_rarely()
    try:
        app(prog_name="qacgen")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # An orderly exit would wait for every queued model call. The lake is made to survive a sudden one.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
