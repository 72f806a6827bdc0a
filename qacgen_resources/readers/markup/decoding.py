"""Turns a text file's bytes into text."""

import codecs
import re
import unicodedata

_DECLARED = re.compile(rb"""<(?:meta[^>]{0,200}?charset|\?xml[^>]{0,60}?encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16", codecs.BOM_UTF8: "utf-8-sig",
}  # fmt: skip
_LINE_END = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """Composed text with \\n line ends, and a warning if the encoding was a guess or did not fit."""
    encoding = _stated_encoding(data)
    warnings = []
    if encoding is None:
        encoding = _guess(data)
        if not encoding.startswith("utf"):
            warnings.append(
                f"The file is not UTF-8 and was read as {encoding}. If letters look wrong, save it as UTF-8."
            )
    text = data.decode(encoding, errors="replace")
    if lost := text.count("\ufffd"):
        warnings.append(f"Some characters could not be decoded ({lost:,}), and are marked as unreadable.")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text))), tuple(warnings)


def _stated_encoding(data: bytes) -> str | None:
    """Valid UTF-8 outranks a declaration, which editors leave behind when they save a page again."""
    if marked := next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None):
        return marked
    if data.count(0, 0, 4096) > min(len(data), 4096) // 20:
        return None
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    if 10 * broken <= len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore")):
        return "utf-8"
    declared = _DECLARED.search(data, 0, 4096)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else "utf"
        b"a".decode(name, errors="replace")
    except (LookupError, UnicodeError):
        return None
    # Browsers read these two as Windows-1252, so pages rely on it.
    return None if name.startswith("utf") else "cp1252" if name in ("iso8859-1", "ascii") else name


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, preemptive_behaviour=False)
    best = matches.best()
    # Western European text fits several code pages about equally well, and Windows-1252 is by far the commonest.
    if best is None or any("cp1252" in m.could_be_from_charset and m.chaos <= best.chaos + 0.02 for m in matches):
        return "cp1252"
    return best.encoding
