"""Opens a shared lake, once its extra is installed and its services answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from upath import UPath

from qacgen_resources.distributed.environment import Unreachable, postgres_address, require_extra
from qacgen_resources.errors import InputError


@cache
def shared_root(url: str) -> UPath:
    require_extra()
    postgres_address()

    from qacgen_resources.distributed.postgres import session
    from qacgen_resources.distributed.s3 import bucket_path, check_bucket

    root = bucket_path(url)
    with before_any_work(), session():
        check_bucket(root)
    return root


@contextmanager
def before_any_work() -> Iterator[None]:
    """A service that fails now is a bad setting, not a failed run."""
    try:
        yield
    except Unreachable as error:
        raise InputError(str(error)) from error
