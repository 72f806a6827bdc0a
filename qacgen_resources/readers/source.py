"""Tells what kind of file a source is, from its content, and refuses what cannot be a book."""

import re
import zipfile
from pathlib import Path
from typing import Literal

from qacgen_resources.errors import InputError
from qacgen_resources.settings.orchestrator import ReadingSettings

SourceKind = Literal["pdf", "epub", "docx", "html", "markdown", "text", "marker"]

KIND_BY_SUFFIX: dict[str, SourceKind] = {
    ".pdf": "pdf", ".epub": "epub", ".docx": "docx", ".html": "html", ".htm": "html", ".xhtml": "html",
    ".md": "markdown", ".markdown": "markdown", ".txt": "text", ".json": "marker",
}  # fmt: skip
_DESCRIPTIONS: dict[SourceKind, str] = {
    "pdf": "a PDF", "epub": "an EPUB", "docx": "a DOCX file", "html": "an HTML page",
    "markdown": "Markdown", "text": "plain text", "marker": "JSON",
}  # fmt: skip
_TEXT_KINDS = ("html", "markdown", "text", "marker")
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"II*\x00": "a TIFF image",
    b"MM\x00*": "a TIFF image",
    b"AT&TFORM": "a DjVu file",
    b"%!PS": "a PostScript file",
    b"\x1f\x8b": "a gzip archive",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"version https://git-lfs": "a Git LFS pointer to a file that was not fetched",
}
_WHOLE_PAGE = re.compile(
    rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype\s+html|html|head|body)\b", re.I | re.S
)
_READABLE = "qacgen reads PDF, EPUB, DOCX, HTML, Markdown, plain text and marker's JSON"


def source_kind(path: Path, settings: ReadingSettings, name: str) -> SourceKind:
    """Reads only the start of the file, and an archive's directory. `name` stands for the file in messages."""
    head = checked_head(path, settings, name)
    suffix = Path(name).suffix.lower()
    claimed = KIND_BY_SUFFIX.get(suffix) or KIND_BY_SUFFIX.get(path.suffix.lower())
    found = _by_content(path, head, name, claimed)
    if claimed in _TEXT_KINDS and found in _TEXT_KINDS:
        return "html" if found == "html" and claimed != "marker" else claimed
    if claimed and found != claimed:
        # A "PDF" that holds a web page is nearly always a login or error page that was saved in its place.
        raise InputError(
            f"{name} is not {_DESCRIPTIONS[claimed]}: it is {_DESCRIPTIONS[found]}. "
            "Download it again, or give it the right extension."
        )
    if not claimed and found == "text":
        raise InputError(f"{name} is not a known kind of book. {_READABLE}: convert it, or name it .md or .txt.")
    return found


def checked_head(path: Path, settings: ReadingSettings, name: str) -> bytes:
    """The start of a file that can be read, and is neither empty nor too large."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{name} is {'a folder' if path.is_dir() else 'not a regular file'}. Name a book's file.")
        with path.open("rb") as file:
            head = file.read(4096)
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file. Check the path.") from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check its path and permissions.") from error
    if not size:
        raise InputError(f"{name} is empty. Download or export it again.")
    if size > settings.max_file_mb * 2**20:
        raise InputError(
            f"{name} is {size / 2**20:,.0f} MB, over the limit of {settings.max_file_mb:,} MB. "
            "Split it, or raise reading.max_file_mb."
        )
    return head


def _by_content(path: Path, head: bytes, name: str, claimed: SourceKind | None) -> SourceKind:
    if head.startswith(b"PK\x03\x04"):
        return _archive_kind(path, name)
    # PDF readers allow stray bytes before the header, but a text about PDFs may quote it.
    if head.startswith(b"%PDF-") or (b"%PDF-" in head and claimed not in _TEXT_KINDS):
        return "pdf"
    foreign = next((what for start, what in _FOREIGN.items() if head.startswith(start)), None)
    if head[60:68] == b"BOOKMOBI":
        foreign = "a Kindle book"
    if not foreign and _is_binary(head):
        foreign = "binary data of no known kind"
    if foreign:
        denial = f"is not {_DESCRIPTIONS[claimed]}: it " if claimed else ""
        raise InputError(f"{name} {denial}is {foreign}. {_READABLE}: save it as one of those.")
    narrow = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return "html" if _WHOLE_PAGE.match(narrow) else "text"


def _is_binary(head: bytes) -> bool:
    if head.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")):
        return False
    # UTF-16 without a byte order mark has NULs too, so they count only when there is nothing else.
    filled = head.replace(b"\0", b"")
    return not filled or len(re.findall(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]", filled)) > 0.02 * len(filled)


def _archive_kind(path: Path, name: str) -> SourceKind:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{name} is truncated or damaged: its archive cannot be opened. Download it again.") from error
    if "META-INF/container.xml" in members:
        return "epub"
    if any(re.fullmatch(r"word/document\d*\.xml", member) for member in members):
        return "docx"
    raise InputError(f"{name} is a ZIP archive, but neither an EPUB nor a DOCX file. {_READABLE}.")
