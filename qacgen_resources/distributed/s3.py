"""The lake in an S3 bucket. Keys, region and endpoint come from the usual AWS variables."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from functools import cache
from typing import IO, Any

from botocore.exceptions import BotoCoreError, NoCredentialsError
from fsspec.asyn import sync_wrapper
from s3fs import S3FileSystem
from upath import UPath
from upath.implementations.cloud import S3Path
from upath.registry import register_implementation

from qacgen_resources.distributed.environment import Unreachable
from qacgen_resources.errors import QacgenError

_PRECONDITION_FAILED = 412


class _LakeFileSystem(S3FileSystem):
    """Tells an outage from a missing file: a lake that looked empty would have its books retired or paid for again."""

    # Each of these tries is itself retried by botocore.
    retries = 2

    async def _call_s3(self, method: str, *defaults: Any, **arguments: Any) -> Any:
        place = f"s3://{arguments.get('Bucket')}"
        try:
            return await super()._call_s3(method, *defaults, **arguments)
        except NoCredentialsError as error:
            raise Unreachable(f"{place}: no credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.") from error
        except (BotoCoreError, OSError) as error:
            response = getattr(error.__cause__, "response", None) or {}
            if response.get("Error", {}).get("Code") == "NoSuchBucket":
                raise Unreachable(f"{place}: no such bucket. Create it, or correct `distributed.lake`.") from error
            if response.get("ResponseMetadata", {}).get("HTTPStatusCode") == _PRECONDITION_FAILED:
                raise FileExistsError(f"{place}/{arguments.get('Key')}") from error
            if isinstance(error, FileNotFoundError):
                raise
            cause = str(getattr(error, "strerror", None) or error).partition("?")[0].strip(' ."').replace('"', "")
            check = "the AWS keys and their rights" if isinstance(error, PermissionError) else "AWS_ENDPOINT_URL"
            raise Unreachable(f"{place}: {cause}.\nCheck the service, and {check}.") from error

    call_s3 = sync_wrapper(_call_s3)

    async def _isfile(self, path: str) -> bool:
        try:
            return bool((await self._info(path))["type"] == "file")
        except FileNotFoundError:
            return False

    def mkdir(self, *_: Any, **__: Any) -> None:
        """A bucket has no folders, and s3fs would try to create the bucket."""


@cache
def _file_system(endpoint: str | None, _key_id: str | None) -> S3FileSystem:
    """One for all threads, since a client is slow to make. It finds the keys by itself, once."""
    return _LakeFileSystem(
        endpoint_url=endpoint,
        skip_instance_cache=True,
        # Other machines write here too, so a remembered listing would be wrong.
        use_listings_cache=False,
        max_concurrency=1,
        config_kwargs={"retries": {"mode": "standard", "total_max_attempts": 3}, "max_pool_connections": 32},
    )


class _BucketPath(S3Path):
    __slots__ = ()

    @classmethod
    def _fs_factory(cls, urlpath: str, protocol: str, storage_options: Mapping[str, Any]) -> S3FileSystem:
        # One class serves all of a process's S3 paths, and those of a program that imports us are not ours to change.
        if "qacgen_lake" not in storage_options:
            return super()._fs_factory(urlpath, protocol, storage_options)
        return _file_system(_endpoint(), os.environ.get("AWS_ACCESS_KEY_ID"))

    def read_bytes(self) -> bytes:
        """In one request. Opening takes several, and fails if the object is replaced between them."""
        return bytes(self.fs.cat_file(self.path))


register_implementation("s3", _BucketPath, clobber=True)


def bucket_path(url: str) -> UPath:
    return UPath(url, qacgen_lake=True)


def check_bucket(root: UPath) -> None:
    bucket, _, prefix = root.path.partition("/")
    root.fs.call_s3("list_objects_v2", Bucket=bucket, Prefix=prefix and f"{prefix}/", MaxKeys=1)


def upload(path: UPath, content: bytes | IO[bytes]) -> None:
    """All or nothing. A file opened for writing is not: on an error, closing it uploads what it has so far."""
    if isinstance(content, bytes):
        path.fs.pipe_file(path.path, content)
        return
    with tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(content, copy)
        copy.flush()
        path.fs.put_file(copy.name, path.path)


def upload_new(path: UPath, content: bytes) -> None:
    """The store itself refuses to replace the object, so this holds even for a writer that has lost its lock."""
    try:
        path.fs.pipe_file(path.path, content, mode="create")
    except FileExistsError as error:
        # A request whose answer was lost is sent again, and then meets its own object.
        if path.read_bytes() != content:
            raise QacgenError(f"{path} was published by another run meanwhile. Run again.") from error


def lance_options() -> dict[str, str]:
    """LanceDB has an S3 client of its own, which finds the keys in the environment by itself."""
    endpoint, region = _endpoint(), os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    if endpoint is None:
        return {"region": region} if region else {}
    allow_http = str(endpoint.startswith("http://")).lower()
    return {"endpoint": endpoint, "region": region or "us-east-1", "allow_http": allow_http}


def _endpoint() -> str | None:
    return os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL") or None
