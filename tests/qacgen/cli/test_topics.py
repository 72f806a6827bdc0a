import pytest

from qacgen.cli.topics import _marks


@pytest.mark.parametrize(("marks", "shown"), [(0.25, "0.25 marks"), (10 / 3, "3.33 marks"), (0.9999, "1 mark")])
def test_a_fraction_of_a_mark_is_shown_as_the_paper_gives_it(marks, shown):
    assert _marks(marks) == shown
