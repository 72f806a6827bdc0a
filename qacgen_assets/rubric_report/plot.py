"""Draws the intervals: a row for each group and criterion, a panel for each track, a colour for each judge."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from qacgen_assets.rubric_report.analysis import TRACKS
from qacgen_assets.rubric_report.equivalence import MARGIN_SD

REACH_SD = 2.0
_LABELS, _PANEL, _GAP, _TOP, _ROW = 280, 330, 30, 96, 23
# Told apart by readers with any common kind of colour blindness.
_COLOURS = ("#0072b2", "#d55e00")


def interval_plot(report: dict[str, Any]) -> str:
    """An SVG document. The axis is in standard deviations, so that one band is every row's margin."""
    rows = {row["id"]: {**row, "y": _TOP + _ROW * place} for place, row in enumerate(report["measures"])}
    panels = {
        track: {"title": title, "left": _LABELS + (_PANEL + _GAP) * place}
        for place, (track, title) in enumerate(TRACKS.items())
    }

    def x(panel: dict[str, Any], sds: float) -> float:
        return float(round(panel["left"] + _PANEL * (0.5 + max(-1, min(1, sds / REACH_SD)) / 2), 1))

    marks = [
        {
            "panel": panels[test["track"]],
            "y": rows[test["id"]]["y"] + (-4.5, 4.5)[place],
            "colour": _COLOURS[place],
            "verdict": test["verdict"],
            "sds": test["sd"] and [test[name] / test["sd"] for name in ("low", "difference", "high")],
        }
        for place, judge in enumerate(report["judges"])
        for test in judge["tests"]
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(Path(__file__).with_name("intervals.svg.jinja").read_text("utf-8")).render(
        rows=rows.values(),
        panels=panels.values(),
        marks=marks,
        judges=list(zip(report["judges"], _COLOURS, strict=True)),
        x=x,
        margin=MARGIN_SD,
        reach=REACH_SD,
        width=_LABELS + 2 * _PANEL + _GAP + 20,
        top=_TOP - _ROW / 2,
        bottom=_TOP + _ROW * (len(rows) - 0.5),
        row_height=_ROW,
    )
