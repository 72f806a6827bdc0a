"""Kills, faults and a dead endpoint, against a clean run: `python -m benchmarks.resilience [--small-disk DIR]`.

It runs the sample book against the scripted server. DIR is an empty folder on a disk of its own, of 30 MB or so, which
the script fills. See docs/operations.md.
"""

import argparse
import json
import math
import multiprocessing
import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

COMMAND = ("run", "--sample", "--per-chapter", "2")
# Runs start from a process that has done the slow imports, so that kills fall in the work and not before it.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["great_expectations", "openai", "qacgen_assets.definitions"])


def _command(arguments: list[str], log: Path) -> None:
    from qacgen.cli.main import app

    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(output, 1)
    os.dup2(output, 2)
    app(arguments)


def run(home: Home, kill_after: float = math.inf) -> int | None:
    """Moments are CPU seconds, read from Linux's /proc, so that they fall alike on a busy machine and an idle one."""
    process = PROCESSES.Process(target=_command, args=(home.arguments(*COMMAND), home.folder / "log"))
    process.start()
    home.cpu_seconds = 0.0
    while process.is_alive() and home.cpu_seconds < kill_after:
        with suppress(OSError):
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
            home.cpu_seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        process.join(0.05)
    process.kill()
    process.join()
    return process.exitcode


def content(home: Home) -> list[object]:
    return [{**item, "metadata": None} for item in home.items()]


def stored_prompts(home: Home) -> set[str]:
    entries = (json.loads(path.read_bytes())["entry"] for path in home.path.glob("cache/replies/*/*.json"))
    return {json.dumps(entry["request"]["messages"]) for entry in entries if "messages" in entry.get("request", {})}


def half_versions(home: Home) -> int:
    folders = list(home.path.glob("datasets/*/*/v*"))
    return len(folders) - sum(version.is_sound() for version in home.book().versions.all())


def kills(folder: Path, clean: Home, wanted: int) -> None:
    dice, figures = random.Random(0), Counter[str]()

    def moment() -> float:
        return dice.uniform(0.12, 0.4) * clean.cpu_seconds

    while figures["kills"] < wanted:
        with ScriptedServer(author, latency=0.02) as server:
            home = Home(folder / f"killed{figures['homes']}", server)
            while (status := run(home, moment() if figures["kills"] < wanted else math.inf)) == -signal.SIGKILL:
                made = [path.parent.name for path in sorted(home.path.glob("books/*/*/*/*.json"), key=os.path.getmtime)]
                figures["kills"] += 1
                figures[f"... after {made[-1] if made else 'nothing'}"] += 1
                figures["half versions seen"] += half_versions(home)
            sent = Counter(json.dumps(request.body, sort_keys=True) for request in server.requests)
        figures["homes"] += 1
        figures["homes finished"] += status == 0
        figures["homes with the clean run's items"] += status == 0 and content(home) == content(clean)
        figures["calls"] += sent.total()
        figures["calls repeated"] += sent.total() - len(sent)
        if status:
            print((home.folder / "log").read_text(), file=sys.stderr)
    for name, figure in sorted(figures.items()):
        print(f"SIGKILL: {name}: {figure}", flush=True)


def faults(folder: Path, clean: Home) -> None:
    with ScriptedServer(author, fault_rate=0.3, stall_seconds=0.1) as server:
        status = run(home := Home(folder / "faults", server))
    failed = sum(request.fault is not None for request in server.requests)
    same = status == 0 and content(home) == content(clean)
    print(f"Faults: {failed} of {len(server.requests)} chat requests; exit {status}; same items: {same}", flush=True)


def dead_endpoint(folder: Path, clean: Home) -> None:
    died = []

    def dies(request):  # type: ignore[no-untyped-def]
        if len(server.requests) < 40:
            return author(request)
        died.append(time.monotonic())
        return None

    with ScriptedServer(dies) as server:
        status = run(home := Home(folder / "dead", server))
        print(f"Dead endpoint: exit {status}, {time.monotonic() - died[0]:.0f} s after its death", flush=True)
        kept, server.responder, sent = stored_prompts(home), author, len(server.requests)
        status = run(home)
    again = sum(json.dumps(request.body["messages"]) in kept for request in server.requests[sent:])
    same = status == 0 and content(home) == content(clean)
    print(f"... rerun: exit {status}; of {len(kept)} kept replies {again} asked again; same items: {same}", flush=True)


def full_disk(folder: Path, disk: Path, shares: list[float], clean: Home) -> None:
    needed = sum(path.stat().st_blocks * 512 for path in clean.path.rglob("*"))
    for share in shares:
        with ScriptedServer(author) as server:
            home = Home(folder / "full", server)
            home.path = disk / "home"
            filler = disk / "filler"
            filler.write_bytes(bytes(shutil.disk_usage(disk).free - int(needed * share)))
            status, message = run(home), (home.folder / "log").read_text().rpartition("qacgen: ")[2].strip()
            halves = half_versions(home)
            filler.unlink()
            same = run(home) == 0 and content(home) == content(clean)
        print(
            f"Room for {share:.0%}: exit {status} ({message}); half versions: {halves}; rerun same: {same}", flush=True
        )
        shutil.rmtree(home.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--room", type=float, nargs="+", default=[0.6], help="shares of a clean home's size")
    options = parser.parse_args()
    with TemporaryDirectory() as name, ScriptedServer(author, latency=0.02) as server:
        folder = Path(name)
        clean = Home(folder / "clean", server)
        assert run(clean) == 0, (clean.folder / "log").read_text()
        print(f"Clean: {len(clean.items())} items, {len(server.requests)} calls", flush=True)
        kills(folder, clean, options.kills)
        faults(folder, clean)
        if options.small_disk:
            full_disk(folder, options.small_disk, options.room, clean)
        dead_endpoint(folder, clean)


if __name__ == "__main__":
    main()
