"""The edition that a version was made from, which need not be the book's current one."""

from qacgen_assets.stages import Stage
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.books import Outline
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.tables import from_parquet
from qacgen_resources.lake.versions import Version


def version_passages(version: Version) -> list[Chunk]:
    """Those that are searched, in the book's order: no front or back matter, and no exercises."""
    tables = _stored(version, Stage.CHUNKS, TABLE)
    return [chunk for table in tables for chunk in from_parquet(Chunk, table, level="passage") if chunk.is_evidence]


def version_outline(version: Version) -> Outline:
    (outline,) = _stored(version, Stage.PARSED, "outline")
    return Outline.model_validate_json(outline)


def _stored(version: Version, stage: Stage, name: str) -> list[bytes]:
    manifest = version.manifest
    try:
        return [version.lake.load(r.files[name]) for r in manifest.materializations if r.asset == stage]
    except Damaged as error:
        raise Damaged(
            f"{manifest.book} {version.name}: the book's text as it was then is lost from the home's books/ folder.\n"
            f"Restore that folder, or run qacgen on that edition ({manifest.source.stored_as}) again."
        ) from error
