"""Every invented paper, for the tests and the benchmark."""

from tests.support import (
    exam_layouts,
    exam_layouts_boards,
    exam_layouts_classes,
    exam_layouts_later,
    exam_layouts_others,
)

LAYOUTS = (
    *exam_layouts.LAYOUTS,
    *exam_layouts_later.LAYOUTS,
    *exam_layouts_boards.LAYOUTS,
    *exam_layouts_classes.LAYOUTS,
    *exam_layouts_others.LAYOUTS,
)
