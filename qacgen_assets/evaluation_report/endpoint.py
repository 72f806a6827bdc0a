"""Asks a RAG system over HTTP: one POST of `id` and `question` for each item."""

import json
import re
import threading
import time
from collections.abc import Mapping, Sequence
from urllib.parse import urlsplit

import httpx

from qacgen_assets.evaluation_report.predictions import Malformed, OnProgress, Prediction, Run, failure, prediction_from
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem, asked
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.llm.proxies import client_for

MAX_REPLY_MEGABYTES = 20
_BUSY = (429, 503)
_TRIES = 3
_LONGEST_WAIT_SECONDS = 10
_SILENCES_BEFORE_GIVING_UP = 10


def check_request(url: str, headers: Mapping[str, str]) -> None:
    try:
        address = httpx.URL(url)
        is_http = address.scheme in ("http", "https") and bool(address.host) and urlsplit(url).port != 0
    except (ValueError, httpx.InvalidURL):
        is_http = False
    if not is_http:
        raise InputError("--url: not an HTTP address. Give one such as http://localhost:8000/ask.")
    for header, value in headers.items():
        if not (re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", header, re.ASCII) and value.isascii() and value.isprintable()):
            raise InputError('--header: expected "Name: value", in ASCII and on one line.')


def ask_endpoint(
    url: str,
    items: Sequence[DatasetItem],
    *,
    headers: Mapping[str, str],
    timeout: float,
    concurrency: int,
    on_progress: OnProgress,
) -> Run:
    check_request(url, headers)
    name = _shown_address(url)
    limits = httpx.Limits(max_connections=concurrency)
    counting, done, silences = threading.Lock(), 0, list[str | None]()

    def ask(item: DatasetItem) -> Prediction:
        nonlocal done
        if last := silences[_SILENCES_BEFORE_GIVING_UP - 1 :]:
            return failure(f"not asked, after {_SILENCES_BEFORE_GIVING_UP} requests in a row got {last[0]}")
        try:
            prediction, is_silent = _ask(client, url, item, timeout), False
        except httpx.TimeoutException:
            prediction, is_silent = failure(f"no reply in {timeout:g} seconds"), True
        except httpx.HTTPError as error:
            prediction, is_silent = failure(f"no reply ({str(error) or type(error).__name__})"), True
        with counting:
            done += 1
            silences[:] = [*silences, prediction.error] if is_silent else []
            on_progress(f"Asking {name}", done, len(items))
        return prediction

    stripped = {header: value.strip() for header, value in headers.items()}
    with client_for(url, httpx.Client, headers=stripped, timeout=timeout, limits=limits) as client:
        predictions = concurrently(ask, items, concurrency)
    return Run(name, {item.id: prediction for item, prediction in zip(items, predictions, strict=True)})


def _shown_address(url: str) -> str:
    """Without a password or a query, since reports are passed around."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _ask(client: httpx.Client, url: str, item: DatasetItem, timeout: float) -> Prediction:
    """Only a server that says it is busy is asked again, since our own pace may be the cause."""
    for tries in range(1, _TRIES + 1):
        deadline = time.monotonic() + timeout
        with client.stream("POST", url, json={"id": item.id, "question": asked(item)}) as response:
            body = bytearray()
            for piece in response.iter_bytes():
                body += piece
                if len(body) > MAX_REPLY_MEGABYTES * 10**6:
                    return failure(f"the reply is larger than {MAX_REPLY_MEGABYTES} MB")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the reply trickles")
        if response.status_code not in _BUSY or tries == _TRIES:
            break
        wait = response.headers.get("Retry-After", "")
        time.sleep(min(float(wait) if wait.isdecimal() else tries / 2, _LONGEST_WAIT_SECONDS))
    if response.has_redirect_location:
        return failure(f"HTTP {response.status_code}: moved to {response.headers['Location'].partition('?')[0]}")
    if not response.is_success:
        return failure(f"HTTP {response.status_code} {body[:200].decode(errors='replace')}")
    try:
        return prediction_from(json.loads(body, strict=False))
    except Malformed as error:
        return failure(f"the reply {error}")
    except (ValueError, RecursionError):
        return failure("the reply is not JSON")
