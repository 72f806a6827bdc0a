"""Names chapters by their titles, so that a key outlives a change of number or page."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.text import Chapter

_LONGEST = 48
_DEVICE_NAME = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def chapter_slugs(chapters: Sequence[Chapter]) -> list[str]:
    """One unique slug a chapter, of a-z, 0-9 and hyphens: safe as a partition key and as a file name anywhere."""
    slugs: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for chapter in chapters:
        slug = stem = _slug(chapter.title)
        while slug in slugs:
            repeats[stem] += 1
            slug = f"{stem}-{repeats[stem] + 1}"
        slugs[slug] = None
    return list(slugs)


def _slug(title: str) -> str:
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", title.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", plain))
    if len(slug) > _LONGEST:
        slug = slug[: _LONGEST + 1].rpartition("-")[0] or slug[:_LONGEST]
    # Letters that the slug cannot hold still have to tell one title from another.
    if not slug or _DEVICE_NAME.fullmatch(slug) or any(letter.isalpha() and not letter.isascii() for letter in plain):
        return f"{slug or 'chapter'}-{content_hash(plain.split(), length=8)}"
    return slug
