"""A book's published dataset versions. Once published, a version is never changed or removed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError
from upath import UPath

from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.lake.rows.dataset import DatasetItem, Manifest
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives
from qacgen_resources.lake.tables import from_parquet

DATASET = "dataset.jsonl"
PARQUET = "dataset.parquet"
CARD = "README.md"
MANIFEST = "manifest.json"
JUDGED = "lineage/judged_triplets.parquet"
NEGATIVES = "lineage/hard_negatives.parquet"
REVIEWS = "lineage/reviews.parquet"


@dataclass(frozen=True)
class Version:
    lake: Lake
    folder: UPath

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def manifest(self) -> Manifest:
        try:
            return Manifest.model_validate_json((self.folder / MANIFEST).read_bytes())
        except (FileNotFoundError, ValidationError) as error:
            raise self._damaged(MANIFEST) from error

    def file(self, name: str) -> StoredFile:
        return StoredFile(path=self.lake.relative(self.folder / name), sha256=self.manifest.files[name])

    def stored_files(self) -> dict[str, StoredFile]:
        manifest = self.folder / MANIFEST
        own = StoredFile(path=self.lake.relative(manifest), sha256=storage.sha256_of(manifest) or "")
        return {MANIFEST: own, **{name: self.file(name) for name in self.manifest.files}}

    def is_sound(self) -> bool:
        try:
            return all(self.lake.is_sound(self.file(name)) for name in self.manifest.files)
        except Damaged:
            return False

    def items(self) -> list[DatasetItem]:
        return [DatasetItem.model_validate_json(line) for line in self.load(DATASET).splitlines()]

    def judged(self, **equal_to: str) -> list[JudgedItem]:
        return from_parquet(JudgedItem, self.load(JUDGED), **equal_to)

    def negatives(self) -> list[ItemNegatives]:
        return from_parquet(ItemNegatives, self.load(NEGATIVES))

    def load(self, name: str) -> bytes:
        try:
            return self.lake.load(self.file(name))
        except Damaged as error:
            raise self._damaged(name) from error

    def _damaged(self, name: str) -> Damaged:
        return Damaged(f"{self.folder / name} was changed or lost after it was published. Restore it from a copy.")


class Versions:
    def __init__(self, lake: Lake, book_id: BookId) -> None:
        self._lake = lake
        self._book_id = book_id
        self._folder = lake.root / "datasets" / book_id.course / book_id.book

    def all(self) -> list[Version]:
        """Oldest first."""
        folders = (self._folder / f"v{number}" for number in self._numbers())
        return [Version(self._lake, folder) for folder in folders if (folder / DATASET).exists()]

    def latest(self) -> Version | None:
        return next(reversed(self.all()), None)

    def named(self, name: str) -> Version:
        """By `v2` or `2`."""
        versions = self.all()
        for version in versions:
            if version.name in (name.lower(), f"v{name}"):
                return version
        known = ", ".join(version.name for version in versions) or "none yet"
        raise InputError(f"{self._book_id} has no version {name}. Its versions: {known}.")

    def next_name(self) -> str:
        return f"v{max(self._numbers(), default=0) + 1}"

    def publish(self, manifest: Manifest, files: Mapping[str, bytes]) -> Version:
        """The dataset goes last, since its presence is what tells readers that a version is whole."""
        others = {name: content for name, content in files.items() if name != DATASET}
        folder = self._folder / manifest.version
        storage.publish_folder(
            folder, {**others, MANIFEST: manifest.model_dump_json(indent=1).encode(), DATASET: files[DATASET]}
        )
        return Version(self._lake, folder)

    def _numbers(self) -> list[int]:
        names = (path.name for path in storage.children(self._folder))
        return sorted(int(name[1:]) for name in names if re.fullmatch(r"v[1-9][0-9]*", name))
