import hashlib
import io

import pytest

from qacgen_resources.distributed.environment import Unreachable
from qacgen_resources.distributed.s3 import bucket_path
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.versions import DATASET, Versions
from qacgen_resources.llm.reply_store import FolderReplyStore
from tests.support.services import HOST, dead_port

pytestmark = pytest.mark.slow


class Interrupted(io.RawIOBase):
    def __init__(self):
        self.parts = [b"half"]

    def read(self, size=-1):
        if not self.parts:
            raise KeyboardInterrupt
        return self.parts.pop()


def test_tables_and_replies_are_kept_in_the_bucket_and_nothing_in_the_home(settings, services):
    lake = Lake(settings)
    stored = lake.store(lake.root / "books" / "física", ".bin", b"table")
    replies = FolderReplyStore(lake.replies)
    replies.put("ab12", {"text": "paid for"})

    assert stored.path == f"books/física/{stored.sha256[:20]}.bin"
    assert services.s3().open_input_stream(f"{lake.root.path}/{stored.path}").read() == b"table"
    assert lake.load(stored) == b"table" and lake.is_sound(stored)
    assert (replies.get("ab12"), replies.get("ab13")) == ({"text": "paid for"}, None)
    assert not settings.home.exists()


def test_what_another_machine_uploads_or_replaces_is_seen_at_once(settings, services):
    lake, stamps = Lake(settings), []
    assert lake.raw_files() == {}
    for edition in (b"first", b"later"):
        with services.s3().open_output_stream(f"{lake.raw.path}/law/My book [2] #1.md") as file:
            file.write(edition)
        path = lake.raw_files()[BookId("law", "My-book-2-1")]
        with storage.local_copy(path) as copy:
            assert copy.read_bytes() == edition
        assert storage.sha256_of(path) == hashlib.sha256(edition).hexdigest()
        stamps += [storage.stamp_of(path), storage.stamp_of(path)]
    assert stamps[0] == stamps[1] != stamps[2] == stamps[3]

    storage.remove(path)
    assert (lake.raw_files(), storage.stamp_of(path)) == ({}, None)


def test_an_interrupted_upload_leaves_the_earlier_file(settings):
    path = Lake(settings).raw / "book.pdf"
    storage.publish(path, io.BytesIO(b"whole"))
    with pytest.raises(KeyboardInterrupt):
        storage.publish(path, Interrupted())
    assert path.read_bytes() == b"whole"


def test_half_a_version_is_no_version_and_a_published_one_cannot_be_replaced(settings):
    lake = Lake(settings)
    versions, folder = Versions(lake, BookId("c", "b")), lake.root / "datasets/c/b"
    storage.publish_folder(folder / "v1", {"manifest.json": b"{}"})
    assert versions.all() == []

    storage.publish_folder(folder / versions.next_name(), {"manifest.json": b"{}", DATASET: b"ours"})
    with pytest.raises(QacgenError, match="published by another run"):
        storage.publish_folder(folder / "v2", {"manifest.json": b"{}", DATASET: b"theirs"})
    assert [(each.name, (each.folder / DATASET).read_bytes()) for each in versions.all()] == [("v2", b"ours")]


def test_an_outage_is_not_taken_for_a_missing_file(settings, monkeypatch):
    lake = Lake(settings)
    with dead_port() as port:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{HOST}:{port}")
        with pytest.raises(Unreachable, match="Could not connect"):
            bucket_path(f"{lake.raw}/book.pdf").is_file()
