"""Where a book's table lies. Imports nothing slow, so that the planner can look at the files."""

import re
from datetime import timedelta

from qacgen_resources.hashing import content_hash

LONGEST_SEARCH = timedelta(minutes=10)
"""How long a reader may go on with a version that has been replaced."""


def stored_name(name: str) -> str:
    """Any course or book as a folder name that no other shares, even where file names ignore case."""
    readable = "-".join(re.findall("[a-z0-9]+", name.lower()))[:32]
    return f"{readable}_{content_hash(name, length=24)}"


def book_folder(course: str, book: str) -> str:
    """The folder under the index's uri that holds all of a book's files."""
    return f"{stored_name(course)}/{stored_name(book)}.lance"
