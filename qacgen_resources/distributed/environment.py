"""The services' addresses. They hold passwords, so they come from the environment alone and no message repeats them."""

import os
import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import unquote, urlsplit

from qacgen_resources.errors import InputError, QacgenError

POSTGRES_URL = "QACGEN_POSTGRES_URL"
REDIS_URL = "QACGEN_REDIS_URL"
_EXTRA = ("s3fs", "psycopg2", "dagster_postgres", "dagster_celery", "redis")


class Unreachable(QacgenError):
    """A service is down, or refuses us."""


@dataclass(frozen=True)
class Address:
    service: str
    variable: str
    url: str = field(repr=False)

    def unreachable(self, error: BaseException) -> Unreachable:
        parts = urlsplit(self.url)
        cause = str(error).strip().partition("\n")[0].rpartition("failed: ")[2].rstrip(".")
        if parts.password:
            for spelling in (parts.password, unquote(parts.password)):
                cause = re.sub(rf"(?<!\w){re.escape(spelling)}(?!\w)", "***", cause)
        place = parts.netloc.rpartition("@")[2] or "its local socket"
        return Unreachable(f"{self.service} at {place}: {cause}.\nCheck that it is running, and {self.variable}.")


def require_extra() -> None:
    if missing := next((name for name in _EXTRA if find_spec(name) is None), None):
        raise InputError(f"`distributed.lake` needs {missing}. Run `pip install '.[distributed]'` in qacgen's folder.")


def postgres_address() -> Address:
    schemes = ("postgresql", "postgres", "postgresql+psycopg2")
    url = _checked_url(POSTGRES_URL, schemes, "`distributed.lake`", "postgresql://USER:PASSWORD@HOST/DATABASE")
    return Address("Postgres", POSTGRES_URL, f"postgresql://{url.partition('://')[2]}")


def redis_address() -> Address:
    url = _checked_url(REDIS_URL, ("redis", "rediss"), "`distributed.workers`", "redis://:PASSWORD@HOST:6379/0")
    return Address("Redis", REDIS_URL, url)


def _checked_url(variable: str, schemes: tuple[str, ...], needed_by: str, example: str) -> str:
    url = os.environ.get(variable, "").strip()
    if not url:
        raise InputError(f"{variable} is not set, and {needed_by} needs it. Set it to {example}.")
    if not _is_well_formed(url, schemes):
        raise InputError(
            f"{variable} is not of the form {example}.\nIn a password, write @ / ? # % as %40 %2F %3F %23 %25."
        )
    return url


def _is_well_formed(url: str, schemes: tuple[str, ...]) -> bool:
    """A library that splits a malformed address in its own way would quote part of the password as a host or port."""
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return False
    is_escaped = url.count("@") == parts.netloc.count("@") <= 1 and not re.search(r"\s|%(?![0-9a-fA-F]{2})", url)
    return is_escaped and url.startswith(tuple(f"{scheme}://" for scheme in schemes))
