"""Opens the ZIP archive of an EPUB or DOCX file, within the limit on its unpacked size."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from qacgen_resources.errors import InputError
from qacgen_resources.settings.orchestrator import ReadingSettings


@contextmanager
def open_archive(path: Path, settings: ReadingSettings) -> Iterator[zipfile.ZipFile]:
    """Damage that shows while the members are read is reported as bad input too."""
    try:
        with zipfile.ZipFile(path) as archive:
            # zipfile never yields more of a member than its stated size, so the directory can be trusted.
            unpacked_mb = sum(member.file_size for member in archive.infolist()) / 2**20
            if unpacked_mb > settings.max_unpacked_mb:
                raise InputError(
                    f"{path.name} unpacks to {unpacked_mb:,.0f} MB, over the limit of {settings.max_unpacked_mb:,} MB. "
                    "Split it, or raise reading.max_unpacked_mb."
                )
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise InputError(f"{path.name} is password-protected. Save a copy without the password.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, etree.XMLSyntaxError) as error:
        raise InputError(f"{path.name} is damaged: a part of it cannot be read. Download or save it again.") from error


def read_xml(archive: zipfile.ZipFile, member: str) -> etree._Element:
    """An empty element if the member is missing. Entities are never expanded or fetched."""
    try:
        data = archive.read(member)
    except KeyError:
        return etree.Element("missing")
    return etree.fromstring(data.lstrip(b" \t\r\n"), etree.XMLParser(resolve_entities=False, no_network=True))
