"""Takes out the Markdown that chat models write unasked, since a dataset is plain text."""

import re

# Not in "2**3**2" or "f(**options)".
_BOLD = re.compile(r"(?<![\w)\]*])\*\*(?=[^\s*])([^*]+)(?<=[^\s(])\*\*(?![\w*])")


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\1", text)
