"""Makes an export: splits, filters, the user's chunks, the format, and then its place on disk."""

import os
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qacgen_assets.exported_dataset.edition import version_passages
from qacgen_assets.exports.archive import zipped
from qacgen_assets.exports.bundle import Bundle, Document, Entry, Files
from qacgen_assets.exports.destination import checked_places, put_files
from qacgen_assets.exports.formats import Format, format_named
from qacgen_assets.exports.layout import Layout, as_one_file, as_several_files
from qacgen_assets.exports.selection import Selection, drawn
from qacgen_assets.exports.splits import read_shares, split_entries
from qacgen_resources.errors import InputError
from qacgen_resources.gc_pause import gc_paused
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.versions import Version

EVERYTHING = Selection()


@dataclass
class Exported:
    format: str
    items: int = 0
    splits: dict[str, int] = field(default_factory=dict)
    """Items in each; empty if no split was asked for."""
    left_out: dict[str, list[str]] = field(default_factory=dict)
    """The ids of selected items that could not be exported, by the reason."""
    warnings: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


def export(
    versions: Sequence[Version],
    format_name: str,
    out: Path,
    selection: Selection = EVERYTHING,
    *,
    split: str | None = None,
    corpus: Path | None = None,
    seed: int = 0,
    force: bool = False,
    out_is_folder: bool = False,
) -> Exported:
    """Writes versions of one home, at most one of each book. `out_is_folder` is for one that does not exist yet."""
    form = format_named(format_name)
    files, report = _made(versions, form, selection, split, corpus, seed)
    layout = _layout(files, form, _stem(versions, form), out, out_is_folder, is_split=split is not None)
    report.warnings += put_files(versions[0].lake, layout, force)
    report.files = [layout.folder / name for name in layout.files]
    return report


def check_out(lake: Lake, format_name: str, out: Path, *, force: bool = False, out_is_folder: bool = False) -> None:
    """For items that are yet to be paid for. A file whose name depends on them is checked only by `export`."""
    form, unknown = format_named(format_name), uuid.uuid4().hex
    layout = _layout({form.main_file or unknown: b""}, form, unknown, out, out_is_folder, is_split=False)
    checked_places(lake, layout, force)


def download(versions: Sequence[Version], format_name: str, selection: Selection = EVERYTHING) -> tuple[str, bytes]:
    """A file's name and content. A format of several files comes as a zip."""
    form = format_named(format_name)
    files, _ = _made(versions, form, selection, None, None, 0)
    stem = _stem(versions, form)
    return (stem + form.suffix, files.popitem()[1]) if form.is_one_file else (f"{stem}.zip", zipped(files))


def left_out_in_words(report: Exported) -> str:
    return ", ".join(f"{len(ids)} {reason.replace('_', ' ')}" for reason, ids in report.left_out.items())


@gc_paused()
def _made(
    versions: Sequence[Version], form: Format, selection: Selection, split: str | None, corpus: Path | None, seed: int
) -> tuple[Files, Exported]:
    if form.for_teachers and (split is not None or corpus is not None):
        raise InputError(f"--split and --corpus do not apply to {form.name}. Choose items with --chapters or --limit.")
    shares = None if split is None else read_shares(split)
    report = Exported(form.name)
    entries = [Entry(item, version) for version in versions for item in version.items()]
    wanted = {entry.item.id for entry in selection.apply(versions, entries)}
    own_chunks = None
    if corpus is not None:
        entries, own_chunks = _on_own_chunks(entries, wanted, corpus, report)
    # Split before filtering, so that an item is on the same side in every export of these versions.
    if shares:
        entries = split_entries(entries, shares, seed)
    entries = drawn(_held([e for e in entries if e.item.id in wanted], form, report), selection.limit, seed)
    counts = Counter(entry.split for entry in entries)
    report.items, report.splits = len(entries), {name: counts[name] for name in shares or ()}
    if empty := [name for name, count in report.splits.items() if not count]:
        report.warnings.append(f"No item is in {' or '.join(empty)}: the items are too few, or share their evidence.")
    if doubted := sum(bool(entry.item.review and entry.item.review.faults) for entry in entries):
        report.warnings.append(f"The critic finds fault with {doubted} of these items, which a reviewer kept.")
    return form.files(Bundle(versions, entries, lambda: own_chunks or _documents(versions), seed)), report


def _documents(versions: Sequence[Version]) -> list[Document]:
    """An id comes from the text, so one that two books share is one document."""
    passages = {chunk.id: chunk for version in versions for chunk in version_passages(version)}
    return [Document(chunk.id, chunk.text, " > ".join(chunk.heading_path)) for chunk in passages.values()]


def _on_own_chunks(
    entries: list[Entry], wanted: set[str], corpus: Path, report: Exported
) -> tuple[list[Entry], list[Document]]:
    from qacgen_assets.exports.own_chunks import read_chunks
    from qacgen_assets.exports.relabelling import relabelled

    chunks, warnings = read_chunks(_expanded(corpus))
    report.warnings += warnings
    entries = relabelled(entries, chunks)
    if missing := wanted - {entry.item.id for entry in entries}:
        report.left_out["evidence_not_in_corpus"] = sorted(missing)
        if not any(entry.item.answerable and entry.item.id in wanted for entry in entries):
            raise InputError(f"{corpus}: none of its chunks holds the evidence of these items. Is it of another book?")
    return entries, chunks


def _held(entries: list[Entry], form: Format, report: Exported) -> list[Entry]:
    held = []
    for entry in entries:
        if reason := form.refusal(entry.item):
            report.left_out.setdefault(reason, []).append(entry.item.id)
        else:
            held.append(entry)
    if not held:
        raise InputError(f"The format {form.name} can hold none of these items ({left_out_in_words(report)}).")
    return held


def _layout(files: Files, form: Format, stem: str, out: Path, out_is_folder: bool, *, is_split: bool) -> Layout:
    out = _expanded(out)
    out_is_folder = out_is_folder or out.is_dir()
    if form.is_one_file and not is_split:
        return as_one_file(files, out / (stem + form.suffix) if out_is_folder else out)
    return as_several_files(files, form, out, out_is_folder)


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on a name such as "~draft.csv"


def _stem(versions: Sequence[Version], form: Format) -> str:
    first = versions[0].manifest
    return f"{first.book}-{first.version}-{form.name}" if len(versions) == 1 else f"{first.course}-{form.name}"
