"""Finds the runs that touch each other on a line, with their raised and lowered characters."""

from collections.abc import Iterator, Sequence
from statistics import median

from qacgen_resources.readers.pdf.model import PLAIN_BULLETS, WIDE_GAP, Font, Run

SCRIPT_SIZE = 0.92
"""The largest that a raised or lowered character is, beside the line's own."""
_STRAY_REACH = 40
_BULLETS = frozenset(f"{PLAIN_BULLETS}*∗·")


def run_groups(runs: Sequence[Run], is_hidden: bool) -> list[list[Run]]:
    if is_hidden:
        return list(_hidden_lines(runs))
    groups = list(_adjacent(_with_level_bullets(runs)))
    return [group for index, group in enumerate(groups) if not _give_to_host(group, groups, index)]


def hangs(run: Run) -> bool:
    """Radicals, tall brackets and big operators hang from a point above the line."""
    return run.font.stretchy or run.text == "√"


def _with_level_bullets(runs: Sequence[Run]) -> list[Run]:
    """A bullet may be enlarged and lowered. The words after it are not its superscript."""
    levelled = list(runs)
    for index in [index for index, run in enumerate(runs[:-1]) if run.text in _BULLETS]:
        bullet, words = runs[index], runs[index + 1]
        opens_line = index == 0 or abs(runs[index - 1].baseline - bullet.baseline) > 0.7 * bullet.size
        is_beside = 0 < words.left - bullet.right < bullet.size > 2 * abs(words.baseline - bullet.baseline)
        if opens_line and is_beside and words.size < SCRIPT_SIZE * bullet.size and len(words.text) > 2:
            levelled[index] = bullet._replace(baseline=words.baseline, size=words.size)
    return levelled


def _adjacent(runs: Sequence[Run]) -> Iterator[list[Run]]:
    group: list[Run] = []
    left = right = baseline = size = 0.0
    is_anchored = False
    for run in runs:
        text, run_left, run_right, run_baseline, run_size, font, _ = run
        is_hanging = font.stretchy or text == "√"
        if run_baseline == baseline and run_size == size and is_anchored and -size < run_left - right < WIDE_GAP * size:
            group.append(run)
            right = run_right if run_right > right else right
            continue
        if group:
            larger, smaller = (size, run_size) if size > run_size else (run_size, size)
            reach = 1.2 if is_hanging or not is_anchored else _reach(smaller / larger)
            shift = abs(run_baseline - baseline)
            is_near = run_left - right < WIDE_GAP * larger > left - run_right
            follows_stray = run_size > 1.2 * size and run_left < left - size and shift > 0.1 * size
            if (
                is_near
                and shift < reach * larger
                and not follows_stray
                and (larger < 2.2 * smaller or shift < 0.1 * smaller)
            ):
                group.append(run)
                left, right = min(left, run_left), max(right, run_right)
                if not is_hanging and (run_size > size or not is_anchored):
                    baseline, size, is_anchored = run_baseline, run_size, True
                continue
            yield group
        group, left, right, baseline, size, is_anchored = (
            [run],
            run_left,
            run_right,
            run_baseline,
            run_size,
            not is_hanging,
        )
    if group:
        yield group


def _reach(size_ratio: float) -> float:
    """How far from the baseline a run may stand. The smallest are scripts of scripts."""
    return 0.3 if size_ratio >= SCRIPT_SIZE else 0.6 if size_ratio > 0.55 else 0.9


def _give_to_host(stray: list[Run], groups: list[list[Run]], index: int) -> bool:
    """Some producers draw a superscript apart from its line. Puts it back after the run that it follows."""
    if len(stray) > 1 or len(stray[0].text) > 4 or stray[0].font.stretchy:
        return False
    script = stray[0]
    for host in groups[max(index - _STRAY_REACH, 0) : index + _STRAY_REACH]:
        base = host[0]
        if (
            script.size < 0.85 * base.size < 2 * script.size
            and 0.09 < abs(script.baseline - base.baseline) / base.size < 0.55
        ):
            for place, run in enumerate(host):
                if (
                    run.size > script.size
                    and abs(script.left - run.right) < 0.15 * base.size
                    and (len(host) > 1 or len(base.text) > 4)
                ):
                    host.insert(place + 1, script)
                    return True
    return False


def _hidden_lines(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """OCR fits each word to its own box, so a change of size or baseline there is no superscript."""
    lines: list[list[Run]] = []
    for run in runs:
        last = lines[-1][-1] if lines else None
        size = max(run.size, last.size) if last else 0
        if last and abs(run.baseline - last.baseline) < 0.5 * size and -size < run.left - last.right < 2.5 * size:
            lines[-1].append(run)
        else:
            lines.append([run])
    for line in lines:
        text = "".join(" " * run.after_space + run.text for run in line)
        baseline, size = median(run.baseline for run in line), median(run.size for run in line)
        yield [Run(text, line[0].left, line[-1].right, baseline, size, Font(""), False)]
