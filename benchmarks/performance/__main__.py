"""Speed, cost and memory. docs/performance.md has the methods.

    python -m benchmarks.performance [PART…]                            measure, on an otherwise idle machine
    python -m benchmarks.performance [PART…] --report [--labels FILE…]  print what was measured

`peers` and `embedded` each leave a sheet.jsonl for a labeller, whose labels are those of benchmarks.quality.
"""

import argparse
import traceback
from pathlib import Path

from benchmarks.performance import embedded, hosted, overheads, peers, scale
from benchmarks.performance.measuring import CHECKOUT, Results
from benchmarks.quality_sheet import read_labels

PARTS = {"overheads": overheads, "scale": scale, "hosted": hosted, "peers": peers, "embedded": embedded}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none is named")
    parser.add_argument("--work", type=Path, default=CHECKOUT / ".bench", help="for results, homes and environments")
    parser.add_argument("--report", action="store_true")
    parser.add_argument("--labels", type=Path, nargs="+", default=[], help="implies --report")
    parser.add_argument("--base-url", help="a running `qacgen serve-model`, for `peers` and `embedded`")
    for name, part in PARTS.items():
        part.add_options(parser.add_argument_group(name))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    labels, failed = read_labels(options.labels), []
    for name in options.parts or PARTS:
        print(f"\n## {name}", flush=True)
        results = Results(options.work.resolve() / name)
        try:
            if not (options.report or options.labels):
                PARTS[name].measure(options, results)
            if results.figures:
                PARTS[name].report(results, labels)
        except Exception:  # the later parts still get their turn on the idle machine
            traceback.print_exc()
            failed.append(name)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
