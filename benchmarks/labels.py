"""Measures the verifier, `audit`'s verdict and the Bloom labeller against labelled data; with --fit, calibrates.

    python -m benchmarks.labels FOLDER [--fit] [--tuning] [--only squad2,textbook,es,bloom] [--scale 2] [--cache FILE]

FOLDER holds the data sets that docs/verifier.md lists.
"""

import argparse
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import numpy as np
from scipy.stats import rankdata

from benchmarks.labels_cases import SAMPLES, SEED, Case, is_held_out, public_cases, read_jsonl, textbook_cases
from benchmarks.labels_fit import fit
from qacgen_assets.audit.auditing import audit_rows
from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.judged_triplets.bloom import bloom_level
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import CognitiveLevel
from qacgen_resources.settings import load_settings
from qacgen_resources.verifier import ACCEPTANCE_POINT, VERIFIER_LANGUAGES
from qacgen_resources.verifier.calibration import WEIGHTS_FILE
from qacgen_resources.verifier.embedded import EmbeddedVerifier
from qacgen_resources.verifier.models import Models

LANGUAGES = ("es", "fr", "de", "pt", "it")


class CachedModels(Models):
    """Keeps each model output on disk, with the CPU time that it took."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.seconds = 0.0
        self._outputs = sqlite3.connect(path, isolation_level=None, timeout=60)
        self._outputs.execute("create table if not exists outputs (key text primary key, output text, seconds real)")

    def run(self, task: str, *texts: str) -> Any:
        key = content_hash(task, *texts)
        if not (row := self._outputs.execute("select output, seconds from outputs where key = ?", (key,)).fetchone()):
            started = time.process_time()
            row = (json.dumps(super().run(task, *texts)), time.process_time() - started)
            self._outputs.execute("replace into outputs values (?, ?, ?)", (key, *row))
        self.seconds += row[1]
        return json.loads(row[0])


def auc(scores: np.ndarray, labels: np.ndarray) -> float:
    right, wrong = labels.sum(), (~labels).sum()
    return float((rankdata(scores)[labels].sum() - right * (right + 1) / 2) / (right * wrong))


def describe(scores: Sequence[float | None], labels: Sequence[bool | None]) -> str:
    """The AUC with a 95% bootstrap interval over rows, and how many of each label pass."""
    values, right = np.array(scores), np.array(labels)
    draws = np.random.default_rng(SEED).integers(len(values), size=(500, len(values)))
    low, high = np.percentile([auc(values[rows], right[rows]) for rows in draws if right[rows].std()], [2.5, 97.5])
    return f"AUC {auc(values, right):.3f} ({low:.2f}-{high:.2f}); {shares(values >= ACCEPTANCE_POINT, right)}"


def shares(passed: np.ndarray, right: np.ndarray) -> str:
    parts = {"right": passed[right], "wrong": passed[~right]}
    return ", ".join(f"{name} {part.sum()}/{len(part)} ({part.mean():.0%})" for name, part in parts.items())


def report(name: str, cases: Sequence[Case], cache: str) -> None:
    models = CachedModels(cache)
    verifier = EmbeddedVerifier(models)
    answered = [case for case in cases if case.answer]
    labels = [case.right for case in answered]
    scores = verifier.support([(case.question, case.answer, case.context) for case in answered])
    print(f"{name}: {len(answered)} rows, {models.seconds / len(answered):.2f} core-seconds each")
    print(f"  support        {describe(scores, labels)}")
    if name == "textbook" or name in LANGUAGES:
        passed = Counter(case.fault for case, score in zip(answered, scores, strict=True) if score >= ACCEPTANCE_POINT)
        faults = Counter(case.fault for case in answered if case.fault)
        print("  faults passed ", ", ".join(f"{fault} {passed[fault]}/{count}" for fault, count in faults.items()))
    elif answered[0].language in VERIFIER_LANGUAGES:
        rows = [AuditRow(str(number), c.question, c.answer, (c.context,)) for number, c in enumerate(answered)]
        findings = audit_rows(rows, load_settings(), verifier=verifier)
        print(f"  verdict        {shares(np.array([finding.accepted for finding in findings]), np.array(labels))}")
        lost = Counter(reason for f, right in zip(findings, labels, strict=True) if right for reason in f.reasons)
        print("  right rows lost", ", ".join(f"{reason} {count}" for reason, count in lost.most_common()))
    asked = [case for case in cases if case.answerable is not None]
    if len({case.answerable for case in asked}) == 2:
        scores = verifier.answerability([(case.question, case.context) for case in asked])
        print(f"  answerability  {describe(scores, [case.answerable for case in asked])}", flush=True)


def report_bloom(folder: Path, held_out: bool) -> None:
    rows = read_jsonl(folder / "bloom_aeqg_two_experts.jsonl")
    rows = [row for row in rows if is_held_out(row["question"]) == held_out]
    levels = get_args(CognitiveLevel)
    pairs = [(bloom_level(row["question"], "en"), row["bloom"]) for row in rows if row["bloom"]]
    ours, theirs = np.array([[levels.index(level) for level in pair] for pair in pairs]).T
    same, chance = np.mean(ours == theirs), np.mean(ours[:, None] == theirs)
    print(
        f"bloom: {len(pairs)} questions on which both experts agree, of {len(rows)}; same level {same:.1%}, "
        f"within one {np.mean(abs(ours - theirs) <= 1):.1%}, kappa {(same - chance) / (1 - chance):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true", help="write the calibration from the tuning part, and stop")
    parser.add_argument("--tuning", action="store_true", help="report on the tuning part, not the held-out one")
    parser.add_argument("--only", default=",".join([*SAMPLES, "textbook", *LANGUAGES, "bloom"]))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the sample sizes")
    parser.add_argument("--cache", default=":memory:", help="a file that keeps model outputs between runs")
    options = parser.parse_args()
    folder, held_out = options.folder, not options.tuning
    if options.fit:
        cases = [case for source in SAMPLES for case in public_cases(folder, source, False, options.scale)]
        weights = fit(cases + textbook_cases(False), CachedModels(options.cache))
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
        return
    for name in options.only.split(","):
        if name == "bloom":
            report_bloom(folder, held_out)
        elif name in SAMPLES:
            report(name, public_cases(folder, name, held_out, options.scale), options.cache)
        elif name == "textbook":
            report(name, textbook_cases(held_out), options.cache)
        else:  # nothing is fitted on the other languages, so both parts are reported
            report(name, textbook_cases(False, name) + textbook_cases(True, name), options.cache)


if __name__ == "__main__":
    main()
