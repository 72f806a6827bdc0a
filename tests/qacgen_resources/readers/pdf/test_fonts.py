import numpy as np
import pytest

from qacgen_resources.readers.pdf.fonts import measures_as_mono


@pytest.mark.parametrize(
    ("letters", "widths", "fewest", "expected"),
    [
        ("il(aeemm", [0.52] * 6 + [0.55] * 2, 3, True),
        ("il(aeemm", [0.28, 0.28, 0.33, 0.44, 0.44, 0.44, 0.78, 0.78], 3, False),
        ("(a", [0.52, 0.52], 3, None),
        ("(a", [0.52, 0.52], 1, True),
        ("(a", [0.33, 0.44], 1, False),
    ],
)
def test_a_font_is_fixed_in_width_if_narrow_letters_take_the_room_of_wide_ones(letters, widths, fewest, expected):
    assert measures_as_mono(np.array([*map(ord, letters)]), np.array(widths), fewest) is expected
